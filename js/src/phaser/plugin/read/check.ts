// Refuses, at the call, whatever the plugin would otherwise misread.
import { Shape, SightlineError } from '../../../index.js';
import type Phaser from '../phaser-types.js';
import { centerOf } from './center.js';
import { isLevelPart } from './level-parts.js';
import { readOutlines } from './read-outlines.js';
import { bodyOf, heldBy, isDestroyed, isObjectLayer, isOfScene, isPointer } from './sources.js';
import { isActive, isPolygon, isTile, isTiledObject, membersOf, refuse } from './sources.js';
import type { GameObject, SourceOptions, Thing } from './sources.js';
import { traceOrigin } from './tiled-file.js';

/** What a setting must be, in words and as a test. */
export type Rule = readonly [expected: string, test: (value: unknown) => boolean];

/** Layer 32 is left out, because JavaScript's bitwise operators make its bit a sign. */
export const ALL_LAYERS = 2 ** 31 - 1;
export const FLAG: Rule = [
  'true or false',
  (it) => typeof it === 'boolean' || it === 0 || it === 1,
];

const SOURCE_OPTIONS: Record<keyof SourceOptions, Rule> = {
  layers: [
    'made of the bits 1 to 2 ** 30',
    (it) => typeof it === 'number' && (it & ALL_LAYERS) === it,
  ],
  enabled: FLAG,
  room: FLAG,
  oneWay: FLAG,
  moving: FLAG,
  static: FLAG,
  body: FLAG,
  tileShapes: FLAG,
  shape: [
    "a Geom shape or 'alpha'",
    (it) => it === 'alpha' || (isThing(it) && isGeom(it) && !isPoint(it)),
  ],
  tiles: [
    "'colliding', 'all', an array of indexes or a function",
    (it) =>
      ['colliding', 'all'].includes(it as string) ||
      typeof it === 'function' ||
      (Array.isArray(it) && it.every(Number.isInteger)),
  ],
};

/** Phaser's things that have an x and y which are not their place, by a field that marks each. */
const IMPOSTORS = [
  ['tilesets', 'it is a tilemap, so pass one of its layers'],
  ['baseTileWidth', 'it is the data of a layer, so pass what createLayer returns'],
  ['worldView', 'it is a camera, so pass its worldView'],
  ['cutWidth', 'it is a frame, so pass an image that shows it'],
  ['followRotation', 'it is an eye or a lamp, so pass its pose'],
];
const NUMBER_FIELDS = [
  ...['x', 'y', 'width', 'height', 'radius', 'rotation', 'scaleX', 'scaleY'],
  ...['displayOriginX', 'displayOriginY', 'x1', 'y1', 'x2', 'y2', 'x3', 'y3'],
];

/** Settings that are undefined or null count as left out. `ruleFor` gives none for an unknown one. */
export function checkSettings(
  owner: string,
  settings: unknown,
  ruleFor: (key: string) => Rule | undefined,
): void {
  const fail = (message: string): never => {
    throw new SightlineError('argument', `${owner}: ${message}`);
  };
  if (!isThing(settings)) return fail(`its settings are an object, not ${settings}`);
  for (const [key, value] of Object.entries(settings)) {
    const [expected, test] = ruleFor(key) ?? fail(`there is no setting called ${key}`);
    if (value === undefined || value === null || test(value)) continue;
    fail(`${key} must be ${expected}, not ${typeof value === 'string' ? `'${value}'` : value}`);
  }
}

export function checkSourceOptions(call: string, options: SourceOptions): void {
  checkSettings(call, options, (key) => SOURCE_OPTIONS[key as keyof SourceOptions]);
}

/**
 * Every thing passes through here before it is read. It is refused unless its kind is known, and
 * Tiled's objects are traced to their maps.
 */
export function admit(scene: Phaser.Scene, verb: string, thing: unknown): asserts thing is Thing {
  if (!isThing(thing)) refuse(verb, thing, 'it is no object');
  if ((isOfScene(thing) && 'active' in thing) || isLevelPart(thing)) return;
  for (const [field, reason] of IMPOSTORS) if (field in thing) refuse(verb, thing, reason);
  if (isTiledObject(thing)) traceOrigin(scene, thing);
  else if (isObjectLayer(thing)) for (const object of thing.objects) admit(scene, verb, object);
  else if (isGeom(thing)) checkGeom(verb, thing);
  else if (!(thing instanceof Shape || isTile(thing) || isPointer(thing) || isPhysical(thing))) {
    refuse(verb, thing, 'it is no game object, body, Tiled object or Geom');
  }
}

