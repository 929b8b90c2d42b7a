// The packed tarball, installed outside the checkout with no compiler, by every route.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { build as esbuild } from 'esbuild';
import { createServer, build as vite } from 'vite';
import { ROOT, launch, openPage, serve } from './support/browser.js';
import { EXAMPLE, EXPECTED, IMPORTS, projectWith, run, scratchFolder } from './support/consumer.js';

const SCRIPT = 'node_modules/sightline/dist/sightline.min.js';
const FROM_GLOBAL = 'const { Scene, Intersects } = Sightline;';
const SHOW = 'onmessage = ({ data }) => (document.title = data);';
const page = (scripts) => `<!doctype html><link rel="icon" href="data:,">${scripts}`;

const FILES = {
  'node.js': `${IMPORTS}${EXAMPLE}console.log(answer);`,
  'level.js': `import { openLevel } from 'sightline/levels';
    const text = '<map tilewidth="8" tileheight="8"><objectgroup name="Walls"><object width="3" height="2"/></objectgroup></map>';
    const level = await openLevel(new TextEncoder().encode(text));
    console.log(level.obstacles[0].shape.area());`,
  'typed.ts': `${IMPORTS}${EXAMPLE}
    import { openLevel } from 'sightline/levels';
    openLevel('a.tmx').then((level) => level.addTo(scene));
    const x: number = points[0].x;
    // @ts-expect-error A hit may be null.
    hit.x;`,
  'main.js': `${IMPORTS}${EXAMPLE}document.title = answer;`,
  'worker.js': `${IMPORTS}${EXAMPLE}postMessage(answer);`,
  'classic.js': `importScripts('${SCRIPT}');${FROM_GLOBAL}${EXAMPLE}postMessage(answer);`,
  'index.html': page('<script type="module" src="./main.js"></script>'),
  'worker.html': page(`<script type="module">
    new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }).${SHOW}</script>`),
  'classic.html': page(`<script>new Worker('classic.js').${SHOW}</script>`),
  'tag.html': page(`<script src="${SCRIPT}"></script>
    <script>${FROM_GLOBAL}${EXAMPLE}document.title = answer;</script>`),
  'iife.html': page('<script src="iife.js"></script>'),
  'esm.html': page('<script type="module" src="esm.js"></script>'),
};

let project, browser, server;

before(async () => {
  const packed = scratchFolder();
  const lines = await run(ROOT, ['npm', 'pack', '--silent', '--pack-destination', packed]);
  const tarball = join(packed, lines.split('\n').at(-1));
  project = await projectWith(tarball, FILES, { WASM_CC: 'no-such-clang' });
  [browser, server] = await Promise.all([launch(), serve(project)]);
});

after(() => Promise.all([browser?.close(), server?.close()]));

async function shows(url) {
  const { page, errors } = await openPage(browser, url);
  await page.waitForFunction(() => document.title).catch(() => {});
  assert.deepEqual([await page.title(), ...errors], [EXPECTED]);
  await page.close();
}

test('on Node', async () => {
  assert.equal(await run(project, [process.execPath, 'node.js']), EXPECTED);
});

test('the level readers bring their parsers with them', async () => {
  assert.equal(await run(project, [process.execPath, 'level.js']), '6');
});

test('its declarations pass strict TypeScript, with no Phaser installed', async () => {
  const tsc = [process.execPath, join(ROOT, 'node_modules/typescript/bin/tsc')];
  const flags = '--strict --noEmit --target es2022 --module nodenext';
  assert.equal(await run(project, [...tsc, ...flags.split(' '), 'typed.ts']), '');
});

test('from a script tag', () => shows(`${server.url}tag.html`));
test('in a classic worker', () => shows(`${server.url}classic.html`));

for (const format of ['iife', 'esm']) {
  test(`bundled by esbuild as ${format}`, async () => {
    const [entry, outfile] = ['main.js', `${format}.js`].map((name) => join(project, name));
    await esbuild({ entryPoints: [entry], outfile, format, bundle: true, minify: true });
    await shows(`${server.url}${format}.html`);
  });
}

test('built by Vite, in a page and in a worker', async () => {
  const input = ['index.html', 'worker.html'].map((name) => join(project, name));
  await vite({
    root: project,
    base: './',
    logLevel: 'silent',
    build: { rollupOptions: { input } },
  });
  await shows(`${server.url}dist/index.html`);
  await shows(`${server.url}dist/worker.html`);
});

test("from Vite's development server", async (t) => {
  const options = { host: '127.0.0.1', port: 0 };
  const dev = await createServer({ root: project, logLevel: 'silent', server: options });
  t.after(() => dev.close());
  await shows((await dev.listen()).resolvedUrls.local[0]);
});
