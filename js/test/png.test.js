// Pictures as levels: every form of PNG gives the walls of the pixels that it was made from.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Scene } from 'sightline';
import { openLevel } from 'sightline/levels';
import { chunk, encodeRows, pngFile } from './support/png.js';
import { seeded } from './support/random.js';

/** Each colour type, with its samples in a pixel and its depths. */
const TYPES = [
  [0, 1, [1, 2, 4, 8, 16]],
  [2, 3, [8, 16]],
  [3, 1, [1, 2, 4, 8]],
  [4, 2, [8, 16]],
  [6, 4, [8, 16]],
];
const random = seeded(1);

/** @type {(count: number, make: (i: number) => any) => any[]} */
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** @type {(file: Uint8Array, trace: string, walls: boolean[][]) => Promise<void>} */
async function assertWalls(file, trace, walls) {
  const scene = new Scene();
  (await openLevel(file, { trace, allowEmpty: true })).addTo(scene);
  const isWall = (x, y) => scene.obstaclesAt(x + 0.5, y + 0.5).length > 0;
  const found = walls.map((row, y) => row.map((_, x) => isWall(x, y)));
  scene.destroy();
  assert.deepEqual(found, walls, `depth, type and interlace ${file.subarray(24, 29).join()}`);
}

/** @type {(header: import('./support/png.js').Header, channels: number) => Promise<void>} */
async function checkForm(header, channels) {
  const { width, height, depth, type } = header;
  const most = 2 ** depth - 1;
  const sample = (isHigh) => Math.round(most * (0.7 * isHigh + 0.3 * random()));
  const walls = times(height, () => times(width, () => random() < 0.5));
  const pixels = walls.map((row) => row.map((wall) => times(channels, () => sample(wall))));
  const grays = times(3 * 2 ** Math.min(depth, 8), (i) => (255 * Math.floor(i / 3)) / most);
  const palette = type === 3 ? [chunk('PLTE', Uint8Array.from(grays))] : [];
  const file = pngFile(header, encodeRows(pixels, header), ...palette);
  await assertWalls(file, channels % 2 ? 'light' : 'alpha', walls);
}

test('every colour type, depth and filter, interlaced or not', async () => {
  for (const [type, channels, depths] of TYPES) {
    for (const depth of depths) {
      await checkForm({ width: 13, height: 11, depth, type, interlace: 0 }, channels);
      await checkForm({ width: 13, height: 11, depth, type, interlace: 1 }, channels);
      await checkForm({ width: 1, height: 3, depth, type, interlace: 1 }, channels);
    }
  }
});

const PAIR = { width: 2, height: 1, depth: 8, type: 0, interlace: 0 };

test('a clear colour, and a palette with alphas', async () => {
  const rgb = Uint8Array.of(0, 9, 9, 9, 9, 9, 8);
  const clear = chunk('tRNS', Uint8Array.of(0, 9, 0, 9, 0, 9));
  await assertWalls(pngFile({ ...PAIR, type: 2 }, rgb, clear), 'alpha', [[false, true]]);
  const palette = [chunk('PLTE', new Uint8Array(6)), chunk('tRNS', Uint8Array.of(0))];
  const indexed = pngFile({ ...PAIR, type: 3 }, Uint8Array.of(0, 1, 0), ...palette);
  await assertWalls(indexed, 'alpha', [[true, false]]);
});

test('a colour profile is not read', async () => {
  const file = pngFile(PAIR, Uint8Array.of(0, 0, 255), chunk('iCCP', Buffer.from('a\0\0broken')));
  await assertWalls(file, 'dark', [[true, false]]);
});

test('missing and broken pixels are refused', async () => {
  await assert.rejects(openLevel(pngFile(PAIR, new Uint8Array(2))), /not enough pixels/);
  await assert.rejects(openLevel(pngFile(PAIR, Uint8Array.of(5, 0, 0))), /invalid filter/);
});
