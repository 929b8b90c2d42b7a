import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Scene, Shape } from 'sightline';
import { seeded, star } from './support/random.js';

test('an empty result can follow a growth of memory', () => {
  const scene = new Scene();
  const found = scene.sightings([], []);
  scene.addTiles({ columns: 4096, rows: 4096, cellWidth: 1 });
  assert.equal(scene.sightings([], [], found).count, 0);
});

test('sightings are what each region sees, with any filters, boxes and shapes', () => {
  const random = seeded(3);
  const at = () => [200 * random(), 200 * random()];
  const scene = new Scene();
  const ids = Array.from({ length: 12 }, () => scene.addPolygon(star(random, ...at(), 15, 6)));
  const ring = (x, y) => [star(random, x, y, 9, 5), star(random, x, y, 3, 5)];
  const targets = Array.from({ length: 20 }).flatMap(() => [
    Shape.circle(...at(), 3),
    Shape.polygonRings(ring(...at())),
    Shape.polygon(star(random, ...at(), 5, 9)).prepare(),
  ]);
  const watchers = Array.from({ length: 12 }, (_, i) => {
    const [x, y] = at();
    const clip = i % 3 ? null : { x: x - 50, y: y - 30, width: 100, height: 60 };
    return { x, y, angle: i, fov: 1 + i, range: 150, ignore: ids.slice(i), clip };
  });
  const expected = watchers.flatMap((watcher, i) => {
    const region = scene.visibility(watcher.x, watcher.y, watcher);
    return targets.flatMap((shape, k) => (region.sees(shape) ? [i, k] : []));
  });
  const found = scene.sightings(watchers, targets);
  assert.ok(expected.length > 100);
  assert.deepEqual([...found.pairs], expected);
  assert.equal(scene.sightings([], [], found).count, 0);
});

test('a watcher looks only for its teams, and a bad one is named', () => {
  const scene = new Scene();
  const shape = Shape.point(5, 0);
  const targets = [shape, { shape, teams: 2 }, { shape, teams: 2 ** 31 + 1 }];
  const watchers = [1, 2, 2 ** 31].map((teams) => ({ x: 0, y: 0, teams }));
  assert.deepEqual([...scene.sightings(watchers, targets).pairs], [0, 0, 0, 2, 1, 1, 2, 2]);
  watchers[1].range = -1;
  assert.throws(() => scene.sightings(watchers, targets), /watcher 1: range must not be negative/);
  assert.throws(() => scene.sightings([], [{ x: 5, y: 0 }]), { code: 'argument' });
});
