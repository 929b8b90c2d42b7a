import type { PointLike } from '../geometry.js';

/** Writes the points as x, y pairs from `at` on, and returns their end. */
export function writeCorners(
  points: readonly PointLike[],
  memory: Float64Array,
  at: number,
): number {
  for (let i = 0; i < points.length; i++) {
    const point = points[i];
    memory[at++] = point.x;
    memory[at++] = point.y;
  }
  return at;
}
