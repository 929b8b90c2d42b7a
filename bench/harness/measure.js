// Timing and reporting for the benchmark's JavaScript programs, as measure.hpp is for C++.

/**
 * @typedef {object} Row
 * @property {string} job
 * @property {string} input
 * @property {string} [peer] The peer or baseline that runs.
 * @property {number} [cost] The baseline's, if another program has measured it.
 * @property {number} [target] The least that the ratio, peer over ours, should be.
 * @property {'ns' | 'B' | 'count'} [unit]
 */

const MOST_PASSES = 15;
const ROW_BUDGET_MS = 200;

/**
 * Whether a row's job and input hold every word. `=WORD` must be its whole job.
 * @param {string[]} words
 * @param {string} job
 * @param {string} input
 * @returns {boolean}
 */
export function picks(words, job, input) {
  const name = `${job} ${input}`.toLowerCase();
  return words.every((word) => word === `=${job}` || name.includes(word.toLowerCase()));
}

/**
 * Whether the command line picks this row. Ask before building its input.
 * @type {(job: string, input: string) => boolean}
 */
export const wanted = (job, input) => picks(process.argv.slice(2), job, input);

/**
 * Prints a row of figures that you measured yourself.
 * @param {Row} row
 * @param {number} ours
 * @param {number} [theirs]
 */
export function report(row, ours, theirs = row.cost ?? 0) {
  const { job, input, peer = '', target = 0, unit = 'ns' } = row;
  console.log([job, 'JavaScript', input, unit, ours, peer, theirs, target, '', 1].join('\t'));
}

/**
 * Runs the two in turn and reports the best pass of each. A pass holds its own loop over `count`
 * operations, since a shared loop would keep the JIT from inlining either side.
 * @param {Row} row
 * @param {number} count
 * @param {() => unknown} ours
 * @param {() => unknown} [peer]
 */
export function compare(row, count, ours, peer) {
  const sides = peer ? [ours, peer] : [ours];
  const best = sides.map(() => Infinity);
  const start = performance.now();
  for (let pass = 1; pass <= MOST_PASSES; pass++) {
    sides.forEach((side, i) => {
      const before = performance.now();
      side();
      best[i] = Math.min(best[i], ((performance.now() - before) * 1e6) / count);
    });
    // The first passes warm the JIT, so they are worth some more time.
    if (performance.now() - start > (pass < 3 ? 5 : 1) * ROW_BUDGET_MS) break;
  }
  report(row, best[0], best[1]);
}
