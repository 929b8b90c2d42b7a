// The games of bench/scenes/caves.hpp, which keep editing an endless map of caves.
import { Scene } from '../../dist/index.js';

/**
 * @typedef {object} Game
 * @property {Scene} scene
 * @property {(frame: number) => void} edit Makes one frame's edits.
 * @property {(other: Scene) => void} copyTo Adds the walls as they are now to another scene.
 * @property {(random: () => number) => number[]} place A random x and y where the edits are felt.
 * @property {number} framesASample How often a copy can be afforded. A prime, so that samples fall
 *   at all stages of a repair.
 */

const TILE = 16;

/** @type {(x: number, y: number) => number} */
function latticeNoise(x, y) {
  let bits = (Math.imul(x, 0x9e3779b9) + Math.imul(y, 0x85ebca6b)) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

/** @type {(column: number, row: number) => boolean} */
function isRock(column, row) {
  const [x, y, across, down] = [column >> 3, row >> 3, (column & 7) / 8, (row & 7) / 8];
  const along = (line) => (1 - across) * latticeNoise(x, line) + across * latticeNoise(x + 1, line);
  return (1 - down) * along(y) + down * along(y + 1) > 0.55;
}

/** @type {(side: number, firstColumn: number, firstRow: number) => import('../../dist/index.js').Tiles} */
function chunk(side, firstColumn, firstRow) {
  const solid = new Uint8Array(side * side).map((_, i) =>
    isRock(firstColumn + (i % side), firstRow + Math.floor(i / side)),
  );
  return { columns: side, rows: side, cellWidth: TILE, solid, firstColumn, firstRow };
}

/** @type {() => Game} */
function digging() {
  const [scene, map, miners] = [new Scene(), chunk(1024, 0, 0), []];
  const id = scene.addTiles(map);
  const set = (x, y, solid) => {
    const [column, row] = [Math.floor(x), Math.floor(y)];
    map.solid[row * map.columns + column] = solid;
    scene.setCell(id, column, row, solid);
  };
  return {
    scene,
    framesASample: 997,
    edit(frame) {
      for (const i of [0, 1]) {
        const turn = frame / (1500 + 400 * i);
        const [x, y] = [512 + 480 * Math.sin(3 * turn + i), 512 + 480 * Math.sin(2 * turn)];
        miners[i] = [x, y];
        set(x, y, false);
        set(x + 8 * latticeNoise(frame, i) - 4, y + 8 * latticeNoise(frame, i + 2) - 4, true);
      }
    },
    copyTo: (other) => other.addTiles(map),
    place: (random) => miners[Number(random() < 0.5)].map((at) => TILE * (at + 48 * random() - 24)),
  };
}

/** @type {(route: (frame: number) => number[]) => Game} */
function streaming(route) {
  const [side, reach] = [32, 3];
  const scene = new Scene();
  let [loaded, middle] = [new Map(), []];
  const edit = (frame) => {
    const [x, y] = route(frame).map((at) => Math.floor(at / side));
    if (x === middle[0] && y === middle[1]) return;
    const left = loaded;
    [loaded, middle] = [new Map(), [x, y]];
    for (let i = x - reach; i <= x + reach; i++) {
      for (let j = y - reach; j <= y + reach; j++) {
        const tiles = left.get(`${i} ${j}`)?.tiles ?? chunk(side, side * i, side * j);
        loaded.set(`${i} ${j}`, left.get(`${i} ${j}`) ?? { tiles, id: scene.addTiles(tiles) });
      }
    }
    for (const [key, { id }] of left) if (!loaded.has(key)) scene.remove(id);
  };
  edit(0);
  return {
    scene,
    framesASample: 53,
    edit,
    copyTo: (other) => loaded.forEach(({ tiles }) => other.addTiles(tiles)),
    place: (random) => middle.map((at) => TILE * side * (at - reach + (2 * reach + 1) * random())),
  };
}

/** @type {Record<string, () => Game>} */
export const GAMES = {
  'digging 1,024 x 1,024 tiles': digging,
  'streaming east': () => streaming((frame) => [frame / 2, 0]),
  'streaming north-west': () => streaming((frame) => [-0.3 * frame, -0.4 * frame]),
  'streaming round a circle': () =>
    streaming((frame) => [500 * Math.cos(frame / 1000), 500 * Math.sin(frame / 1000)]),
};
