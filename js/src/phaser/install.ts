import type { Box, Vec2 } from '../types.js';
import type { Vec3, Vec4 } from './geometry.js';
import { Intersects } from './intersects.js';
import { make, type Makers } from './results.js';

type Class<T> = new (...fields: number[]) => T;

/** The parts of Phaser 3.90 or 4 that `installIntersects` uses. */
export interface PhaserLike {
  Geom: { Intersects: object; Rectangle: Class<Box>; Point?: Class<Vec2> };
  Math: { Vector2: Class<Vec2>; Vector3: Class<Vec3>; Vector4: Class<Vec4> };
}

/**
 * Puts Sightline's functions in `Phaser.Geom.Intersects`, and makes their results Phaser's own
 * points, vectors and rectangles. Returns a function that undoes it.
 */
export function installIntersects(phaser: PhaserLike): () => void {
  const { Vector2, Vector3, Vector4 } = phaser.Math;
  const { Intersects: target, Rectangle, Point = Vector2 } = phaser.Geom;
  const before = { functions: { ...target }, makers: { ...make } };
  Object.assign(target, Intersects);
  Object.assign(make, {
    point: (x, y) => new Point(x, y),
    vector3: (x, y, z) => new Vector3(x, y, z),
    vector4: (x, y, z, w) => new Vector4(x, y, z, w),
    rectangle: () => new Rectangle(),
  } satisfies Makers);
  return () => {
    for (const name of Object.keys(Intersects)) Reflect.deleteProperty(target, name);
    Object.assign(target, before.functions);
    Object.assign(make, before.makers);
  };
}
