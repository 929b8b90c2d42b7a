// Usage: [MAPS=FOLDER] node bench/run.js [PROGRAM] [WORD...]
// Runs the benchmark's programs, which `make bench` builds, and prints one table. A row is run if
// its job and input hold every word; `=WORD` must be its whole job.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { HEADINGS, cellsOf, isShort, parseResult } from './harness/table.js';

const WIDTHS = [26, 10, 34, -9, 26, -9, 14, 0]; // Negative: aligned to the right.
const here = fileURLToPath(new URL('.', import.meta.url));
const built = join(here, '../build/bench');

/** @type {() => {name: string, command: string[]}[]} */
function findPrograms() {
  return readdirSync(here).flatMap((file) => {
    const { name, ext } = parse(file);
    if (ext === '.cpp') return [{ name, command: [join(built, name)] }];
    const isRows = ext === '.js' && name !== 'run';
    return isRows ? [{ name, command: [process.execPath, join(here, file)] }] : [];
  });
}

/** @type {(cells: string[]) => void} */
function print(cells) {
  const padded = cells.map((cell, i) => cell.padEnd(WIDTHS[i]).padStart(-WIDTHS[i]));
  console.log(padded.join('  ').trimEnd());
}

/** @type {(command: string[], lines: string[]) => Promise<void>} */
async function run([program, ...words], lines) {
  const child = spawn(program, words, { stdio: ['ignore', 'pipe', 'inherit'] });
  createInterface(child.stdout).on('line', (line) => {
    if (!line.includes('\t')) return; // A peer's greeting.
    lines.push(line);
    print(cellsOf(parseResult(line)));
  });
  const [status, signal] = await once(child, 'close').catch((error) => [error.message]);
  if (status === 0) return;
  console.error(`${[program, ...words].join(' ')} failed: ${signal ?? status}`);
  process.exitCode = 1;
}

const words = process.argv.slice(2);
const programs = findPrograms();
const named = programs.filter(({ name }) => name === words[0]);
/** @type {string[]} */
const lines = [];
print(HEADINGS);
for (const { command } of named.length ? named : programs) {
  await run([...command, ...words.slice(named.length ? 1 : 0)], lines);
}

const results = lines.map(parseResult);
if (results.some(({ fastest }) => fastest)) console.log('* Through a recorded factor.');
console.log(`${results.length} rows; ${results.filter(isShort).length} below target.`);
if (!words.length && !process.exitCode) writeFileSync(join(built, 'results.tsv'), lines.join('\n'));
