// Usage: [MAPS=FOLDER] node bench/run.js [PROGRAM] [WORD...]
// Runs the benchmark's programs, which `make bench` builds, and prints one table. A row is run if
// its job and input hold every word; `=WORD` must be its whole job.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { programs } from './harness/programs.js';
import { HEADINGS, cellsOf, isShort, parseResult } from './harness/table.js';

const WIDTHS = [26, 10, 34, -9, 26, -9, 14, 0]; // Negative: aligned to the right.

/** @type {(cells: string[]) => void} */
function print(cells) {
  const padded = cells.map((cell, i) => cell.padEnd(WIDTHS[i]).padStart(-WIDTHS[i]));
  console.log(padded.join('  ').trimEnd());
}

/**
 * Prints a program's rows as they come, and keeps those of a whole run for harness/publish.js.
 * @param {import('./harness/programs.js').Program} program
 * @param {string[]} words
 * @returns {Promise<string[]>} The rows.
 */
async function run({ name, command, resultsFile }, words) {
  const child = spawn(command[0], [...command.slice(1), ...words], {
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
  } else if (!words.length && !process.env.PROFILE) {
    writeFileSync(resultsFile, lines.join('\n'));
  }
  return lines;
}

const words = process.argv.slice(2);
const named = programs.filter(({ name }) => name === words[0]);
const results = [];
print(HEADINGS);
for (const program of named.length ? named : programs) {
  results.push(...(await run(program, words.slice(named.length ? 1 : 0))).map(parseResult));
}
if (results.some(({ fastest }) => fastest)) console.log('* Through a recorded factor.');
console.log(`${results.length} rows; ${results.filter(isShort).length} below target.`);
