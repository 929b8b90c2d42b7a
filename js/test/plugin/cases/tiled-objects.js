import assert from 'node:assert/strict';
import { near, xy } from '../../support/near.js';
import { reach } from '../helpers.js';
import { objectLayer } from '../tiled-maps.js';

const boundsOf = (sight, object) => sight.geometry.get(sight.idsOf(object)[0]).bounds;

export default {
  'each form of object blocks as Tiled draws it'({ scene, sight }) {
    const layer = objectLayer(scene, [
      { x: 100, y: -10, polygon: xy(20, 0, 50, 0, 0, 20) },
      { x: 100, y: 90, polyline: xy(0, 0, 30, 0, 30, 20, 0, 20) },
      { x: 100, y: 194, width: 20, height: 20, ellipse: true },
      { x: 100, y: 280, width: 80, height: 10, rotation: 90 },
      { x: 100, y: 396, width: 60, height: 20, capsule: true },
      { x: 100, y: 510, width: 32, height: 32, gid: 1 },
      { x: 100, y: 600, point: true },
      { x: 100, y: 690, width: 50, height: 20, text: { text: 'Exit' } },
      { x: 100, y: 800 },
    ]);
    const rows = [0, 100, 200, 300, 400, 500, 600, 700, 800];
    const expected = [110, 130, 110 - Math.sqrt(84), 90, 102, 100, null, null, null];
    for (const source of [layer, layer.objects]) {
      sight.add(source);
      near(
        rows.map((y) => reach(sight, y)),
        expected,
        0.02,
      );
      assert.equal(sight.cast(0, 0, 1, 0).object, layer.objects[0]);
      near([reach(sight, 520), sight.remove(source).stats.obstacles], [null, 0]);
    }
  },

  'an object is followed, and stays a capsule when it has been moved'({ scene, sight }) {
    const objects = [{ x: 0, y: -4, width: 60, height: 20, capsule: true }];
    const [door] = objectLayer(scene, objects, { layer: { offsetx: 30 } }).objects;
    door.x += 70;
    near(reach(sight.add(door), 0), 102, 0.02);
    door.rotation = 90;
    near(reach(sight, 20), 80);
    const layer = objectLayer(scene, [{ x: 5, y: 0, polyline: xy(0, 0, 0, 99) }]);
    sight.add(layer);
    layer.objects[0].polyline[1].x = 99;
    near(reach(sight, 20), 25);
    layer.objects.pop();
    near(reach(sight, 20), 80);
  },

  'a tile object is aligned, stretched and flipped, with its shapes'({ scene, sight }) {
    const tiles = [{ id: 0, objectgroup: { objects: [{ x: 0, y: 24, width: 8, height: 8 }] } }];
    const tree = { x: 100, y: 100, width: 64, height: 96, gid: 0x80000001 };
    const [plain] = objectLayer(scene, [tree], { tileset: { tiles } }).objects;
    near(boundsOf(sight.add(plain), plain), { x: 100, y: 4, width: 64, height: 96 });
    sight.add(plain, { tileShapes: true });
    near(boundsOf(sight, plain), { x: 148, y: 76, width: 16, height: 24 });
    const tileset = { objectalignment: 'center', tileoffset: { x: 1, y: 0 } };
    const [centred] = objectLayer(scene, [tree], { tileset }).objects;
    near(boundsOf(sight.add(centred), centred), { x: 70, y: 52, width: 64, height: 96 });
  },

  'objects on an isometric map lie on its cells'({ scene, sight }) {
    const map = { orientation: 'isometric', tilewidth: 64, tileheight: 32 };
    const objects = [
      { x: 32, y: 0, width: 32, height: 32 },
      { x: 64, y: 64, width: 32, height: 32, gid: 1 },
    ];
    const layer = objectLayer(scene, objects, { map, layer: { offsetx: 100, offsety: 7 } });
    const [cell, tree] = layer.objects;
    const { shape } = sight.add(layer).geometry.get(sight.idsOf(cell)[0]);
    near(shape.points, xy(164, 23, 196, 39, 164, 55, 132, 39));
    near(boundsOf(sight, tree), { x: 116, y: 39, width: 32, height: 32 });
  },

  'objects are targets, and carry eyes'({ scene, sight }) {
    const layer = objectLayer(scene, [
      { x: 10, y: 10, rotation: 90, point: true },
      { x: 10, y: 50, point: true },
      { x: 200, y: 40, polygon: xy(0, 0, -195, 0, 0, 9) },
      { x: 60, y: 10, point: true },
    ]);
    const [camera, ...others] = layer.objects;
    const eye = sight.createEye({ follow: camera, fov: 0.5, range: 100 });
    assert.deepEqual(eye.filter(layer), others.slice(0, 2));
  },
};
