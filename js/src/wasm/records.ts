// Reads results out of the module's memory, into the caller's objects where there are any.
import type { Box, Vec2, Wall } from '../types.js';
import { doubles, listStart } from './instance.js';

/** One kind of result: how many doubles it takes, and how they become an object. */
export interface Layout<T> {
  readonly size: number;
  read(memory: Float64Array, at: number, out?: T): T;
}

// Items cut from the end of an `out` array wait here, so that it can grow back without allocating.
const spares = new WeakMap<object, unknown[]>();

/** Replaces the contents of `out`, reusing its objects, with `count` results from `at` on. */
export function readArray<T>(
  layout: Layout<T>,
  memory: Float64Array,
  at: number,
  count: number,
  out: T[] = [],
): T[] {
  let spare = out.length === count ? undefined : (spares.get(out) as T[] | undefined);
  if (out.length > count) {
    if (!spare) spares.set(out, (spare = []));
    while (out.length > count) spare.push(out.pop() as T);
  }
  for (let i = 0; i < count; i++) {
    out[i] = layout.read(memory, at + i * layout.size, i < out.length ? out[i] : spare?.pop());
  }
  return out;
}

/** The list that the last call left. */
export function readList<T>(layout: Layout<T>, count: number, out?: T[]): T[] {
  return readArray(layout, doubles(), listStart(), count, out);
}

/** The last call's list of plain numbers, in place of the contents of `out`. */
export function readNumbers(count: number, out: number[] = []): number[] {
  const memory = doubles();
  const start = listStart();
  for (let i = 0; i < count; i++) out[i] = memory[start + i];
  while (out.length > count) out.pop();
  return out;
}

/** Copies the start of the last call's list. A loop that took every kind of array would be slow. */
export function copyList(count: number, out: Float64Array): void {
  const memory = doubles();
  const start = listStart();
  for (let i = 0; i < count; i++) out[i] = memory[start + i];
}

// Views of the list for each power of two, so that copying from it allocates none.
const blocks: (Float64Array | undefined)[] = Array.from({ length: 32 });
const NO_BLOCK = new Float64Array(0);

/** The last call's list and whatever follows it, up to the next power of two in length. */
export function listBlock(count: number): Float64Array {
  if (count === 0) return NO_BLOCK;
  const power = 32 - Math.clz32(count - 1);
  const start = listStart();
  const block = blocks[power];
  if (block?.length && block.byteOffset === start * 8) return block;
  return (blocks[power] = doubles().subarray(start, start + (1 << power)));
}

export const VEC2: Layout<Vec2> = {
  size: 2,
  read(memory, at, out = { x: NaN, y: NaN }) {
    out.x = memory[at];
    out.y = memory[at + 1];
    return out;
  },
};

export const BOX: Layout<Box> = {
  size: 4,
  read(memory, at, out = { x: NaN, y: NaN, width: NaN, height: NaN }) {
    out.x = memory[at];
    out.y = memory[at + 1];
    out.width = memory[at + 2] - memory[at];
    out.height = memory[at + 3] - memory[at + 1];
    return out;
  },
};

export const WALL: Layout<Wall> = {
  size: 6,
  read(memory, at, out = { x1: NaN, y1: NaN, x2: NaN, y2: NaN, id: NaN, edge: 0 }) {
    out.x1 = memory[at];
    out.y1 = memory[at + 1];
    out.x2 = memory[at + 2];
    out.y2 = memory[at + 3];
    out.id = memory[at + 4];
    out.edge = memory[at + 5] | 0;
    return out;
  },
};
