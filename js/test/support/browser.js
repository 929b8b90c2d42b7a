// A browser and a loopback file server, for the tests that need them.
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { delimiter, extname, join, normalize } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { WebKit } from './webkit.js';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.webp': 'image/webp',
  '.svg': 'image/svg+xml',
};

/** `make platforms` runs the same tests with this set to `firefox` and to `webkit`. */
export const BROWSER = process.env.TEST_BROWSER ?? 'chromium';

/** The path that this environment variable gives, or else the first of these programs on the PATH. */
function findProgram(variable, names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? paths.find(existsSync);
  if (path) return path;
  throw new Error(`These tests need ${names[0]}: install it, or set ${variable} to its path`);
}

const LAUNCHERS = {
  chromium: () =>
    chromium.launch({
      executablePath: findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']),
      args: [
        ...['--disable-gpu', '--enable-unsafe-swiftshader', '--disable-quic', '--no-first-run'],
        ...['--disable-background-networking', '--disable-component-update', '--disable-sync'],
      ],
    }),
  // Playwright needs a newer Firefox than Debian's, and Puppeteer's pages have the same calls.
  async firefox() {
    const { default: puppeteer } = await import('puppeteer-core');
    return puppeteer.launch({
      browser: 'firefox',
      executablePath: findProgram('FIREFOX', ['firefox-esr', 'firefox']),
      headless: false,
      // With no DNS, it cannot call its makers' services.
      extraPrefsFirefox: { 'webgl.force-enabled': true, 'network.dns.disabled': true },
    });
  },
  webkit: () => WebKit.launch(findProgram('WEBKIT_DRIVER', ['WebKitWebDriver'])),
};

/** A browser that draws WebGL in software. Yours to close. Only Chromium needs no display. */
export function launch() {
  if (!LAUNCHERS[BROWSER]) throw new Error(`TEST_BROWSER must be one of ${Object.keys(LAUNCHERS)}`);
  return LAUNCHERS[BROWSER]();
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
  if (browser instanceof WebKit) return browser.open(url);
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
  const folder = join(ROOT, 'build', 'screenshots', BROWSER === 'chromium' ? '' : BROWSER);
  await mkdir(folder, { recursive: true });
  return join(folder, `${name}.png`);
}
