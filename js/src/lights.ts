import type { EyeOptions, Filter } from './types.js';
import { ignored } from './wasm/filter.js';
import { writer } from './wasm/options.js';

/** SL_AUTO. */
const AUTO = -Infinity;
const FALLOFFS = ['none', 'linear', 'smooth', 'quadratic'] as const;
const BLENDS = ['add', 'max'] as const;

/** With t the distance over the reach: 1, 1 - t, (1 - t^2)^2 or (1 - t)^2. */
export type Falloff = (typeof FALLOFFS)[number];
/** Lights add up, and stop at 255; or the brighter value stays, as in explored fog of war. */
export type Blend = (typeof BLENDS)[number];

export interface Paint {
  /** 1, the default, is 255. More burns out the middle of a fading light. */
  intensity?: number;
  /** Default: 'none' for a region, and 'smooth' for a light. */
  falloff?: Falloff;
  /** Where the fall-off ends. Default: the range. */
  reach?: number;
  /** Default: 'add'. */
  blend?: Blend;
}

/** A light that casts shadows. Its filter says what stops it. */
export interface Light extends EyeOptions, Paint {
  x: number;
  y: number;
  /** Of the glowing disc. Above 0, shadows have soft edges. */
  radius?: number;
  /** Points of the disc to look from, each costing a region. Default: 32. */
  samples?: number;
}

/** @internal */
export function putFilter({ layers = 0, ignore }: Filter): void {
  writer.number(layers >>> 0).number(ignored(ignore));
}

/** @internal */
export function putPaint(paint: Paint, usualFalloff: Falloff): void {
  const { intensity = 1, falloff = usualFalloff, reach = AUTO, blend = 'add' } = paint;
  writer.number(intensity).choice(FALLOFFS, falloff).number(reach).choice(BLENDS, blend);
}

/** @internal */
export function putLight(light: Light): void {
  const { x = NaN, y = NaN, range = Infinity, angle, fov = 2 * Math.PI } = light;
  writer.number(x).number(y).number(range).number(angle).number(fov);
  putFilter(light);
  writer.number(light.radius).number(light.samples);
  putPaint(light, 'smooth');
}
