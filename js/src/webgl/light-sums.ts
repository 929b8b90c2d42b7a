import type { LightMesh } from '../light-mesh.js';
import type { ColoredLight } from '../lighting.js';
import type { Falloff } from '../lights.js';
import { Batch } from './batch.js';
import type { Device, RenderStats, Uniforms } from './device.js';
import { LIGHTS, LIGHT_VECTORS, VEIL } from './shaders.js';
import { Target } from './target.js';
import type { Matrix } from './viewport.js';

/** The factors of t and t^2 that are taken from 1, and whether the result is squared. */
const FALLOFF_TERMS: Record<Falloff, readonly number[]> = {
  none: [0, 0, 0],
  linear: [1, 0, 0],
  smooth: [0, 1, 1],
  quadratic: [1, 0, 1],
};
const LIGHT_FLOATS = 4 * LIGHT_VECTORS;
/** Stands in for no limit, where a shader must not meet infinity. */
const HUGE = 1e18;
/** A mesh that has not changed for this many draws joins the batches that seldom upload. */
const DRAWS_TO_SETTLE = 30;

/** @internal */
export function channelsOf(color: number): [number, number, number] {
  return [(color >> 16) / 255, ((color >> 8) & 255) / 255, (color & 255) / 255];
}

/** @internal What to sum. */
export interface Summing {
  lights: readonly ColoredLight[];
  toClip: Matrix;
  width: number;
  height: number;
  normals?: WebGLTexture | null;
  /** More lights, which count only as far as `sight` is lit. */
  veiled?: { lights: readonly ColoredLight[]; sight: LightSums };
}

/** @internal Lights whose sum is 1 wherever these meshes reach. */
export function evenLights(meshes: readonly LightMesh[]): ColoredLight[] {
  return meshes.map((mesh) => ({ mesh, falloff: 'none' }));
}

/** @internal A texture that holds the sum of some lights. It is drawn again only if it would differ. */
export class LightSums {
  private readonly target: Target;
  /** For the meshes that are veiled, those that are settled, and those that are changing. */
  private readonly batches: Batch[][] = [[], [], []];
  private readonly changes = new WeakMap<LightMesh, { version: number; draw: number }>();
  private draws = 0;
  private drawnFor: unknown[] = [];
  private uniforms = new Float32Array(0);

  constructor(private readonly device: Device) {
    this.target = new Target(device, device.halfFloat);
  }

  update(summing: Summing, stats: RenderStats): void {
    const { lights, toClip, width, height, normals, veiled } = summing;
    const groups = [veiled?.lights ?? [], ...this.group(lights)];
    const ordered = groups.flat();
    const { a, b, c, d } = toClip;
    const state: unknown[] = [a, b, c, d, width, height, normals ? this.draws : 0];
    state.push(groups[0].length, veiled?.sight.drawnFor);
    for (const { mesh } of ordered) state.push(mesh, mesh.version);
    const isSame =
      state.length === this.drawnFor.length && state.every((it, i) => it === this.drawnFor[i]);
    if (!this.writeUniforms(ordered, toClip) && isSame) return;
    this.drawnFor = state;

    this.target.begin(width, height, [0, 0, 0, 0]);
    if (veiled) {
      this.drawGroup(groups[0], this.batches[0], 0, this.startAdding(summing), stats);
      this.multiplyBy(veiled.sight, stats);
    }
    const uniform = this.startAdding(summing);
    this.drawGroup(groups[1], this.batches[1], groups[0].length, uniform, stats);
    this.drawGroup(groups[2], this.batches[2], ordered.length - groups[2].length, uniform, stats);
  }

  /** Binds the texture to unit 0, for a program that reads it. */
  bind(uniform: Uniforms): void {
    const { texture, width, height } = this.target;
    this.device.bindTexture(0, texture);
    this.device.gl.uniform2f(uniform('texel'), 1 / width, 1 / height);
  }

  destroy(): void {
    this.target.destroy();
    for (const batch of this.batches.flat()) batch.destroy();
  }

  private startAdding({ toClip: { a, b, c, d }, width, height, normals }: Summing): Uniforms {
    const { device } = this;
    const { gl } = device;
    const uniform = device.use(LIGHTS, !!normals);
    device.bindTexture(0, normals ?? null);
    gl.uniformMatrix2fv(uniform('toClip'), false, [a, b, c, d]);
    gl.uniform2f(uniform('texel'), 1 / width, 1 / height);
    gl.blendFunc(gl.ONE, gl.ONE);
    return uniform;
  }

  private multiplyBy(sight: LightSums, stats: RenderStats): void {
    const { device } = this;
    sight.bind(device.use(VEIL));
    device.gl.blendFunc(device.gl.ZERO, device.gl.SRC_COLOR);
    device.drawScreen(stats);
  }

  private group(lights: readonly ColoredLight[]): [ColoredLight[], ColoredLight[]] {
    const groups: [ColoredLight[], ColoredLight[]] = [[], []];
    const draw = ++this.draws;
    for (const light of lights) {
      const { version } = light.mesh;
      let change = this.changes.get(light.mesh);
      if (!change) this.changes.set(light.mesh, (change = { version, draw: -Infinity }));
      if (change.version !== version) Object.assign(change, { version, draw });
      groups[+(draw - change.draw < DRAWS_TO_SETTLE)].push(light);
    }
    return groups;
  }

  /** Returns whether they have changed. */
  private writeUniforms(lights: readonly ColoredLight[], toClip: Matrix): boolean {
    const before = this.uniforms;
    const numbers = new Float32Array(LIGHT_FLOATS * lights.length);
    lights.forEach((light, i) => writeLight(numbers, LIGHT_FLOATS * i, light, toClip));
    this.uniforms = numbers;
    return numbers.some((it, i) => it !== before[i]);
  }

  private drawGroup(
    lights: readonly ColoredLight[],
    batches: Batch[],
    first: number,
    uniform: Uniforms,
    stats: RenderStats,
  ): void {
    const { gl, slots } = this.device;
    for (let i = 0; i * slots < lights.length; i++) {
      const meshes = lights.slice(i * slots, (i + 1) * slots).map((light) => light.mesh);
      const start = LIGHT_FLOATS * (first + i * slots);
      const numbers = this.uniforms.subarray(start, start + LIGHT_FLOATS * meshes.length);
      gl.uniform4fv(uniform('lights'), numbers);
      stats.bytesUploaded += numbers.byteLength;
      (batches[i] ??= new Batch(this.device)).draw(meshes, stats);
    }
  }
}

/** In the order that the vertex shader reads. A light's place is found in doubles, for large worlds. */
function writeLight(out: Float32Array, at: number, light: ColoredLight, m: Matrix): void {
  const { x, y, range, angle, fov, radius } = light.mesh.light;
  const { intensity = 1, falloff = 'smooth', reach = range, color = 0xffffff, height = 48 } = light;
  const shines = reach > 0 || falloff === 'none';
  const numbers = [
    m.a * x + m.c * y + m.e,
    m.b * x + m.d * y + m.f,
    Math.cos(angle),
    Math.sin(angle),
  ];
  numbers.push(...channelsOf(color), shines ? Math.min(intensity, HUGE) : 0);
  numbers.push(...FALLOFF_TERMS[falloff], Math.min(height > 0 ? height : 0, HUGE) + 1e-3);
  numbers.push(1 / Math.max(reach, 1 / HUGE), Math.min(range, HUGE));
  numbers.push(Math.min(fov / 2, Math.PI), fov < 2 * Math.PI ? 2 * radius : 0);
  out.set(numbers, at);
}
