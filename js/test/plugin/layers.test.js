// The plugin's files import each other one way only, imports of types included.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const PLUGIN = fileURLToPath(new URL('../../src/phaser/plugin', import.meta.url));
const files = readdirSync(PLUGIN, { recursive: true }).filter((name) => name.endsWith('.ts'));

const imports = new Map(
  files.map((file) => {
    const { importedFiles } = ts.preProcessFile(readFileSync(join(PLUGIN, file), 'utf8'));
    const paths = importedFiles.map(({ fileName }) => join(dirname(file), fileName));
    const sources = paths.map((path) => path.replace(/\.js$/, '.ts'));
    return [file, sources.filter((path) => files.includes(path))];
  }),
);

test('no file imports itself by way of others', () => {
  assert.ok(imports.get('index.ts').includes('sight.ts'));
  const cleared = new Set();
  function visit(file, path) {
    assert.ok(!path.includes(file), `An import circle: ${[...path, file].join(' > ')}`);
    if (cleared.has(file)) return;
    for (const next of imports.get(file)) visit(next, [...path, file]);
    cleared.add(file);
  }
  for (const file of files) visit(file, []);
});

test('read/ needs no other part, and follow/ needs only read/', () => {
  for (const [folder, allowed] of [
    ['read', ['read']],
    ['follow', ['read', 'follow']],
  ]) {
    for (const file of files.filter((path) => dirname(path) === folder)) {
      for (const path of imports.get(file).filter((it) => it !== 'phaser-types.ts')) {
        assert.ok(allowed.includes(dirname(path)), `${file} imports ${path}`);
      }
    }
  }
});
