// What blocks, against the pixels that Phaser draws.
import { near } from '../../support/near.js';
import { reach } from '../helpers.js';
import { assertBlocksAsDrawn, paint, tiledMap } from '../tiled-maps.js';

export const renderers = ['CANVAS', 'WEBGL'];

const DIAMOND = [32, 32, 64, 48, 32, 64, 0, 48];
const ISOMETRIC = { orientation: 'isometric', tilewidth: 64, tileheight: 32 };
const ONE_TILE = [{ type: 'tilelayer', data: [1] }];

/** Checks a layer of one tile with this picture, and destroys it. */
function checkTile(game, label, picture, saved, { prepare, gpu, tileShapes } = {}) {
  const map = tiledMap(game.scene, { layers: ONE_TILE, ...saved });
  const tileset = map.addTilesetImage(map.tilesets[0].name, picture);
  const layer = map.createLayer(0, tileset, 60, 70, gpu);
  prepare?.(layer, tileset);
  game.sight.add(layer, { tiles: 'all', tileShapes });
  assertBlocksAsDrawn(game, label);
  layer.x += 8;
  assertBlocksAsDrawn(game, `${label}, moved`);
  map.destroy();
}

/** Phaser's canvas renderer shifts the texture by a tileset's offset, and not the tile. */
const drawsOffsets = ({ scene }) => Boolean(scene.renderer.gl);
const colliders = (...objects) => [{ id: 0, objectgroup: { objects } }];

export default {
  'a trimmed or cropped frame blocks only where it is drawn'(game) {
    const { scene, add, sight } = game;
    const key = paint(scene, 40, 20);
    scene.textures.get(key).add('trimmed', 0, 0, 0, 40, 20).setTrim(100, 60, 10, 30, 40, 20);
    for (const frame of ['trimmed', '__BASE']) {
      const image = add.sprite(100, 100, key, frame).setScale(1.5, 2);
      sight.add(image);
      for (const change of [
        () => {},
        () => image.setFlip(true, true),
        () => image.setFlip(false, false).setCrop(4, 4, 20, 40),
        () => image.setCrop(12, 2, 28, 38),
        () => image.setFlipX(true),
        () => image.setFlipY(true).setOrigin(0.4, 0.6).setAngle(90),
        () => image.setCrop(),
        () => image.setFrame(frame === 'trimmed' ? '__BASE' : 'trimmed'),
      ]) {
        change();
        assertBlocksAsDrawn(game, `${frame}, ${change}`);
      }
      image.setCrop(0, 0, 0, 20);
      near(sight.stats.obstacles, 0);
      image.destroy();
    }
  },

  'a cropped tile sprite or text blocks only where it is drawn'(game) {
    const { scene, add, sight } = game;
    const text = add.text(40, 40, 'wide', { backgroundColor: '#000', color: '#000', fontSize: 40 });
    sight.add(text.setCrop(10, 4, 40, 20));
    assertBlocksAsDrawn(game, 'text');
    text.destroy();
    const tiled = add.tileSprite(100, 100, 120, 80, paint(scene, 16, 16));
    // Only Phaser 3 can crop one.
    sight.add(tiled.setCrop?.(10, 4, 40, 20) ?? tiled);
    assertBlocksAsDrawn(game, 'tile sprite');
  },

  'a tall tile blocks at its foot'(game) {
    const { scene } = game;
    const tileset = { tilewidth: 64, tileheight: 64 };
    const diamond = paint(scene, 64, 64, DIAMOND);
    checkTile(game, 'isometric', diamond, { map: ISOMETRIC, tileset });
    const foot = paint(scene, 32, 80, [0, 48, 32, 48, 32, 80, 0, 80]);
    checkTile(game, 'square', foot, { tileset: { tileheight: 80 } });
    if (!drawsOffsets(game)) return;
    const raised = paint(
      scene,
      64,
      64,
      DIAMOND.map((it, i) => (i % 2 ? it - 16 : it)),
    );
    const offset = { ...tileset, tileoffset: { x: 0, y: 16 } };
    checkTile(game, 'offset in Tiled', raised, { map: ISOMETRIC, tileset: offset });
    const prepare = (layer, set) => set.tileOffset.set(0, 32) && layer.setScale(1.5);
    checkTile(game, 'offset in Phaser', diamond, { map: ISOMETRIC, tileset }, { prepare });
  },

  "tile shapes lie on an isometric tileset's grid"(game) {
    const grid = { orientation: 'isometric', width: 64, height: 32 };
    const tiles = colliders({ x: 0, y: 0, width: 32, height: 16 });
    const picture = paint(game.scene, 64, 64, [32, 32, 64, 48, 48, 56, 16, 40]);
    const saved = { map: ISOMETRIC, tileset: { tilewidth: 64, tileheight: 64, grid, tiles } };
    checkTile(game, 'grid', picture, saved, { tileShapes: true });
  },

  'tile shapes count on a GPU layer, and on a picture of a collection'(game) {
    const { scene } = game;
    const tiles = colliders({ x: 0, y: 0, width: 20, height: 10 }, { x: 9, y: 29, point: true });
    const picture = paint(scene, 32, 32, [0, 0, 20, 0, 20, 10, 0, 10]);
    const gpu = drawsOffsets(game);
    for (const gid of [1, 0xa0000001]) {
      const saved = { tileset: { tiles }, layers: [{ type: 'tilelayer', data: [gid] }] };
      checkTile(game, `tile ${gid}`, picture, saved, { gpu, tileShapes: true });
    }
    const pictures = [{ ...tiles[0], image: 'crate.png', imagewidth: 32, imageheight: 32 }];
    const collection = { tileset: { image: undefined, tiles: pictures } };
    checkTile(game, 'collection', picture, collection, { tileShapes: true });
  },

  "a target is caught where an eye's cone is drawn"({ add, sight, step, pixel }) {
    const guard = add.image(200, 100, 'crate').setFlipX(true);
    const thief = { x: 0, y: 0 };
    sight.add(add.circle(120, 100, 12)).createLighting({ ambient: 0xffffff });
    const eye = sight.createEye({ follow: guard, fov: 1, range: 150 }).watch(thief);
    eye.showCone({ color: 0, alpha: 1 });
    const seenAt = (x, y) => {
      Object.assign(thief, { x: x + 0.5, y: y + 0.5 });
      step();
      near(eye.seen.size, Number(pixel(x, y)[0] < 128), 0, `at ${x}, ${y}`);
      return eye.seen.size;
    };
    // Either side of the range, of the cone's edge, and of a shadow's edge.
    const pairs = [
      [54, 60, 57, 60],
      [120, 54, 120, 58],
      [80, 84, 80, 79],
    ];
    for (const [x1, y1, x2, y2] of pairs) near([seenAt(x1, y1), seenAt(x2, y2)], [0, 1]);
  },

  'a capsule on a tile is round'({ scene, sight }) {
    const tiles = colliders({ x: 0, y: 0, width: 30, height: 10, capsule: true });
    const map = tiledMap(scene, { tileset: { tiles }, layers: ONE_TILE });
    const layer = map.createLayer(0, map.addTilesetImage('art', paint(scene, 32, 32)));
    near(reach(sight.add(layer, { tiles: 'all', tileShapes: true }), 2), 1, 0.02);
  },
};
