// Paths on tile maps, beside a search of the grid and a navigation mesh.
import assert from 'node:assert/strict';
import { Scene } from '../../dist/index.js';
import { seeded } from '../../js/test/support/random.js';
import { compare, wanted } from '../harness/measure.js';
import { loop } from './loop.js';
import { stealthLevel } from './worlds.js';

const [SIDE, CELL, TRIPS] = [100, 32, 64];

/** @typedef {{x: number, y: number}} Point */

/**
 * Open ground with blocks of up to 4 by 4 tiles, which do not touch.
 * @type {() => number[]}
 */
function scatteredBlocks() {
  const random = seeded(2);
  const below = (limit) => Math.floor(limit * random());
  const solid = Array(SIDE * SIDE).fill(0);
  for (let block = 0; block < 14 * 14; block++) {
    const [width, height] = [1 + below(4), 1 + below(4)];
    const x = 1 + (block % 14) * 7 + below(7 - width);
    const y = 1 + Math.floor(block / 14) * 7 + below(7 - height);
    for (let row = y; row < y + height; row++)
      solid.fill(1, row * SIDE + x, row * SIDE + x + width);
  }
  return solid;
}

/** @type {(points: Point[]) => number} */
const lengthOf = (points) =>
  points.slice(1).reduce((sum, p, i) => sum + Math.hypot(p.x - points[i].x, p.y - points[i].y), 0);

/** @type {(rows: number[][]) => Promise<(from: Point, to: Point) => Point[]>} */
async function easystar(rows) {
  const finder = new (await import('easystarjs')).default.js();
  finder.setGrid(rows);
  finder.setAcceptableTiles([0]);
  finder.enableSync();
  finder.enableDiagonals();
  finder.disableCornerCutting();
  return (from, to) => {
    let found;
    const cells = [from.x, from.y, to.x, to.y].map((it) => Math.floor(it / CELL));
    finder.findPath(...cells, (path) => (found = path));
    finder.calculate();
    return found;
  };
}

/** @type {(rows: number[][]) => Promise<(from: Point, to: Point) => Point[]>} */
async function navmesh(rows) {
  const { NavMesh, buildPolysFromGridMap } = (await import('navmesh')).default;
  const mesh = new NavMesh(buildPolysFromGridMap(rows, CELL, CELL, (tile) => tile === 0));
  return (from, to) => mesh.findPath(from, to);
}

const PEERS = [
  { peer: 'easystarjs 0.4.4', target: 10, open: easystar, unit: CELL },
  { peer: 'navmesh 2.3.1', target: 3, open: navmesh, unit: 1 },
];
const JOBS = [
  { job: 'scene.findPath', radius: 0 },
  { job: 'scene.findPath with a radius', radius: 12 },
  { job: 'scene.findPath, optimised', radius: 0, optimizes: true },
  { job: 'scene.findPath with a radius, optimised', radius: 12, optimizes: true },
];

/** @type {(name: string, solid: number[]) => Promise<void>} */
async function rowsOnMap(name, solid) {
  const random = seeded(3);
  const places = [];
  while (places.length < 2 * TRIPS) {
    const cell = Math.floor(random() * solid.length);
    if (!solid[cell])
      places.push({ x: ((cell % SIDE) + 0.5) * CELL, y: (Math.floor(cell / SIDE) + 0.5) * CELL });
  }
  const rows = Array.from({ length: SIDE }, (_, y) => solid.slice(y * SIDE, (y + 1) * SIDE));
  for (const { job, radius, optimizes } of JOBS) {
    for (const { peer, target, open, unit } of PEERS) {
      const input = `${name}, beside ${peer.split(' ')[0]}`;
      if (!wanted(job, input)) continue;
      const scene = new Scene();
      scene.addTiles({ columns: SIDE, rows: SIDE, cellWidth: CELL, solid });
      if (optimizes) scene.optimizePaths();
      const ours = (from, to) => scene.findPath(from.x, from.y, to.x, to.y, { radius });
      const theirs = await open(rows);
      for (let i = 0; i < 2 * TRIPS; i += 2) {
        const ratio =
          (lengthOf(theirs(places[i], places[i + 1])) * unit) /
          ours(places[i], places[i + 1]).length;
        // The peers' paths are not the shortest: some of navmesh's are four times as long.
        assert.ok(ratio > (radius ? 0.8 : 0.999), `${job} on ${input}: ${ratio}`);
      }
      const pass = (find) =>
        loop(TRIPS, 'find(places[2 * i], places[2 * i + 1])', { find, places });
      compare({ job, input, peer, target }, TRIPS, pass(ours), pass(theirs));
    }
  }
}

export async function pathRows() {
  await rowsOnMap('100 x 100 tiles of rooms', stealthLevel().solid);
  await rowsOnMap('100 x 100 tiles of blocks', scatteredBlocks());
}
