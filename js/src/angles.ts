import type { Vec2 } from './types.js';
import { RECORD, doubles, wasm } from './wasm/instance.js';
import { VEC2 } from './wasm/records.js';

/**
 * The unit vector at `angle`, with the same bits on every machine. Unlike `Math.cos`, it is exactly
 * upright at a quarter turn.
 */
export function direction(angle: number, out?: Vec2): Vec2 {
  wasm.direction(angle);
  return VEC2.read(doubles(), RECORD, out);
}

/** The angle of a vector in (-pi, pi], with the same bits on every machine. */
export function angleOf(x: number, y: number): number {
  return wasm.angle_of(x, y);
}
