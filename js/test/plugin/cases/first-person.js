import assert from '../assert.js';
import { exampleIn } from '../helpers.js';

export const renderers = ['CANVAS', 'WEBGL'];

const LOOK = { fogDistance: Infinity, unshaded: true };
const [RED, GREEN, BLUE, YELLOW] = ['255,0,0', '0,255,0', '0,0,255', '255,255,0'];

/** A sheet of 32-pixel frames: red, green, blue, and one that is yellow on its left and clear. */
function addSheet(scene) {
  if (scene.textures.exists('sheet')) scene.textures.remove('sheet');
  const sheet = scene.textures.createCanvas('sheet', 128, 32);
  [RED, GREEN, BLUE, YELLOW].forEach((color, i) => {
    sheet.context.fillStyle = `rgb(${color})`;
    sheet.context.fillRect(32 * i, 0, i === 3 ? 16 : 32, 32);
    sheet.add(i, 0, 32 * i, 0, 32, 32);
  });
  return sheet.refresh();
}

/** A corridor with green sides and a blue end, and a player who looks along it. */
function corridor({ scene, add, sight, step, pixel }) {
  const sheet = addSheet(scene);
  const data = [
    [1, 1, 1, 1, 1],
    [-1, -1, -1, -1, 2],
    [1, 1, 1, 1, 1],
  ];
  const map = scene.make.tilemap({ data, tileWidth: 32, tileHeight: 32 });
  const layer = map.createLayer(0, map.addTilesetImage('sheet'));
  const player = add.rectangle(16, 48, 8, 8);
  const look = { ...LOOK, floor: { texture: 'sheet', frame: 0 } };
  const view = sight.add(layer, { tiles: 'all' }).add(player).createView({ follow: player, look });
  const seen = (x = 200, y = 150) => (step(), String(pixel(x, y)));
  return { sheet, layer, view, seen };
}

