// Nobody is seen through a wall, and whoever is in the open is seen.
import assert from 'node:assert/strict';
import { near, xy } from '../../support/near.js';
import { seeded } from '../../support/random.js';
import { reach, tileLayer } from '../helpers.js';
import { paint } from '../tiled-maps.js';

const SEAM = ['  #  ', '  #  ', '##   ', '     ', '     '];

/** Drives the player for a second, and asks in every frame, both ways, whether it is seen. */
function assertNeverSeen({ sight, step }, player, drive, from) {
  const eye = sight.createEye(from).watch(player);
  for (let frame = 0; frame < 60; frame++) {
    drive();
    step();
    assert.ok(!eye.sees(player) && eye.seen.size === 0, `Seen in frame ${frame}`);
  }
  eye.destroy();
}

export default {
  'an Arcade body pressed into a seam is not seen, even if it is an obstacle'(game) {
    const { scene, add, sight } = game;
    for (const scale of [1, 1.3]) {
      const layer = tileLayer(scene, SEAM, 0.1, 0.7).setScale(scale);
      sight.add(layer).setBounds({ x: 1, y: 1, width: 200, height: 200 });
      for (const blocks of [false, true]) {
        const player = scene.physics.add.existing(add.rectangle(42.3, 40.1, 20.3, 19.7));
        const collider = scene.physics.add.collider(player, layer);
        if (blocks) sight.add(player);
        assertNeverSeen(game, player, () => player.body.setVelocity(93, 91), { x: 130, y: 120 });
        near(player.body.right, 0.1 + 64 * scale);
        assert.ok(sight.createEye({ x: 9, y: 9 }).sees(player));
        collider.destroy();
        player.destroy();
      }
      layer.destroy();
    }
  },

  'a Matter body pressed into a seam is not seen, even if it is an obstacle'(game) {
    const { scene, sight } = game;
    const layer = tileLayer(scene, SEAM);
    scene.matter.world.convertTilemapLayer(layer);
    sight.add(layer).setBounds({ x: 0, y: 0, width: 160, height: 160 });
    for (const [speed, blocks] of [
      [2, false],
      [8, false],
      [8, true],
    ]) {
      const player = scene.matter.add.image(30, 40, 'crate').setFixedRotation().setFriction(0);
      if (blocks) sight.add(player);
      assertNeverSeen(game, player, () => player.setVelocity(speed, speed), { x: 130, y: 120 });
      near([player.x, player.y], [44, 54], 0.5);
      assert.ok(sight.createEye({ x: 9, y: 9 }).sees(player));
      player.destroy();
    }
  },

  'nobody is seen from behind a thin door'({ Phaser, scene, add, sight }) {
    const eye = sight.add(new Phaser.Geom.Line(100, -99, 100, 99)).createEye();
    const [behind, before] = [110, 90].map((x) => add.rectangle(x, 0, 20, 20));
    assert.deepEqual(eye.filter([behind, before]), [before]);
    sight.add(behind);
    assert.ok(!eye.sees(behind));
    const sunkByRounding = scene.physics.add.existing(add.rectangle(110 - 1e-13, 40, 20, 20));
    assert.ok(sunkByRounding.body.x < 100 && !eye.sees(sunkByRounding));
    assert.ok(sight.add(sunkByRounding) && !eye.sees(sunkByRounding));
  },

  'a sprite with a hitbox at its feet stays on its side of a wall'({ scene, add, sight, step }) {
    const wall = scene.physics.add.existing(add.rectangle(200, 100, 400, 8), true);
    const outside = sight.add(wall).createEye({ x: 200, y: 20 });
    const makers = [
      () =>
        scene.physics.add
          .sprite(200, 150, paint(scene, 32, 64))
          .setSize(20, 20)
          .setOffset(6, 40),
      () => scene.physics.add.sprite(200, 150, paint(scene, 32, 64)).setCircle(10, 6, 40),
      () => {
        const container = add.container(200, 150, [add.rectangle(0, -30, 32, 64)]);
        return scene.physics.add.existing(container.setSize(20, 20));
      },
    ];
    for (const make of makers) {
      const hero = make();
      scene.physics.add.collider(hero, wall);
      hero.body.setVelocityY(-200);
      const eyes = [0, -40].map((y) => sight.createEye({ follow: hero, y }));
      step(20);
      near(
        eyes.map((eye) => eye.pose),
        xy(200, 114, 200, 104),
      );
      for (const eye of eyes)
        near([eye.sees({ x: 200, y: 200 }), eye.sees({ x: 200, y: 20 })], [true, false]);
      near([outside.sees(hero), sight.add(hero) && outside.sees(hero)], [false, false]);
      hero.destroy();
    }
  },

  'a body is where its object has just been put, and ahead of it during an update'({
    scene,
    sight,
    step,
  }) {
    const hero = scene.physics.add.image(100, 0, 'crate').setSize(10, 10).setOffset(0, 5);
    const eye = sight.add(hero).createEye({ follow: hero });
    near([reach(sight, 0), eye.pose.x], [80, 85]);
    hero.setPosition(200, 0).setScale(2);
    near([reach(sight, 0), eye.pose.x], [160, 170]);
    const gaps = [];
    scene.events.on('update', () => gaps.push(reach(sight, 0) - hero.body.x));
    hero.setVelocityX(120);
    step(3);
    near([...gaps, reach(sight, 0) - hero.x], [0, 0, 0, -40]);
    near(reach(sight.add(hero, { body: false }), 15), hero.x - 40);
  },

  'a Matter sprite is where its body is'({ scene, sight }) {
    const hero = scene.matter.add.image(100, 0, 'crate').setCircle(5).setOrigin(0.5, 2);
    near(sight.createEye({ follow: hero }).pose, hero.body.position);
    const sees = (y) => sight.createEye({ x: 100, y, range: 10 }).sees(hero);
    near([sees(10), sees(-30)], [true, false]);
  },

  'a Matter body leaves sight with its world, and comes back with it'({ scene, sight, step }) {
    const coin = scene.matter.add.circle(50, 0, 5);
    const eye = sight.createEye().watch(coin);
    const seenAfter = (call) => (scene.matter.world[call](coin), step(), eye.seen.size);
    near(['has', 'remove', 'add'].map(seenAfter), [1, 0, 1]);
  },

  'a guard and a player that are both obstacles see each other'({ scene, add, sight, step }) {
    const pair = [scene.physics.add.image(0, 0, 'crate'), scene.matter.add.image(100, 0, 'crate')];
    const [guard, player] = pair;
    sight.add(guard).add(player.body);
    const eyes = pair.map((follow) => sight.createEye({ follow }).watch(pair));
    step();
    assert.deepEqual(
      eyes.flatMap((eye) => [...eye.seen]),
      [player, guard],
    );
    const clear = (ignore) => sight.sees(0, 0, 100, 0, { ignore });
    const ids = pair.flatMap((it) => sight.idsOf(it));
    const ways = [pair, [guard.body, [player]], add.group(pair), ids, [guard, ids[1]], [guard]];
    near(ways.map(clear), [true, true, true, true, true, false]);
  },

  'an obstacle is seen as it blocks'({ Phaser, add, sight }) {
    const eye = sight.createEye({ range: 200 });
    const shape = new Phaser.Geom.Circle(20, 10, 30);
    for (const [target, options] of [
      [add.image(100, 0, 'crate'), { shape }],
      [add.graphics({ x: 100 }), { shape }],
      [add.rectangle(100, 0, 20, 20), { oneWay: true }],
      [add.line(100, 0, 0, 0, 0, 20), {}],
    ]) {
      assert.ok(sight.add(target, options) && eye.sees(target), target.type);
      sight.remove(target);
    }
  },

  'a tile is where it is drawn, and a wall tile is seen by its face'({ scene, sight, step }) {
    const layer = tileLayer(scene, ['..##', '..##', '..##'], 500, 0);
    const tiles = [1, 2, 3].map((column) => layer.getTileAt(column, 1));
    const eye = sight
      .add(layer)
      .createEye({ follow: layer.getTileAt(0, 1), fov: 0.5 })
      .watch(tiles);
    for (const change of [() => {}, () => layer.setScale(1.3, 0.7).setRotation(0.4)]) {
      change();
      step();
      assert.deepEqual(eye.filter(tiles), tiles.slice(0, 2));
      assert.deepEqual([...eye.seen], tiles.slice(0, 2));
    }
    assert.ok(!sight.createEye({ range: 30 }).sees(tiles[0]));
    layer.removeTileAt(1, 1);
    step();
    assert.deepEqual([...eye.seen], [tiles[1]]);
    eye.unwatch(tiles).watch(layer);
    step();
    assert.deepEqual([...eye.seen], [layer]);
  },

  'a cone and its offset turn with a flip'({ add, sight }) {
    const guard = add.image(100, 0, 'crate');
    const eye = sight.createEye({ follow: guard, x: 10, y: -5, angle: 0.2, fov: 1 });
    guard.flipX = true;
    near(eye.pose, { x: 90, y: -5, angle: Math.PI - 0.2 });
    near([eye.sees({ x: 0, y: 0 }), eye.sees({ x: 200, y: 0 })], [true, false]);
    guard.setFlipY(true).setOrigin(0);
    near(eye.pose, { x: 130, y: 25, angle: 0.2 - Math.PI });
    near(eye.set({ followRotation: false }).pose.angle, 0.2);
  },

  'a crowd of eyes agrees with each eye alone, and is counted in stats'({ add, sight, step }) {
    const random = seeded(5);
    const box = (size) =>
      add.rectangle(400 * random(), 400 * random(), size, 9).setRotation(random());
    const crowd = Array.from({ length: 60 }, () => box(9));
    sight.add(crowd.slice(0, 20)).add(Array.from({ length: 15 }, () => box(90)));
    const lists = crowd.map(() => crowd.filter(() => random() < 0.5));
    const eyes = crowd.map((follow, i) =>
      sight.createEye({ follow, fov: i / 8, range: 4 * i }).watch(lists[i]),
    );
    for (let frame = 0; frame < 4; frame++) {
      for (const one of crowd.slice(frame * 20)) one.x += 15;
      step();
      eyes.forEach((eye, i) =>
        assert.deepEqual(
          lists[i].filter((it) => eye.seen.has(it)),
          eye.filter(lists[i]),
        ),
      );
    }
    assert.ok(eyes.filter((eye) => eye.seen.size > 1).length > 20);
  },

  'an eye with nothing near its cone costs no region'({ add, sight, step }) {
    const [thief, guards] = [add.circle(0, 0, 5), [100, 200, 210].map((x) => add.circle(x, 0, 5))];
    for (const follow of guards) sight.createEye({ follow, range: 120 }).watch(thief);
    sight.createEye({ follow: thief }).watch(guards);
    step();
    near(sight.stats.regions, 2);
  },

  "the time of a frame includes the eyes' events"({ add, sight, step }) {
    const clock = performance.now;
    let now = 0;
    sight
      .createEye()
      .watch(add.circle(9, 0, 1))
      .on('enter', () => (now += 7));
    performance.now = () => now;
    try {
      step();
    } finally {
      performance.now = clock;
    }
    near(sight.stats.milliseconds, 7);
  },

  'enemies that no eye of the team sees are hidden'({ add, sight, step }) {
    const enemies = [50, 300, 600].map((x) => add.circle(x, 0, 5));
    const group = add.group(enemies);
    const eyes = new Set([sight.createEye({ range: 100 })]);
    const hider = sight.hideUnseen(group, eyes);
    const shown = () => enemies.map(({ visible }) => Number(visible)).join('');
    assert.equal(shown(), '100');
    const scout = sight.createEye({ x: 320, range: 50 });
    for (const [change, expected] of [
      [() => eyes.add(scout), '110'],
      [() => sight.add(add.rectangle(20, 0, 4, 90)), '010'],
      [() => enemies[1].setVisible(false), '000'],
      [() => enemies.push(add.circle(900, 0, 5)) && group.add(enemies[3]), '0000'],
      [() => enemies[2].setVisible(true), '0000'],
      [() => (scout.x = 600), '0010'],
      [() => scout.destroy(), '0000'],
      [() => group.killAndHide(enemies[2]), '0000'],
      [() => group.remove(enemies[3]), '0001'],
      [() => hider.destroy(), '1001'],
    ]) {
      change();
      step();
      assert.equal(shown(), expected, `${change} gives ${shown()}`);
    }
  },

  'an eye or lamp on a Matter body is out while that is out of its world'({ scene, sight }) {
    const follow = scene.matter.add.circle(100, 100, 9);
    const [eye, lighting] = [sight.createEye({ follow }), sight.createLighting({ ambient: 0 })];
    lighting.addLight({ follow });
    const works = () => [eye.sees({ x: 120, y: 100 }), lighting.lightAt(120, 100) > 0];
    scene.matter.world.remove(follow);
    assert.deepEqual(works(), [false, false]);
    scene.matter.world.add(follow);
    assert.deepEqual(works(), [true, true]);
  },

  'a hider that has been destroyed hides nothing again'({ add, sight }) {
    const [first, second] = [add.circle(500, 0, 5), add.circle(600, 0, 5)];
    const hider = sight.hideUnseen([first, second], sight.createEye({ range: 50 }));
    hider.destroy();
    hider.remove(first);
    assert.ok(first.visible && second.visible);
  },

  'a destroyed Matter sprite is not seen'({ scene, sight }) {
    const dead = scene.matter.add.image(50, 0, 'crate');
    dead.destroy();
    const eye = sight.createEye().watch(dead);
    near([eye.sees(dead), eye.filter([dead]).length], [false, 0]);
  },

  'an eye or lamp on an Arcade body ends with it'({ scene, sight, step }) {
    const bullets = [scene.physics.add.image(0, 0, 'crate'), scene.physics.add.body(0, 0, 4, 4)];
    const lighting = sight.createLighting();
    const eyes = bullets.map((it) => sight.createEye({ follow: it.body ?? it }));
    for (const { follow } of eyes) lighting.addLight({ follow });
    for (const it of bullets) it.destroy();
    step(2);
    near([...eyes.map((eye) => eye.destroyed), lighting.lights.size], [true, true, 0]);
  },
};
