// What a level holds. It is plain data, which needs no freeing.
import type { Box, Shape, Tiles } from '../index.js';

/** The bits of a tile number that leave out its flips, which are the four above as in Tiled. */
export const TILE_BITS = 0x0fffffff;

export type PropertyValue =
  string | number | boolean | null | readonly PropertyValue[] | Properties;

/** Custom properties, with those that are inherited. Several things may share one such object. */
export interface Properties {
  readonly [name: string]: PropertyValue;
}

/** Missing text is ''. */
interface Described {
  readonly name: string;
  readonly class: string;
  readonly properties: Properties;
}

/** Anything that the author placed, solid or not: an object, an entity, a feature, a door. */
export interface LevelObject extends Described {
  readonly id: string | number | null;
  /** The name of its layer. */
  readonly layer: string;
  /** Whether it is among the obstacles too. */
  readonly solid: boolean;
  /** In its place. Null only for a feature with no geometry. */
  readonly shape: Shape | null;
  /** Its middle; for one of Tiled's polygons or polylines, its origin. */
  readonly x: number;
  readonly y: number;
  /** Before it is turned by `angle`, in radians. */
  readonly width: number;
  readonly height: number;
  readonly angle: number;
  /** The number of the tile that it shows; else 0. */
  readonly tile: number;
}

/** It has either a shape or tiles. One with no name goes by its class. */
export interface LevelObstacle extends Described {
  readonly layer: string;
  /** Null for cells. */
  readonly object: LevelObject | null;
  /** In its place. */
  readonly shape: Shape | null;
  readonly tiles:
    (Tiles & { cellHeight: number; solid: Uint8Array; numbers: Uint32Array | null }) | null;
  /** Where a grid's (0, 0) goes. */
  readonly x: number;
  readonly y: number;
  /** The number of the tile that a shape came from; else 0. */
  readonly tile: number;
  /** As in `ObstacleOptions`. */
  readonly layers: number;
  readonly room: boolean;
  readonly oneWay: boolean;
  readonly moving: boolean;
  /** A path or URL if it has a dot, else a built-in name or ''. */
  readonly texture: string;
  readonly base: number;
  /** From its base to its top; 0 if not given. */
  readonly height: number;
  /** 0xRRGGBB. */
  readonly color: number | null;
}

/** A named place that blocks nothing: a start, a light, an item. */
export interface LevelMarker {
  /** Its object's name, or else its class, or else its layer's name. */
  readonly name: string;
  readonly object: LevelObject;
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  readonly light: boolean;
  /** Infinity if not given. */
  readonly range: number;
  /** 0xRRGGBB. */
  readonly color: number | null;
}

/** A rectangle of a layer's cells. */
export interface LevelChunk {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
  /** Tile numbers in row order. 0 is an empty cell. */
  readonly numbers: Uint32Array;
}

/** A rectangle of a picture's file, which need not exist. */
export interface LevelArt extends Readonly<Box> {
  readonly path: string;
}

export interface LevelTile {
  readonly solid: boolean;
  readonly class: string;
  readonly properties: Properties;
  readonly art: LevelArt | null;
}

export interface LevelLayer extends Described {
  /** 'tiles', 'objects', 'intgrid', 'entities', 'features' or 'grid'. */
  readonly kind: string;
  /** Its objects or its cells that are not empty, and how many of those are solid. */
  readonly count: number;
  readonly solidCount: number;
  /** Its offset. */
  readonly x: number;
  readonly y: number;
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** Its cells: one chunk, unless the map is infinite. */
  readonly chunks: readonly LevelChunk[];
  /** The tiles that it uses, by their numbers as the cells have them. */
  readonly tiles: ReadonlyMap<number, LevelTile>;
}

/** Where a level lies in its world. */
export interface LevelPlace extends Readonly<Box> {
  readonly name: string;
  /** Its floor, in LDtk. */
  readonly depth: number;
}