export default {
  'tiles show their own art, and follow edits and materials'(context) {
    const { sheet, layer, view, seen } = corridor(context);
    assert.deepEqual([seen(), seen(20), seen(200, 295)], [BLUE, GREEN, RED]);
    assert.equal(view.pick(200, 150).tile, layer.getTileAt(4, 1));
    layer.putTileAt(3, 4, 1);
    assert.deepEqual([seen(180), seen(220)], [YELLOW, YELLOW]);

    const material = { side: { texture: 'sheet', frame: 2 }, height: 32 };
    layer.putTileAt(0, 3, 1);
    view.setTileMaterial(0, material);
    assert.equal(seen(), BLUE);
    sheet.context.fillStyle = `rgb(${GREEN})`;
    sheet.context.fillRect(64, 0, 32, 32);
    view.refreshTexture('sheet');
    assert.equal(seen(), GREEN);
    material.height = -2;
    assert.equal(seen(), YELLOW);
    assert.throws(() => view.setTileMaterial(0, { side: { texture: 'nothing' } }), {
      message: /side.texture/,
    });
    assert.throws(() => view.setTileMaterial(0, { top: { texture: 'sheet', frame: 9 } }), {
      message: /no frame/,
    });
  },

  "the manual's example runs"({ scene, add, sight, step }) {
    const code = exampleIn('first-person.md');
    scene.textures.createCanvas('atlas', 8, 8)?.add('door', 0, 0, 0, 8, 8);
    scene.textures.createCanvas('grass', 8, 8);
    const [player, door, guard] = [0, 99, 50].map((x) => add.image(x, 0, 'crate'));
    const run = new Function('sight', 'player', 'doorSprite', 'guards', code);
    run.call(scene, sight.add(door), player, door, [guard]);
    step();
    let shots = 0;
    guard.on('shot', () => shots++);
    scene.input.emit('pointerdown', { x: 200, y: 160 });
    assert.equal(shots, 1);
  },

  'sprites and obstacles show their frames, and pick names them'(context) {
    const { add, sight } = context;
    const { view, seen } = corridor(context);
    const guard = add.sprite(80, 48, 'sheet', 3);
    view.addSprites(add.group([guard]));
    assert.deepEqual([seen(190), seen(210)], [YELLOW, BLUE]);
    assert.equal(view.pick(190, 150).object, guard);
    guard.flipX = true;
    assert.deepEqual([seen(190), seen(210)], [BLUE, YELLOW]);
    guard.setFrame(1).setAlpha(0);
    assert.equal(seen(), BLUE);
    guard.setAlpha(1);
    view.pixelSize = 2;
    assert.equal(seen(), GREEN);
    guard.destroy();

    const door = add.image(100, 48, 'sheet', 0);
    sight.add(door);
    assert.equal(seen(), RED);
    assert.equal(view.pick(200, 150).object, door);
    view.setMaterial(door, { side: { color: 0xffff00 } });
    assert.equal(seen(), YELLOW);
    view.look.ambient = 0;
    assert.equal(seen(), '0,0,0');
    view.setLight(0, { x: 60, y: 48, color: 0xff0000, ignore: view.follow });
    assert.ok(/^2\d\d,0,0$/.test(seen()));
    view.destroy();
    assert.equal(seen(390, 290), '255,255,255');
  },

  'a Matter sprite may shrink to nothing'({ scene, sight, step }) {
    const dying = scene.matter.add.image(100, 0, 'crate');
    const view = sight.createView({ pixelSize: 4 }).addSprites(dying);
    dying.setScale(0).setScale(0);
    step();
    assert.equal(view.pick(200, 150).object, null);
  },

  'it covers the screen however the camera zooms and turns'(context) {
    const { layer, view, seen } = corridor(context);
    const { main } = context.scene.cameras;
    for (const [zoomX, zoomY, angle] of [
      [0.5, 0.5, 0],
      [3, 3, 0],
      [2, 0.7, 50],
    ]) {
      main.setZoom(zoomX, zoomY).setAngle(angle).setScroll(500, 500);
      assert.deepEqual([seen(), seen(0), seen(399), seen(200, 299)], [BLUE, GREEN, GREEN, RED]);
      assert.equal(view.pick(200, 150).tile, layer.getTileAt(4, 1));
      assert.equal(view.pick(20, 150).tile, layer.getTileAt(1, 0));
    }
    main.setPosition(20, 0);
    view.image.setPosition(100, 0);
    assert.deepEqual([seen(115), seen(125), seen(320)], ['255,255,255', GREEN, BLUE]);
    assert.equal(view.pick(320, 150).tile, layer.getTileAt(4, 1));
    assert.equal(view.pick(115, 150), null);
  },

  'its image takes the pointer where it is drawn'(context) {
    const { scene, step } = context;
    const { view } = corridor(context);
    const image = view.set({ width: 100, height: 60 }).image.setInteractive().setPosition(20, 30);
    const pointer = scene.input.activePointer;
    const placeAt = (x, y) => {
      pointer.position.set(x, y);
      if (!scene.input.hitTestPointer(pointer).includes(image)) return 'none';
      return [image.input.localX, image.input.localY].map(Math.round).join();
    };
    for (const [zoomX, zoomY, angle] of [
      [1, 1, 0],
      [0.5, 0.5, 0],
      [3, 3, 0],
      [2, 2, 50],
      [2, 0.7, 0],
    ]) {
      scene.cameras.main.setZoom(zoomX, zoomY).setAngle(angle).setScroll(500, 500);
      step(2);
      assert.deepEqual(
        [placeAt(22, 32), placeAt(118, 88), placeAt(18, 32), placeAt(118, 92)],
        ['2,2', '98,58', 'none', 'none'],
      );
    }
  },

  'it is over the lighting, cones and fog, which a map still shows'(context) {
    const { scene, sight } = context;
    const { view, seen } = corridor(context);
    const eye = sight.createEye({ follow: view.follow }).showCone();
    sight.createLighting();
    sight.createFog({ bounds: { x: 0, y: 0, width: 400, height: 300 }, eyes: [eye] });
    const map = scene.cameras.add(0, 200, 100, 100).setScroll(250, 150);
    assert.deepEqual([seen(), seen(60, 48), seen(50, 250)], [BLUE, GREEN, '0,0,0']);
    scene.cameras.main.ignore(view.image);
    assert.deepEqual([seen(), seen(map.width / 2, 200 + map.height / 2)], ['0,0,0', BLUE]);
  },
};
