// Run with --expose-gc.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { getHeapSpaceStatistics } from 'node:v8';
import { moduleBytes } from './support/memory.js';
import { Fan, Mask, Region, Scene, Shape, View, createHit } from 'sightline';
import { Intersects } from 'sightline/phaser';
import { L, SQUARE } from './support/figures.js';
import { refuses } from './support/near.js';

function room() {
  const scene = new Scene();
  scene.addRectangle(0, 0, 100, 100, { room: true });
  return { scene, door: scene.addRectangle(40, 40, 5, 20, { moving: true }) };
}

test('what is forgotten is freed', async () => {
  const points = Float64Array.from({ length: 40000 }, (_, i) => (i % 2 ? i % 7 : i));
  const forget = async () => {
    new Scene().addChain(points);
    Shape.chain(points).prepare();
    new Mask(1000, 1000).clear();
    new View().addTexture({ width: 512, height: 512, data: new Uint8Array(4 * 512 * 512) });
    globalThis.gc();
    await setImmediate();
  };
  for (let i = 0; i < 5; i++) await forget();
  const settled = moduleBytes();
  for (let i = 0; i < 40; i++) await forget();
  assert.ok(moduleBytes() < settled + 5e6, `${settled} bytes grew to ${moduleBytes()}`);
});

test('regions and fans leave nothing behind, even if the loop never yields', () => {
  const { scene } = room();
  const before = moduleBytes();
  for (let i = 0; i < 30000; i++) {
    scene.visibility(10, 10 + (i % 80)).contains(5, 5);
    scene.castFan(10, 10, 8);
  }
  assert.ok(moduleBytes() < before + 1e6);
});

test('results and objects outlast the growth of memory', () => {
  const { scene } = room();
  const [mask, view, shape] = [new Mask(100, 100), new View(), Shape.circle(0, 0, 5).prepare()];
  const ask = () => {
    const region = scene.visibility(10, 50);
    const image = { width: 16, height: 9, data: new Uint8ClampedArray(4 * 16 * 9) };
    mask.paintRegion(region, { blend: 'max' });
    view.render(scene, { x: 10, y: 50 }, image);
    return [
      ...[scene.cast(10, 50, 1, 0), scene.castBatch([10, 50, 1, 0]), scene.castFan(10, 50, 5)],
      ...[region.points, region.coordinates(), mask.read(), image, shape.bounds()],
      Intersects.GetLineToPolygon(L(5, 5, 20, 5), SQUARE),
    ];
  };
  const first = ask();
  const copy = structuredClone(first);
  for (let i = 0; i < 2; i++) {
    const before = moduleBytes();
    new Mask(8192, Math.ceil(before / 8192)).destroy();
    assert.ok(moduleBytes() > before);
    assert.deepEqual(structuredClone(ask()), copy);
    assert.deepEqual(structuredClone(first), copy);
  }
});

test('use after destroy() throws, and a second destroy() does nothing', () => {
  const { scene, door } = room();
  const [mask, view, shape] = [new Mask(4, 4), new View(), Shape.circle(0, 0, 1).prepare()];
  for (const owner of [scene, mask, view, shape, scene, mask, view, shape]) owner.destroy();
  assert.equal(scene.destroyed, true);
  const calls = [
    () => scene.cast(1, 1, 1, 0),
    () => scene.visibility(1, 1),
    () => scene.addCircle(1, 1, 1),
    () => scene.setPose(door, 1, 1),
    () => scene.user(door),
    () => new Mask(4, 4).paintLight(scene, { x: 1, y: 1 }),
    () => new View().prepare(scene, { x: 1, y: 1 }, 4, 4),
    () => mask.get(0, 0),
    () => view.columns(),
    () => shape.area(),
    () => new Scene().add(shape),
  ];
  for (const call of calls) refuses(call, 'destroyed');
});

test('running out of memory throws, and leaves everything usable', () => {
  const { scene } = room();
  refuses(() => scene.bounce(10, 10, 1, 0, { limit: 4e9 }), 'memory');
  assert.equal(scene.bounce(10, 10, 1, 0).length, 16);
});

test('a frame that passes out arguments allocates nothing', () => {
  const { scene, door } = room();
  const [hit, hits, ids, region, fan] = [createHit(), [], [], new Region(), new Fan()];
  const [body, mask, view] = [Shape.point(0, 0), new Mask(16, 16), new View()];
  const [rays, rayHits] = [new Float64Array(64).fill(1.5), new Float64Array(128)];
  const image = { width: 8, height: 4, data: new Uint8ClampedArray(128) };
  const [cone, camera] = [
    { range: 50, fov: 1 },
    { x: 10, y: 50 },
  ];
  const calls = {
    setPose: (i) => scene.setPose(door, 0, i),
    cast: (i) => scene.cast(10, 30 + i, 3, 1, undefined, hit),
    castAll: (i) => scene.castAll(10, 30 + 2 * i, 1, 0, undefined, hits),
    castBatch: () => scene.castBatch(rays, undefined, rayHits),
    castFan: (i) => scene.castFan(10, 30 + i, 8, undefined, fan),
    visibility: (i) => scene.visibility(10, 30 + i, cone, region).points,
    contains: (i) => region.contains(20, 30 + i),
    overlapping: (i) =>
      scene.obstaclesOverlapping(Shape.circle(30 + i, 50, 3, body), undefined, ids),
    paintRegion: () => mask.paintRegion(region),
    render: () => view.render(scene, camera, image),
  };
  const young = () =>
    getHeapSpaceStatistics().find((s) => s.space_name === 'new_space').space_used_size;
  for (const [name, call] of Object.entries(calls)) {
    // Until the JIT has compiled a call, each number that it passes on is boxed.
    let bytes = Infinity;
    for (let round = 0; round < 100 && bytes > 8; round++) {
      globalThis.gc({ type: 'minor' });
      const before = young();
      for (let i = 0; i < 1000; i++) call(i % 16);
      bytes = Math.abs(young() - before) / 1000;
    }
    assert.ok(bytes <= 8, `${name} allocates ${bytes} bytes a call`);
  }
});
