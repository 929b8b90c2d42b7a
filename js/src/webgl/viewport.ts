import type { Box } from '../types.js';

/** Takes (x, y) to (a x + c y + e, b x + d y + f), as a DOMMatrix does. */
export interface Matrix {
  a: number;
  b: number;
  c: number;
  d: number;
  e: number;
  f: number;
}

/** Where the world is on the screen. */
export interface Viewport {
  /** From the world to the pixels below, with y down. */
  matrix: Readonly<Matrix>;
  /** The size that the context's viewport stands for, at any resolution. */
  width: number;
  height: number;
  /** Whether y = 0 is the framebuffer's first row, as in PixiJS's render textures. */
  flipY?: boolean;
}

/** @internal From the world to clip space. */
export function clipMatrix({ matrix, width, height, flipY }: Viewport): Matrix {
  const { a, b, c, d, e, f } = matrix;
  const [x, y] = [2 / width, (flipY ? 2 : -2) / height];
  return { a: a * x, b: b * y, c: c * x, d: d * y, e: e * x - 1, f: f * y - Math.sign(y) };
}

/** @internal Null if the matrix flattens the world, as at a zoom of 0. */
export function inverse({ a, b, c, d, e, f }: Matrix): Matrix | null {
  const k = 1 / (a * d - b * c);
  if (!Number.isFinite(k + e + f) || k === 0) return null;
  return {
    a: d * k,
    b: -b * k,
    c: -c * k,
    d: a * k,
    e: (c * f - d * e) * k,
    f: (b * e - a * f) * k,
  };
}

/** @internal The box around a box that the matrix has moved. */
export function boxThrough({ a, b, c, d, e, f }: Matrix, box: Readonly<Box>): Box {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const width = Math.abs(a) * box.width + Math.abs(c) * box.height;
  const height = Math.abs(b) * box.width + Math.abs(d) * box.height;
  return { x: a * x + c * y + e - width / 2, y: b * x + d * y + f - height / 2, width, height };
}

/** @internal Whether anything within `range` of the point, along each axis, is in the box. */
export function reaches(at: { x: number; y: number; range: number }, box: Readonly<Box>): boolean {
  const { x, y, range } = at;
  const isLevel = y + range >= box.y && y - range <= box.y + box.height;
  return range > 0 && isLevel && x + range >= box.x && x - range <= box.x + box.width;
}
