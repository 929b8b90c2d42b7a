// Rewrites the table and chart of docs/performance.md from docs/performance.tsv.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { chartOf } from './chart.js';
import { headlinesOf } from './headlines.js';
import { root } from './programs.js';
import { readResults } from './results.js';
import { geometricMean, isShort, parseResult, rivalOf, rounded, withUnit } from './table.js';

const START = '<!-- `make performance` writes from here... -->';
const END = '<!-- ...to here. -->';

/** @type {(headline: import('./headlines.js').Headline) => string} */
function tableRow({ label, results }) {
  const [first] = results;
  const cost = withUnit(geometricMean(results.map(({ ours }) => ours)), first.unit);
  if (!first.theirs) return `| ${label} | ${cost} | | | |`;
  const ratios = results.map(({ ratio }) => ratio);
  const range =
    ratios.length > 1 ? `${rounded(Math.min(...ratios))} to ${rounded(Math.max(...ratios))}` : '';
  return `| ${label} | ${cost} | ${rivalOf(first)} | ${rounded(geometricMean(ratios))}x | ${range} |`;
}

const all = readResults().map(({ line }) => parseResult(line));
const headlines = headlinesOf(all).filter(({ label, results }) => {
  if (!results.length) console.warn(`Not measured yet, and left out: ${label}`);
  return results.length;
});
const compiler = execFileSync('cc', ['--version'], { encoding: 'utf8' }).split('\n')[0];
const targets = all.filter(({ target }) => target > 0).length;
const section = [
  START,
  '',
  '| Job | Cost | Beside | Ratio | Over the inputs |',
  '|---|--:|---|--:|--:|',
  ...headlines.map(tableRow),
  '',
  `Measured on ${cpus().length} cores (${cpus()[0].model.trim()}) with ${compiler} and Node`,
  `${process.versions.node}. [performance.tsv](performance.tsv) has all ${all.length} rows.`,
  `Of the ${targets} with a target, ${all.filter(isShort).length} miss it.`,
  '',
].join('\n');

const page = join(root, 'docs/performance.md');
const text = readFileSync(page, 'utf8');
writeFileSync(page, `${text.split(START)[0]}${section}\n${END}${text.split(END)[1]}`);
writeFileSync(join(root, 'docs/images/performance.svg'), chartOf(headlines));
console.log(`Wrote ${headlines.length} rows to docs/performance.md, and its chart.`);
