// The module must come back from its streams byte for byte, whatever the guesses made of it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { join, split } from '../streams.js';
import { seeded } from './support/random.js';

test('any bytes survive being split and joined, even if they end inside an operand', () => {
  const random = seeded(1);
  for (let length = 0; length < 1000; length++) {
    const bytes = Uint8Array.from({ length }, () => 256 * random());
    assert.deepEqual(join(split(bytes)), bytes);
  }
});
