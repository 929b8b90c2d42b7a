import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HIT_STRIDE, Scene, Shape, Side, createHit } from 'sightline';
import { near, refuses, xy } from './support/near.js';
import { seeded } from './support/random.js';

function yard() {
  const scene = new Scene();
  const border = scene.addRectangle(0, 0, 100, 100, { room: true });
  const crate = scene.addPolygon([40, 40, 60, 40, 60, 60, 40, 60], { layers: 2, user: 'crate' });
  const pillar = scene.addCircle(80, 50, 5, { layers: 2 ** 31, moving: true });
  return { scene, border, crate, pillar };
}

test('a ray reports its hit, within its range and filter', () => {
  const { scene, border, crate, pillar } = yard();
  const hit = { x: 40, y: 50, distance: 30, normalX: -1, normalY: 0, id: crate, edge: 3, cell: -1 };
  assert.deepEqual(scene.cast(10, 50, 7, 0), hit);
  assert.deepEqual(scene.cast(10, 50, 7, 0, { range: 30 }), hit);
  assert.equal(scene.cast(10, 50, 7, 0, { range: 29 }), null);
  assert.equal(scene.cast(10, 50, 1, 0, { ignore: crate }).id, pillar);
  assert.equal(scene.cast(10, 50, 1, 0, { layers: 1 << 31 }).id, pillar);
  assert.equal(scene.cast(10, 50, 1, 0, { layers: 1 }).id, border);
  assert.equal(scene.sees(10, 50, 70, 50), false);
  assert.equal(scene.sees(10, 50, 70, 50, { ignore: crate }), true);
});

test('out is filled on a hit and left alone on a miss', () => {
  const { scene } = yard();
  const out = createHit();
  assert.equal(scene.cast(10, 50, 1, 0, null, out), out);
  assert.equal(scene.cast(10, 50, 1, 0, { range: 1 }, out), null);
  assert.equal(out.x, 40);
});

test('castAll and bounce list their hits, and reuse an array and its objects', () => {
  const { scene } = yard();
  const hits = scene.castAll(10, 50, 1, 0);
  near(
    hits.map(({ x }) => x),
    [40, 60, 75, 85, 100],
  );
  const objects = [...hits];
  assert.equal(scene.castAll(10, 50, 1, 0, { limit: 2 }, hits).length, 2);
  assert.deepEqual(scene.castAll(10, 50, 1, 0, { limit: 0 }), []);
  const rest = {};
  scene.bounce(10, 50, 1, 0, { limit: 3, range: 200, rest }, hits);
  near(hits, [
    { x: 40, distance: 30 },
    { x: 0, distance: 70 },
    { x: 40, distance: 110 },
  ]);
  near(rest, { x: 40, y: 50, dy: 0, range: 90 });
  assert.ok(rest.dx < 0 && hits.every((hit, i) => hit === objects[i]));
});

test('batches agree with single calls', () => {
  const { scene } = yard();
  const random = seeded(3);
  const numbers = Float64Array.from({ length: 4 * 1000 }, () => 140 * random() - 20);
  const hits = scene.castBatch(numbers, { range: 40 });
  const seen = scene.seesBatch(Array.from(numbers), { layers: 2 });
  for (let i = 0; i < 1000; i++) {
    const four = numbers.subarray(4 * i, 4 * i + 4);
    const miss = [NaN, NaN, Infinity, NaN, NaN, 0, 0, -1];
    assert.deepEqual(
      Array.from(hits.subarray(i * HIT_STRIDE, (i + 1) * HIT_STRIDE)),
      Object.values(scene.cast(...four, { range: 40 }) ?? miss),
    );
    assert.equal(seen[i], Number(scene.sees(...four, { layers: 2 })));
  }
  assert.equal(scene.castBatch([]).length, 0);
});

