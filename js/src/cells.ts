import type { VisibilityOptions } from './region.js';
import type { Id } from './types.js';
import type { Address } from './wasm/exports.js';
import { ignored } from './wasm/filter.js';
import { RECORD, doubles, fail, wasm } from './wasm/instance.js';
import { writer } from './wasm/options.js';

export type VisibleCellsOptions = Omit<VisibilityOptions, 'arcTolerance'>;

let words = new Int32Array(0);

/** @internal */
export function visibleCells(
  scene: Address,
  grid: Id,
  x: number,
  y: number,
  options: VisibleCellsOptions,
  out: number[],
): number[] {
  const { range = Infinity, angle = 0, fov = 2 * Math.PI, layers = 0, clip } = options;
  const ignore = ignored(options.ignore);
  if (clip) {
    writer.begin().number(clip.x).number(clip.y);
    writer.number(clip.x + clip.width).number(clip.y + clip.height);
  }
  const count = wasm.visible_cells(scene, grid, x, y, range, angle, fov, layers, ignore, +!!clip);
  if (count < 0) {
    const fields = { x, y, range, angle, fov, ...(clip && { clip }) };
    const fault = `grid must name a tile grid in the scene, but is ${grid}`;
    fail(-count, 'Scene.visibleCells', fields, { argument: fault, 'stale-id': fault });
  }
  if (words.length === 0) words = new Int32Array(wasm.memory.buffer);
  const start = doubles()[RECORD] >>> 2;
  out.length = count;
  for (let i = 0; i < count; i++) out[i] = words[start + i];
  return out;
}
