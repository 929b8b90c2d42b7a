// The stealth scene in a browser, in Sightline and in phaser-raycaster. Nothing is drawn.
/* global Phaser, PhaserRaycaster */
import * as sightline from '../../dist/index.js';
import { stealthGame } from './stealth-game.js';
import { stealthLevel } from './worlds.js';

/** `detectionRange` alone is its quickest setting that does not let cones through tile walls. */
function raycasterGame(scene, { side, cell, solid, pillars, door, eyes, range, fov }) {
  const data = Array.from({ length: side }, (_, row) => solid.slice(row * side, (row + 1) * side));
  const map = scene.make.tilemap({ data, tileWidth: cell, tileHeight: cell });
  scene.textures.createCanvas('tiles', 2 * cell, cell);
  const layer = map.createLayer(0, map.addTilesetImage('tiles'));
  const slab = scene.add.rectangle(door.x, door.y, door.width, door.height).setOrigin(0);
  const boundingBox = new Phaser.Geom.Rectangle(0, 0, side * cell, side * cell);
  const raycaster = scene.raycasterPlugin.createRaycaster({ boundingBox, autoUpdate: false });
  raycaster.mapGameObjects(layer, false, { collisionTiles: [1] });
  raycaster.mapGameObjects(pillars.map(({ x, y, radius }) => scene.add.circle(x, y, radius)));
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
    time(3, 8, raycasterGame(scene, level)),
  ];
});
