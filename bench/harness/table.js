// The rows that the benchmark's programs print, and how the table shows them.

/**
 * @typedef {object} Result
 * @property {string} job
 * @property {string} via The interface: C, tool or JavaScript.
 * @property {string} input
 * @property {string} unit
 * @property {number} ours
 * @property {string} peer
 * @property {number} theirs 0 if there is no peer.
 * @property {number} target 0 if there is none.
 * @property {string} fastest A library that the ratio reaches through a recorded factor, or ''.
 * @property {number} ratio Against `fastest` if there is one, or else the peer.
 */

export const HEADINGS = ['Job', 'From', 'Input', 'Ours', 'Peer', 'Its cost', 'Ratio', 'Target'];

/** @type {Record<string, string[]>} */
const UNITS = {
  ns: ['ns', 'µs', 'ms', 's'],
  B: ['B', 'kB', 'MB', 'GB'],
  count: ['', 'k', 'M', 'G'],
};

/** @type {(line: string) => Result} */
export function parseResult(line) {
  const [job, via, input, unit, ours, peer, theirs, target, fastest, lead] = line.split('\t');
  const figures = { ours: Number(ours), theirs: Number(theirs), target: Number(target) };
  const ratio = figures.theirs / figures.ours / Number(lead);
  return { job, via, input, unit, peer, fastest, ratio, ...figures };
}

/** @type {(value: number) => string} */
export const rounded = (value) => Number(value.toPrecision(value < 1 ? 2 : 3)).toLocaleString('en');

/** @type {(value: number, unit: string) => string} */
export function withUnit(value, unit) {
  const step = Math.min(Math.max(Math.floor(Math.log10(value) / 3), 0), 3);
  return `${rounded(value / 1000 ** step)} ${UNITS[unit][step]}`.trimEnd();
}

/** @type {(values: number[]) => number} */
export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/**
 * What the ratio is against.
 * @type {(result: Result) => string}
 */
export const rivalOf = ({ peer, fastest }) => (fastest ? `${fastest}*` : peer);

/** @type {(result: Result) => boolean} */
export const isShort = ({ theirs, ratio, target }) => theirs > 0 && ratio < target;

/** @type {(result: Result) => string[]} */
export function cellsOf(result) {
  const { job, via, input, unit, ours, peer, theirs, target, fastest, ratio } = result;
  const own = [job, via, input, withUnit(ours, unit)];
  if (!theirs) return [...own, '', '', '', ''];
  return [
    ...own,
    peer,
    withUnit(theirs, unit),
    `${rounded(ratio)}x${fastest && ` ${fastest}*`}`,
    target ? `${rounded(target)}x${isShort(result) ? ' missed' : ''}` : '',
  ];
}
