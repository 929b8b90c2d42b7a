import assert from 'node:assert/strict';
import { near } from '../../support/near.js';
import { tileLayer } from '../helpers.js';

const TOP = [false, false, true, false];
const LEDGE = ['......', '......', '.222#.', '......', '......', '######'];

/** Tile 2 collides on these sides: left, right, up and down. */
function layerWith(scene, rows, sides = TOP) {
  const layer = tileLayer(scene, rows);
  layer.forEachTile((tile) => void (tile.index === 2 && tile.setCollision(...sides)));
  return layer;
}

function playerAt(scene, x, y) {
  scene.physics.world.gravity.y = 900;
  return scene.physics.add.image(x, y, 'crate').setOrigin(0.5, 1);
}

/** Where a box of 10 by 10 ends. */
function endOf({ add, sight }, x, y, dx, dy, config) {
  const box = add.rectangle(x, y, 10, 10);
  sight.createMover(box, config).move(dx, dy).destroy();
  return [box.x, box.y];
}

export default {
  'a player jumps through a ledge, walks along it and drops'({ scene, sight, step }) {
    const layer = layerWith(scene, LEDGE);
    const player = playerAt(scene, 60, 160).setVelocityY(-480);
    const mover = sight.add(layer).createMover(player);
    step(70);
    near(player.y, 64, 1e-4);
    for (const way of [1, -1]) {
      for (let frame = 0; frame < 45; frame++) {
        player.setVelocityX(120 * way);
        step();
        assert.ok(player.body.blocked.down && !mover.onWall, `frame ${frame}`);
      }
      const [{ object, tile }] = mover.contacts;
      assert.ok(object === layer && tile.y === 2 && tile.index === (way > 0 ? 1 : 2));
    }
    player.setVelocityX(0);
    mover.dropThrough = true;
    step(2);
    mover.dropThrough = false;
    step(40);
    near(player.y, 160, 1e-4);
  },

  'a jump that falls short of a ledge comes down again, however wide'({ scene, sight, step }) {
    const rows = [' ', ' ', '2', ' ', ' ', '#'].map((it) => it.repeat(24));
    const player = playerAt(scene, 380, 160).setScale(16, 1).setVelocityY(-410);
    sight.add(layerWith(scene, rows)).createMover(player);
    step(70);
    near(player.y, 160, 1e-4);
  },

  'each choice of sides stops what an Arcade collider stops'({ scene, sight, step }) {
    const { physics } = scene;
    for (let bits = 1; bits < 16; bits++) {
      const sides = [1, 2, 4, 8].map((bit) => !!(bits & bit));
      const layer = layerWith(scene, ['.....', '.....', '..2..', '..2..', '.....'], sides);
      sight.add(layer);
      const starts = [
        [20, 80, 1, 0],
        [140, 80, -1, 0],
        [80, 20, 0, 1],
        [80, 150, 0, -1],
      ];
      const pairs = starts.map(([x, y, dx, dy]) => {
        const pair = [0, 1].map(() => physics.add.image(x, y, 'crate').setScale(0.5));
        for (const it of pair) it.setVelocity(300 * dx, 300 * dy);
        physics.add.collider(pair[0], layer);
        sight.createMover(pair[1]);
        return pair;
      });
      step(25);
      for (const [arcade, ours] of pairs) near([ours.x, ours.y], [arcade.x, arcade.y], 1e-4);
      physics.world.colliders.destroy();
      for (const it of [...pairs.flat(), layer]) it.destroy();
    }
  },

  'edits count at once'(game) {
    const layer = tileLayer(game.scene, ['...', '...', '.#.', '...']);
    const upAndDown = () => [endOf(game, 48, 120, 0, -110)[1], endOf(game, 48, 10, 0, 110)[1]];
    game.sight.add(layer);
    near(upAndDown(), [101, 59]);
    layer.getTileAt(1, 2).setCollision(...TOP);
    near(upAndDown(), [10, 59]);
    layer.putTileAt(1, 1, 1);
    near(upAndDown(), [69, 27]);
    layer.removeTileAt(1, 1);
    near(upAndDown(), [10, 59]);
    layer.y = 8;
    near(upAndDown(), [10, 67]);
    layer.setPosition(0, 128).setScale(1, -1);
    near(upAndDown(), [69, 120]);
    layer.getTileAt(1, 2).setCollision(true);
    near(upAndDown(), [69, 27]);
    near(game.sight.stats.obstacles, 1);
    layer.getTileAt(1, 2).setCollision(...TOP);
    near(upAndDown(), [69, 120]);
    layer.destroy();
    near([...upAndDown(), game.sight.stats.obstacles], [10, 120, 0]);
  },

  'a layer that moves carries a player on its ledge'({ scene, sight, step }) {
    const layer = layerWith(scene, LEDGE);
    const player = playerAt(scene, 60, 64);
    sight.add(layer).createMover(player);
    step(3);
    for (const dy of [-3, 3]) {
      for (let frame = 0; frame < 20; frame++) {
        layer.setPosition(layer.x + 2, layer.y + dy);
        step();
      }
      step();
      near([player.x, player.y], [layer.x + 60, layer.y + 64], 1e-3);
    }
  },

  'filters and switches apply to them'(game) {
    const { sight } = game;
    const layer = layerWith(game.scene, LEDGE);
    const falls = (config) => [48, 144].map((x) => endOf(game, x, 10, 0, 100, config)[1]);
    sight.add(layer, { layers: 2 });
    near([...falls(), ...falls({ layers: 2 })], [59, 59, 59, 59]);
    near([...falls({ layers: 1 }), ...falls({ ignore: layer })], [110, 110, 110, 110]);
    sight.setEnabled(layer, false);
    near(falls(), [110, 110]);
  },

  'the shapes of a tile stop movers on the sides that collide'(game) {
    const points = (...numbers) => numbers.map(([x, y]) => ({ x, y }));
    const ramp = points([0, 32], [32, 16], [32, 32]);
    const shapes = [
      [{ x: 0, y: 16, width: 32, height: 8, rectangle: true }, 75],
      [{ x: 0, y: 0, polygon: ramp }, 80.5],
      [{ x: 0, y: 0, polygon: [...ramp].reverse() }, 80.5],
      [{ x: 0, y: 0, polyline: points([32, 16], [0, 16]) }, 75],
      [{ x: 0, y: 0, width: 32, height: 32, ellipse: true }, 59],
    ];
    for (const [shape, rest] of shapes) {
      const layer = layerWith(game.scene, ['...', '...', '.2.', '...']);
      layer.tileset[0].tileData[2] = { objectgroup: { objects: [shape] } };
      game.sight.add(layer, { tileShapes: true });
      const up = { x: 0, y: -1 };
      near(endOf(game, 48, 120, 0, -110, { up }), [48, 10]);
      near(endOf(game, 48, 10, 0, 110, { up }), [48, rest], 0.05);
      layer.destroy();
    }
  },

  'sight, rays, light and paths find them solid'(game) {
    const { scene, sight, add, step } = game;
    const layer = layerWith(scene, LEDGE);
    const lighting = sight.add(layer).createLighting();
    const eyes = [10, 80, 120].map((y) => sight.createEye({ x: 70, y, range: 300 }));
    const fog = sight.createFog({ bounds: { x: 0, y: 0, width: 192, height: 192 }, eyes });
    const walker = sight.createWalker(add.circle(70, 10, 4), { target: { x: 70, y: 120 } });
    walker.speed = 0;
    lighting.addLight({ x: 70, y: 10 });
    const answers = () => {
      step();
      return JSON.stringify([
        sight.castAll(70, 0, 0, 1).map(({ y, id }) => [y, id]),
        sight.cast(70, 80, 1, 0, { layers: ~2 }).x,
        sight.sees(70, 80, 140, 80),
        sight.visibility(70, 80).area,
        sight.findPath(70, 80, 140, 80).arrives,
        eyes.map((eye) => [eye.region.area, eye.sees(layer.getTileAt(2, 2)), eye.sees(layer)]),
        [60, 70, 90, 100].map((y) => [lighting.lightAt(70, y), fog.isVisible(70, y)]),
        walker.path.length,
      ]);
    };
    const before = answers();
    near(endOf(game, 48, 120, 0, -110), [48, 10]);
    assert.equal(answers(), before);
  },
};
