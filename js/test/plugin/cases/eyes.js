import assert from 'node:assert/strict';
import { Shape } from '../../../../dist/index.js';
import { near, refuses } from '../../support/near.js';

/** The eye's events, as 'enter thief', each list since the last. */
function record(eye) {
  const log = [];
  for (const event of ['enter', 'stay', 'leave']) {
    eye.on(event, (target) => log.push(`${event} ${target.name}`));
  }
  return () => log.splice(0);
}

export default {
  'events tell of entering, staying and leaving'({ add, sight, step }) {
    const thief = add.circle(200, 0, 5).setName('thief');
    const door = add.rectangle(100, 0, 4, 50);
    const events = record(sight.add(door).createEye({ range: 300, fov: 1 }).watch(thief));
    const story = [
      [() => {}, []],
      [() => (door.y = 100), ['enter thief']],
      [() => {}, ['stay thief']],
      [() => (thief.x = 306), ['leave thief']],
      [() => (thief.x = 304), ['enter thief']],
      [() => thief.setActive(false), ['leave thief']],
      [() => thief.setActive(true), ['enter thief']],
      [() => thief.destroy(), ['leave thief']],
      [() => {}, []],
    ];
    for (const [change, expected] of story) {
      change();
      step();
      assert.deepEqual(events(), expected);
    }
  },

  'a group is watched member by member, and a container as a whole'({ add, sight, step }) {
    const group = add.group();
    const cart = add.container(0, 0, [add.circle(500, 0, 5), add.circle(50, 0, 5)]).setName('cart');
    const eye = sight.createEye({ range: 100 }).watch([group, cart]);
    const events = record(eye);
    group.add(add.circle(20, 0, 5).setName('cat'));
    step();
    assert.deepEqual(events(), ['enter cat', 'enter cart']);
    eye.unwatch(group);
    step();
    assert.deepEqual(events(), ['leave cat', 'stay cart']);
    assert.deepEqual([...eye.seen], [cart]);
  },

  'events follow the physics of the same frame'({ scene, sight, step }) {
    const ball = scene.physics.add.image(130, 0, 'crate').setVelocityX(-120);
    const eye = sight.createEye({ range: 100 }).watch(ball);
    for (let frame = 0; frame < 12; frame++) {
      step();
      assert.equal(eye.seen.has(ball), eye.sees(ball));
    }
    assert.ok(eye.seen.has(ball));
  },

  'a listener may destroy the target or the eye'({ add, sight, step }) {
    const coins = [10, 20, 30].map((x) => add.circle(x, 0, 2).setName(`${x}`));
    const eye = sight.createEye({ range: 100 }).watch(coins);
    const events = record(eye);
    eye.once('enter', () => coins[1].destroy()).on('stay', () => eye.destroy());
    step();
    assert.deepEqual(events(), ['enter 10', 'enter 30']);
    step();
    assert.deepEqual(events(), ['stay 10', 'leave 10', 'leave 30']);
    refuses(() => eye.region, 'destroyed');
  },

  'an obstacle is seen by its outline, from any side'({ add, sight }) {
    const targets = [add.circle(0, 0, 13.7), add.rectangle(0, 0, 21.3, 9.1).setRotation(0.37)];
    for (const target of targets) {
      const eye = sight.add(target).createEye({ range: 200, fov: 0.01 });
      for (let angle = 0; angle < 6.3; angle += 0.1) {
        eye.setPosition(99 * Math.cos(angle), 99 * Math.sin(angle)).lookAt(0, 0);
        assert.ok(eye.sees(target));
      }
      const screen = add.circle(0, 0, 50);
      sight.add(screen);
      assert.ok(!eye.sees(target));
      sight.remove([target, screen]);
    }
  },

  'it sees bodies, Geom objects and shapes'({ Phaser, scene, sight }) {
    const eye = sight.createEye({ range: 100 });
    const makers = [
      (x) => scene.matter.add.circle(x, 0, 10),
      (x) => scene.physics.add.body(x - 10, 0, 20, 20),
      (x) => new Phaser.Geom.Circle(x, 0, 10),
      (x) => new Phaser.Math.Vector2(x - 10, 0),
      (x) => Shape.circle(x, 0, 10),
    ];
    for (const make of makers) near([eye.sees(make(109)), eye.sees(make(111))], [true, false]);
    refuses(() => eye.sees(scene.add.graphics()), 'argument');
    refuses(() => eye.filter([undefined]), 'argument');
  },

  'it rides on what it follows, sees through that, and ends with it'({ add, sight, step }) {
    const guard = add.container(100, 0, [add.circle(0, 0, 10), add.rectangle(15, 0, 4, 30)]);
    const wall = add.rectangle(100, 105, 50, 10);
    const eye = sight.add([guard, wall]).createEye({ follow: guard, x: 5, fov: 1, range: 200 });
    const events = record(eye.watch(wall.setName('wall')));
    assert.equal(eye.cast(), null);
    guard.setAngle(90);
    near(eye.pose, { x: 100, y: 5, angle: Math.PI / 2 });
    near(eye.cast(), { y: 100, distance: 95 });
    step();
    guard.destroy();
    step();
    assert.deepEqual(events(), ['enter wall', 'leave wall']);
    assert.ok(eye.destroyed);
  },

  'the pointer is placed in the world, whether followed or looked for'({ scene, sight, step }) {
    const pointer = Object.assign(scene.input.activePointer, { x: 10, y: 20 });
    pointer.camera = scene.cameras.main.setScroll(1000, 0);
    step();
    near(sight.createEye({ follow: pointer }).pose, { x: 1010, y: 20 }, 1e-3);
    assert.ok(sight.createEye({ x: 1000, range: 30 }).sees(pointer));
  },

  'its region is computed only after a change'({ add, sight, step }) {
    const guard = add.container(0, 0, [add.circle(0, 0, 5), add.circle(9, 0, 5)]);
    const wall = add.rectangle(50, 0, 10, 10);
    sight.add([guard, wall]);
    const eyes = [1, 2].map((fov) => sight.createEye({ follow: guard, fov }).watch(wall));
    const regionsAfter = (change) => (change(), step(), sight.stats.regions);
    near(
      regionsAfter(() => {}),
      2,
    );
    near(
      regionsAfter(() => {}),
      0,
    );
    near(
      regionsAfter(() => (eyes[0].angle = 0.1)),
      1,
    );
    near(
      regionsAfter(() => wall.x++),
      2,
    );
    near(
      regionsAfter(() => sight.geometry.addCircle(30, 0, 1)),
      2,
    );
  },
};
