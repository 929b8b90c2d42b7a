// The performance page's chart: a bar for each headline that is set beside another library.
import { geometricMean, rivalOf, rounded } from './table.js';

/** @typedef {import('./headlines.js').Headline} Headline */

const WIDTH = 880;
const PLOT = { left: 430, right: 810, top: 84 };
const ROW = 24;
const AXIS = { least: 0.25, most: 200, ticks: [0.5, 1, 2, 5, 10, 20, 50, 100] };

/** Peers that are no other library. */
const BASELINES = /^(ours|the budget|texel loop)/;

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

/** @type {(headline: Headline, index: number) => string[]} */
function drawBar({ label, results }, index) {
  const ratios = results.map(({ ratio }) => ratio);
  const y = PLOT.top + (index + 0.5) * ROW;
  const mean = geometricMean(ratios);
  const colour = mean < 1 ? '#f0b060' : '#7db8e8';
  return [
    text(16, y + 4, label),
    text(PLOT.left - 14, y + 4, rivalOf(results[0]), 'text-anchor="end" fill="#667"'),
    `<path d="M${xOf(1)} ${y}H${xOf(mean)}" stroke="${colour}" stroke-width="14"/>`,
    ...ratios.map((ratio) => `<circle cx="${xOf(ratio)}" cy="${y}" r="2.5"/>`),
    text(WIDTH - 16, y + 4, `${rounded(mean)}x`, 'text-anchor="end" font-weight="bold"'),
  ];
}

/** @type {(headlines: Headline[]) => string} */
export function chartOf(headlines) {
  const bars = headlines.filter(
    ({ results: [{ theirs, peer }] }) => theirs && !BASELINES.test(peer),
  );
  const bottom = PLOT.top + bars.length * ROW;
  const key = 'Dots: each input. Bar: their geometric mean, orange if slower.';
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
