// Every ```js block in the documentation is a whole module that runs on Node.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { ROOT } from './support/browser.js';

const pages = ['.', 'docs'].flatMap((folder) =>
  readdirSync(join(ROOT, folder)).map((name) => join(folder, name)),
);
const blocks = pages
  .filter((page) => page.endsWith('.md'))
  .flatMap((page) => {
    const text = readFileSync(join(ROOT, page), 'utf8');
    return [...text.matchAll(/^```js\r?\n(.*?)^```/gms)].map(({ 1: code, index }) => ({
      place: `${page}:${text.slice(0, index).split('\n').length}`,
      code,
    }));
  });

test('there are examples', () => assert.ok(blocks.length > 0));

for (const { place, code } of blocks) {
  test(`${place} runs, and prints what its comments say`, async () => {
    const words = ['--input-type=module', '--eval', code];
    const { stdout } = await promisify(execFile)(process.execPath, words, { cwd: ROOT });
    const printed = stdout.split('\n');
    for (const [, line] of code.matchAll(/; \/\/ => (.*)/g)) {
      assert.ok(printed.includes(line), `Expected "${line}" in:\n${stdout}`);
    }
  });
}
