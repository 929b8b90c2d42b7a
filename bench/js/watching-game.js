// 200 guards that watch 200 thieves through the plugin, all of them moving. Nothing is drawn.
import { seeded } from '../../js/test/support/random.js';
import { stealthLevel } from './worlds.js';

const COUNT = 200;

/** `side` is how many tiles of the stealth level, along each axis, the crowd is spread over. */
export const CROWDS = {
  'cones, 81 rooms': { side: 100, eye: { range: 300, fov: 1.2 } },
  'all round, 81 rooms': { side: 100, eye: { range: 300 } },
  'unlimited, 81 rooms': { side: 100, eye: {} },
  'cones, 9 rooms': { side: 33, eye: { range: 300, fov: 1.2 } },
};

/** Returns two ways to run a frame. Each returns how many sightings there were. */
export function watchingGame(scene, Sight, crowd) {
  const { side, cell, solid, pillars } = stealthLevel();
  const data = Array.from({ length: side }, (_, row) => solid.slice(row * side, (row + 1) * side));
  const map = scene.make.tilemap({ data, tileWidth: cell, tileHeight: cell });
  if (!scene.textures.exists('tiles')) scene.textures.createCanvas('tiles', 2 * cell, cell);
  const sight = new Sight(scene).add(map.createLayer(0, map.addTilesetImage('tiles')), {
    tiles: [1],
  });
  sight.add(pillars.map(({ x, y, radius }) => scene.add.circle(x, y, radius))).geometry.optimize();

  const random = seeded(2);
  const place = () => {
    const [column, row] = [0, 0].map(() => Math.floor(random() * crowd.side));
    if (solid[row * side + column]) return place();
    const object = scene.add.rectangle((column + 0.5) * cell, (row + 0.5) * cell, 16, 16);
    return object.setRotation(2 * Math.PI * random());
  };
  const [guards, thieves] = [0, 0].map(() => Array.from({ length: COUNT }, place));
  const eyes = guards.map((follow) => sight.createEye({ follow, ...crowd.eye }).watch(thieves));
  const move = (frame) => {
    const step = frame % 16 < 8 ? 0.5 : -0.5;
    for (const thief of thieves) thief.y += step;
    for (const guard of guards) guard.setX(guard.x + step).rotation += 0.02;
  };

  return {
    sight,
    watch(frame) {
      move(frame);
      sight.update();
      return eyes.reduce((sum, eye) => sum + eye.seen.size, 0);
    },
    ask(frame) {
      move(frame);
      return eyes.reduce((sum, eye) => sum + eye.filter(thieves).length, 0);
    },
  };
}

/** The best of several passes, in nanoseconds a frame. */
export function time(passes, frames, frame) {
  let best = Infinity;
  for (let pass = 0; pass < passes; pass++) {
    const start = performance.now();
    for (let i = 0; i < frames; i++) if (frame(i) < 21) throw new Error('Too little was seen');
    best = Math.min(best, ((performance.now() - start) * 1e6) / frames);
  }
  return best;
}

/** A scene of a game that draws nothing and is never stepped. */
export function startScene(Phaser) {
  return new Promise((resolve) => {
    new Phaser.Game({
      ...{ type: Phaser.CANVAS, width: 8, height: 8, banner: false, audio: { noAudio: true } },
      scene: {
        create() {
          setTimeout(() => resolve((this.game.loop.stop(), this)));
        },
      },
    });
  });
}
