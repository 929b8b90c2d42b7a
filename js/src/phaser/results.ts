import type { Box, Vec2 } from '../types.js';
import type { Vec3, Vec4 } from './geometry.js';

export interface Makers {
  point(x: number, y: number): Vec2;
  vector3(x: number, y: number, z: number): Vec3;
  vector4(x: number, y: number, z: number, w: number): Vec4;
  rectangle(): Box;
}

/** How results are made: as plain objects, until `installIntersects` brings Phaser's classes. */
export const make: Makers = {
  point: (x, y) => ({ x, y }),
  vector3: (x, y, z) => ({ x, y, z }),
  vector4: (x, y, z, w) => ({ x, y, z, w }),
  rectangle: () => ({ x: 0, y: 0, width: 0, height: 0 }),
};
