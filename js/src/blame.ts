// Finds the argument that made the C library refuse a call. It runs only after a refusal, so it
// costs valid calls nothing, and it decides only the message.
import type { ErrorCode } from './errors.js';

/** A call's arguments, by the names that its caller knows. Arrays and objects are searched too. */
export type Fields = Readonly<Record<string, unknown>>;

const MAX_COORDINATE = 1e15;
const MAX_INDEX = 2 ** 32 - 1;

// What a field may hold follows from its name.
const MAY_BE_INFINITE = /^(range|limit)$/;
const MAY_BE_HUGE = /^(range|limit|angle|fov|id)$|tolerance$/i;
const SIZE = /^(maxSlope|maxPush|range|fov|radius[XY]?)$|(width|height|tolerance)$/i;
const ONE_NUMBER = /^(d?[xy]\d?|range|radius|angle|fov|width|height)$/;
const INDEX = /^(columns?|rows?|count|limit)$/;

interface Rule {
  breaks(value: number, name: string): boolean;
  demand: string;
}

const RULES: Partial<Record<ErrorCode, Rule>> = {
  'not-finite': {
    breaks: (value, name) => (MAY_BE_INFINITE.test(name) ? isNaN(value) : !isFinite(value)),
    demand: 'must be a finite number',
  },
  'too-large': {
    breaks: (value, name) => !MAY_BE_HUGE.test(name) && Math.abs(value) > MAX_COORDINATE,
    demand: 'must be from -1e15 to 1e15',
  },
  negative: {
    breaks: (value, name) => SIZE.test(name) && value < 0,
    demand: 'must not be negative',
  },
  empty: {
    breaks: (value, name) => /^(columns|rows|cellWidth|cellHeight)$/.test(name) && value === 0,
    demand: 'must be above 0',
  },
  argument: {
    breaks: (value, name) =>
      INDEX.test(name) && !(Number.isInteger(value) && value >= 0 && value <= MAX_INDEX),
    demand: `must be a whole number from 0 to ${MAX_INDEX}`,
  },
  'stale-id': {
    breaks: (_, name) => name === 'id',
    demand: 'must name an obstacle in the scene',
  },
};

/** A value as a message shows it. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'an array' : 'an object';
}

function search(rule: Rule, value: unknown, name: string, path: string): string | undefined {
  if (typeof value !== 'object' || value === null || ONE_NUMBER.test(name)) {
    if (!rule.breaks(Number(value ?? NaN), name)) return undefined;
    return `${path} ${rule.demand}, but is ${shown(value)}`;
  }
  const isList = 'length' in value;
  for (const key of isList ? Array.from(value as ArrayLike<0>).keys() : Object.keys(value)) {
    const inner = isList ? `${path}[${key}]` : `${path}${path && '.'}${key}`;
    const found = search(rule, (value as Fields)[key], `${key}`, inner);
    if (found) return found;
  }
  return undefined;
}

/** What is wrong with the first field that accounts for the error, if one does. */
export function blame(code: ErrorCode, fields: Fields): string | undefined {
  const rule = RULES[code];
  return rule && search(rule, fields, '', '');
}
