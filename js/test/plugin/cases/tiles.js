import assert from 'node:assert/strict';
import { near } from '../../support/near.js';
import { reach, tileLayer } from '../helpers.js';

const ROOM = ['......', '..2.#.', '......'];

/** A Tiled map whose tile 2 is a ramp. */
function tiledLayer(scene, data, map = {}) {
  const ramp = [
    { x: 0, y: 32 },
    { x: 32, y: 0 },
    { x: 32, y: 32 },
  ];
  const tiles = [{ id: 1, objectgroup: { objects: [{ x: 0, y: 0, polygon: ramp }] } }];
  const size = { tilewidth: 32, tileheight: 32 };
  const image = { image: 'tiles', imagewidth: 128, imageheight: 32 };
  const layer = { type: 'tilelayer', name: 'walls', x: 0, y: 0, opacity: 1, visible: true };
  scene.cache.tilemap.add('map', {
    format: 1,
    data: {
      ...{ version: 1.1, orientation: 'orthogonal', width: 3, height: 3, ...size, ...map },
      layers: [{ ...layer, width: 3, height: 3, data }],
      tilesets: [{ name: 'tiles', firstgid: 1, ...size, ...image, tiles }],
    },
  });
  const tilemap = scene.make.tilemap({ key: 'map' });
  return tilemap.createLayer(0, tilemap.addTilesetImage('tiles'));
}

export default {
  'a hit names the layer, the tile and its side'({ scene, sight }) {
    const layer = tileLayer(scene, ROOM, 10, 0);
    const hit = sight.add(layer).cast(0, 40, 1, 0);
    assert.deepEqual([hit.object, hit.tile], [layer, layer.getTileAt(4, 1)]);
    near(sight.edgeOf(hit), { x1: 138, y1: 64, x2: 138, y2: 32 });
    layer.destroy();
    near(reach(sight, 40), null);
  },

  'a layer can be asked about while it is being destroyed'({ scene, sight }) {
    const layer = tileLayer(scene, ROOM);
    const answers = [];
    layer.on('destroy', () => answers.push(reach(sight, 40)));
    sight.add(layer);
    layer.setX(5).destroy();
    near(answers, [null]);
  },

  'the rule says which tiles are solid'({ scene, sight }) {
    const layer = tileLayer(scene, ROOM);
    const rules = ['colliding', 'all', [2], (tile) => layer.getTileAt(tile.x + 1, 1)?.index === 2];
    near(
      rules.map((tiles) => reach(sight.add(layer, { tiles }), 40)),
      [128, 0, 64, 32],
    );
  },

  "each of Phaser's ways to edit tiles counts at once"({ scene, sight }) {
    const edits = [
      (it) => it.putTileAtWorldXY(1, 40, 40),
      (it) => it.putTilesAt([[1]], 1, 1),
      (it) => it.fill(1, 1, 1, 1, 1),
      (it) => it.copy(4, 1, 1, 1, 1, 1),
      (it) => it.randomize(1, 1, 1, 1, [1]),
      (it) => it.weightedRandomize([{ index: 1, weight: 1 }], 1, 1, 1, 1),
      (it) => it.replaceByIndex(0, 1, 1, 1, 1, 1),
      (it) => it.swapByIndex(0, 1, 1, 1),
      (it) => it.forEachTile((tile) => tile.x === 1 && (tile.index = 1)),
      (it) => (it.getTileAt(1, 1).index = 1),
      (it) => (it.getTilesWithin(1, 1, 1, 1)[0].index = 1),
    ];
    for (const edit of edits) {
      for (const through of ['layer', 'map']) {
        const layer = tileLayer(scene, ROOM);
        sight.add(layer, { tiles: [1] });
        edit(through === 'map' ? layer.tilemap : layer);
        near(reach(sight, 40), 32, 0, `${edit} on the ${through}`);
        layer.tilemap.destroy();
      }
    }
  },

  'changes of collision count at once'({ scene, sight }) {
    const layer = tileLayer(scene, ROOM);
    const kept = layer.getTileAt(2, 1);
    sight.add(layer);
    layer.setCollision(2);
    near(reach(sight, 40), 64);
    kept.resetCollision();
    near(reach(sight, 40), 128);
  },

  'a write to a tile that was kept is found within a few frames'({ scene, sight, step }) {
    const layer = tileLayer(scene, Array(32).fill('.'.repeat(32)));
    const kept = layer.getTileAt(3, 31);
    sight.add(layer, { tiles: [1] });
    kept.index = 1;
    step();
    near([reach(sight, 1000), reach(sight.add(layer), 1000)], [96, null]);
    kept.collideLeft = true;
    step(4);
    near(reach(sight, 1000), 96);
  },

  'a layer can be moved, scaled, mirrored, turned and sheared'({ add, scene, sight }) {
    const layer = tileLayer(scene, ['.#', '..', '..']);
    const holder = add.container(0, 0, [layer]);
    sight.add(layer);
    const changes = [
      () => layer.setPosition(100, 7),
      () => layer.setScale(2, 0.5),
      () => layer.setScale(-1, 1),
      () => layer.setRotation(0.7),
      () => holder.setScale(1, 3),
    ];
    for (const change of changes) {
      change();
      const [middle, top] = [16, 0].map((y) =>
        layer.getWorldTransformMatrix().transformPoint(48, y),
      );
      const hit = sight.cast(middle.x, middle.y, top.x - middle.x, top.y - middle.y);
      near(hit, { x: top.x, y: top.y, tile: { x: 1, y: 0 } }, 1e-3, String(change));
      const { x1, y1, x2, y2 } = sight.edgeOf(hit);
      near([(x1 + x2) / 2, (y1 + y2) / 2], [top.x, top.y], 1e-3);
    }
  },

  'a still layer stays optimized'({ scene, sight, step }) {
    sight.add(tileLayer(scene, ROOM)).geometry.optimize();
    const { revision } = sight.geometry;
    step(3);
    near([sight.geometry.revision, sight.stats.looseEdges], [revision, 0]);
  },

  "tiles can have the shapes of Tiled's collision editor"({ scene, sight }) {
    const flippedRamp = 0x80000002;
    const layer = tiledLayer(scene, [0, 2, 0, 0, flippedRamp, 0, 0, 1, 0]);
    sight.add(layer, { tiles: 'all', tileShapes: true });
    near(
      [8, 40, 72].map((y) => reach(sight, y)),
      [56, 32, 32],
    );
    near(sight.cast(100, 40, -1, 0), { x: 40, tile: { x: 1, y: 1 } });
    layer.x = 10;
    layer.removeTileAt(1, 1);
    near(
      [8, 40].map((y) => reach(sight, y)),
      [66, null],
    );
  },

  'isometric, staggered and hexagonal cells have their own outlines'({ scene, sight }) {
    const hexagons = { hexsidelength: 16, staggerindex: 'odd' };
    for (const [map, area] of [
      [{ orientation: 'isometric' }, 512],
      [{ orientation: 'staggered' }, 512],
      [{ orientation: 'hexagonal', staggeraxis: 'x', ...hexagons }, 768],
      [{ orientation: 'hexagonal', staggeraxis: 'y', ...hexagons }, 768],
    ]) {
      const layer = tiledLayer(scene, [0, 0, 0, 0, 1, 0, 0, 0, 0], map);
      const tile = layer.getTileAt(1, 1);
      const [x, y] = [tile.pixelX + 16, tile.pixelY + 16];
      near(sight.add(layer, { tiles: 'all' }).visibility(x, y).area, area);
      assert.equal(sight.cast(x, y, 1, 0.1).tile, tile);
      layer.destroy();
    }
  },
};
