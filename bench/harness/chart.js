// The performance page's chart: a bar for each job that has a target against another library.
import { rounded } from './table.js';

/** @typedef {import('./table.js').Result} Result */
/** @typedef {{job: string, rival: string, target: number, ratios: number[]}} Bar */

const WIDTH = 880;
const PLOT = { left: 400, right: 810, top: 84 };
const ROW = 24;
const AXIS = { least: 0.5, most: 200, ticks: [1, 2, 5, 10, 20, 50, 100] };

/** @type {(values: number[]) => number} */
const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** @type {(results: Result[]) => Bar[]} */
function barsOf(results) {
  /** @type {Map<string, Bar>} */
  const bars = new Map();
  for (const { job, via, peer, fastest, target, ratio, theirs } of results) {
    if (!theirs || target <= 1 || /^(ours|the budget)/.test(peer)) continue;
    const label = via === 'C' ? job : `${job} (${via})`;
    const rival = fastest ? `${fastest}*` : peer;
    const key = [label, rival, target].join('\t');
    const bar = bars.get(key) ?? { job: label, rival, target, ratios: [] };
    bar.ratios.push(ratio);
    bars.set(key, bar);
  }
  return [...bars.values()];
}

/** @type {(ratio: number) => number} */
function xOf(ratio) {
  const share = Math.log(ratio / AXIS.least) / Math.log(AXIS.most / AXIS.least);
  return Math.round(PLOT.left + Math.min(Math.max(share, 0), 1) * (PLOT.right - PLOT.left));
}

/** @type {(x: number, y: number, words: string, style?: string) => string} */
function text(x, y, words, style = '') {
  const escaped = words.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<text x="${x}" y="${y}" ${style}>${escaped}</text>`;
}

/** @type {(bar: Bar, index: number) => string[]} */
function drawBar({ job, rival, target, ratios }, index) {
  const y = PLOT.top + (index + 0.5) * ROW;
  const mean = geometricMean(ratios);
  const colour = mean < target ? '#f0b060' : '#7db8e8';
  return [
    text(16, y + 4, job),
    text(PLOT.left - 14, y + 4, rival, 'text-anchor="end" fill="#667"'),
    `<path d="M${xOf(1)} ${y}H${xOf(mean)}" stroke="${colour}" stroke-width="14"/>`,
    `<path d="M${xOf(target)} ${y - 10}v20" stroke="#c33" stroke-width="2"/>`,
    ...ratios.map((ratio) => `<circle cx="${xOf(ratio)}" cy="${y}" r="2.5"/>`),
    text(WIDTH - 16, y + 4, `${rounded(mean)}x`, 'text-anchor="end" font-weight="bold"'),
  ];
}

/** @type {(results: Result[]) => string} */
export function chartOf(results) {
  const bars = barsOf(results);
  const bottom = PLOT.top + bars.length * ROW;
  const key = 'Dots: each input. Bar: their geometric mean, orange if short of the red target.';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${bottom + 16}"`,
    ' font-family="sans-serif" font-size="12" fill="#223">',
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(16, 28, 'How many times as fast as the peer', 'font-size="17" font-weight="bold"'),
    text(16, 48, `${key} * Through a recorded factor.`, 'fill="#667"'),
    ...AXIS.ticks.flatMap((tick) => [
      `<path d="M${xOf(tick)} ${PLOT.top}V${bottom}" stroke="${tick === 1 ? '#667' : '#e2e4ea'}"/>`,
      text(xOf(tick), PLOT.top - 8, `${tick}x`, 'text-anchor="middle" fill="#667"'),
    ]),
    ...bars.flatMap(drawBar),
    '</svg>\n',
  ].join('\n');
}
