// Rewrites the table and chart of docs/performance.md from each program's last whole run.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { chartOf } from './chart.js';
import { programs, root } from './programs.js';
import { HEADINGS, cellsOf, isShort, parseResult } from './table.js';

const MARK = '<!-- `make performance` writes all that follows. -->';

/** @type {(cells: string[]) => string} */
const tableRow = (cells) => `| ${cells.join(' | ')} |`;

const results = programs.flatMap(({ resultsFile }) =>
  readFileSync(resultsFile, 'utf8').split('\n').filter(Boolean).map(parseResult),
);
const compiler = execFileSync('cc', ['--version'], { encoding: 'utf8' }).split('\n')[0];
const targets = results.filter(({ target }) => target > 0).length;
const section = [
  MARK,
  '',
  `Measured on ${cpus().length} cores (${cpus()[0].model.trim()}) with ${compiler} and Node`,
  `${process.versions.node}. Of the ${targets} rows with a target, ${results.filter(isShort).length} miss it.`,
  '',
  tableRow(HEADINGS),
  '|---|---|---|--:|---|--:|--:|--:|',
  ...results.map((result) => tableRow(cellsOf(result))),
  '',
];

const page = join(root, 'docs/performance.md');
writeFileSync(page, readFileSync(page, 'utf8').split(MARK)[0] + section.join('\n'));
mkdirSync(join(root, 'docs/images'), { recursive: true });
writeFileSync(join(root, 'docs/images/performance.svg'), chartOf(results));
console.log(`Wrote ${results.length} rows to docs/performance.md, and its chart.`);
