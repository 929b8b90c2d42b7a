import { stage, type Shape } from './shape.js';
import { SightlineError } from './errors.js';
import { CachedCopy } from './region-cache.js';
import type { Box, EyeOptions, Id, Vec2, Wall } from './types.js';
import type { Address } from './wasm/exports.js';
import { ignored } from './wasm/filter.js';
import { OUT_OF_MEMORY, RECORD, counted, doubles, fail, listStart, wasm } from './wasm/instance.js';
import { VEC2, WALL, listBlock, readArray, readList, readNumbers } from './wasm/records.js';
import type { Layout } from './wasm/records.js';

export interface VisibilityOptions extends EyeOptions {
  /** A box, such as a camera's view, that cuts the region. */
  clip?: Readonly<Box> | null;
  /** How far points may stray from an arc, over its radius. Default: 1/1000. */
  arcTolerance?: number;
}

/** What an edge of a region lies on. The id is 0 along a shadow, the range, the cone or a box. */
export interface RegionEdge {
  id: Id;
  edge: number;
}

const REGION_EDGE: Layout<RegionEdge> = {
  size: 2,
  read(memory, at, out = { id: NaN, edge: 0 }) {
    out.id = memory[at];
    out.edge = memory[at + 1] | 0;
    return out;
  },
};

/** The serial number of the region that the module is answering questions about. */
let loaded = 0;
let lastSerial = 0;
/** The region that is still only in the module. */
let latest: Region | null = null;

const NOTHING = new Float64Array(0);

/**
 * The area that an eye sees. It needs no freeing, and outlives its scene.
 * Pass one as `out` to `Scene.visibility` to reuse it.
 */
export class Region {
  /** The number of points in the outline. */
  count = 0;
  /** With arcs counted as true arcs. */
  area = 0;
  /** The eye that it was computed for. */
  readonly eye = { x: NaN, y: NaN, range: NaN, angle: NaN, fov: NaN };

  /** The C library's copy of the region, once it is no longer the latest. */
  #saved: Float64Array = NOTHING;
  #cached: CachedCopy | undefined;
  /** Where in `#numbers()` the points start. */
  #start = 0;
  #serial = 0;
  #points: Vec2[] | undefined;
  #pointsSerial = 0;

  /**
   * The outline, by increasing angle from +x or from the cone's first edge. A cone starts with the
   * eye. The array and its objects are reused when the region is.
   */
  get points(): Vec2[] {
    if (!this.#points || this.#pointsSerial !== this.#serial) {
      this.#points = readArray(VEC2, this.#numbers(), this.#start, this.count, this.#points);
      this.#pointsSerial = this.#serial;
    }
    return this.#points;
  }

  /** A copy of the outline as x, y pairs. `out` needs room for `2 * count` numbers. */
  coordinates<T extends Float64Array | Float32Array = Float64Array>(out?: T): T {
    const length = 2 * this.count;
    const numbers = this.#numbers();
    const start = this.#start;
    if (!out) return numbers.slice(start, start + length) as T;
    requireRoom(out, length, 'Region.coordinates');
    for (let i = 0; i < length; i++) out[i] = numbers[start + i];
    return out;
  }

  /** Entry i describes the edge from point i to the next. */
  edges(out?: RegionEdge[]): RegionEdge[] {
    return readList(REGION_EDGE, this.load() ? counted(wasm.region_edges(), 'Region') : 0, out);
  }

  /** The obstacles that bound the region, each once. */
  obstacles(out?: Id[]): Id[] {
    return readNumbers(this.load() ? counted(wasm.region_obstacles(), 'Region') : 0, out);
  }

  /** The seen pieces of wall, in the outline's order; an arc comes as its chords. */
  walls(out?: Wall[]): Wall[] {
    return readList(WALL, this.load() ? counted(wasm.region_walls(), 'Region') : 0, out);
  }

  /**
   * Writes x, y pairs for `gl.TRIANGLE_FAN`, and returns the number of vertices. Room for
   * `count + 2` of them is always enough.
   */
  triangleFan(out: Float32Array): number {
    const vertices = this.load() ? counted(wasm.region_triangle_fan(), 'Region') : 0;
    requireRoom(out, 2 * vertices, 'Region.triangleFan');
    const memory = doubles();
    const start = listStart();
    for (let i = 0; i < 2 * vertices; i++) out[i] = memory[start + i];
    return vertices;
  }

