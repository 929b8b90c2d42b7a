// Refuses what a renderer would otherwise fail on obscurely, or answer by drawing nothing.
import { shown } from '../blame.js';
import { SightlineError } from '../errors.js';
import { addressOfMesh, type LightMesh } from '../light-mesh.js';
import type { ColoredLight } from '../lighting.js';
import { checkPaint } from '../lights.js';
import { checkedColor } from '../wasm/options.js';
import type { Viewport } from './viewport.js';

/** @internal */
export function refuse(call: string, field: string, demand: string, value: unknown): never {
  throw new SightlineError(
    'argument',
    `${call}: ${field} must be ${demand}, but is ${shown(value)}`,
  );
}

/** @internal Any numbers will do, since a tween may flatten the view. */
export function checkViewport({ matrix, width, height }: Viewport, call: string): void {
  if (typeof matrix?.a !== 'number' || typeof matrix.e !== 'number') {
    refuse(call, 'viewport.matrix', 'an { a, b, c, d, e, f }', matrix);
  }
  if (typeof width !== 'number') refuse(call, 'viewport.width', 'a number', width);
  if (typeof height !== 'number') refuse(call, 'viewport.height', 'a number', height);
}

/** @internal */
export function checkLights(lights: readonly ColoredLight[], call: string, field: string): void {
  if (!Array.isArray(lights)) refuse(call, field, 'an array', lights);
  for (const light of lights) {
    addressOfMesh(light?.mesh, call, "each light's mesh");
    checkPaint(light, call);
    checkedColor(light.color ?? 0, call, 'color');
  }
}

/** @internal */
export function checkMeshes(meshes: readonly LightMesh[], call: string, field: string): void {
  if (!Array.isArray(meshes)) refuse(call, field, 'an array', meshes);
  for (const mesh of meshes) addressOfMesh(mesh, call, `each of ${field}`);
}