/** For calls that name obstacles, whether or not these were added. */
export function admitSource(scene: Phaser.Scene, verb: string, thing: unknown): void {
  admit(scene, verb, thing);
  if (isTile(thing)) refuse(verb, thing, "it is one tile, so use its layer's option `tiles`");
  if (thing instanceof Shape) refuse(verb, thing, 'it is a Shape, so pass it to `geometry`');
}

export function checkObstacle(scene: Phaser.Scene, thing: Thing, options: SourceOptions): void {
  admitSource(scene, 'add', thing);
  if (isDestroyed(thing)) refuse('add', thing, 'it has been destroyed');
  checkUpright('add', thing);
  if (isPointer(thing) || (isGeom(thing) && isPoint(thing))) {
    refuse('add', thing, 'it is a point, which blocks nothing');
  }
  if (!membersOf(thing, options) && !readOutlines(thing, options)) {
    refuse('add', thing, 'it has no outline, so it needs the option `shape`');
  }
}

/** Nothing says whether a plain box would turn in degrees or radians, or about which point. */
export function checkUpright(verb: string, thing: Thing): void {
  if (isGeom(thing) && 'width' in thing && (thing as GameObject).rotation) {
    refuse(verb, thing, 'a plain box cannot have a rotation, so use a Rectangle game object');
  }
}

export function checkCarrier(scene: Phaser.Scene, thing: Thing): void {
  admit(scene, 'follow', thing);
  if (isDestroyed(thing) || !isActive(thing)) return;
  if (!('x' in thing) && !bodyOf(thing)) refuse('follow', thing, 'it has no x and y');
  const { x, y } = centerOf(thing);
  if (!Number.isFinite(x + y)) refuse('follow', thing, faultOf(thing) ?? 'it has no place');
}

/** Names the first field of the thing, or of a container round it, that is no finite number. */
export function faultOf(thing: Thing): string | undefined {
  const fields = thing as Record<string, unknown>;
  const key = NUMBER_FIELDS.find((it) => it in thing && !Number.isFinite(fields[it]));
  if (key) return `its ${key} is ${fields[key]}`;
  const { parentContainer } = thing as GameObject;
  return (
    (parentContainer && faultOf(parentContainer)?.replace('its', "its container's")) ?? undefined
  );
}

export function isThing(value: unknown): value is Thing {
  return typeof value === 'object' && value !== null;
}

function isPhysical(thing: Thing): boolean {
  return bodyOf(thing) === thing || heldBy(thing) !== null;
}

/** A `Geom` shape or point, or a plain object with the same fields. */
function isGeom(thing: Thing): boolean {
  if (isOfScene(thing) || isTiledObject(thing) || isTile(thing) || isPointer(thing)) return false;
  if (thing instanceof Shape || isPhysical(thing) || isLevelPart(thing)) return false;
  return ('x' in thing && 'y' in thing) || 'x2' in thing || isPolygon(thing);
}

function isPoint(geom: Thing): boolean {
  return !isPolygon(geom) && !['width', 'radius', 'x2'].some((key) => key in geom);
}

function checkGeom(verb: string, geom: Thing): void {
  const fields = geom as Record<string, unknown>;
  for (const key of fieldsOf(geom)) {
    if (!Number.isFinite(fields[key])) refuse(verb, geom, `its ${key} is ${fields[key]}`);
  }
  if (isPolygon(geom) && !geom.points.every((it) => isThing(it) && 'x' in it)) {
    refuse(verb, geom, 'its points are not each { x, y }');
  }
}

function fieldsOf(geom: Thing): string[] {
  if (isPolygon(geom)) return [];
  if ('x2' in geom) return ['x1', 'y1', 'x2', 'y2', ...('x3' in geom ? ['x3', 'y3'] : [])];
  if ('radius' in geom) return ['x', 'y', 'radius'];
  return 'width' in geom || 'height' in geom ? ['x', 'y', 'width', 'height'] : ['x', 'y'];
}
