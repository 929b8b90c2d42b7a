import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Scene, View } from 'sightline';
import { near } from './support/near.js';

const LOOK = { wallHeight: 20, fogDistance: Infinity, unshaded: true, walls: { color: 0xff0000 } };
const texels = (...colors) => ({
  width: colors.length,
  height: 1,
  data: Uint8Array.from(colors.flatMap((it) => [it >> 16, it >> 8, it, 255])),
});

/** An eye at (50, 50) in a room 100 wide, and the colour that it sees at a pixel. */
function stage() {
  const [scene, view] = [new Scene(), new View()];
  const walls = scene.addRectangle(0, 0, 100, 100, { room: true });
  const image = { width: 64, height: 48, data: new Uint8Array(4 * 64 * 48) };
  view.setLook(scene, LOOK);
  const seen = (camera = {}, column = 32, row = 24) => {
    view.render(scene, { x: 50, y: 50, fov: Math.PI / 2, ...camera }, image);
    return new DataView(image.data.buffer).getUint32(4 * (64 * row + column)) >>> 8;
  };
  return { scene, view, walls, seen };
}

test('what a tween takes to 0 or past it is gone, and never throws', () => {
  const { scene, view, seen } = stage();
  const door = scene.addRectangle(70, 0, 5, 100);
  for (const value of [0, -0.1]) {
    for (const material of [{ height: value }, { side: { color: 0x00ffff, alpha: value } }]) {
      view.setMaterial(door, material);
      assert.equal(seen(), 0xff0000);
      near(view.pick(32, 24).depth, 50);
    }
    for (const key of ['height', 'width', 'alpha']) {
      assert.equal(
        seen({ sprites: [{ x: 60, y: 50, height: 20, color: 0xff, [key]: value }] }),
        0xff0000,
      );
    }
    assert.equal(seen({ eyeHeight: value }, 32, 23), 0xff0000);
    assert.notEqual(seen({ eyeHeight: value }, 32, 24), 0xff0000);
  }
  assert.equal(seen({ sprites: [{ x: 60, y: 50, height: 20, color: 254.7, alpha: 1.2 }] }), 0xff);
  for (const value of [-0.1, 0, 4]) {
    seen({ fov: value, pitch: value });
    view.setLight(0, scene, {
      x: 60,
      y: 50,
      range: value,
      intensity: value,
      radius: value,
      fov: value,
    });
    view.setLook(scene, {
      wallHeight: value,
      fogDistance: value,
      lightHeight: value,
      walls: { size: value },
    });
    seen();
  }
  view.setLook(scene, { ...LOOK, fog: 0x00ff00, fogDistance: 0 });
  assert.equal(seen(), 0x00ff00);
});

test('errors name the call and the field', () => {
  const { scene, view, walls, seen } = stage();
  const sprite = { x: 1, y: 1, texture: 'lamp', glows: true };
  const cases = [
    [() => view.setLook(scene, { ...LOOK, floor: { size: NaN } }), /setLook: floor.size must/],
    [() => view.setLook(scene, { fog: '#fff' }), /setLook: fog must/],
    [() => view.setMaterial(walls, { side: { texture: 'wood' }, base: 1e20 }), /: base must/],
    [() => view.setMaterial(walls, { top: { texture: 99 } }), /: top.texture must/],
    [() => view.setTileMaterial(-1, {}), /: tile must/],
    [() => view.setTiles(walls, [[1], [2]]), /: tiles must/],
    [() => view.setLight(0, scene, { x: 1, falloff: 'linear' }), /setLight: y must/],
    [() => view.setLight(5000, scene, { x: 1, y: 1 }), /: index must/],
    [() => view.removeTexture('brick'), /removeTexture: texture brick/],
    [() => seen({ eyeHeight: NaN, sprites: [sprite] }), /: eyeHeight must/],
    [() => seen({ sprites: [sprite, { x: 1 }] }), /: sprites\[1\].y must/],
    [() => seen({ sprites: [sprite, { ...sprite, alpha: NaN }] }), /: sprites\[1\].alpha must/],
  ];
  for (const [call, message] of cases) assert.throws(call, { name: 'SightlineError', message });
});

test('textures are offset, mirrored, updated and removed', () => {
  const { view, walls, seen } = stage();
  const texture = view.addTexture(texels(0x00ff00, 0x0000ff));
  const sprite = { x: 60, y: 50, height: 20, texture };
  assert.equal(seen({ sprites: [sprite] }), 0x0000ff);
  assert.equal(seen({ sprites: [{ ...sprite, mirrored: true }] }), 0x00ff00);
  assert.equal(view.pick(32, 24).sprite, 0);
  const colors = [0, 0.5].map((offsetX) => {
    view.setMaterial(walls, { side: { texture, offsetX } });
    return seen();
  });
  assert.equal(colors[0] ^ colors[1], 0x00ffff);
  view.updateTexture(texture, texels(0x123456, 0x123456, 0x123456));
  assert.equal(seen(), 0x123456);
  view.removeTexture(texture);
  assert.notEqual(seen(), 0x123456);
  assert.throws(() => seen({ sprites: [sprite] }), /sprites\[0\].texture/);
});

test('cells have the materials of their tile numbers, and pick names them', () => {
  const { scene, view, seen } = stage();
  assert.equal(view.pick(0, 0), null);
  const id = scene.addTiles({ columns: 3, rows: 1, cellWidth: 10, solid: [1, 1, 1] });
  scene.setPose(id, 60, 45);
  view.setTiles(id, [7, 8, -1]);
  view.setTileMaterial(7, { height: 2 });
  view.setTileMaterial(8, { side: { color: 0x0000ff } });
  assert.equal(seen(), 0x0000ff);
  near(view.pick(32.5, 24), { id, cell: 1, edge: 3, sprite: -1, depth: 20, x: 70 });
  assert.deepEqual(
    [24, 40, 0].map((row) => view.pick(32, row).kind),
    ['wall', 'top', 'ceiling'],
  );
  view.setTiles(id, [7], 1);
  assert.equal(seen(), 0xff0000);
  assert.equal(view.pick(32, 24).cell, 2);
  assert.equal(view.pick(64, 0), null);
});
