import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { FogMap, LightMesh, Mask, Scene, drawLights, lightAt } from '../../dist/index.js';
import { near, refuses } from './support/near.js';

const SCREEN = { x: 0, y: 0, width: 400, height: 300 };

/** @type {(width: number, height: number) => import('../../dist/index.js').Pixels} */
const imageOf = (width, height) => ({ width, height, data: new Uint8Array(4 * width * height) });

test('a value that falls to 0 or below gives no light, and NaN is named', () => {
  const [scene, mask] = [new Scene(), new Mask(8, 8)];
  const light = { x: 4.5, y: 4.5, range: 50 };
  for (const key of ['intensity', 'reach', 'range', 'fov']) {
    for (const value of [0, -0.1]) mask.paintLight(scene, { ...light, [key]: value });
  }
  assert.equal(Math.max(...mask.read()), 0);
  mask.paintLight(scene, { ...light, radius: -1, wallDepth: -1 });
  assert.equal(mask.get(4, 4), 255);
  for (const key of ['intensity', 'reach', 'range', 'fov', 'radius', 'wallDepth', 'x']) {
    const message = new RegExp(`: ${key} must`);
    assert.throws(() => mask.paintLight(scene, { ...light, [key]: NaN }), { message });
  }
});

test('a mesh is traced again only for a change in its reach', () => {
  const [scene, mesh] = [new Scene(), new LightMesh()];
  const [door, crate] = [scene.addRectangle(20, -50, 8, 100), scene.addCircle(500, 0, 5)];
  const light = { x: 0, y: 0, range: 100, ignore: [crate, crate] };
  assert.ok(mesh.update(scene, light) && !mesh.update(scene, { ...light }));
  near([mesh.share(24, 0), mesh.share(30, 0)], [1, 0]);
  scene.setPose(crate, 10, 0);
  assert.ok(!mesh.update(scene, light));
  light.ignore[1] = door;
  assert.ok(mesh.update(scene, light) && mesh.share(30, 0) === 1);
  light.ignore.pop();
  mesh.update(scene, light);
  scene.remove(door);
  assert.ok(mesh.update(scene, light) && mesh.update(new Scene(), light));
  mesh.destroy();
  refuses(() => mesh.share(0, 0), 'destroyed');
});

test('drawn lights agree with lightAt, and stay behind a thin wall', () => {
  const [scene, mesh, image] = [new Scene(), new LightMesh(), imageOf(100, 4)];
  scene.addSegment(60.5, -100, 60.5, 100);
  mesh.update(scene, { x: 0, y: 2, range: 200 });
  const lights = [{ mesh, color: 0xff8000 }];
  drawLights(image, lights, { ambient: 0x000020 });
  near(image.data[4 * 130], 255 * lightAt(lights, 30.5, 1.5, 0x000020), 2);
  near([...image.data.subarray(4 * 160, 4 * 161)], [0, 0, 32, 255]);
  refuses(() => lightAt(lights, NaN, 0), 'not-finite');
});

test('fog reveals only after a change, and saves small', () => {
  const [scene, fog] = [new Scene(), new FogMap(SCREEN)];
  const door = scene.addSegment(100, 0, 100, 300);
  const eye = { x: 50, y: 150, range: 100 };
  assert.ok(fog.reveal(scene, eye) && !fog.isExplored(120, 150));
  scene.addCircle(300, 20, 5);
  assert.ok(!fog.reveal(scene, eye));
  scene.remove(door);
  assert.ok(fog.reveal(scene, eye) && fog.isExplored(120, 150));
  const saved = fog.save();
  assert.ok(saved.length < 1000, `${saved.length} bytes`);
  fog.restore();
  assert.ok(!fog.isExplored(120, 150));
  fog.restore([...saved]);
  refuses(() => fog.restore(saved.subarray(1)), 'argument');
  refuses(() => fog.restore(saved.buffer), 'argument');
  refuses(() => new FogMap(SCREEN, 2).restore(saved), 'argument');
  assert.deepEqual(fog.save(), saved);
});

// The file is what `fog.save()` returned in version 0.1.0, for these bounds, gzipped.
test('a fog saved by 0.1.0 is restored whole', () => {
  const saved = gunzipSync(readFileSync(new URL('fixtures/fog-0.1.0.bin.gz', import.meta.url)));
  const fog = new FogMap(SCREEN);
  for (const bytes of [() => saved, () => fog.save()]) {
    fog.restore(bytes());
    const wrong = saved.filter((level, i) => {
      const [x, y] = [i % 512, Math.floor(i / 512)].map((at) => (at + 0.5) * fog.pixelSize);
      return fog.isExplored(x, y) !== level >= 128;
    });
    assert.equal(wrong.length, 0);
  }
  assert.ok(fog.isExplored(80, 100) && fog.isExplored(330, 240) && !fog.isExplored(180, 100));
});

test('the cells in sight include the walls that are seen', () => {
  const scene = new Scene();
  const solid = [...'########..#..##..#..########'].map((cell) => +(cell === '#'));
  const grid = scene.addTiles({ columns: 7, rows: 4, cellWidth: 1, solid });
  const out = Array(40).fill(9);
  assert.equal(scene.visibleCells(grid, 1.5, 1.5, null, out), out);
  assert.deepEqual(out, [0, 1, 2, 3, 7, 8, 9, 10, 14, 15, 16, 17, 21, 22, 23, 24]);
  assert.deepEqual(scene.visibleCells(grid, 1.5, 1.5, { range: 0.6 }), [1, 7, 8]);
  const clip = { x: 1.2, y: 1.2, width: 1.5, height: 0.5 };
  assert.deepEqual(scene.visibleCells(grid, 1.5, 1.5, { clip }), [8, 9]);
  assert.throws(() => scene.visibleCells(scene.addCircle(0, 0, 1), 0, 0), /grid must name/);
  assert.throws(() => scene.visibleCells(grid, 1, 1, { range: -1 }), /range must not be negative/);
});
