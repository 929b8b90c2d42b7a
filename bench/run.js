// Usage: [MAPS=FOLDER] node bench/run.js [--store] [PROGRAM] [WORD...]
// Runs the benchmark's programs, which `make bench` builds, and prints one table. A row is run if
// its job and input hold every word; `=WORD` must be its whole job. With --store the rows also
// replace their predecessors in docs/performance.tsv.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { programs, root } from './harness/programs.js';
import { storeResults } from './harness/results.js';
import { HEADINGS, cellsOf, isShort, parseResult } from './harness/table.js';

const { values, positionals: words } = parseArgs({
  options: { store: { type: 'boolean' } },
  allowPositionals: true,
});
const WIDTHS = [26, 10, 34, -9, 26, -9, 14, 0]; // Negative: aligned to the right.

/** @type {(cells: string[]) => void} */
function print(cells) {
  const padded = cells.map((cell, i) => cell.padEnd(WIDTHS[i]).padStart(-WIDTHS[i]));
  console.log(padded.join('  ').trimEnd());
}

/**
 * Prints a program's rows as they come, and stores them if that was asked for.
 * @param {import('./harness/programs.js').Program} program
 * @param {string[]} picked
 * @returns {Promise<string[]>} The rows.
 */
async function run({ name, command }, picked) {
  const child = spawn(command[0], [...command.slice(1), ...picked], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  /** @type {string[]} */
  const lines = [];
  createInterface(child.stdout).on('line', (line) => {
    if (!line.includes('\t')) return; // A peer's greeting.
    lines.push(line);
    print(cellsOf(parseResult(line)));
  });
  const [status, signal] = await once(child, 'close').catch((error) => [error.message]);
  if (status !== 0) {
    console.error(`The program ${name} failed: ${signal ?? status}`);
    process.exitCode = 1;
  } else if (values.store) {
    const commit = execFileSync('git', ['rev-parse', '--short', 'HEAD'], { cwd: root })
      .toString()
      .trim();
    storeResults(
      name,
      picked,
      lines.map((line) => ({ program: name, commit, line })),
    );
  }
  return lines;
}

const named = programs.filter(({ name }) => name === words[0]);
const results = [];
print(HEADINGS);
for (const program of named.length ? named : programs) {
  results.push(...(await run(program, words.slice(named.length ? 1 : 0))).map(parseResult));
}
if (results.some(({ fastest }) => fastest)) console.log('* Through a recorded factor.');
console.log(`${results.length} rows; ${results.filter(isShort).length} below target.`);
