import assert from 'node:assert/strict';
import { near } from '../../support/near.js';
import { seeded } from '../../support/random.js';
import { exampleIn, tileLayer } from '../helpers.js';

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

  'an object hears and sets off from its body, though it blocks'({ scene, add, sight }) {
    // It stands below the top wall, which the middle of its picture is in.
    const guard = scene.physics.add.existing(add.rectangle(48, 24, 16, 48));
    guard.body.setSize(16, 16, false).setOffset(0, 32);
    const walls = tileLayer(scene, ROOMS);
    sight.add([walls, guard]);
    const places = [guard, guard.body, walls.getTileAt(1, 2), { x: 58, y: 100 }];
    near(sight.walkingDistances(48, 100, places), [60, 60, 20, 10]);
    near(sight.walkingDistances(48, 100, add.group([guard])), [60]);
    near(sight.findPaths([guard], 48, 100, { radius: 8 }), [{ length: 60, arrives: true }]);
    assert.throws(() => sight.walkingDistances(48, 100, null), /must be an array/);
  },

  'it says once each time that it is blocked'({ scene, add, sight, step }) {
    const door = add.rectangle(144, 112, 8, 32);
    sight.add([tileLayer(scene, ROOMS), door]);
    let stops = 0;
    const config = { speed: 600, target: { x: 240, y: 112 }, onBlocked: () => stops++ };
    const walker = sight.createWalker(add.circle(48, 112, 8), config);
    step(30);
    assert.equal(stops, 1);
    walker.goTo(config.target);
    step(3);
    assert.equal(stops, 2);
    door.destroy();
    framesToArrive(walker, step);
    assert.equal(stops, 2);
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

  'a speed that has become NaN is named'({ add, sight }) {
    const walker = sight.createWalker(add.circle(48, 48, 16), { target: { x: 240, y: 48 } });
    walker.speed = NaN;
    assert.throws(() => walker.walk(1 / 60), { message: /its speed is NaN/ });
    walker.destroy();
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

  'a square body is never stuck on a corner, whichever way it rounds it'(game) {
    const { scene, add, sight, step } = game;
    const rows = ['#########', '#...#...#', '#.#.#.#.#', '#.#...#.#', '#..##...#', '#.....#.#'];
    const walls = tileLayer(scene, [...rows, rows[0]]);
    const open = walls.filterTiles((tile) => !tile.collides);
    const random = seeded(1);
    sight.add(walls);
    const walkers = Array.from({ length: 60 }, (_, i) => {
      const side = 8 + (i % 23);
      const [from, target] = [0, 1].map(() => {
        const { pixelX, pixelY } = open[Math.floor(random() * open.length)];
        const [x, y] = [pixelX, pixelY].map((it) => it + side / 2 + random() * (32 - side));
        return { x, y };
      });
      const guard = scene.physics.add.existing(add.rectangle(from.x, from.y, side, side));
      if (i % 2) scene.physics.add.collider(guard, walls);
      else sight.createMover(guard);
      return sight.createWalker(guard, { speed: i < 40 ? 60 : 5 * i, target });
    });
    scene.scene.setVisible(false);
    step(500);
    walkers.forEach(({ arrived, object }) =>
      assert.ok(arrived, `Stuck at ${object.x}, ${object.y}`),
    );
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

  'it turns what it is given the way that it walks, and only while it does'({ add, sight, step }) {
    const [guard, sprite] = [add.circle(0, 0, 5), add.image(0, 0, 'crate').setFlipX(true)];
    const mirrored = add.circle(0, 0, 5);
    add.container(0, 0, [mirrored]).setScale(1, -1).setRotation(1);
    const eyes = [sprite, mirrored].map((follow) => sight.createEye({ follow }));
    const config = { target: { x: 0, y: -100 }, turns: [guard, eyes[0], mirrored], turnSpeed: 6 };
    const walker = sight.createWalker(guard, config);
    const angles = () => [guard.rotation, ...eyes.map((eye) => eye.pose.angle)];
    step(5);
    near(angles(), [-0.5, 0.5 - Math.PI, 0.5], 1e-6);
    framesToArrive(walker, step);
    near(angles(), Array(3).fill(-Math.PI / 2), 1e-6);
    guard.rotation = 2;
    step(2);
    near(guard.rotation, 2);
    assert.throws(() => sight.createWalker(guard, { turns: true }), /turns must be/);
  },

  "the manual's guard walks its beat, chases, and goes back"({ scene, add, sight, step }) {
    const code = exampleIn('phaser.md');
    const [guard, thief] = [add.circle(48, 48, 8), add.circle(240, 48, 8)];
    sight.add(tileLayer(scene, ROOMS));
    const beat = [48, 144].map((y) => ({ x: 48, y }));
    let catches = 0;
    const body = `${code}return { walker, makeNoise }`;
    const start = new Function('sight', 'guard', 'thief', 'beat', 'caught', body);
    const { walker, makeNoise } = start(sight, guard, thief, beat, () => catches++);
    step(30);
    assert.equal(walker.target, beat[1]);
    thief.setPosition(60, 150);
    step(2);
    assert.equal(walker.target, thief);
    thief.setPosition(110, 48);
    step();
    assert.deepEqual(Object.values(walker.target), [110, 48]);
    thief.setPosition(900, 48);
    step(90);
    near([beat.includes(walker.target), catches], [true, 0]);

    // The noise comes through a crack under the door, which the guard cannot pass.
    sight.add(add.rectangle(144, 110, 8, 28));
    makeNoise(200, 112, 100);
    assert.ok(beat.includes(walker.target));
    makeNoise(200, 112, 300);
    near(walker.target, { x: 200, y: 112 });
    step(120);
    assert.ok(beat.includes(walker.target));
  },

  'it gets to a target that hugs a wall, but not to one behind it'({ add, sight, step }) {
    const guard = add.circle(0, 0, 10);
    sight.setBounds({ x: -50, y: -50, width: 200, height: 100 });
    sight.add(add.line(0, 0, 100, -50, 100, 50).setOrigin(0));
    const walker = sight.createWalker(guard, { target: { x: 96, y: 0 }, stopDistance: 20 });
    framesToArrive(walker, step);
    near(guard.x, 76, 0.02);
    walker.goTo({ x: 104, y: 0 });
    step(30);
    near([guard.x, walker.arrived], [90, false], 0.02);
  },

  'bad settings are refused at the call'({ add, sight }) {
    const guard = add.circle(0, 0, 5);
    assert.throws(() => sight.createWalker(guard, { speed: -1 }), /speed must be/);
    assert.throws(() => sight.createWalker(guard, { sped: 1 }), /no setting called sped/);
    assert.throws(() => sight.createWalker({ x: 0, y: 0 }), /no game object/);
    assert.throws(() => sight.createWalker(guard).goTo({ x: NaN, y: 0 }), { code: 'argument' });
  },

  'no tween of a walker, its container or its target stops the game'({ scene, add, sight, step }) {
    const guard = add.circle(60, 100, 8);
    const holder = add.container(0, 0, [guard]).setScale(0);
    const walker = sight.createWalker(guard, { target: { x: 300, y: 100 } });
    step(2);
    holder.setScale(1);
    Object.assign(walker, { speed: -1, radius: -1, stopDistance: -1 });
    step(2);
    near([guard.x, guard.y], [60, 100]);
    walker.speed = 600;
    step(30);
    assert.ok(walker.arrived);

    // Matter leaves a body with no place once its scale has been 0.
    const dying = scene.matter.add.image(100, 200, 'crate');
    const its = sight.createWalker(dying, { target: guard });
    walker.goTo(dying);
    step();
    dying.setScale(0).setScale(0);
    step(2);
    assert.ok(!walker.walking && !its.walking);
  },

  'its radius follows its scale, and not its angle'({ scene, add, sight, step }) {
    sight.add(tileLayer(scene, ['#######', '#..#..#', '#.....#', '#..#..#', '#######']));
    const target = { x: 176, y: 48 };
    const turned = add.rectangle(64, 64, 32, 32).setAngle(40);
    const grown = add.circle(64, 64, 20).setScale(0);
    const walkers = [turned, grown].map((it) => sight.createWalker(it, { target }));
    step();
    grown.setScale(1);
    step(120);
    assert.deepEqual(
      walkers.map((it) => it.arrived),
      [true, false],
    );
  },

  'it arrives in spite of drag, sleep and a quickened clock'({ scene, sight, step }) {
    const { physics, matter } = scene;
    const walk = (label, object) => {
      const walker = sight.createWalker(object, { target: { x: 200.7, y: 133 }, speed: 170 });
      step(60);
      assert.ok(walker.arrived, label);
      object.destroy();
    };
    for (const drag of [800, 20000])
      walk('drag', physics.add.image(100, 100, 'crate').setDrag(drag));
    for (const scale of [0.5, 0.3]) {
      physics.world.timeScale = scale;
      walk('a quick Arcade', physics.add.image(100, 100, 'crate'));
    }
    matter.world.engine.enableSleeping = true;
    walk('sleep', matter.add.image(100, 100, 'crate').setToSleep());
    matter.world.engine.timing.timeScale = 3;
    walk('a quick Matter', matter.add.image(100, 100, 'crate'));
  },

  'it arrives from a scaled or turned container, with a mover too'({ scene, add, sight, step }) {
    for (const [scale, angle, hasMover] of [
      [3, 0],
      [0.25, 0],
      [1, 120],
      [-2, 30, true],
    ]) {
      const guard = scene.physics.add.image(10, 10, 'crate');
      add.container(0, 0, [guard]).setScale(scale, Math.abs(scale)).setAngle(angle);
      if (hasMover) sight.createMover(guard);
      const target = { x: 200.7, y: 133 };
      const [distance] = sight.walkingDistances(target.x, target.y, [guard]);
      const walker = sight.createWalker(guard, { target, speed: 120, turns: guard });
      near(framesToArrive(walker, step), distance / 2 + 1, 2);
      step(3);
      near(sight.walkingDistances(target.x, target.y, [guard]), [0], 0.02);
      guard.destroy();
    }
  },

  'a flipped sprite turns about the point that walks'({ add, sight, step }) {
    const guard = add.sprite(100, 100, 'crate').setOrigin(0.1, 1).setFlipX(true);
    const eye = sight.createEye({ follow: guard });
    const target = { x: 140, y: 110 };
    const [distance] = sight.walkingDistances(target.x, target.y, [guard]);
    const walker = sight.createWalker(guard, { target, speed: 60, turns: guard });
    near(framesToArrive(walker, step), distance + 1, 1);
    near(eye.pose, target, 0.02);
  },

  'what has no place is out of reach'({ scene, add, sight, step }) {
    const gone = scene.matter.add.image(100, 200, 'crate');
    const eye = sight.createEye({ follow: gone });
    const dead = scene.matter.add.image(100, 200, 'crate');
    const guard = add.circle(30, 40, 5);
    sight.createWalker(add.circle(0, 0, 5), { target: guard, turns: [gone, eye] });
    gone.setScale(0).setScale(0);
    dead.destroy();
    const places = [gone, guard, gone.body, dead];
    assert.deepEqual(sight.walkingDistances(0, 0, places), [Infinity, 50, Infinity, Infinity]);
    const nowhere = { arrives: false, length: 0, points: [] };
    near(sight.findPaths(places, 0, 0), [nowhere, { arrives: true, length: 50 }, nowhere, nowhere]);
    eye.lookAt(0, 0);
    step(2);
    assert.equal(eye.cast(), null);
    eye.set({ follow: guard });
    assert.ok(eye.sees({ x: 0, y: 0 }));
  },
};
