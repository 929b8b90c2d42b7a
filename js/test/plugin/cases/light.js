import assert from 'node:assert/strict';
import { near } from '../../support/near.js';
import { tileLayer } from '../helpers.js';

export const renderers = ['CANVAS', 'WEBGL'];

const SCREEN = { x: 0, y: 0, width: 400, height: 300 };
const EVEN = { falloff: 'none' };

/** @type {(scene: Phaser.Scene) => boolean} */
const usesWebGL = (scene) => 'gl' in scene.renderer;

export default {
  'walls show, and nothing behind them does'({ Phaser, scene, sight, step, pixel }) {
    sight.add([
      tileLayer(scene, Array(10).fill('      #   #')).setVisible(false),
      new Phaser.Geom.Line(61, -9, 61, 999),
    ]);
    const lighting = sight.createLighting({ ambient: 0 });
    lighting.addLight({ x: 150, y: 150, ...EVEN });
    step();
    const reds = (...xs) => xs.map((x) => pixel(x, 150)[0]);
    near(reds(59, 60, 66, 200, 225, 328), [0, 0, 255, 255, 0, 0], 2);
    lighting.destroy();
    const fog = sight.createFog({ bounds: SCREEN, eyes: [sight.createEye({ x: 150, y: 150 })] });
    step();
    near(reds(59, 60, 66, 200, 225, 328), [0, 0, 255, 255, 0, 0], 2);
    assert.ok(fog.isVisible(200, 150) && !fog.isVisible(226, 150) && !fog.isVisible(60, 150));
  },

  'no light passes a slanted thin wall'({ Phaser, sight, step, pixel }) {
    const lighting = sight.createLighting({ ambient: 0 });
    lighting.addLight({ x: 190, y: 100, radius: 6, ...EVEN });
    for (const slope of [0.07, 0.5, 1, 3]) {
      const wall = new Phaser.Geom.Line(-800, 150.3 + 1000 * slope, 1200, 150.3 - 1000 * slope);
      sight.add(wall);
      step();
      for (let x = 185; x < 215; x++) {
        // The first pixel of the column that lies wholly past the wall.
        const y = Math.ceil(150.3 + (200 - x) * slope);
        near(pixel(x, y)[0], 0, 8);
      }
      assert.equal(pixel(190, 100)[0], 255);
      sight.remove(wall);
    }
  },

  'what is visible in a wall is explored too'({ add, sight }) {
    const eyes = [sight.add(add.rectangle(200, 150, 200, 200)).createEye({ x: 50, y: 150 })];
    const fog = sight.createFog({ bounds: SCREEN, eyes });
    for (const x of [90, 110, 130, 136, 146, 160]) {
      assert.deepEqual([fog.isVisible(x, 150), fog.isExplored(x, 150)], [x < 132, x < 148]);
    }
  },

  'lightAt agrees with the picture of many soft lamps'({ add, sight, step, pixel, keepPicture }) {
    const things = [add.circle(170, 150, 12, 0xffffff), add.rectangle(300, 60, 30, 30, 0xffffff)];
    const lighting = sight.add(things).createLighting({ ambient: 0x101010 });
    lighting.addLight({ x: 100, y: 150, range: 280, radius: 10 });
    lighting.addLight({ x: 380, y: 20, angle: 2.5, fov: 1, radius: 8, color: 0xff4000 });
    for (let i = 0; i < 70; i++)
      lighting.addLight({ x: 6 * i, y: 290, range: 60, color: 0xff8040 });
    const points = Array.from({ length: 12 }, (_, i) => [260, 62 + 20 * i]);
    const expected = points.map(([x, y]) => 255 * lighting.lightAt(x + 0.5, y + 0.5));
    step();
    keepPicture();
    const drawn = points.map((point) => pixel(...point)[0]);
    near(drawn, expected, 8);
    near(pixel(200, 290), [255, 135, 76], 8);
  },

  'no tween stops the game'({ sight, step, pixel }) {
    const lighting = sight.createLighting({ ambient: 0 });
    const fog = sight.createFog({ bounds: SCREEN, unexplored: -0.2 });
    for (const key of ['intensity', 'range', 'fov', 'color']) {
      lighting.addLight({ x: 100, y: 100 })[key] = -0.1;
    }
    Object.assign(lighting.addLight({ x: 300, y: 200, range: 50 }), {
      radius: -1,
      wallDepth: NaN,
      height: -5,
      color: 0xffffff + 0.5,
      intensity: Infinity,
    });
    Object.assign(fog, { explored: 1.3, color: -2.5, wallDepth: -3 });
    lighting.ambient = -0.5;
    step();
    near([pixel(100, 100)[0], pixel(300, 200)[0]], [0, 255], 2);
    assert.throws(() => lighting.addLight({ intensity: NaN }), /intensity must be a number/);
    assert.throws(() => sight.createFog({ bounds: { ...SCREEN, width: 0 } }), /bounds.width/);
  },

  'a camera may zoom to nothing and back'({ Phaser, scene, sight, step, pixel }) {
    sight.add(new Phaser.Geom.Line(201, 100, 201, 200));
    const place = { x: 180, y: 150, range: Infinity };
    sight.createLighting({ ambient: 0x404040 }).addLight({ ...place, ...EVEN });
    sight.createFog({ bounds: SCREEN, eyes: [sight.createEye(place)], unexplored: 0.5 });
    for (const key of ['zoom', 'zoomY']) {
      for (const zoom of [1e-4, 1e-7, 1e-17, 0, -1e-9, 1]) {
        scene.cameras.main[key] = zoom;
        step();
      }
      near([pixel(194, 150)[0], pixel(204, 150)[0]], [255, 32], 2);
    }
  },

  'a camera at zoom 0 shows the ambient light'({ scene, sight, step, pixel }) {
    sight.createLighting({ ambient: 0x404040 }).addLight({ x: 180, y: 150 });
    scene.cameras.main.zoom = 0;
    step();
    near(pixel(20, 20)[0], 64, 2);
  },

  'one set of lamps serves each camera that shows the world'({ add, scene, sight, step, pixel }) {
    const [floor, label] = [
      add.rectangle(0, 0, 4000, 4000, 0xffffff),
      add.rectangle(9, 9, 9, 9, 0xffffff),
    ];
    const { cameras } = scene;
    cameras.main.setSize(200, 300).centerOn(0, 0).ignore(label);
    cameras.add(200, 100, 200, 200).setZoom(2).centerOn(1000, 0).ignore(label);
    cameras.add().ignore(floor);
    const lighting = sight.createLighting({ ambient: 0x404040 });
    for (const x of [0, 1000]) lighting.addLight({ x, y: 0, range: 30, ...EVEN });
    step();
    const points = [
      [100, 150],
      [100, 190],
      [300, 150],
      [300, 130],
      [300, 50],
      [9, 9],
    ];
    near(
      points.map((point) => pixel(...point)[0]),
      [255, 64, 255, 64, 255, 255],
      2,
    );
  },

  'a camera filter keeps the dark, the colour and the place'({ scene, sight, step, pixel }) {
    if (!usesWebGL(scene)) return;
    const camera = scene.cameras.main.setViewport(40, 20, 360, 280);
    (camera.filters?.internal ?? camera.postFX).addColorMatrix();
    sight.createLighting({ ambient: 0x402000 }).addLight({ x: 60, y: 40, range: 20, ...EVEN });
    step();
    near(
      [pixel(100, 60), pixel(100, 240)],
      [
        [255, 255, 255],
        [64, 32, 0],
      ],
      2,
    );
  },

  'normal maps catch the light, as their sprites turn and are covered'({
    add,
    scene,
    sight,
    step,
    pixel,
  }) {
    if (!usesWebGL(scene)) return;
    const filled = (color) => {
      const canvas = Object.assign(globalThis.document.createElement('canvas'), {
        width: 32,
        height: 32,
      });
      Object.assign(canvas.getContext('2d'), { fillStyle: color }).fillRect(0, 0, 32, 32);
      return canvas;
    };
    // Its top half faces up the screen, and its bottom half is flat.
    const normals = filled('#8080ff');
    Object.assign(normals.getContext('2d'), { fillStyle: '#80ff80' }).fillRect(0, 0, 32, 16);
    scene.textures.addImage('relief', filled('white'), normals);
    add.image(40, 150, 'relief');
    add.image(80, 150, 'relief').setAngle(180);
    add.image(120, 150, 'relief').setFlipY(true);
    add.tileSprite(160, 150, 32, 32, 'relief').setTilePosition(0, 16);
    const map = scene.make.tilemap({ data: [[0, 0]], tileWidth: 32, tileHeight: 32 });
    map.createLayer(0, map.addTilesetImage('relief'), 184, 134);
    add.rectangle(232, 150, 32, 32, 0xffffff);
    add.tileSprite(270, 150, 32, 32, 'relief').setFlipY(true);
    // Phaser 3 has no GPU layers, and makes a plain one.
    const gpu = scene.make.tilemap({ data: [[0]], tileWidth: 32, tileHeight: 32 });
    gpu.createLayer(0, gpu.addTilesetImage('relief'), 294, 134, true);
    add.image(350, 150, 'relief');
    add.rectangle(350, 150, 32, 32, 0xffffff).setBlendMode('ADD');
    add.container(350, 150, [add.rectangle(0, 0, 32, 32, 0xffffff)]).setAlpha(0.1);
    sight
      .createLighting({ ambient: 0 })
      .addLight({ x: 120, y: -5000, range: 1e4, intensity: 0.5, ...EVEN });
    step();
    const halves = [40, 80, 120, 160, 200, 232, 270, 310, 350].map((x) =>
      [142, 158].map((y) => pixel(x, y)[0]),
    );
    scene.textures.remove('relief');
    near(
      halves,
      [
        [255, 128],
        [128, 0],
        [128, 0],
        [128, 255],
        [255, 128],
        [128, 128],
        [128, 0],
        [255, 128],
        [255, 128],
      ],
      6,
    );
  },

  'fog has no seams, and its answers are of the present'({ sight, step, pixel }) {
    const eye = sight.createEye({ x: 200, y: 150, range: 120, fov: Math.PI / 2 });
    const fog = sight.createFog({ bounds: SCREEN, eyes: [eye], explored: 0, pixelSize: 4 });
    for (const [x, y] of [
      [250, 150],
      [200, 200],
      [150, 150],
      [200, 100],
    ]) {
      assert.ok(fog.isVisible(x, y) && fog.isExplored(x, y));
      eye.angle += Math.PI / 2;
    }
    step();
    for (const far of [9, 30, 51]) near(pixel(200 - far, 150 + far)[0], 255, 2);
    assert.ok(!fog.isVisible(200, 200) && !fog.isExplored(10, 10));
  },

  'fog can be saved on the way out, with nothing seen through the walls'({
    add,
    scene,
    sight,
    step,
  }) {
    const eyes = [sight.createEye({ x: 50, y: 150 })];
    const fog = sight.createFog({ bounds: SCREEN, eyes });
    sight.add(add.rectangle(100, 150, 10, 900));
    const before = fog.save();
    let saved;
    scene.events.once('shutdown', () => (saved = fog.save()));
    scene.scene.stop();
    step();
    assert.deepEqual(saved, before);
    assert.ok(fog.isExplored(50, 150) && !fog.isExplored(200, 150));
  },

  'an eye shows exactly its own cone'({ add, sight, step, pixel }) {
    const eye = sight
      .add(add.rectangle(205, 200, 10, 100))
      .createEye({ x: 100, y: 150, range: 200, fov: 1 });
    eye.showCone({ color: 0, alpha: 1 });
    step();
    near([pixel(298, 140)[0], pixel(301, 140)[0], pixel(220, 170)[0]], [0, 255, 255], 2);
    eye.angle = Math.PI;
    step();
    near([pixel(298, 140)[0], pixel(50, 150)[0]], [255, 0], 2);
    eye.destroy();
    step();
    near(pixel(50, 150)[0], 255, 2);
  },

  'a camera for the interface shows no fog or cone, and a map does'({
    add,
    scene,
    sight,
    step,
    pixel,
  }) {
    const world = add.rectangle(1000, 1000, 4000, 4000, 0xffffff);
    const [label, chart] = [
      add.rectangle(9, 9, 9, 9, 0xffffff),
      add.rectangle(0, 0, 4000, 4000, 0xffffff),
    ];
    scene.cameras.main.centerOn(1000, 1000).ignore([label, chart]);
    scene.cameras.add().ignore([world, chart]);
    scene.cameras.add(300, 200, 100, 100).setZoom(0.05).centerOn(1000, 1000).ignore([world, label]);
    const place = { x: 1000, y: 1000, range: 140 };
    sight.createLighting().addLight({ ...place, ...EVEN });
    sight.createFog({
      bounds: { x: 0, y: 0, width: 2000, height: 2000 },
      eyes: [sight.createEye(place)],
    });
    sight.createEye({ x: 200, y: 150, range: 20 }).showCone();
    sight.setDebug({ edges: false, corners: false, regions: false });
    step();
    const points = [
      [200, 150],
      [9, 9],
      [20, 280],
      [350, 250],
      [320, 220],
    ];
    near(
      points.map((point) => pixel(...point)[2]),
      [255, 255, 0, 255, 0],
      2,
    );
  },

  "a hidden guard's lamp lights only the floor that is in sight"({ add, sight, step, pixel }) {
    const guard = add.container(300, 40, [add.circle(0, 0, 6, 0xffffff)]);
    const eye = sight.add(add.rectangle(200, 50, 20, 200, 0xffffff)).createEye({ x: 100, y: 40 });
    const lighting = sight.createLighting({ ambient: 0 });
    lighting.addLight({ follow: guard.first, color: 0xff0000, ...EVEN });
    lighting.addLight({ x: 350, y: 100, range: 40, color: 0x0000ff, ...EVEN });
    const hider = sight.hideUnseen(guard, eye);
    // By the guard, on the wall, round the corner, and by a lamp that nobody carries.
    const points = [
      [280, 60],
      [200, 60],
      [200, 250],
      [350, 100],
    ];
    const reds = () => (step(), points.map((point) => pixel(...point)[0]));
    near(reds(), [0, 0, 255, 0], 2);
    near([pixel(350, 100)[2], lighting.lightAt(280, 60)], [255, 1], 0.1);
    eye.enabled = false;
    near(reds(), [0, 0, 0, 0], 2);
    eye.set({ enabled: true, y: 200 });
    near(reds().slice(0, 3), [0, 0, 255], 2);
    hider.destroy();
    near(reds(), [255, 255, 255, 255], 2);
  },

  "a hidden guard's cone shows only once some of it is in sight"({
    Phaser,
    add,
    sight,
    step,
    pixel,
  }) {
    const guard = add.circle(300, 40, 6).setAngle(180);
    const eye = sight
      .add(new Phaser.Geom.Line(190.1, -500, 200.3, 150))
      .createEye({ x: 100, y: 40 });
    sight.createEye({ follow: guard, fov: 0.8, range: 250 }).showCone({ color: 0, alpha: 1 });
    sight.hideUnseen(guard, eye);
    step();
    near(pixel(250, 40)[0], 255, 2);
    guard.angle = 110;
    step();
    near([pixel(210, 250)[0], Number(guard.visible)], [0, 0], 2);
  },
};
