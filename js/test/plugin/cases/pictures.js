import assert from 'node:assert/strict';
import { near, refuses } from '../../support/near.js';
import { tileLayer } from '../helpers.js';

export const renderers = ['CANVAS', 'WEBGL'];

const SCREEN = { x: 0, y: 0, width: 400, height: 300 };
const [WHITE, BLACK] = [
  [255, 255, 255],
  [0, 0, 0],
];

export default {
  'lights add up, and cast shadows that move'({ add, sight, step, pixel, keepPicture }) {
    const wall = add.rectangle(200, 100, 10, 60, 0x888888);
    const lighting = sight.add(wall).createLighting({ ambient: 0x000020 });
    const red = lighting.addLight({ x: 100, y: 100, range: 180, color: 0xff0000, falloff: 'none' });
    lighting.addLight({ x: 130, y: 200, range: 80, color: 0x80ff00, falloff: 'none' });
    step();
    keepPicture();
    near(
      [pixel(150, 60), pixel(130, 200)],
      [
        [255, 0, 32],
        [255, 170, 32],
      ],
      2,
    );
    near(
      [pixel(240, 100), pixel(390, 290)],
      [
        [0, 0, 32],
        [0, 0, 32],
      ],
      2,
    );
    wall.y = 280;
    red.color = 0x800000;
    step();
    near(pixel(240, 100), [128, 0, 32], 2);
    red.destroy();
    step();
    near(pixel(240, 100), [0, 0, 32], 2);
  },

  'soft shadows have a penumbra'({ add, sight, step, pixel, keepPicture }) {
    const lighting = sight.add(add.rectangle(150, 75, 4, 150)).createLighting({ ambient: 0 });
    lighting.addLight({ x: 50, y: 150, range: Infinity, radius: 20, falloff: 'none' });
    step();
    keepPicture();
    near([pixel(350, 50), pixel(350, 250)], [BLACK, WHITE], 2);
    near(pixel(350, 150)[0], 128, 40);
  },

  'cameras may follow, zoom and turn'({ add, scene, sight, step, pixel, keepPicture }) {
    const hero = add.zone(0, 0, 1, 1);
    sight.createLighting({ ambient: 0 }).addLight({ follow: hero, range: 40, falloff: 'none' });
    scene.cameras.main.startFollow(hero).setZoom(2).setRotation(0.8);
    step();
    hero.setPosition(5000, -3000);
    step();
    keepPicture();
    near([pixel(273, 150), pixel(200, 77)], [WHITE, WHITE], 2);
    const dark = [
      [285, 150],
      [200, 65],
      [0, 0],
      [399, 0],
      [0, 299],
      [399, 299],
    ];
    for (const point of dark) near(pixel(...point), BLACK, 2);
  },

  'a light is painted again only for a change in its range'({ add, sight, step }) {
    const [close, far] = [add.circle(120, 100, 5), add.circle(350, 250, 5)];
    sight.add([close, far]).createLighting().addLight({ x: 100, y: 100, range: 60 });
    step(2);
    const regionsAfter = (change) => (change(), step(2), sight.stats.regions);
    near(
      regionsAfter(() => far.x++),
      0,
    );
    near(
      regionsAfter(() => close.x++),
      1,
    );
    near(
      regionsAfter(() => close.destroy()),
      1,
    );
    near(
      regionsAfter(() => far.setPosition(100, 130)),
      1,
    );
  },

  'fog remembers what was seen'({ add, sight, step, pixel, keepPicture }) {
    const eye = sight.add(add.rectangle(330, 150, 6, 40)).createEye({ x: 80, y: 150, range: 70 });
    const fog = sight.createFog({ bounds: SCREEN, eyes: [eye], explored: 0.5, pixelSize: 2 });
    step();
    eye.x = 300;
    step();
    keepPicture();
    near([pixel(300, 150), pixel(80, 150)], [WHITE, [127, 127, 127]], 2);
    near([pixel(190, 150), pixel(350, 150)], [BLACK, BLACK], 2);
    const saved = fog.save();
    assert.ok(!fog.restore().isExplored(80, 150) && fog.restore(saved).isExplored(80, 150));
    eye.destroy();
    step();
    near(pixel(300, 150), [127, 127, 127], 2);
    refuses(() => sight.createFog({ bounds: SCREEN, pixelSize: 0.01 }), 'limit');
  },

  'debug drawing shows outlines, rays and regions'({
    add,
    scene,
    sight,
    step,
    pixel,
    keepPicture,
  }) {
    const shapes = [
      add.star(60, 50, 5, 15, 35, 0x445566).setAngle(10),
      add.arc(140, 50, 30, 30, 270, false, 0x445566),
      add.ellipse(220, 50, 70, 30, 0x445566).setAngle(30),
      add.isobox(300, 70, 50, 30),
      add.isotriangle(360, 70, 50, 40),
      add.rectangle(340, 250, 70, 40, 0x445566).setRounded(12),
      add.curve(250, 250, new globalThis.Phaser.Curves.Spline([9, 9, 30, 50, 60, 0]), 0x445566),
      add.image(60, 250, 'crate').setOrigin(0.2).setScale(-1, 2).setAngle(20),
      add.circle(130, 200, 20, 0x445566),
    ];
    sight.add([shapes, tileLayer(scene, [' #', '##'], 300, 120)]);
    sight.setDebug({ edges: 0xff00ff, hits: 0x0000ff, corners: false, regions: 0xcc8800 });
    sight.createEye({ x: 200, y: 150, range: 110 });
    sight.cast(200, 140, 1, 0);
    step();
    keepPicture();
    near(pixel(332, 140), [0, 0, 255], 2);
    assert.ok(Math.min(pixel(340, 119)[1], pixel(340, 120)[1]) < 100);
    sight.setDebug(false);
    step();
    near(pixel(330, 140), WHITE, 2);
  },
};
