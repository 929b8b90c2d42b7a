// The things of Phaser's that the plugin reads, told apart by their fields, so that Phaser itself is
// never imported and both versions fit.
import type Phaser from '../phaser-types.js';
import { SightlineError, type Box, type Vec2 } from '../../../index.js';
import { obstaclesIn } from './level-parts.js';
import type { GeomLike } from './source-types.js';
import type { TiledObject } from './tiled-file.js';

export type { Source, Sources } from './source-types.js';

/** A source, target or carrier whose kind has yet to be told. */
export type Thing = object;

/** Which of a layer's tiles are solid: by collision, all, by index, or by your own test. */
export type TileRule =
  'colliding' | 'all' | readonly number[] | ((tile: Phaser.Tilemaps.Tile) => boolean);

/** How a source blocks sight. The members of a container, group or composite take its options. */
export interface SourceOptions {
  /** A bit for each of up to 31 layers that it is on. Default: the first alone. */
  layers?: number;
  enabled?: boolean;
  /** Solid outside in place of inside: a border. */
  room?: boolean;
  /** A thin wall whose edge from a to b stops only rays with cross(b - a, direction) > 0. */
  oneWay?: boolean;
  /** It will move often, so optimizing should pass it over. Default: if it has a dynamic body. */
  moving?: boolean;
  /** Read it now and on `refresh`, and do not watch its fields. */
  static?: boolean;
  /**
   * An object with a physics body blocks as that body. False makes it block as it is drawn, and
   * true also stops it blocking while an Arcade body is disabled.
   */
  body?: boolean;
  /**
   * A `Geom` to use in place of its outline, measured from its top left corner like a hit area; or
   * 'alpha', for the opaque pixels of an image's or sprite's frame.
   */
  shape?: GeomLike | 'alpha';
  /** Which tiles of a layer are solid. Default: those that collide. */
  tiles?: TileRule;
  /** Use the shapes of Tiled's collision editor for the solid tiles and tile objects that have some. */
  tileShapes?: boolean;
}

export interface GameObject extends Partial<Box> {
  type?: string;
  name?: string;
  scene?: Phaser.Scene;
  active?: boolean;
  rotation?: number;
  scaleX?: number;
  scaleY?: number;
  displayOriginX?: number;
  displayOriginY?: number;
  flipX?: boolean;
  flipY?: boolean;
  frame?: Phaser.Textures.Frame | null;
  isCropped?: boolean;
  _crop?: Box;
  parentContainer?: GameObject | null;
  body?: Thing | null;
}

export interface ArcadeBody extends Box {
  position: Vec2;
  isCircle: boolean;
  enable: boolean;
  gameObject?: Thing;
  offset: Vec2;
  world?: { stepsLastFrame: number };
  // A static body has none of the rest.
  moves?: boolean;
  prevFrame?: Vec2;
  syncBounds: boolean;
  sourceWidth: number;
  sourceHeight: number;
  _sx: number;
  _sy: number;
}

export interface MatterBody {
  position: Vec2;
  angle: number;
  parts: MatterBody[];
  vertices: Vec2[];
  bounds: { max: Vec2 };
  circleRadius?: number | null;
  isSensor: boolean;
  isStatic: boolean;
}

export interface MatterComposite {
  bodies: MatterBody[];
  composites: MatterComposite[];
}

export function typeOf(source: Thing): unknown {
  return (source as GameObject).type;
}

export function isMatterBody(source: Thing): source is MatterBody {
  return typeOf(source) === 'body' && 'parts' in source;
}

export function isComposite(source: Thing): source is MatterComposite {
  return typeOf(source) === 'composite' && 'bodies' in source;
}

export function isArcadeBody(source: Thing): source is ArcadeBody {
  return 'physicsType' in source && 'isCircle' in source;
}

export function isPointer(source: Thing): source is Phaser.Input.Pointer {
  return 'worldX' in source && 'camera' in source;
}

export function isGroup(source: Thing): source is Phaser.GameObjects.Group {
  return 'isParent' in source && 'getChildren' in source;
}

export function isTileLayer(source: Thing): source is Phaser.Tilemaps.TilemapLayer {
  return 'isTilemap' in source;
}

export function isTile(source: Thing): source is Phaser.Tilemaps.Tile {
  return 'pixelX' in source && 'layer' in source;
}

export function isPolygon(source: Thing): source is { points: Vec2[] } {
  return 'points' in source && Array.isArray(source.points);
}

