// 10,000 frames of digging or streaming, in a scene with default settings that keeps itself fast.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Worker, isMainThread, workerData } from 'node:worker_threads';
import { moduleBytes } from '../../js/test/support/memory.js';
import { Region, Scene, createHit } from '../../dist/index.js';
import { seeded } from '../../js/test/support/random.js';
import { report, wanted } from '../harness/measure.js';
import { GAMES } from './caves.js';

/** @typedef {import('./caves.js').Game} Game */
/** @typedef {{x: number, y: number, dx: number, dy: number}} Ray */
/** @typedef {(scene: Scene, ray: Ray) => number} Query */

const [FRAMES, RAYS_A_FRAME, REGIONS_A_FRAME] = [10000, 100, 4];
const REPLAYS = 3;

const [hit, region] = [createHit(), new Region()];
/** @type {Query} */
const cast = (scene, { x, y, dx, dy }) => scene.cast(x, y, dx, dy, null, hit)?.distance ?? 0;
/** @type {Query} */
const look = (scene, { x, y }) => scene.visibility(x, y, null, region).area;

/** @type {(work: () => void) => number} */
function timed(work) {
  const start = performance.now();
  work();
  return 1e6 * (performance.now() - start);
}

/** @type {(game: Game, random: () => number) => Ray} */
function randomRay(game, random) {
  const [[x, y], angle] = [game.place(random), 2 * Math.PI * random()];
  return { x, y, dx: Math.cos(angle), dy: Math.sin(angle) };
}

/**
 * A new scene with the game's walls, and the time that optimizing it took.
 * @type {(game: Game) => [Scene, number]}
 */
function afresh(game) {
  const scene = new Scene();
  game.copyTo(scene);
  return [scene, timed(() => scene.optimize())];
}

/**
 * The upkeep happens inside a frame's queries. `afterFrame` gets the time of its steps.
 * @type {(input: string, afterFrame: (game: Game, frame: number, time: number) => void) => void}
 */
function play(input, afterFrame) {
  const [game, random] = [GAMES[input](), seeded(1)];
  game.scene.optimize();
  const { optimizer } = game.scene;
  const step = optimizer.step.bind(optimizer);
  let upkeep = 0;
  optimizer.step = () => (upkeep += timed(step));
  for (let frame = 0; frame < FRAMES; frame++) {
    upkeep = 0;
    game.edit(frame);
    const rays = Array.from({ length: RAYS_A_FRAME }, () => randomRay(game, random));
    for (const ray of rays) cast(game.scene, ray);
    for (const ray of rays.slice(0, REGIONS_A_FRAME)) look(game.scene, ray);
    afterFrame(game, frame, upkeep);
  }
  game.scene.destroy();
}

/** @type {(job: string, input: string) => void} */
function levelMemory(job, input) {
  let early = 0;
  play(input, (_, frame) => {
    if (frame < FRAMES / 4) early = moduleBytes();
  });
  const row = { job, input, peer: 'ours, the first 2,500', target: 1 / 1.25, unit: 'B' };
  report(row, moduleBytes(), early);
}

/**
 * Every replay does the same work in each frame, so a frame's best time is free of interruptions.
 * @type {(job: string, input: string) => void}
 */
function slowestFrame(job, input) {
  const best = new Float64Array(FRAMES).fill(Infinity);
  let whole = Infinity;
  for (let replay = 0; replay < REPLAYS; replay++) {
    play(input, (game, frame, time) => {
      best[frame] = Math.min(best[frame], time);
      if (frame + 1 < FRAMES) return;
      const [fresh, optimizing] = afresh(game);
      whole = Math.min(whole, optimizing);
      fresh.destroy();
    });
  }
  report({ job, input, peer: 'ours, optimising it whole', target: 10 }, Math.max(...best), whole);
}

/**
 * Now and then, puts the same queries to the game's scene and to one built afresh. Upkeep is held
 * back meanwhile: so many queries would set it off, and finish a repair that a frame would not.
 * @type {(count: number, query: Query) => (job: string, input: string) => void}
 */
const besideFresh = (count, query) => (job, input) => {
  const [sums, random] = [[0, 0], seeded(2)];
  let queries = 0;
  play(input, (game, frame) => {
    if ((frame + 1) % game.framesASample) return;
    const [fresh] = afresh(game);
    const rays = Array.from({ length: count }, () => randomRay(game, random)).filter(
      ({ x, y }) => !fresh.obstaclesAt(x, y).length,
    );
    const { optimizer } = game.scene;
    game.scene.optimizer = fresh.optimizer;
    const [totals, best] = [
      [0, 0],
      [Infinity, Infinity],
    ];
    for (let pass = 0; pass < 2 * REPLAYS; pass++) {
      const [side, scene] = [pass % 2, pass % 2 ? fresh : game.scene];
      const time = timed(() => rays.forEach((ray) => (totals[side] += query(scene, ray))));
      best[side] = Math.min(best[side], time);
    }
    assert.ok(Math.abs(totals[0] / totals[1] - 1) < 1e-9, `${job} on ${input}`);
    best.forEach((time, side) => (sums[side] += time));
    queries += rays.length;
    game.scene.optimizer = optimizer;
    fresh.destroy();
  });
  const row = { job, input, peer: 'ours, a fresh scene', target: 1 / 1.3 };
  report(row, sums[0] / queries, sums[1] / queries);
};

/** Memory comes first, while the module has held nothing else. */
const JOBS = {
  'peak memory, later frames': levelMemory,
  'upkeep, slowest frame': slowestFrame,
  'ray, with upkeep': besideFresh(2000, cast),
  'region, with upkeep': besideFresh(200, look),
};

/** Each game runs in a worker, which has WebAssembly memory of its own. */
export async function upkeepRows() {
  for (const input of Object.keys(GAMES)) {
    const jobs = Object.keys(JOBS).filter((job) => wanted(job, input));
    if (!jobs.length) continue;
    await once(new Worker(new URL(import.meta.url), { workerData: { jobs, input } }), 'exit');
  }
}

if (!isMainThread) for (const job of workerData.jobs) JOBS[job](job, workerData.input);
