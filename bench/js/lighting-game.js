// Lamps or a team's fog among pillars, under a camera that scrolls. Nothing else is drawn.
import { seeded } from '../../js/test/support/random.js';
import { countGpuWork } from './gpu-work.js';

/** @typedef {{lamps?: number, eyes?: number, moving: number, radius?: number}} Cast */

/** @type {Record<string, Cast>} */
export const GAMES = {
  '50 still lamps': { lamps: 50, moving: 0 },
  '50 moving lamps': { lamps: 50, moving: 50 },
  '50 soft moving lamps': { lamps: 50, moving: 50, radius: 8 },
  'fog, 200 eyes move': { eyes: 200, moving: 200 },
  'fog, 1 of 200 moves': { eyes: 200, moving: 1 },
};

const [WIDTH, HEIGHT, SIDE, CELL] = [1920, 1080, 256, 32];
/** The canvas is this much smaller along each axis, so that an emulated GPU holds nothing up. */
const SHRINK = 10;
const [PASSES, FRAMES] = [5, 16];
const NO_WORK = { calls: 0, bytes: 0, screens: 0 };

/** @type {(Phaser: object) => Promise<Phaser.Game>} */
export function startGame(Phaser) {
  return new Promise((resolve) => {
    new Phaser.Game({
      ...{ type: Phaser.WEBGL, width: WIDTH / SHRINK, height: HEIGHT / SHRINK },
      ...{ banner: false, audio: { noAudio: true } },
      scene: {
        create() {
          setTimeout(() => resolve((this.game.loop.stop(), this.game)));
        },
      },
    });
  });
}

/** @type {(scene: Phaser.Scene, random: () => number) => Phaser.Tilemaps.TilemapLayer} */
function addPillars(scene, random) {
  const range = [...Array(SIDE).keys()];
  const data = range.map((y) => range.map((x) => (x % 4 > 1 && y % 4 > 1 && random() < 0.6) - 1));
  const map = scene.make.tilemap({ data, tileWidth: CELL, tileHeight: CELL });
  if (!scene.textures.exists('tiles')) scene.textures.createCanvas('tiles', CELL, CELL);
  return map.createLayer(0, map.addTilesetImage('tiles')).setCollision(0).setVisible(false);
}

/** @type {(sight: object, cast: Cast, random: () => number) => {x: number}[]} */
function addCast(sight, { lamps, eyes, radius }, random) {
  /** @type {(length: number) => number} */
  const inAisle = (length) => CELL * (4 * Math.floor((random() * length) / (4 * CELL)) + 1);
  if (lamps) {
    const lighting = sight.createLighting();
    return Array.from({ length: lamps }, () =>
      lighting.addLight({ x: inAisle(WIDTH), y: inAisle(HEIGHT), radius, color: 0x806040 }),
    );
  }
  const side = SIDE * CELL;
  const team = Array.from({ length: eyes }, () =>
    sight.createEye({ x: inAisle(side), y: inAisle(side), range: 250 }),
  );
  sight.createFog({ bounds: { x: 0, y: 0, width: side, height: side }, pixelSize: 4, eyes: team });
  return team;
}

/**
 * Starts the one scene afresh, and returns a pass that gives its nanoseconds a frame.
 * @type {(game: Phaser.Game, Sight: Function, cast: Cast) => () => number}
 */
function begin(game, Sight, cast) {
  game.scene.remove('lit');
  const [scene, random] = [game.scene.add('lit', {}, true), seeded(3)];
  const camera = scene.cameras.main.setOrigin(0, 0).setZoom(1 / SHRINK);
  const sight = new Sight(scene).add(addPillars(scene, random));
  const movers = addCast(sight, cast, random).slice(0, cast.moving);
  let clock = 0;
  return () => {
    const start = performance.now();
    for (let i = 0; i < FRAMES; i++) {
      camera.scrollX += 2;
      for (const mover of movers) mover.x += 1.5;
      game.step((clock += 1000 / 60), 1000 / 60);
    }
    return ((performance.now() - start) * 1e6) / FRAMES;
  };
}

/**
 * A frame's time in the best pass, and its mean work for the GPU in the second pass of a replay.
 * @type {(game: Phaser.Game, Sight: Function, cast: Cast) => Record<string, number>}
 */
export function measure(game, Sight, cast) {
  const time = Math.min(...Array.from({ length: PASSES }, begin(game, Sight, cast)));
  const work = { ...NO_WORK };
  const stop = countGpuWork(game.renderer.gl, work);
  const play = begin(game, Sight, cast);
  play();
  Object.assign(work, NO_WORK);
  play();
  stop();
  const pixels = work.screens * WIDTH * HEIGHT;
  return { time, calls: work.calls / FRAMES, bytes: work.bytes / FRAMES, pixels: pixels / FRAMES };
}