test('every edit takes effect at once, and raises the revision', () => {
  const { scene, crate } = yard();
  const edits = [
    [() => scene.setPose(crate, 5, 0), 45],
    [() => scene.setShape(crate, Shape.segment(20, 0, 20, 90)), 25],
    [() => scene.setEnabled(crate, false), undefined],
    [() => scene.setEnabled(crate, true), 25],
    [() => scene.setLayers(crate, 4), undefined],
    [() => scene.setLayers(crate, 6), 25],
    [() => scene.remove(crate), undefined],
    [() => scene.addChain([30, 0, 30, 90], { layers: 2 }), 30],
    [() => scene.addLoop([28, 0, 28, 90, 29, 0], { layers: 2 }), 28],
    [() => scene.addSegment(20, 0, 20, 90, { layers: 2, oneWay: true }), 28],
    [() => scene.addSegment(20, 90, 20, 0, { layers: 2, oneWay: true }), 20],
  ];
  for (const [edit, x] of edits) {
    const { revision } = scene;
    edit();
    assert.ok(scene.revision > revision);
    // A hit on a thin wall stops a rounding short of it.
    near(scene.cast(10, 50, 1, 0, { layers: 2 })?.x, x, 1e-12, String(edit));
    scene.optimize();
  }
});

test('a scene can be read back', () => {
  const { scene, border, crate, pillar } = yard();
  scene.setPose(crate, 1, 2);
  near(scene.get(crate), {
    ...{ layers: 2, room: false, oneWay: false, moving: false, enabled: true, user: 'crate' },
    ...{ x: 1, y: 2, angle: 0, bounds: { x: 41, y: 42, width: 20, height: 20 }, tiles: null },
    shape: { kind: 'polygon', points: xy(41, 42, 61, 42, 61, 62, 41, 62) },
  });
  near(scene.get(pillar), { layers: 2 ** 31, moving: true, shape: { kind: 'circle', radius: 5 } });
  near(scene.get(border), { layers: 1, room: true });
  assert.deepEqual(new Set(scene.ids()), new Set([border, crate, pillar]));
  near(
    scene.edges(crate).find(({ edge }) => edge === 1),
    { x1: 61, y1: 42, x2: 61, y2: 62, id: crate },
  );
  near(scene.summarize(), { obstacles: 3, edges: 9, bounds: { x: 0, width: 100 } });
  assert.equal(new Scene().summarize().bounds, null);
  scene.setUser(pillar, scene);
  assert.equal(scene.user(pillar), scene);
  scene.remove(pillar);
  assert.deepEqual(
    [scene.has(pillar), scene.user(pillar), scene.has(crate)],
    [false, undefined, true],
  );
});

test('a tile grid is one solid whose cells can change', () => {
  const scene = new Scene();
  const solid = [0, 0, 0, false, 256, true];
  const grid = scene.addTiles({ columns: 3, rows: 2, cellWidth: 10, cellHeight: 20, solid });
  near(scene.cast(0, 30, 1, 0), { x: 10, id: grid, edge: Side.left, cell: 4 });
  assert.equal(scene.edges(grid).length, 4);
  assert.deepEqual([scene.cellAt(grid, 25, 20), scene.cellAt(grid, 25, 5)], [5, -1]);
  scene.setCell(grid, 1, 1, false);
  near(scene.cast(0, 30, 1, 0), { x: 20, cell: 5 });
  near(scene.get(grid), {
    shape: null,
    tiles: { columns: 3, cellHeight: 20, solid: [0, 0, 0, 0, 0, 1] },
  });
  const empty = scene.addTiles({ columns: 2, rows: 2, cellWidth: 1 });
  assert.deepEqual(scene.edges(empty), []);
});

test('shapes are tested against the whole scene', () => {
  const { scene, border, crate, pillar } = yard();
  const body = Shape.circle(20, 50, 5);
  assert.deepEqual(
    [50, 20, -1].map((x) => scene.obstaclesAt(x, 50)),
    [[crate], [], [border]],
  );
  const bar = Shape.segment(50, 50, 80, 50);
  assert.deepEqual(new Set(scene.obstaclesOverlapping(bar)), new Set([crate, pillar]));
  near(scene.nearestObstacle(body, { layers: 2 }), { id: crate, distance: 15, ax: 25, bx: 40 });
  assert.equal(scene.nearestObstacle(body, { range: 14 }), null);
  near(scene.sweep(body, 30, 0), { id: crate, fraction: 0.5, x: 40, normalX: -1 });
  assert.equal(scene.sweep(body, 10, 0), null);
  near(scene.moveAndSlide(30, 45, 5, 10, 10), { x: 35, y: 55, normalX: -1, id: crate }, 1e-3);
  assert.deepEqual(scene.overlappingPairs(), []);
  const tag = scene.addCircle(50, 50, 1);
  assert.deepEqual(scene.overlappingPairs(), [[crate, tag]]);
});