export function isObjectLayer(source: Thing): source is { objects: TiledObject[] } {
  return typeOf(source) === 'objectgroup' && 'objects' in source;
}

/** Phaser's parser marks each with its form. In the file, a rectangle has no such mark. */
export function isTiledObject(source: Thing): source is TiledObject {
  const object = source as TiledObject & { rectangle?: boolean };
  if (object.rectangle === true || object.ellipse === true || object.capsule === true) return true;
  if (object.point === true || typeof object.gid === 'number') return true;
  if (Array.isArray(object.polygon ?? object.polyline)) return true;
  const isLabelled = 'id' in source && 'rotation' in source && !isOfScene(source);
  return isLabelled && ('visible' in source || 'text' in source);
}

/** Whether it belongs to a scene, or did, and so has a `destroy` event. */
export function isOfScene(source: Thing): source is Phaser.GameObjects.GameObject {
  return 'scene' in source && 'once' in source;
}

/** A tile ends when it is taken out of its layer, or the layer is destroyed. */
export function isDestroyed(source: Thing): boolean {
  if (isOfScene(source)) return !source.scene;
  // At the end of the frame, Arcade takes a destroyed body's object and world from it.
  if (isArcadeBody(source))
    return source.gameObject ? isDestroyed(source.gameObject) : !source.world;
  if (!isTile(source)) return false;
  const { data, tilemapLayer } = source.layer;
  return tilemapLayer === undefined || data[source.y]?.[source.x] !== source;
}

/** False for an object that waits in a pool, or whose container does, and for a disabled body. */
export function isActive(source: Thing): boolean {
  if (!isOfScene(source)) {
    return isArcadeBody(source) ? source.enable : !(isMatterBody(source) && hasCollapsed(source));
  }
  for (let at: GameObject | null | undefined = source; at; at = at.parentContainer) {
    if (at.active === false) return false;
    if (at.body && isMatterBody(at.body) && hasCollapsed(at.body)) return false;
  }
  return true;
}

/** Phaser divides by a Matter object's scale, so one that reaches 0 leaves the body NaN for good. */
export function hasCollapsed({ position }: MatterBody): boolean {
  return Number.isNaN(position.x + position.y);
}

export function isDynamic(body: ArcadeBody | MatterBody): boolean {
  return isMatterBody(body) ? !body.isStatic : body.moves === true;
}

/** The physics body that stands for the source, if one does. */
export function bodyOf(source: Thing, options?: SourceOptions): ArcadeBody | MatterBody | null {
  if (isMatterBody(source) || isArcadeBody(source)) return source;
  const { body } = source as GameObject;
  if (typeof body !== 'object' || !body || options?.shape || options?.body === false) return null;
  // An Arcade body that has been destroyed stays on its object, with no world.
  return isMatterBody(body) || (isArcadeBody(body) && body.world) ? body : null;
}

/** An object's body or a body's object: the two are one thing, whichever of them was added. */
export function twinOf(source: Thing): Thing | null {
  const body = bodyOf(source);
  return body === source ? ((source as ArcadeBody).gameObject ?? null) : body;
}

/** All that a container, group, layer, composite or level holds. Null for anything else. */
export function heldBy(source: Thing): readonly Thing[] | null {
  const type = typeOf(source);
  if (type === 'Container' || type === 'Layer') return (source as { list: Thing[] }).list ?? null;
  if (isGroup(source)) return source.scene ? source.getChildren() : [];
  if (isComposite(source)) return [...source.bodies, ...source.composites];
  return isObjectLayer(source) ? source.objects : obstaclesIn(source);
}

/** What the source holds, or null if it has an outline of its own, as a container may. */
export function membersOf(source: Thing, options?: SourceOptions): readonly Thing[] | null {
  const isWhole = typeOf(source) === 'Container' && (options?.shape || bodyOf(source, options));
  return isWhole ? null : heldBy(source);
}

export function listOf(things: Thing): readonly Thing[] {
  return Array.isArray(things) ? things.flat(Infinity) : [things];
}

/** For error messages. */
export function describe(source: unknown): string {
  if (typeof source !== 'object' || source === null) return String(source);
  const { type, name } = source as GameObject;
  const kind = isTiledObject(source) ? 'Tiled object' : typeof type === 'string' && type;
  return `the ${kind || 'object'}${name ? ` "${name}"` : ''}`;
}

export function refuse(verb: string, source: unknown, reason: string): never {
  throw new SightlineError('argument', `Cannot ${verb} ${describe(source)}: ${reason}`);
}
