// Shortest paths: what `Scene.findPath` and its kin are made of.
import { REGION_WORK } from './optimizer.js';
import { given } from './options.js';
import { countPoints, pointFields, writePoints } from './points.js';
import type { Filter, Points, Vec2 } from './types.js';
import type { Address } from './wasm/exports.js';
import { ignored } from './wasm/filter.js';
import { Handle } from './wasm/handle.js';
import { check, doubles, fail, listStart, wasm } from './wasm/instance.js';
import { VEC2, readArray, readNumbers } from './wasm/records.js';
import { input } from './wasm/scratch.js';

export interface PathOptions extends Filter {
  /** Of the walker, which is round. Default: 0. */
  radius?: number;
}

export interface WalkingOptions extends PathOptions {
  /** The longest distance of interest, which the cost follows. Default: no limit. */
  limit?: number;
}

export interface Path {
  /** From the start on. They follow an arc from outside, within 1/1000 of its radius. */
  points: Vec2[];
  /** With arcs counted as arcs. */
  length: number;
  /** If not, the path ends at the reachable place that is nearest to the goal. */
  arrives: boolean;
}

/** @internal What optimizing the scene saves a path: its two ends, and some corners that are new. */
export const PATH_WORK = 8 * REGION_WORK;
const MOST_PATHFINDERS = 8;

/** @internal Reads a path from this place in `doubles()`. */
export function readPath(
  at: number,
  out: Path = { points: [], length: NaN, arrives: false },
): Path {
  const memory = doubles();
  out.length = memory[at + 1];
  out.arrives = memory[at + 2] !== 0;
  readArray(VEC2, memory, at + 3, memory[at], out.points);
  return out;
}

function stagePoints(points: Points, count: number): Address {
  const address = input.reserve(2 * count);
  writePoints(points, doubles(), address >>> 3);
  return address;
}

/** @internal A scene's pathfinders: one for each set of layers that has been asked for lately. */
export class Pathfinders {
  private readonly byLayers = new Map<number, Handle>();

  constructor(private readonly scene: Handle) {}

  for(layers: number): Handle {
    const scene = this.scene.live;
    let finder = this.byLayers.get(layers);
    if (finder) return finder;
    if (this.byLayers.size === MOST_PATHFINDERS) {
      const [[oldest, handle]] = this.byLayers;
      handle.destroy();
      this.byLayers.delete(oldest);
    }
    finder = new Handle('Scene', wasm.pathfinder_create(scene, layers), wasm.pathfinder_destroy);
    this.byLayers.set(layers, finder);
    return finder;
  }

  destroy(): void {
    for (const finder of this.byLayers.values()) finder.destroy();
    this.byLayers.clear();
  }

  optimize(layers: number): void {
    check(wasm.pathfinder_optimize(this.for(layers).live), 'Scene.optimizePaths');
  }

  findPath(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    options?: PathOptions | null,
    out?: Path,
  ): Path {
    const { radius = 0, layers = 0, ignore } = given(options, 'Scene.findPath');
    const status = wasm.find_path(this.for(layers).live, x1, y1, x2, y2, radius, ignored(ignore));
    if (status) fail(status, 'Scene.findPath', { x1, y1, x2, y2, radius });
    return readPath(listStart(), out);
  }

  findPaths(
    starts: Points,
    x: number,
    y: number,
    options?: PathOptions | null,
    out: Path[] = [],
  ): Path[] {
    const call = 'Scene.findPaths';
    const { radius = 0, layers = 0, ignore } = given(options, call);
    const count = countPoints(starts, call, 'starts');
    const finder = this.for(layers).live;
    const staged = stagePoints(starts, count);
    const status = wasm.find_paths(finder, staged, count, x, y, radius, ignored(ignore));
    if (status) fail(status, call, { starts: pointFields(starts), x, y, radius });
    for (let i = 0, at = listStart(); i < count; at += 3 + 2 * out[i++].points.length) {
      out[i] = readPath(at, out[i]);
    }
    out.length = count;
    return out;
  }

  walkingDistances(
    x: number,
    y: number,
    targets: Points,
    options?: WalkingOptions | null,
    out?: number[],
  ): number[] {
    const call = 'Scene.walkingDistances';
    const { limit = Infinity, radius = 0, layers = 0, ignore } = given(options, call);
    const count = countPoints(targets, call, 'targets');
    const finder = this.for(layers).live;
    const staged = stagePoints(targets, count);
    const list = ignored(ignore);
    const status = wasm.walking_distances(finder, x, y, staged, count, limit, radius, list);
    if (status) {
      const causes = { negative: `limit must not be negative, but is ${limit}` };
      fail(status, call, { x, y, targets: pointFields(targets), radius, limit }, causes);
    }
    return readNumbers(count, out);
  }
}
