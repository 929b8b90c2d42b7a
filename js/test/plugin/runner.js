// Runs in the browser: one game, stepped by hand, and a fresh scene for each case.
import { SightlinePlugin } from '../../../dist/phaser/index.js';

const games = {};
let time = 0;

function startGame(renderer) {
  const { Phaser } = globalThis;
  return new Promise((resolve) => {
    const game = new Phaser.Game({
      type: Phaser[renderer],
      width: 400,
      height: 300,
      banner: false,
      audio: { noAudio: true },
      backgroundColor: 0xffffff,
      render: { preserveDrawingBuffer: true },
      plugins: { scene: [{ key: 'sightline', plugin: SightlinePlugin, mapping: 'sightline' }] },
      scene: { create: () => resolve(game) },
    });
  });
}

function addTexture(game, key, width, height) {
  const texture = game.textures.createCanvas(key, width, height);
  texture.context.fillStyle = '#8090a0';
  texture.context.fillRect(0, 0, width, height);
  texture.refresh();
}

async function gameFor(renderer) {
  if (games[renderer]) return games[renderer];
  const game = (games[renderer] = await startGame(renderer));
  game.loop.stop();
  addTexture(game, 'crate', 40, 20);
  addTexture(game, 'tiles', 128, 32);
  return game;
}

/** The game's [red, green, blue] at a point of the screen. */
function pixelOf(game, x, y) {
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  context.drawImage(game.canvas, -x, -y);
  return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

/** Returns the last frame as a PNG, if the case asked for it to be kept. */
globalThis.runCase = async (file, name, renderer) => {
  const { default: cases } = await import(`./cases/${file}.js`);
  const game = await gameFor(renderer);
  const physics = { arcade: {}, matter: { gravity: { y: 0 } } };
  const scene = game.scene.add(`case ${file} ${name}`, { physics }, true);
  let picture = null;
  try {
    cases[name]({
      Phaser: globalThis.Phaser,
      scene,
      add: scene.add,
      sight: scene.sightline,
      step(frames = 1) {
        for (let i = 0; i < frames; i++) game.step((time += 1000 / 60), 1000 / 60);
      },
      pixel: (x, y) => pixelOf(game, x, y),
      keepPicture: () => (picture = game.canvas.toDataURL().split(',')[1]),
    });
    game.scene.stop(scene).remove(scene.scene.key);
  } catch (error) {
    // The game may be stuck in the middle of a step.
    games[renderer] = null;
    throw error;
  }
  return picture;
};
