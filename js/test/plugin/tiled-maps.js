// Small Tiled maps and black pictures, for the cases that compare what blocks with what is drawn.
import assert from 'node:assert/strict';

let made = 0;

/** A new texture with a black polygon on it, by default all over. Returns its key. */
export function paint(scene, width, height, corners = [0, 0, width, 0, width, height, 0, height]) {
  const texture = scene.textures.createCanvas(`painted ${++made}`, width, height);
  for (let i = 0; i < corners.length; i += 2) texture.context.lineTo(corners[i], corners[i + 1]);
  texture.context.fill();
  return texture.refresh().key;
}

/** A map of one 32-pixel cell and one tileset, unless `map` and `tileset` say otherwise. */
export function tiledMap(scene, { map = {}, tileset = {}, layers }) {
  const set = {
    firstgid: 1,
    name: 'art',
    image: 'art.png',
    tilewidth: 32,
    tileheight: 32,
    ...tileset,
  };
  const data = {
    version: 1.1,
    orientation: 'orthogonal',
    width: 1,
    height: 1,
    tilewidth: 32,
    tileheight: 32,
    ...map,
  };
  data.tilesets = [{ ...set, imagewidth: set.tilewidth, imageheight: set.tileheight }];
  const { width, height } = data;
  const common = { name: 'layer', x: 0, y: 0, width, height, opacity: 1, visible: true };
  data.layers = layers.map((layer) => ({ ...common, ...layer }));
  scene.cache.tilemap.add('map', { format: 1, data });
  return scene.make.tilemap({ key: 'map' });
}

/** The object layer of such a map. */
export function objectLayer(scene, objects, { layer, ...rest } = {}) {
  const filled = objects.map((it, i) => ({
    id: i + 1,
    name: '',
    width: 0,
    height: 0,
    rotation: 0,
    visible: true,
    ...it,
  }));
  const layers = [{ type: 'objectgroup', objects: filled, ...layer }];
  return tiledMap(scene, { ...rest, layers }).getObjectLayer('layer');
}

/** In the top left 200 by 200 pixels, what is black blocks and what is white does not. */
export function assertBlocksAsDrawn({ scene, sight, step }, label = '') {
  step();
  const context = new OffscreenCanvas(200, 200).getContext('2d', { willReadFrequently: true });
  context.drawImage(scene.game.canvas, 0, 0);
  const { data } = context.getImageData(0, 0, 200, 200);
  let [black, wrong] = [0, 0];
  for (let y = 0; y < 200; y += 2) {
    for (let x = 0; x < 200; x += 2) {
      const red = data[4 * (200 * y + x)];
      const blocks = sight.geometry.obstaclesAt(x + 0.5, y + 0.5).length > 0;
      black += red < 30;
      wrong += blocks ? red > 225 : red < 30;
    }
  }
  assert.ok(black > 0 && wrong <= black / 20, `${label}: ${wrong} pixels differ, of ${black}`);
}
