// The things of Phaser's that the plugin reads, told apart by their fields, so that Phaser itself is
// never imported and both versions fit.
import type Phaser from '../phaser-types.js';
import { SightlineError, type Box, type Vec2 } from '../../../index.js';

/** A game object, group, tilemap layer, Arcade or Matter body, Matter composite, `Geom` or point. */
export type Source = object;
export type Sources = Source | readonly Source[];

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
  /** Use its physics body in place of what is drawn. Default: for Matter, but not for Arcade. */
  body?: boolean;
  /** A `Geom` to use in place of its outline, measured from its top left corner like a hit area. */
  shape?: Source;
  /** Which tiles of a layer are solid. Default: those that collide. */
  tiles?: TileRule;
  /** Use the shapes of Tiled's collision editor for the solid tiles that have some. */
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
  frame?: { customPivot: boolean };
  parentContainer?: GameObject | null;
  body?: Source | null;
}

export interface ArcadeBody extends Box {
  position: Vec2;
  isCircle: boolean;
  enable: boolean;
  moves?: boolean;
  gameObject?: Source;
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

export function typeOf(source: Source): unknown {
  return (source as GameObject).type;
}

export function isMatterBody(source: Source): source is MatterBody {
  return typeOf(source) === 'body';
}

export function isComposite(source: Source): source is MatterComposite {
  return typeOf(source) === 'composite';
}

export function isArcadeBody(source: Source): source is ArcadeBody {
  return 'physicsType' in source && 'isCircle' in source;
}

export function isPointer(source: Source): source is Phaser.Input.Pointer {
  return 'worldX' in source && 'camera' in source;
}

export function isGroup(source: Source): source is Phaser.GameObjects.Group {
  return 'isParent' in source && 'getChildren' in source;
}

export function isTileLayer(source: Source): source is Phaser.Tilemaps.TilemapLayer {
  return 'isTilemap' in source;
}

/** Whether it belongs to a scene, or did, and so has a `destroy` event. */
export function isOfScene(source: Source): source is Phaser.GameObjects.GameObject {
  return 'scene' in source && 'once' in source;
}

export function isDestroyed(source: Source): boolean {
  if (isArcadeBody(source)) return !!source.gameObject && isDestroyed(source.gameObject);
  return isOfScene(source) && !source.scene;
}

/** False for an object that waits in a pool, or whose container does, and for a disabled body. */
export function isActive(source: Source): boolean {
  if (isArcadeBody(source)) return source.enable;
  if (!isOfScene(source)) return true;
  for (let at: GameObject | null | undefined = source; at; at = at.parentContainer) {
    if (at.active === false) return false;
  }
  return true;
}

/** The physics body that stands for the source, if one does. */
export function bodyOf(source: Source, options: SourceOptions): ArcadeBody | MatterBody | null {
  if (isMatterBody(source) || isArcadeBody(source)) return source;
  const { body } = source as GameObject;
  if (!body || options.shape || options.body === false) return null;
  if (isMatterBody(body)) return body;
  return options.body && isArcadeBody(body) ? body : null;
}

/** What the source holds, or null if it has an outline of its own. */
export function membersOf(source: Source, options: SourceOptions): readonly Source[] | null {
  if (isGroup(source)) return source.getChildren();
  if (isComposite(source)) return [...source.bodies, ...source.composites];
  const type = typeOf(source);
  const holds =
    type === 'Layer' || (type === 'Container' && !options.shape && !bodyOf(source, options));
  return holds ? (source as { list: Source[] }).list : null;
}

export function listOf(sources: Sources): readonly Source[] {
  return Array.isArray(sources) ? sources.flat(Infinity) : [sources];
}

/** For error messages. */
export function describe(source: unknown): string {
  if (typeof source !== 'object' || source === null) return String(source);
  const { type, name } = source as GameObject;
  return `the ${typeof type === 'string' ? type : 'object'}${name ? ` "${name}"` : ''}`;
}

export function refuse(verb: string, source: unknown, reason: string): never {
  throw new SightlineError('argument', `Cannot ${verb} ${describe(source)}: ${reason}`);
}