test('lists may be longer than any before', () => {
  const scene = new Scene();
  for (let i = 0; i < 3000; i++) scene.addSegment(i, -1, i, 1);
  assert.equal(scene.obstaclesOverlapping(Shape.segment(0, 0, 3000, 0)).length, 3000);
  assert.equal(scene.castAll(-1, 0, 1, 0).length, 3000);
  assert.equal(scene.ids().length, 3000);
});

test('invalid input throws by cause, and changes nothing', () => {
  const { scene, crate, pillar } = yard();
  const grid = scene.addTiles({ columns: 2, rows: 2, cellWidth: 1 });
  scene.remove(pillar);
  const { revision } = scene;
  const body = Shape.point(1, 1);
  const refused = {
    'not-finite': [
      () => scene.cast(NaN, 0, 1, 0),
      () => scene.cast(0, 0, 1),
      () => scene.sees(0, 0, Infinity, 0),
      () => scene.castBatch([1, 1, 1, 0, 1, NaN, 1, 0]),
      () => scene.seesBatch([1, 1, NaN, 0]),
      () => scene.visibility(NaN, 0),
      () => scene.castFan(0, NaN, 8),
      () => scene.addPolygon([0, 0, 1, NaN, 2, 2]),
      () => scene.setPose(crate, 0, 0, NaN),
      () => scene.obstaclesAt(NaN, 0),
      () => scene.sweep(body, NaN, 0),
      () => scene.moveAndSlide(0, 0, 1, NaN, 0),
    ],
    'too-large': [() => scene.addCircle(2e15, 0, 1), () => scene.cast(2e15, 0, 1, 0)],
    negative: [
      () => scene.cast(1, 1, 1, 0, { range: -1 }),
      () => scene.visibility(1, 1, { fov: -1 }),
      () => scene.nearestObstacle(body, { range: -1 }),
      () => scene.moveAndSlide(5, 5, -1, 0, 0),
    ],
    'zero-direction': ['cast', 'castAll', 'bounce'].map((call) => () => scene[call](1, 1, 0, 0)),
    empty: [() => scene.addChain([]), () => scene.addTiles({ columns: 0, rows: 0, cellWidth: 1 })],
    'stale-id': [pillar, 0, -1, crate + 0.5, undefined, NaN].map((id) => () => scene.remove(id)),
    argument: [
      () => scene.addCircle(0, 0, 1, { oneWay: true }),
      () => scene.addTiles({ columns: 2, rows: 2, cellWidth: 1, solid: [1] }),
      () => scene.addTiles({ columns: 1.5, rows: 2, cellWidth: 1 }),
      ...[2, -1, 0.5, 2 ** 32].map((column) => () => scene.setCell(grid, column, 0, true)),
      () => scene.cast(1, 1, 1, 0, 300),
      () => scene.visibility(1, 1, 300),
      () => scene.castBatch([1, 2, 3]),
      () => scene.castBatch([1, 2, 3, 4], {}, new Float64Array(7)),
      () => scene.bounce(1, 1, 1, 0, { limit: Infinity }),
      () => scene.castFan(1, 1, -1),
      () => scene.castFan(1, 1, 4, { spacing: 'even' }),
    ],
  };
  for (const [code, calls] of Object.entries(refused)) {
    for (const call of calls) assert.throws(call, { name: 'SightlineError', code }, String(call));
  }
  refuses(() => scene.get(pillar), 'stale-id');
  assert.throws(() => scene.cast(1, 1, 0, 0), { message: 'Scene.cast: the direction is zero' });
  assert.equal(scene.revision, revision);
});
