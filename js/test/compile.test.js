import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import binaryen from 'binaryen';
import { ROOT } from './support/browser.js';

test('no load is merged into a splat, which clang 14 may move past a store', () => {
  const module = binaryen.readBinary(readFileSync(join(ROOT, 'build/js/sightline.wasm')));
  const text = module.emitText();
  module.dispose();
  assert.ok(text.includes('f64x2.splat'));
  assert.equal(text.match(/load\d+_splat/)?.[0], undefined);
});
