// Opening levels in JavaScript, beside a whole run of `sightline info` on the same file less the
// time that starting any process takes. Both end with the level in a scene.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Scene } from 'sightline';
import { openLevel } from 'sightline/levels';
import { report, wanted } from './harness/measure.js';
import { root } from './harness/programs.js';
import { LEVEL_FORMS } from './js/level-files.js';

const PASSES = 5;

/** @type {(job: () => unknown) => Promise<number>} The best time, in nanoseconds. */
async function bestOf(job) {
  let best = Infinity;
  for (let pass = 0; pass < PASSES; pass++) {
    const start = performance.now();
    await job();
    best = Math.min(best, performance.now() - start);
  }
  return best * 1e6;
}

/** @type {(path: string) => Promise<void>} */
async function open(path) {
  const scene = new Scene();
  (await openLevel(path)).addTo(scene);
  scene.destroy();
}

/** @type {(path: string) => number} The same as a process's first call, with its import. */
function firstOpen(path) {
  const code = `const { Scene } = await import('sightline');
    const start = performance.now();
    const { openLevel } = await import('sightline/levels');
    (await openLevel(${JSON.stringify(path)})).addTo(new Scene());
    console.log(performance.now() - start);`;
  const words = ['--input-type=module', '--eval', code];
  const run = () => Number(execFileSync(process.execPath, words, { cwd: root }));
  return Math.min(run(), run(), run()) * 1e6;
}

const folder = mkdtempSync(join(tmpdir(), 'sightline-'));
const path = join(folder, 'level');
const quietly = { stdio: 'ignore' };
const spawning = await bestOf(() => spawnSync('true', [], quietly));
for (const [form, make] of Object.entries(LEVEL_FORMS)) {
  for (const scale of [1, 10]) {
    const input = `${form}${scale > 1 ? ', 10 times' : ''}`;
    if (!wanted('open level', input)) continue;
    writeFileSync(path, make(scale));
    const run = () => execFileSync(join(root, 'build/sightline'), ['info', path], quietly);
    const tool = (await bestOf(run)) - spawning;
    const row = { job: 'open level', input, peer: 'the tool', target: 1 / 3 };
    report(row, await bestOf(() => open(path)), tool);
    if (input === 'Tiled CSV') report({ job: 'import and open level', input }, firstOpen(path));
  }
}
rmSync(folder, { recursive: true });
