import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Mask, Scene, View } from 'sightline';
import { near, refuses } from './support/near.js';

const blank = (width, height) => ({
  width,
  height,
  data: new Uint8ClampedArray(4 * width * height),
});
const pixel = ({ width, data }, x, y) => Array.from(data.subarray(4 * (y * width + x)).slice(0, 4));
const sum = (mask) => mask.read().reduce((a, b) => a + b, 0) / 255;

function room() {
  const scene = new Scene();
  return { scene, walls: scene.addRectangle(0, 0, 100, 100, { room: true }) };
}

test('a mask gets the area of a region, wherever it is placed', () => {
  const { scene } = room();
  const mask = new Mask(60, 30, { x: -10, y: -10, pixelWidth: 2, pixelHeight: 4 });
  const region = scene.visibility(50, 50);
  mask.paintRegion(region);
  near(sum(mask), 10000 / 8, 2);
  assert.deepEqual([mask.get(4, 15), mask.get(5, 15), mask.get(65, 15)], [0, 255, 0]);
  mask.clear();
  mask.x = 50;
  for (let i = 0; i < 2; i++) mask.paintRegion(region, { intensity: 0.4, blend: 'max' });
  assert.deepEqual([mask.get(0, 15), mask.get(25, 15)], [102, 0]);
  mask.paintRegion(region, { intensity: 0.4 });
  assert.equal(mask.get(0, 15), 204);
});

test('a light fades, has soft shadows if it has a size, and may be turned down to nothing', () => {
  const { scene } = room();
  scene.addSegment(60, 0, 60, 50);
  const paint = (options) => {
    const mask = new Mask(100, 100);
    mask.paintLight(scene, { x: 40, y: 50, ...options });
    return mask;
  };
  near(paint({ range: 20, falloff: 'linear' }).get(29, 50), 255 * (1 - 10.5 / 20), 2);
  assert.deepEqual(
    [47, 52].map((y) => paint({}).get(90, y)),
    [0, 255],
  );
  near(paint({ radius: 5 }).get(90, 50), 135, 40);
  assert.equal(sum(paint({ intensity: 0 })), 0);
  assert.equal(sum(paint({ reach: 0 })), 0);
  refuses(() => paint({ falloff: 'steep' }), 'argument');
  refuses(() => paint({ x: undefined }), 'not-finite');
});

test('a mask can be saved, restored and drawn', () => {
  const mask = new Mask(2, 1);
  mask.write([10, 255]);
  assert.deepEqual(mask.read(new Uint8Array(2)), Uint8Array.of(10, 255));
  const image = blank(2, 1);
  mask.draw(image, 0x112233);
  near(image.data, [0x11, 0x22, 0x33, 10, 0x11, 0x22, 0x33, 255]);
  mask.draw(image, 0, true);
  near(image.data, [0, 0, 0, 245, 0, 0, 0, 0]);
  refuses(() => mask.draw(blank(1, 2)), 'argument');
  refuses(() => mask.write([1]), 'argument');
  refuses(() => new Mask(0.5, 1), 'argument');
});

const FLAT = {
  ...{ wallHeight: 20, fogDistance: Infinity, unshaded: true },
  ...{ walls: { color: 0xff0000 }, floor: { color: 0x00ff00 }, ceiling: { color: 0x0000ff } },
};
const CAMERA = { x: 50, y: 50, fov: Math.PI / 2 };

function flatView() {
  const [{ scene, walls }, view, image] = [room(), new View(), blank(64, 48)];
  view.setLook(scene, FLAT);
  const middle = (camera) => {
    view.render(scene, { ...CAMERA, ...camera }, image);
    return pixel(image, 32, 24);
  };
  return { scene, walls, view, image, middle };
}

test('a view draws with no setting up, whole or in bands', () => {
  const [{ scene, walls }, view] = [room(), new View()];
  const [whole, banded] = [blank(64, 48), blank(64, 48)];
  view.render(scene, CAMERA, whole);
  assert.ok(new Set(whole.data).size > 30 && view.look().wallHeight > 0);
  near(view.columns(), { count: 64, depths: Array(64).fill(50), ids: Array(64).fill(walls) });
  view.draw(banded, 20, 99);
  assert.deepEqual(pixel(banded, 0, 19), [0, 0, 0, 0]);
  view.draw(banded, 0, 20);
  assert.deepEqual(banded, whole);
  refuses(() => view.draw(blank(8, 8)), 'argument');
});

test('looks, materials, textures, sprites and lights each reach the picture', () => {
  const { scene, walls, view, image, middle } = flatView();
  near(middle(), [255, 0, 0, 255], 2);
  near(
    [pixel(image, 32, 47), pixel(image, 32, 0)],
    [
      [0, 255, 0, 255],
      [0, 0, 255, 255],
    ],
    2,
  );
  near(middle({ pitch: 0.5 }), [0, 0, 255, 255], 2);

  const texture = view.addTexture({ width: 1, height: 1, data: Uint8Array.of(9, 99, 199, 255) });
  view.setMaterial(walls, { side: { texture } });
  near(middle(), [9, 99, 199, 255], 2);
  view.setMaterial(walls, null);
  const sprite = { x: 70, y: 50, height: 18, texture: 'plain', color: 0xffff00 };
  near(middle({ sprites: [{ ...sprite, y: 0 }, sprite] }), [255, 255, 0, 255], 2);
  near(middle({ sprites: [{ ...sprite, alpha: 0.5 }] }), [255, 128, 0, 255], 3);

  view.setLook(scene, { ...FLAT, ambient: 0x000000 });
  assert.equal(middle()[0], 0);
  view.setLight(0, scene, { x: 90, y: 50, range: 100, color: 0xff0000 });
  assert.ok(middle()[0] > 150);
  view.removeLight(0);
  assert.equal(middle()[0], 0);
  refuses(() => view.setMaterial(walls, { side: { texture: 'velvet' } }), 'argument');
  refuses(() => view.setLook(scene, { fog: '#fff' }), 'argument');
});
