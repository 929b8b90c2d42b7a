import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Mover, PathFollower, Scene, Shape } from '../../dist/index.js';
import { near, refuses, xy } from './support/near.js';

/** A wall across x = 30, from y = -40 to 40. */
function walled(options) {
  const scene = new Scene();
  return { scene, wall: scene.addSegment(30, -40, 30, 40, options) };
}

test('a path has points, a length, and whether it arrives', () => {
  const { scene } = walled();
  const expected = { points: xy(0, 0, 30, 40, 60, 0), length: 100, arrives: true };
  scene.addSegment(30, -40, 30, -90);
  assert.deepEqual(scene.findPath(0, 0, 60, 0), expected);
  const out = scene.findPath(0, 0, 60, 0, { radius: 5 });
  assert.ok(out.length > 105 && out.points.length > 10);
  assert.equal(scene.findPath(0, 0, 28, 0, { radius: 5 }, out), out);
  assert.deepEqual(out, { points: xy(0, 0, 25, 0), length: 25, arrives: false });
  scene.optimizePaths();
  assert.deepEqual(scene.findPath(0, 0, 60, 0), expected);
});

test('filters and edits count at once', () => {
  const { scene, wall } = walled({ layers: 2 });
  const length = (options) => scene.findPath(0, 0, 60, 0, options).length;
  for (let layers = 1; layers < 24; layers++) near(length({ layers }), layers & 2 ? 100 : 60);
  near([length({ ignore: wall }), length(), length({ ignore: [999, wall] })], [60, 100, 60]);
  scene.setPose(wall, 0, 50);
  near(length(), 60);
});

test('many walkers, and walking distances', () => {
  const { scene } = walled();
  const paths = scene.findPaths(xy(0, 0, 60, 10, 0, 0), 60, 0);
  near(paths, [{ length: 100 }, { points: xy(60, 10, 60, 0) }, { length: 100 }]);
  assert.equal(scene.findPaths([60, 5], 60, 0, null, paths), paths);
  near(paths, [{ length: 5, arrives: true }]);
  assert.deepEqual(scene.findPaths([], 0, 0), []);
  const targets = [60, 0, 0, 20, 70, 0];
  assert.deepEqual(scene.walkingDistances(0, 0, targets, { limit: 100 }), [100, 20, Infinity]);
});

test('a follower takes a mover or a point round a wall, and plans again for a door', () => {
  const { scene } = walled();
  const door = scene.addRectangle(200, 0, 4, 90, { moving: true });
  for (const walker of [new Mover(Shape.circle(0, 0, 5), { y: 1 }), { x: 0, y: 1 }]) {
    const follower = new PathFollower(scene, { radius: 5 });
    scene.setPose(door, 0, 0);
    let plans = 0;
    for (let frame = 0; frame < 100 && !follower.arrived; frame++) {
      if (frame === 2) scene.setPose(door, -172, 30);
      assert.equal(follower.step(walker, 60, 0, 4), walker);
      assert.deepEqual(scene.obstaclesOverlapping(Shape.circle(walker.x, walker.y, 4.999)), []);
      plans += follower.hasPlanned;
    }
    near([walker, plans, follower.path], [{ x: 60, y: 0 }, 2, { length: 0, arrives: true }]);
  }
});

test('bad input is named, and a destroyed scene is refused', () => {
  const { scene } = walled();
  const follower = new PathFollower(scene);
  assert.throws(() => scene.findPath(0, NaN, 1, 1), /findPath: y1 must be a finite number/);
  assert.throws(() => scene.findPath(0, 0, 1, 1, { radius: -1 }), /radius must not be negative/);
  assert.throws(() => scene.findPaths([0, 0, 1, NaN], 1, 1), /starts\[3\]/);
  assert.throws(() => scene.walkingDistances(0, 0, [], { limit: -1 }), /limit must not be/);
  assert.throws(() => follower.step({ x: 0 }, 1, 1, 1), /walker\.y must be a finite number/);
  refuses(() => scene.findPath(0, 0, 1, 1, 5), 'argument');
  refuses(() => new PathFollower({}), 'argument');
  follower.step({ x: 0, y: 0 }, 1, 1, 1);
  scene.destroy();
  refuses(() => scene.findPath(0, 0, 1, 1), 'destroyed');
  refuses(() => follower.step({ x: 0, y: 0 }, 1, 1, 1), 'destroyed');
});
