// The fields that are read from Phaser's shapes, and the classes that results are made of.
import type { Vec2 } from '../types.js';

export type { Box as RectangleLike, Vec2 as PointLike } from '../types.js';

export interface LineLike {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

export interface TriangleLike extends LineLike {
  x3: number;
  y3: number;
}

export interface CircleLike extends Vec2 {
  radius: number;
}

export interface PolygonLike {
  points: readonly Vec2[];
}

export interface Vec3 extends Vec2 {
  z: number;
}

export interface Vec4 extends Vec3 {
  w: number;
}
