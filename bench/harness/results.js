// docs/performance.tsv, which holds the last published figures of every row.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { picks } from './measure.js';
import { programs, root } from './programs.js';
import { parseResult } from './table.js';

/**
 * @typedef {object} Stored
 * @property {string} program
 * @property {string} commit The code that was measured.
 * @property {string} line As the program printed it.
 */

const FILE = join(root, 'docs/performance.tsv');
const COLUMNS = 'program commit job from input unit ours peer theirs target fastest lead';

/** @returns {Stored[]} */
export function readResults() {
  const lines = readFileSync(FILE, 'utf8').trimEnd().split(/\r?\n/).slice(1);
  return lines.map((text) => {
    const [program, commit, ...cells] = text.split('\t');
    return { program, commit, line: cells.join('\t') };
  });
}

/** @type {(row: Stored) => string} */
function keyOf({ line }) {
  const { job, via, input, peer } = parseResult(line);
  return [job, via, input, peer].join('\t');
}

/**
 * Puts a run's rows in place of all those that its words pick, so that a row which the program no
 * longer prints is dropped. So are the rows of programs that are gone.
 * @param {string} program
 * @param {string[]} words
 * @param {Stored[]} fresh
 */
export function storeResults(program, words, fresh) {
  const unplaced = new Map(fresh.map((row) => [keyOf(row), row]));
  const rows = readResults().flatMap((row) => {
    if (row.program !== program) return row;
    const again = unplaced.get(keyOf(row));
    unplaced.delete(keyOf(row));
    const { job, input } = parseResult(row.line);
    return again ?? (picks(words, job, input) ? [] : row);
  });
  rows.push(...unplaced.values());
  const lines = [...new Set(programs.map(({ name }) => name))]
    .flatMap((name) => rows.filter((row) => row.program === name))
    .map((row) => [row.program, row.commit, row.line].join('\t'));
  writeFileSync(FILE, [COLUMNS.replaceAll(' ', '\t'), ...lines, ''].join('\n'));
}
