// The coder guesses that its input is WebAssembly, but must give back any bytes.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runCoder } from '../pack/run.js';
import { ROOT } from './support/browser.js';
import { seeded } from './support/random.js';

const [packer, unpacker] = ['packer', 'unpacker'].map((name) =>
  readFileSync(join(ROOT, `build/js/${name}.wasm`)),
);

const random = seeded(1);
const INPUTS = {
  nothing: new Uint8Array(0),
  'an unfinished constant': Uint8Array.of(0x44, 1, 2),
  noise: Uint8Array.from({ length: 50000 }, () => 256 * random()),
  'one byte over and over': new Uint8Array(200000).fill(0xff),
  'long runs with surprises': Uint8Array.from({ length: 200000 }, () =>
    random() < 0.001 ? 256 * random() : 0x20,
  ),
};

for (const [name, bytes] of Object.entries(INPUTS)) {
  test(`packing and unpacking gives back ${name}`, () => {
    const packed = runCoder(packer, bytes, bytes.length);
    assert.deepEqual(runCoder(unpacker, packed, bytes.length), bytes);
  });
}
