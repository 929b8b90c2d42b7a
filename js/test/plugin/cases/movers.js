import assert from 'node:assert/strict';
import { near } from '../../support/near.js';
import { tileLayer } from '../helpers.js';

/** A crate of 40 by 20 with its feet at (x, y), under gravity. */
function playerAt(scene, x, y) {
  scene.physics.world.gravity.y = 900;
  return scene.physics.add.image(x, y, 'crate').setOrigin(0.5, 1);
}

export default {
  'an Arcade body runs over a hill, stops at a wall and jumps'({ Phaser, scene, sight, step }) {
    const ground = tileLayer(scene, ['...........#', '...........#', '############']);
    sight.add([ground, new Phaser.Geom.Triangle(100, 64, 160, 24, 220, 64)]);
    const player = playerAt(scene, 40, 40);
    const mover = sight.createMover(player);
    step(30);
    let top = Infinity;
    for (let frame = 0; frame < 110; frame++) {
      player.setVelocityX(180);
      step();
      top = Math.min(top, player.y);
      assert.ok(player.body.blocked.down && player.body.velocity.y === 0, `frame ${frame}`);
    }
    near([top, player.x, player.y, player.body.velocity.x], [24, 332, 64, 0], 1e-4);
    assert.ok(player.body.blocked.right && mover.onWall && mover.contacts[0].object === ground);
    const tiles = [ground.getTileAt(10, 2), ground.getTileAt(11, 1)];
    assert.deepEqual(
      mover.contacts.map(({ tile }) => tile),
      tiles,
    );
    player.setVelocityY(-300);
    step(5);
    assert.ok(player.y < 50 && !mover.onFloor && !player.body.blocked.down);
  },

  'it stands still on a slope, and bounces as its body says'({ Phaser, scene, sight, step }) {
    sight.add(new Phaser.Geom.Line(0, 100, 200, 0));
    const player = playerAt(scene, 100, 0);
    sight.createMover(player);
    step(60);
    near([player.x, player.y], [100, 40], 1e-4);
    player.setPosition(100, -50).setBounce(0.5);
    step(30);
    assert.ok(player.body.velocity.y < -100);
  },

  'a tweened lift and an Arcade one carry it'({ scene, add, sight, step }) {
    const drawn = add.rectangle(100, 105, 100, 10);
    const driven = scene.physics.add.image(300, 110, 'crate').setVelocity(30, -45);
    driven.body.setAllowGravity(false);
    sight.add([drawn, driven]);
    const players = [playerAt(scene, 100, 100), playerAt(scene, 300, 100)];
    const movers = players.map((player) => sight.createMover(player));
    step(3);
    const offset = players[1].x - driven.x;
    for (let frame = 0; frame < 40; frame++) {
      drawn.setPosition(drawn.x - 2, drawn.y + 3);
      step();
    }
    near([players[0].x, players[0].y], [drawn.x, drawn.y - 5], 1e-3);
    near([players[1].x, players[1].y], [driven.x + offset, driven.y - 10], 1e-3);
    assert.ok(movers.every((mover) => mover.onFloor));
  },

  'it jumps through a ledge, and drops through it'({ Phaser, scene, add, sight, step }) {
    const ledge = add.rectangle(100, 55, 100, 10);
    sight.add(add.rectangle(100, 105, 200, 10));
    sight.add(ledge, { oneWay: true, shape: new Phaser.Geom.Line(0, 0, ledge.width, 0) });
    const player = playerAt(scene, 100, 100).setVelocityY(-350);
    const mover = sight.createMover(player, { round: true });
    step(60);
    near(player.y, 50, 1e-4);
    mover.dropThrough = true;
    step(2);
    mover.dropThrough = false;
    step(40);
    near(player.y, 100, 1e-4);
  },

  'an object with no body moves when told, in a container too'({ add, sight }) {
    const wall = add.rectangle(105, 0, 10, 400);
    const ball = add.circle(0, 0, 10);
    const inner = add.circle(0, 0, 5);
    add.container(0, 50, [inner]).setScale(2).setAngle(90);
    sight.add([wall, ball]);
    const mover = sight.createMover(ball).move(200, 20);
    near([ball.x, ball.y, mover.onWall, mover.contacts[0].object === wall], [90, 20, true, true]);
    sight.createMover(inner).move(200, 0);
    near([inner.x, inner.y], [0, -45]);
    wall.x -= 4;
    near(mover.move(0, 0).object.x, 86);
    mover.ignore = wall;
    near(mover.move(50, 0).object.x, 136);
    ball.destroy();
    assert.throws(() => mover.move(1, 0), /destroyed/);
  },

  'a top-down body slides along a wall'({ Phaser, scene, sight, step }) {
    sight.add(new Phaser.Geom.Line(100, -200, 100, 200));
    const ball = scene.physics.add.image(50, 0, 'crate').setCircle(10, 10, 0).setVelocity(120, 60);
    const mover = sight.createMover(ball);
    step(60);
    near([ball.x, ball.body.velocity.x, ball.body.velocity.y], [90, 0, 60], 1e-4);
    mover.destroy();
    ball.setVelocityX(600);
    step(5);
    assert.ok(ball.x > 100);
  },

  'what cannot be moved is refused at once'({ Phaser, add, sight }) {
    const ball = add.circle(0, 0, 10);
    assert.throws(() => sight.createMover(ball, { maxSlope: 45 }), /maxSlope must be in radians/);
    assert.throws(() => sight.createMover(ball, { step: 4 }), /no setting called step/);
    assert.throws(() => sight.createMover(add.graphics()), /needs the option `shape`/);
    assert.throws(() => sight.createMover(new Phaser.Geom.Circle(0, 0, 5)), /no game object/);
    assert.throws(() => sight.createMover(add.star(0, 0, 5, 4, 9)), /convex/);
    sight.createMover(add.star(0, 0, 5, 4, 9), { round: true }).move(1, 0);
  },

  'a tween may overshoot any setting'({ add, sight }) {
    const hero = add.circle(0, 0, 8);
    const mover = sight.createMover(hero, { up: { x: 0, y: -1 } });
    Object.assign(mover, { stepHeight: -1, maxPush: -1, maxSlope: -0.1 }).move(5, 0);
    Object.assign(mover, { maxSlope: 1.7 }).move(5, 0);
    near(hero.x, 10);
  },

  'a container needs a size to be moved'({ add, sight }) {
    const hero = add.container(0, 0, [add.circle(0, 0, 8)]);
    assert.throws(() => sight.createMover(hero), /setSize/);
    sight.createMover(hero.setSize(16, 16)).move(5, 0);
    near(hero.x, 5);
  },

  'a body in a scaled or turned container stops at walls'({ scene, add, sight, step }) {
    sight.add([add.rectangle(0, 205, 2000, 10), add.rectangle(305, 0, 10, 2000)]);
    for (const [scale, angle] of [
      [3, 0],
      [0.5, 0],
      [1, 120],
    ]) {
      const player = playerAt(scene, 0, 0);
      add.container(100, 100, [player]).setScale(scale).setAngle(angle);
      sight.createMover(player);
      for (let frame = 0; frame < 60; frame++) {
        player.setVelocityX(300);
        step();
        const { tx, ty } = player.getWorldTransformMatrix();
        near([tx, ty], [player.body.x + 20 * scale, player.body.bottom], 0.01);
      }
      near([player.body.right, player.body.bottom], [300, 200], 0.01);
      player.destroy();
    }
  },

  'it stands on a crate that is a mover too, and pushes it to a wall'({ scene, sight, step }) {
    const ground = tileLayer(scene, ['........#', '........#', '........#', '#########']);
    sight.add(ground);
    const [crate, player] = [playerAt(scene, 100, 96), playerAt(scene, 100, 30)];
    for (const it of [crate, player]) sight.createMover(it);
    scene.physics.add.collider(player, crate);
    // These two are left to Arcade's own colliders.
    const [otherCrate, other] = [playerAt(scene, 100, 96), playerAt(scene, 100, 30)];
    scene.physics.add.collider([otherCrate, other], ground);
    scene.physics.add.collider(other, otherCrate);
    for (let frame = 0; frame < 60; frame++) {
      step();
      near([player.y, crate.y, player.body.onFloor()], [other.y, 96, other.body.onFloor()], 1e-4);
    }
    player.setPosition(40, 96);
    for (let frame = 0; frame < 150; frame++) {
      player.setVelocityX(200);
      step();
      assert.ok(crate.x < 236.001 && player.x < crate.x - 35);
    }
    near(crate.x, 236, 1e-4);
  },

  'it overlaps nothing behind a wall, and a callback may take it there'({
    scene,
    add,
    sight,
    step,
  }) {
    const { physics } = scene;
    sight.add(add.rectangle(201, 0, 2, 400));
    const [coin, portal] = [210, 50].map((x) => physics.add.existing(add.zone(x, 0, 16, 16), true));
    const player = physics.add.image(150, 0, 'crate');
    sight.createMover(player);
    physics.add.overlap(player, coin, () => coin.destroy());
    physics.add.overlap(player, portal, () => player.body.reset(300, 0));
    for (const speed of [300, -300]) {
      for (let frame = 0; frame < 30 && player.x < 300; frame++) {
        player.setVelocityX(speed);
        step();
      }
    }
    near([coin.active, player.x], [true, 300]);
  },

  'a body that collides with nothing falls through the floor'({ scene, add, sight, step }) {
    sight.add(add.rectangle(100, 105, 200, 10));
    const player = playerAt(scene, 100, 100);
    sight.createMover(player);
    step(2);
    player.body.checkCollision.none = true;
    step(30);
    assert.ok(player.y > 200);
  },

  'a shape of your own keeps up with its Arcade body'({ Phaser, scene, sight, step }) {
    const lift = scene.physics.add.image(100, 210, 'crate').setScale(4, 1).setVelocityY(-120);
    lift.body.setAllowGravity(false);
    sight.add(lift, { oneWay: true, shape: new Phaser.Geom.Line(0, 0, lift.width, 0) });
    const rider = playerAt(scene, 100, 190);
    sight.createMover(rider);
    const ball = playerAt(scene, 300, 0);
    sight.add(new Phaser.Geom.Line(200, 100, 400, 100));
    sight.createMover(ball, { shape: new Phaser.Geom.Circle(20, 10, 10) });
    step(10);
    for (let frame = 0; frame < 40; frame++) {
      step();
      near(rider.y, lift.y - 10, 1e-4);
      assert.ok(ball.y < 100.0001, `the ball sank to ${ball.y}`);
    }
    near(ball.y, 100, 1e-4);
  },

  'an Arcade overlap tells of an obstacle that it meets, or that meets it'({ scene, sight, step }) {
    for (const [speed, guardSpeed] of [
      [120, 0],
      [0, -120],
    ]) {
      const player = scene.physics.add.image(100, 0, 'crate').setVelocityX(speed);
      const guard = scene.physics.add.image(161, 0, 'crate').setVelocityX(guardSpeed);
      sight.add(guard).createMover(player);
      let touches = 0;
      scene.physics.add.overlap(player, guard, () => touches++);
      step(20);
      near([touches > 0, guard.x - player.x], [true, 40]);
      for (const it of [player, guard]) it.destroy();
    }
  },
};