  /** Whether the point is in the region or on its outline. */
  contains(x: number, y: number): boolean {
    return this.load() && wasm.region_contains(x, y) !== 0;
  }

  /** Whether any part of the shape is. */
  overlaps(shape: Shape): boolean {
    return this.load() && wasm.region_overlaps(stage(shape, 0, 'Region.overlaps')) !== 0;
  }

  /**
   * Whether the eye sees any of the shape. Unlike `overlaps`, this is false for a shape that only
   * touches the region, as one does from behind a wall or through a sealed seam. An obstacle's own
   * shape, or a tile's, is seen when some length of its outline is.
   */
  sees(shape: Shape): boolean {
    return this.load() && wasm.region_sees(stage(shape, 0, 'Region.sees')) !== 0;
  }

  /** What `JSON.stringify` writes: the outline and the area. */
  toJSON(): { points: Vec2[]; area: number } {
    return { points: this.points, area: this.area };
  }

  /** @internal */
  compute(scene: Address, x: number, y: number, options: VisibilityOptions): this {
    const { range = Infinity, angle = 0, fov = 2 * Math.PI, clip, arcTolerance = 0 } = options;
    const { layers = 0, ignore } = options;
    if (latest && latest !== this) latest.#save();
    if (clip) writeClip(clip);
    const status = wasm.visibility(
      scene,
      x,
      y,
      range,
      angle,
      fov,
      layers,
      ignored(ignore),
      arcTolerance,
      clip ? 1 : 0,
    );
    // A lack of memory leaves the region empty, and other errors leave it as it was.
    if (status === 0 || (status === OUT_OF_MEMORY && latest === this)) Region.#takeLatest(this);
    if (status) {
      const box = clip && {
        clip: { x: clip.x, y: clip.y, width: clip.width, height: clip.height },
      };
      fail(status, 'Scene.visibility', { x, y, range, angle, fov, arcTolerance, ...box });
    }
    const { eye } = this;
    eye.x = x;
    eye.y = y;
    eye.range = range;
    eye.angle = angle;
    eye.fov = fov;
    return this;
  }

  static #takeLatest(region: Region): void {
    const memory = doubles();
    region.count = memory[RECORD] | 0;
    region.area = memory[RECORD + 1];
    region.#serial = ++lastSerial;
    latest = region.count ? region : null;
    region.#start = memory[RECORD + 2] >>> 3;
  }

  /** The array that holds the points, from `#start` on. */
  #numbers(): Float64Array {
    return latest === this ? doubles() : this.#saved;
  }

  #save(): void {
    const size = counted(wasm.region_save(), 'Scene.visibility');
    const block = listBlock(size);
    this.#start = doubles()[RECORD] | 0;
    this.#cached?.invalidate();
    // Most regions are used once, so only one that is reused gets room to spare.
    if (this.#saved === NOTHING) this.#saved = block.slice(0, size);
    else if (this.#saved.length < block.length) this.#saved = block.slice();
    else this.#saved.set(block);
    latest = null;
    if (loaded === this.#serial) loaded = 0;
  }

  /** @internal Makes this the region that the module answers for. False if it is empty. */
  load(): boolean {
    if (this.count === 0) return false;
    if (loaded !== this.#serial) {
      loaded = 0;
      wasm.region_load(
        latest === this ? 0 : (this.#cached ??= new CachedCopy()).addressOf(this.#saved),
      );
      loaded = this.#serial;
    }
    return true;
  }
}

function writeClip({ x, y, width, height }: Readonly<Box>): void {
  const memory = doubles();
  memory[RECORD] = x;
  memory[RECORD + 1] = y;
  memory[RECORD + 2] = x + width;
  memory[RECORD + 3] = y + height;
}

/** @internal */
export function requireRoom(out: ArrayLike<number>, needed: number, call: string): void {
  if (out.length >= needed) return;
  throw new SightlineError('argument', `${call}: out holds ${out.length} numbers, not ${needed}`);
}
