import { SightlineError } from '../index.js';

/** Names match in any letter case. */
export interface LevelOptions {
  /** Take all that is on these layers, or in these groups, as solid. */
  layers?: string | readonly string[];
  /** Take all that has one of these as solid: `NAME` for a property or class, or `NAME=VALUE`. */
  properties?: string | readonly string[];
  /** In an LDtk project or Tiled world: a name, `WORLD/NAME` or a number from 0. */
  level?: string | number;
  /** Use the world's coordinates. With no `level`, open all of an LDtk world. */
  world?: boolean;
  /** The path or URL of a Tiled project. On a disk, one beside or above the map is found. */
  project?: string | URL;
  /** Whether GeoJSON, WKT or a table is in longitude and latitude. Default: as it looks. */
  coordinates?: 'flat' | 'degrees';
  /** Which pixels of a PNG are walls. Default: to suit the picture. */
  trace?: 'alpha' | 'dark' | 'light';
  /** How far their outlines may stray, in pixels. */
  tolerance?: number;
  /** Open a level in which nothing is solid, with a warning. */
  allowEmpty?: boolean;
  /** Give each tile grid as its outlines. */
  tilesAsPolygons?: boolean;
  /** For levels from strangers: refuse one that refers to a file outside this folder or URL. */
  folder?: string | URL;
  /** For bytes: the path or URL that they came from, beside which their other files are read. */
  location?: string | URL;
  /** For bytes with no `location`: the files that they may refer to, by their paths. */
  files?: Readonly<Record<string, Uint8Array | ArrayBuffer | string>>;
  /** The path of the bytes among `files`, and their name in messages. Of chosen files, the level. */
  name?: string;
  /** In place of the global one: to add headers or a signal, say. */
  fetch?: (url: string) => Promise<Response>;
}

/** @internal In the order of the C library's values. */
export const COORDINATES = [undefined, 'flat', 'degrees'];
/** @internal */
export const CHANNELS = ['alpha', 'dark', 'light'];

type Rule = readonly [expected: string, test: (value: unknown) => boolean];

const isText = (it: unknown): boolean => typeof it === 'string' && !it.includes('\0');
const NAMES: Rule = ['a name or an array of names', (it) => [it].flat().every(isText)];
const FLAG: Rule = ['true or false', (it) => typeof it === 'boolean'];
const PLACE: Rule = ['a path or URL', (it) => isText(it) || it instanceof URL];

const RULES: Record<keyof LevelOptions, Rule> = {
  layers: NAMES,
  properties: NAMES,
  level: ['a name or a number', (it) => isText(it) || Number.isInteger(it)],
  world: FLAG,
  project: PLACE,
  coordinates: ["'flat' or 'degrees'", (it) => COORDINATES.includes(it as string)],
  trace: ["'alpha', 'dark' or 'light'", (it) => CHANNELS.includes(it as string)],
  tolerance: ['a number from 0 up', (it) => Number.isFinite(it) && (it as number) >= 0],
  allowEmpty: FLAG,
  tilesAsPolygons: FLAG,
  folder: PLACE,
  location: PLACE,
  files: ['a plain object', (it) => typeof it === 'object' && !(it instanceof Map)],
  name: ['a path', isText],
  fetch: ['a function', (it) => typeof it === 'function'],
};

/** @internal */
export function refuse(message: string): never {
  throw new SightlineError('argument', `openLevel: ${message}`);
}

/** @internal The options without those that are undefined or null. */
export function checked(options: LevelOptions): LevelOptions {
  const given = Object.entries(options).filter(([, value]) => value != null);
  for (const [key, value] of given) {
    if (!Object.hasOwn(RULES, key)) refuse(`there is no option called ${key}`);
    const [expected, test] = RULES[key as keyof LevelOptions];
    if (!test(value)) refuse(`${key} must be ${expected}, not ${value}`);
  }
  return Object.fromEntries(given);
}
