// The C rows that the package's calls are set beside. WebAssembly should take at most twice as long.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { programs } from '../harness/programs.js';
import { parseResult } from '../harness/table.js';

/** @type {Record<string, [program: string, job: string]>} */
const C_ROWS = {
  'scene.cast, no range': ['rays', 'ray'],
  'scene.sees': ['rays', 'sees'],
  'scene.castFan of 1,080': ['rays', 'fan of 1,080'],
  'scene.visibility': ['regions', 'region'],
  'scene.visibility, by turns': ['regions', 'region'],
};

/**
 * Runs the C row of the same job, on a town of the same plan and size, if it has one that is built.
 * @param {string} job
 * @param {string} input
 * @returns {Partial<import('../harness/measure.js').Row>}
 */
export function nativeBaseline(job, input) {
  // The two programs visit different numbers of eyes, which matters once a town outgrows the cache.
  if (input.includes('1,000,000')) return {};
  const [program, itsJob] = C_ROWS[job] ?? [];
  const path = programs.find(({ name }) => name === program)?.command[0];
  if (!path || !existsSync(path)) return {};
  const line = execFileSync(path, [`=${itsJob}`, input], { encoding: 'utf8' }).trim();
  return { peer: 'ours, in C', cost: parseResult(line).ours, target: 1 / 2 };
}
