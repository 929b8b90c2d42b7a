import { SightlineError } from './errors.js';
import { refuseArgument } from './options.js';
import type { Scene } from './scene.js';
import type { Box, EyeOptions, Filter, Id } from './types.js';
import type { Status } from './wasm/exports.js';
import { ignored } from './wasm/filter.js';
import { fail, wasm } from './wasm/instance.js';
import { writer } from './wasm/options.js';

/** SL_AUTO. */
const AUTO = -Infinity;
export const FALLOFFS = ['none', 'linear', 'smooth', 'quadratic'] as const;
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

/** What decides where a light falls. Its filter says what stops it. Below 0, a size counts as 0. */
export interface LightShape extends EyeOptions {
  x: number;
  y: number;
  /** Of the glowing disc. Above 0, shadows have soft edges. */
  radius?: number;
  /**
   * How far it shows the solids that it falls on: fully for two thirds of this, and then fading. Default:
   * 1.5 cells of a grid; for a shape 48, or 1.5 cells of a grid around it if that is more. Infinity
   * shows whole obstacles.
   */
  wallDepth?: number;
  /** A box that cuts the light. */
  clip?: Readonly<Box> | null;
}

/** A light that casts shadows. */
export interface Light extends LightShape, Paint {
  /** Only a first-person view looks from this many points of the disc. Default: 32. */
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

/** @internal As `take_clipped_light` reads it. */
export function putClippedLight(light: Light): void {
  const { wallDepth = AUTO, clip } = light;
  putLight(light);
  writer.number(wallDepth).flag(!!clip);
  if (!clip) return;
  writer.number(clip.x).number(clip.y);
  writer.number(clip.x + clip.width).number(clip.y + clip.height);
}

/** @internal Only a missing one needs this: the library refuses any other that has no place. */
export function checkLight<T extends LightShape>(light: T, call: string, name = 'light'): T {
  return light ?? refuseArgument(call, name, 'an object with x and y', light);
}

/** @internal Throws for a number of the paint that is NaN or too large. */
export function checkPaint(
  { intensity = 1, reach = 0, falloff = 'none' }: Paint,
  call: string,
): void {
  const refuse = (field: string, demand: string, value: unknown): never => {
    const code =
      field === 'falloff' ? 'argument' : Number.isFinite(value) ? 'too-large' : 'not-finite';
    throw new SightlineError(code, `${call}: ${field} must be ${demand}, but is ${value}`);
  };
  if (!(intensity <= 1e15)) refuse('intensity', 'a number up to 1e15', intensity);
  if (!(reach <= Infinity)) refuse('reach', 'a number', reach);
  if (!FALLOFFS.includes(falloff)) refuse('falloff', `one of ${FALLOFFS.join(', ')}`, falloff);
}

/** @internal Throws for a status, naming the light's field at fault. */
export function failLight(status: Status, call: string, light: Light, others = {}): never {
  const { x, y, range = 0, angle = 0, fov = 0, radius = 0, clip } = light;
  const wallDepth = Number.isNaN(light.wallDepth) ? NaN : 0;
  const sizes = { range: Math.max(range, 0), fov: Math.max(fov, 0), radius: Math.max(radius, 0) };
  fail(status, call, { x, y, angle, ...sizes, wallDepth, ...(clip && { clip }), ...others });
}

/** @internal What a light was last traced for. */
export class LightState {
  private scene: Scene | null = null;
  private version = 0;
  private light: LightShape = { x: NaN, y: NaN };
  private ignore: readonly Id[] = [];

  matches(scene: Scene, light: LightShape): boolean {
    const own = this.light;
    if (light.x !== own.x || light.y !== own.y || scene !== this.scene) return false;
    if (light.range !== own.range || light.angle !== own.angle || light.fov !== own.fov)
      return false;
    if (light.radius !== own.radius || light.wallDepth !== own.wallDepth) return false;
    const ignore = idsOf(light.ignore);
    if (light.layers !== own.layers || ignore.length !== this.ignore.length) return false;
    for (let i = 0; i < ignore.length; i++) if (ignore[i] !== this.ignore[i]) return false;
    const [a, b] = [light.clip, own.clip];
    if (!a || !b) return !a && !b;
    return a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;
  }

  /** Whether an edit since then may have come within its range. */
  sceneChanged(scene: Scene): boolean {
    const address = scene.asked(0);
    const version = wasm.scene_version(address);
    if (version === this.version) return false;
    const { x, y, range = Infinity } = this.light;
    if (wasm.scene_changed_near(address, this.version, x, y, range)) return true;
    this.version = version;
    return false;
  }

  remember(scene: Scene, light: LightShape): void {
    const { x, y, range, angle, fov, radius, wallDepth, layers, clip } = light;
    const box = clip && { x: clip.x, y: clip.y, width: clip.width, height: clip.height };
    this.scene = scene;
    this.version = wasm.scene_version(scene.asked(0));
    this.light = { x, y, range, angle, fov, radius, wallDepth, layers, clip: box };
    this.ignore = Array.from(idsOf(light.ignore));
  }

  forget(): void {
    this.scene = null;
    this.light.x = NaN;
  }
}

function idsOf(ignore: Filter['ignore']): ArrayLike<Id> {
  return typeof ignore === 'number' ? [ignore] : (ignore ?? []);
}
