// Chromium and a loopback file server, for the tests that need a browser.
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { delimiter, extname, join, normalize } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.webp': 'image/webp',
  '.svg': 'image/svg+xml',
};

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM ?? paths.find(existsSync);
  if (!path) throw new Error('These tests need Chromium: install it, or set CHROMIUM to its path');
  return path;
}

/** A headless browser, which draws WebGL in software. Yours to close. */
export function launch() {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      ...['--disable-gpu', '--enable-unsafe-swiftshader', '--disable-quic', '--no-first-run'],
      ...['--disable-background-networking', '--disable-component-update', '--disable-sync'],
    ],
  });
}

/** Serves the folder's files under the path `base`, and returns `{ url, close }`. */
export async function serve(folder, base = '/') {
  const server = createServer(async (request, response) => {
    try {
      const path = normalize(decodeURIComponent(request.url.split('?')[0]));
      if (!path.startsWith(base)) throw new Error('Not served');
      const file = join(folder, path.slice(base.length), path.endsWith('/') ? 'index.html' : '');
      const body = await readFile(file);
      response.writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'text/plain' }).end(body);
    } catch {
      response.writeHead(request.url === '/favicon.ico' ? 204 : 404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Returns `{ page, errors }`: exceptions, logged errors and failed requests collect in `errors`. */
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage(options);
  const errors = [];
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('requestfailed', (request) => errors.push(`${request.url()} failed`));
  await page.goto(url);
  return { page, errors };
}

/** Where to keep a picture that is worth a look. */
export async function screenshotPath(name) {
  const folder = join(ROOT, 'build', 'screenshots');
  await mkdir(folder, { recursive: true });
  return join(folder, `${name}.png`);
}
