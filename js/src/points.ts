import { shown } from './blame.js';
import { SightlineError } from './errors.js';
import type { Points, Vec2 } from './types.js';

function isFlat(points: Points): points is ArrayLike<number> {
  return typeof points[0] !== 'object';
}

export function countPoints(points: Points, call: string, field = 'points'): number {
  if (typeof points !== 'object' || typeof points?.length !== 'number') {
    throw new SightlineError(
      'argument',
      `${call}: ${field} must be an array, but is ${shown(points)}`,
    );
  }
  if (!isFlat(points)) return points.length;
  if (points.length % 2 !== 0) {
    throw new SightlineError(
      'argument',
      `${call}: ${field} must hold x, y pairs, but has ${points.length} numbers`,
    );
  }
  return points.length / 2;
}

/** Writes x, y pairs from `at` on. What is missing becomes NaN, which the C library refuses. */
export function writePoints(points: Points, target: Float64Array, at: number): void {
  if (isFlat(points)) {
    for (let i = 0; i < points.length; i++) target[at + i] = points[i] ?? NaN;
    return;
  }
  for (let i = 0; i < points.length; i++) {
    const point = points[i] as (Partial<Vec2> & readonly number[]) | undefined;
    target[at + 2 * i] = point?.x ?? point?.[0] ?? NaN;
    target[at + 2 * i + 1] = point?.y ?? point?.[1] ?? NaN;
  }
}

/** The points with only the numbers that `writePoints` reads, for an error's message. */
export function pointFields(points: Points): unknown {
  if (isFlat(points)) return points;
  return Array.from(points as readonly (Partial<Vec2> | undefined)[], (point) =>
    Array.isArray(point) ? [point[0], point[1]] : { x: point?.x, y: point?.y },
  );
}
