// Runs the package's own tests in a browser, and the workload of tests/soak/builds.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT, launch, openPage, serve } from '../support/browser.js';

const [browser, site] = await Promise.all([launch(), serve(ROOT)]);
const PAGE = `${site.url}js/test/platforms/page.html`;

after(async () => {
  await browser.close();
  site.close();
});

/** Whether a test and its helpers need no more of Node than node.js has. @param {string} name */
function isPortable(name) {
  const source = readFileSync(join(ROOT, 'js/test', name), 'utf8');
  const helpers = source.match(/(?<=from '\.\/)support\/[^']+/g) ?? [];
  return !/from 'node:(?!test|assert)/.test(source) && helpers.every(isPortable);
}

const files = readdirSync(join(ROOT, 'js/test')).filter((name) => name.endsWith('.test.js'));

for (const file of files.filter(isPortable)) {
  test(file, async (t) => {
    const { page, errors } = await openPage(browser, PAGE);
    t.after(() => page.close());
    const names = await page.evaluate(async (path) => {
      await import(path);
      globalThis.tests = (await import('/js/test/platforms/node.js')).tests;
      return [...globalThis.tests.keys()];
    }, `/js/test/${file}`);
    assert.ok(names.length > 0);
    for (const name of names) {
      await t.test(name, () => page.evaluate((it) => globalThis.tests.get(it)(), name));
    }
    assert.deepEqual(errors, []);
  });
}

/** Runs in a worker, and returns what a WASI program prints. @param {string} url */
async function outputOf(url) {
  let text = '';
  function fd_write(_file, buffers, count, written) {
    const { buffer } = instance.exports.memory;
    const words = new Uint32Array(buffer, buffers, 2 * count);
    const before = text.length;
    for (let i = 0; i < count; i++) {
      text += String.fromCharCode(...new Uint8Array(buffer, words[2 * i], words[2 * i + 1]));
    }
    new Uint32Array(buffer, written, 1)[0] = text.length - before;
    return 0;
  }
  const wasi_snapshot_preview1 = new Proxy(
    { fd_write },
    { get: (it, key) => it[key] ?? (() => 0) },
  );
  const bytes = await (await fetch(url)).arrayBuffer();
  const { instance } = await WebAssembly.instantiate(bytes, { wasi_snapshot_preview1 });
  instance.exports._start();
  return text;
}

test(
  'the workload has the same hashes as the native build',
  { timeout: 1.2e6 },
  async ({ signal }) => {
    const { page } = await openPage(browser, PAGE);
    // It may take too long for a page's own thread and for one call of a driver.
    const source = `(${outputOf})('${site.url}build/builds/wasm').catch(String).then(postMessage)`;
    await page.evaluate((text) => {
      const url = URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
      globalThis.worker = new Worker(url);
      globalThis.worker.onmessage = ({ data }) => (globalThis.hashes = data);
    }, source);
    let hashes;
    while (!(hashes = await page.evaluate('globalThis.hashes')))
      await sleep(1000, null, { signal });
    assert.match(hashes, /^regions +[0-9a-f]{16}$/m);
    assert.equal(hashes, readFileSync(join(ROOT, 'build/builds/native.txt'), 'utf8'));
  },
);
