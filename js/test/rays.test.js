import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HIT_STRIDE, Scene } from 'sightline';
import { refuses } from './support/near.js';

const idsOf = (hits) => hits.map(({ id }) => id);

test('castAll lists thousands of tied hits in the order of adding, up to any limit', () => {
  const scene = new Scene();
  const walls = Array.from({ length: 3000 }, (_, i) => scene.addSegment(5, -1 - i, 5, 1 + i));
  for (const limit of [0, 1, 64, 65, 2999, 3000, 3001, Infinity]) {
    assert.deepEqual(idsOf(scene.castAll(0, 0, 1, 0, { limit })), walls.slice(0, limit));
  }
  assert.deepEqual(scene.castAll(0, 0, -1, 0), []);
  refuses(() => scene.castAll(0, 0, 0, 0), 'zero-direction');
});

test('rays and regions ignore every obstacle in a list', () => {
  const scene = new Scene();
  const walls = Array.from({ length: 300 }, (_, i) => scene.addSegment(i + 1, -1, i + 1, 1));
  for (const count of [0, 1, 2, 299]) {
    const listed = walls.slice(0, count).reverse();
    for (const ignore of [listed, Float64Array.from(listed), [...listed, 0, 1e9]]) {
      const next = walls[count];
      assert.equal(scene.cast(0, 0, 1, 0, { ignore }).id, next);
      assert.deepEqual(idsOf(scene.castAll(0, 0, 1, 0, { ignore })), walls.slice(count));
      assert.deepEqual(idsOf(scene.bounce(0, 0, 1, 0, { ignore })), [next]);
      assert.equal(scene.castBatch([0, 0, 1, 0], { ignore })[HIT_STRIDE - 3], next);
      const pairs = [0, 0, count + 0.5, 0, 0, 0, count + 1.5, 0];
      assert.deepEqual([...scene.seesBatch(pairs, { ignore })], [1, 0]);
      const region = scene.visibility(0, 0, { ignore, range: 500 });
      assert.ok(region.contains(count + 0.5, 0) && !region.contains(count + 1.5, 0));
    }
  }
  refuses(() => scene.cast(0, 0, 1, 0, { ignore: [walls[0], 'door'] }), 'argument');
});

test('grids that start at whole columns and rows meet without a gap', () => {
  const scene = new Scene();
  const chunk = { columns: 3, rows: 1, cellWidth: 0.1, solid: [1, 1, 1], firstRow: -7 };
  const grids = Array.from({ length: 100 }, (_, i) =>
    scene.addTiles({ ...chunk, firstColumn: 3 * (i - 50) }),
  );
  for (let i = 1; i < grids.length; i++) {
    const [left, right] = [scene.edges(grids[i - 1]), scene.edges(grids[i])];
    const seam = Math.max(...left.map(({ x1 }) => x1));
    assert.equal(Math.min(...right.map(({ x1 }) => x1)), seam);
    assert.equal(scene.sees(seam, -5, seam, 5), false);
  }
  const { id, cell, y } = scene.cast(0.45, -5, 0, 1);
  assert.deepEqual([id, cell, y], [grids[51], 1, -7 * 0.1]);
  const { firstColumn, firstRow } = scene.get(grids[51]).tiles;
  assert.deepEqual([firstColumn, firstRow], [3, -7]);
  refuses(() => scene.addTiles({ ...chunk, firstColumn: 0.5 }), 'argument');
});
