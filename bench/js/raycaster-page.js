// The stealth scene in a browser, in Sightline and in phaser-raycaster. Nothing is drawn.
/* global Phaser, PhaserRaycaster */
import * as sightline from '../../dist/index.js';
import { Sight } from '../../dist/phaser/index.js';
import { stealthGame } from './stealth-game.js';
import { stealthLevel } from './worlds.js';

function gameObjects(scene, { side, cell, solid, pillars, door }) {
  const data = Array.from({ length: side }, (_, row) => solid.slice(row * side, (row + 1) * side));
  const map = scene.make.tilemap({ data, tileWidth: cell, tileHeight: cell });
  if (!scene.textures.exists('tiles')) scene.textures.createCanvas('tiles', 2 * cell, cell);
  const layer = map.createLayer(0, map.addTilesetImage('tiles'));
  const slab = scene.add.rectangle(door.x, door.y, door.width, door.height).setOrigin(0);
  const circles = pillars.map(({ x, y, radius }) => scene.add.circle(x, y, radius));
  return { layer, slab, circles };
}

/** The plugin follows the door by itself, and each eye rides on an object. */
function pluginGame(scene, level) {
  const { side, cell, door, eyes, range, fov } = level;
  const { layer, slab, circles } = gameObjects(scene, level);
  const sight = new Sight(scene).add([layer, circles], { tiles: [1] }).add(slab, { moving: true });
  sight.setBounds({ x: 0, y: 0, width: side * cell, height: side * cell }).geometry.optimize();
  const views = Array.from({ length: 21 }, (_, angle) =>
    sight.createEye({ follow: scene.add.zone(0, 0, 1, 1), ...(angle && { range, fov, angle }) }),
  );

  return (number) => {
    slab.y = door.y + (number % 64);
    let points = 0;
    views.forEach((view, i) => {
      view.follow.copyPosition(eyes[21 * number + i]);
      points += view.region.points.length;
    });
    sight.update();
    return points;
  };
}

/** `detectionRange` alone is its quickest setting that does not let cones through tile walls. */
function raycasterGame(scene, level) {
  const { side, cell, door, eyes, range, fov } = level;
  const { layer, slab, circles } = gameObjects(scene, level);
  const boundingBox = new Phaser.Geom.Rectangle(0, 0, side * cell, side * cell);
  const raycaster = scene.raycasterPlugin.createRaycaster({ boundingBox, autoUpdate: false });
  raycaster.mapGameObjects(layer, false, { collisionTiles: [1] });
  raycaster.mapGameObjects(circles);
  raycaster.mapGameObjects(slab, true);
  const torch = raycaster.createRay();
  const cone = raycaster.createRay({ cone: fov, detectionRange: range });

  return (number) => {
    slab.y = door.y + (number % 64);
    raycaster.update();
    let points = torch.setOrigin(eyes[21 * number].x, eyes[21 * number].y).castCircle().length;
    for (let guard = 1; guard <= 20; guard++) {
      const { x, y } = eyes[21 * number + guard];
      points += cone.setOrigin(x, y).setAngle(guard).castCone().length;
    }
    return points;
  };
}

/** The best of several passes, in nanoseconds a frame. */
function time(passes, frames, frame) {
  let best = Infinity;
  for (let pass = 0; pass < passes; pass++) {
    const start = performance.now();
    for (let i = 0; i < frames; i++) if (frame(i % 64) < 21) throw new Error('Nothing was seen');
    best = Math.min(best, ((performance.now() - start) * 1e6) / frames);
  }
  return best;
}

window.figures = new Promise((resolve) => {
  const plugin = { key: 'raycaster', plugin: PhaserRaycaster, mapping: 'raycasterPlugin' };
  new Phaser.Game({
    ...{ type: Phaser.CANVAS, width: 8, height: 8, banner: false, audio: { noAudio: true } },
    plugins: { scene: [plugin] },
    scene: {
      create() {
        resolve(this);
      },
    },
  });
}).then((scene) => {
  const level = stealthLevel();
  return [
    time(8, 512, stealthGame(sightline, level).frame),
    time(8, 512, pluginGame(scene, level)),
    time(3, 8, raycasterGame(scene, level)),
  ];
});
