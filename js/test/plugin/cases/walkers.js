import assert from 'node:assert/strict';
import { near } from '../../support/near.js';
import { tileLayer } from '../helpers.js';

/** Two rooms with a doorway one tile wide, at column 4 of row 3. */
const ROOMS = ['#########', '#...#...#', '#...#...#', '#.......#', '#...#...#', '#########'];

/** Steps until the walker arrives, and returns how many frames that took. */
function framesToArrive(walker, step, most = 300) {
  let frames = 0;
  for (; !walker.arrived; frames++, step()) assert.ok(frames < most, 'it never arrives');
  return frames;
}

export default {
  'paths and distances take objects to ignore'({ scene, add, sight }) {
    const door = add.rectangle(144, 112, 8, 32);
    sight.add([tileLayer(scene, ROOMS), door]);
    const path = sight.findPath(48, 112, 240, 112, { radius: 16 });
    near(path, { arrives: false, length: 76 });
    near(sight.findPath(48, 112, 240, 112, { radius: 16, ignore: door }).length, 192);
    near(sight.findPaths([48, 112], 240, 112, { ignore: [door] }), [{ length: 192 }]);
    sight.optimizePaths();
    assert.deepEqual(sight.walkingDistances(48, 112, [100, 112, 240, 112]), [52, Infinity]);
  },

  'a plain object walks at its speed, and says once that it has arrived'({
    scene,
    add,
    sight,
    step,
  }) {
    const guard = add.circle(48, 48, 16);
    sight.add([tileLayer(scene, ROOMS), guard]);
    let arrivals = 0;
    const config = { speed: 120, target: { x: 240, y: 48 }, onArrive: () => arrivals++ };
    const walker = sight.createWalker(guard, config);
    const { length } = sight.findPath(48, 48, 240, 48, { radius: 16, ignore: guard });
    near(framesToArrive(walker, step), length / 2, 3);
    step(5);
    near([guard.x, guard.y, arrivals], [240, 48, 1], 0.01);
  },

  'it is walking from `goTo` until it gets as near as it can'({ scene, add, sight, step }) {
    sight.add(tileLayer(scene, ROOMS));
    const walker = sight.createWalker(add.circle(48, 48, 10), { speed: 120 });
    assert.equal(walker.walking, false);
    assert.equal(walker.goTo({ x: 144, y: 48 }).walking, true);
    step(10);
    assert.equal(walker.walking, true);
    step(90);
    assert.deepEqual([walker.walking, walker.arrived], [false, false]);
    assert.equal(walker.goTo({ x: 48, y: 48 }).goTo(null).walking, false);
  },

  'a square Arcade body gets through the doorway past its collider'({ scene, add, sight, step }) {
    const walls = tileLayer(scene, ROOMS);
    sight.add(walls);
    for (const side of [12, 24, 30]) {
      const guard = scene.physics.add.existing(add.rectangle(48, 48, side, side));
      scene.physics.add.collider(guard, walls);
      const walker = sight.createWalker(guard, { speed: 120 }).goTo({ x: 240, y: 48 });
      assert.ok(framesToArrive(walker, step) < 160);
      step(5);
      near([guard.x, guard.y, guard.body.speed], [240, 48, 0], 0.02);
    }
  },

  'a Matter body chases an object, and stops short of it'({ scene, add, sight, step }) {
    const guard = scene.matter.add.gameObject(add.circle(48, 48, 10), { shape: 'circle' });
    const thief = add.circle(240, 140, 10);
    sight.add([tileLayer(scene, ROOMS), thief]);
    const walker = sight.createWalker(guard, { speed: 180, target: thief, stopDistance: 25 });
    step(20);
    thief.setPosition(240, 48);
    framesToArrive(walker, step);
    near(Math.hypot(guard.x - 240, guard.y - 48), 25, 0.1);
  },

  'it waits at a shut door, and goes on when a tile is dug out'({ scene, add, sight, step }) {
    const walls = tileLayer(scene, ROOMS);
    sight.add([walls, add.rectangle(144, 112, 8, 32)]);
    const guard = scene.physics.add.existing(add.circle(48, 48, 12));
    const walker = sight.createWalker(guard, { speed: 240, target: { x: 240, y: 48 } });
    step(60);
    assert.ok(!walker.arrived && !walker.path.arrives && guard.x < 130);
    walls.removeTileAt(4, 1);
    framesToArrive(walker, step);
    walker.goTo({ x: 48, y: 48 });
    step(3);
    walker.destroy();
    step(3);
    assert.ok(guard.x < 240 && guard.body.speed === 0);
  },

  'bad settings are refused at the call'({ add, sight }) {
    const guard = add.circle(0, 0, 5);
    assert.throws(() => sight.createWalker(guard, { speed: -1 }), /speed must be/);
    assert.throws(() => sight.createWalker(guard, { sped: 1 }), /no setting called sped/);
    assert.throws(() => sight.createWalker({ x: 0, y: 0 }), /no game object/);
    assert.throws(() => sight.createWalker(guard).goTo({ x: NaN, y: 0 }), { code: 'argument' });
  },
};
