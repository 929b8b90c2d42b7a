// What the plugin takes, as types. check.ts refuses at run time what these refuse when compiling.
import type { Box, Shape, Vec2 } from '../../../index.js';
import type { Level, LevelObject, LevelObstacle } from '../../../levels/index.js';
import type Phaser from '../phaser-types.js';

/** Matter's own types are global names, which a project without Phaser does not have. */
export interface MatterBodyLike {
  position: Vec2;
  parts: readonly unknown[];
}

export interface MatterCompositeLike {
  bodies: readonly unknown[];
  composites: readonly unknown[];
}

/** Rules out a camera, a frame, a layer's data, a tile and an eye, whose x and y are not a place. */
interface InWorld {
  worldView?: never;
  cutWidth?: never;
  baseTileWidth?: never;
  pixelX?: never;
  followRotation?: never;
}

/** A `Phaser.Geom` shape, or a plain object with the same fields. */
export type GeomLike = InWorld &
  (
    | Readonly<Box>
    | { readonly x: number; readonly y: number; readonly radius: number }
    | { readonly x1: number; readonly y1: number; readonly x2: number; readonly y2: number }
    | { readonly points: readonly Readonly<Vec2>[] }
  );

type Body = Phaser.Physics.Arcade.Body | Phaser.Physics.Arcade.StaticBody | MatterBodyLike;

/** What can block sight. */
export type Source =
  | Phaser.GameObjects.GameObject
  | Phaser.GameObjects.Group
  | Phaser.GameObjects.Layer
  | Body
  | MatterCompositeLike
  | Phaser.Tilemaps.ObjectLayer
  | Phaser.Types.Tilemaps.TiledObject
  | Level
  | LevelObject
  | LevelObstacle
  | GeomLike;

/** What has a place, and so can carry an eye or a lamp. */
export type Carrier =
  | Phaser.GameObjects.GameObject
  | Body
  | Phaser.Types.Tilemaps.TiledObject
  | Phaser.Tilemaps.Tile
  | (Readonly<Vec2> & InWorld);

/** What an eye can look for. */
export type Target = Source | Carrier | Shape;

/** One, or an array, which may hold further arrays. */
export type OneOrMany<T> = T | readonly OneOrMany<T>[];
export type Sources = OneOrMany<Source>;
export type Targets = OneOrMany<Target>;

/** As the plugin hands it back: `name` and `emit` can be read whichever kind it is. */
export type Named<T> = T & {
  readonly name?: string;
  /** A game object has this, and a tile or a body does not. */
  emit?(event: string | symbol, ...parameters: unknown[]): boolean;
};
