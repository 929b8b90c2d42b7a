import { visibleCells, type VisibleCellsOptions } from './cells.js';
import { SightlineError } from './errors.js';
import { Fan, type FanOptions } from './fan.js';
import { Mover } from './mover.js';
import { Obstacles } from './obstacles.js';
import { given, refuseArgument } from './options.js';
import { REGION_WORK } from './optimizer.js';
import {
  PATH_WORK,
  Pathfinders,
  type Path,
  type PathOptions,
  type WalkingOptions,
} from './paths.js';
import { Region, requireRoom, type VisibilityOptions } from './region.js';
import { HIT, NEAREST_OBSTACLE, PAIR, SCENE_CONTACT, SLIDE } from './results.js';
import type { Hit, NearestObstacle, Pair, SceneContact, Slide } from './results.js';
import { stage, type Shape } from './shape.js';
import { Sightings, type TeamTarget, type Watcher } from './sightings.js';
import { type Filter, type Id, type Points, type RayOptions, type Vec2 } from './types.js';
import type { Address } from './wasm/exports.js';
import { ignored } from './wasm/filter.js';
import { RECORD, counted, doubles, fail, listStart, wasm } from './wasm/instance.js';
import { VEC2, copyList, readList, readNumbers, type Layout } from './wasm/records.js';
import { input } from './wasm/scratch.js';

export interface CastAllOptions extends RayOptions {
  /** The most hits to return. Default: all. */
  limit?: number;
}

export interface Ray {
  x: number;
  y: number;
  dx: number;
  dy: number;
  range: number;
}

export interface BounceOptions extends RayOptions {
  /** The most hits to follow. Default: 16. */
  limit?: number;
  /** An object that gets the ray that leaves the last hit. */
  rest?: Ray;
}

const RAY: Layout<Ray> = {
  size: 5,
  read(memory, at, out = {} as Ray) {
    out.x = memory[at];
    out.y = memory[at + 1];
    out.dx = memory[at + 2];
    out.dy = memory[at + 3];
    out.range = memory[at + 4];
    return out;
  },
};

/** The numbers for each ray in `castBatch`: x, y, distance, normalX, normalY, id, edge, cell. */
export const HIT_STRIDE = 8;

/**
 * Obstacles, and questions about them. They may cross, overlap, repeat and move, and every edit
 * takes effect at once. Invalid input throws a `SightlineError`. A last argument `out` is an
 * earlier result to overwrite, so that nothing is allocated.
 */
export class Scene<User = unknown> extends Obstacles<User> {
  /** @internal */
  readonly pathfinders = new Pathfinders(this.handle);

  override destroy(): void {
    this.pathfinders.destroy();
    super.destroy();
  }

  /** The first outline that the ray from (x, y) along (dx, dy) hits. A miss leaves `out` alone. */
  cast(
    x: number,
    y: number,
    dx: number,
    dy: number,
    options?: RayOptions | null,
    out?: Hit,
  ): Hit | null {
    const { range = Infinity, layers = 0, ignore } = given(options, 'Scene.cast');
    const found = wasm.cast(this.asked(1), x, y, dx, dy, range, layers, ignored(ignore));
    if (found < 0) fail(-found, 'Scene.cast', { x, y, dx, dy, range });
    return found ? HIT.read(doubles(), RECORD, out) : null;
  }

  /** Whether no outline lies strictly between the points. */
  sees(x1: number, y1: number, x2: number, y2: number, filter?: Filter | null): boolean {
    const { layers = 0, ignore } = given(filter, 'Scene.sees');
    const clear = wasm.sees(this.asked(1), x1, y1, x2, y2, layers, ignored(ignore));
    if (clear < 0) fail(-clear, 'Scene.sees', { x1, y1, x2, y2 });
    return clear !== 0;
  }

  /** Every hit along the ray, nearest first. */
  castAll(
    x: number,
    y: number,
    dx: number,
    dy: number,
    options?: CastAllOptions | null,
    out?: Hit[],
  ): Hit[] {
    const {
      range = Infinity,
      layers = 0,
      ignore,
      limit = Infinity,
    } = given(options, 'Scene.castAll');
    const count = wasm.cast_all(this.asked(1), x, y, dx, dy, range, layers, ignored(ignore), limit);
    if (count < 0) fail(-count, 'Scene.castAll', { x, y, dx, dy, range, limit });
    return readList(HIT, count, out);
  }

  /** The hits of a ray that reflects off all it meets. Distances run along the whole path. */
  bounce(
    x: number,
    y: number,
    dx: number,
    dy: number,
    options?: BounceOptions | null,
    out?: Hit[],
  ): Hit[] {
    const {
      range = Infinity,
      layers = 0,
      ignore,
      limit = 16,
      rest,
    } = given(options, 'Scene.bounce');
    const count = wasm.bounce(this.asked(4), x, y, dx, dy, range, layers, ignored(ignore), limit);
    if (count < 0) fail(-count, 'Scene.bounce', { x, y, dx, dy, range, limit });
    const hits = readList(HIT, count, out);
    if (rest) RAY.read(doubles(), RECORD, rest);
    return hits;
  }

  /**
   * Casts rays given as x, y, dx, dy, and returns `HIT_STRIDE` numbers for each. A miss has the
   * id 0 and an infinite distance.
   */
  castBatch(
    rays: ArrayLike<number>,
    options?: RayOptions | null,
    out?: Float64Array,
  ): Float64Array {
    const call = 'Scene.castBatch';
    const { range = Infinity, layers = 0, ignore } = given(options, call);
    const count = countFours(rays, call);
    out ??= new Float64Array(count * HIT_STRIDE);
    requireRoom(out, count * HIT_STRIDE, call);
    const scene = this.asked(count);
    const done = wasm.cast_batch(scene, input.hold(rays), count, range, layers, ignored(ignore));
    if (done < 0) fail(-done, call, { rays, range }, { 'zero-direction': stillRay(rays) });
    copyList(count * HIT_STRIDE, out);
    return out;
  }

  /** `sees` for pairs of points given as x1, y1, x2, y2. Returns 1 or 0 for each. */
  seesBatch(pairs: ArrayLike<number>, filter?: Filter | null, out?: Uint8Array): Uint8Array {
    const call = 'Scene.seesBatch';
    const { layers = 0, ignore } = given(filter, call);
    const count = countFours(pairs, call);
    out ??= new Uint8Array(count);
    requireRoom(out, count, call);
    const done = wasm.sees_batch(
      this.asked(count),
      input.hold(pairs),
      count,
      layers,
      ignored(ignore),
    );
    if (done < 0) fail(-done, call, { pairs });
    const memory = doubles();
    const start = listStart();
    for (let i = 0; i < count; i++) out[i] = memory[start + i];
    return out;
  }

  /**
   * The area that rays from (x, y) reach. With neither range nor clip, open directions end at the
   * bounding box of the eye and all obstacles.
   */
  visibility(x: number, y: number, options?: VisibilityOptions | null, out = new Region()): Region {
    return out.compute(this.asked(REGION_WORK), x, y, given(options, 'Scene.visibility'));
  }

  /** Which of many eyes see which of many shapes, each as `Region.sees` would answer. */
  sightings(
    watchers: readonly Watcher[],
    targets: readonly (Shape | TeamTarget)[],
    out = new Sightings(),
  ): Sightings {
    out.compute(this.handle.live, watchers, targets);
    this.optimizer.spend(REGION_WORK * out.regions);
    return out;
  }

  /**
   * The cells of a grid that are in sight from (x, y), as row * columns + column, in order. An open
   * cell is when its centre is. A solid cell is when any point of its outline is.
   */
  visibleCells(
    grid: Id,
    x: number,
    y: number,
    options?: VisibleCellsOptions | null,
    out: number[] = [],
  ): number[] {
    const settings = given(options, 'Scene.visibleCells');
    return visibleCells(this.asked(REGION_WORK), grid, x, y, settings, out);
  }

  /** Casts `count` rays from (x, y), by increasing angle. */
  castFan(x: number, y: number, count: number, options?: FanOptions | null, out = new Fan()): Fan {
    return out.compute(this.asked(REGION_WORK), x, y, count, given(options, 'Scene.castFan'));
  }

  /** The obstacles that contain the point, in no set order. A room is all that lies outside it. */
  obstaclesAt(x: number, y: number, filter?: Filter | null, out?: Id[]): Id[] {
    const { layers = 0, ignore } = given(filter, 'Scene.obstaclesAt');
    const count = wasm.obstacles_at(this.handle.live, x, y, layers, ignored(ignore));
    if (count < 0) fail(-count, 'Scene.obstaclesAt', { x, y });
    return readNumbers(count, out);
  }

  /** The obstacles that share a point with the shape, in no set order. */
  obstaclesOverlapping(shape: Shape, filter?: Filter | null, out?: Id[]): Id[] {
    const { layers = 0, ignore } = given(filter, 'Scene.obstaclesOverlapping');
    const count = wasm.obstacles_overlapping(
      this.handle.live,
      stage(shape, 0, 'Scene.obstaclesOverlapping'),
      layers,
      ignored(ignore),
    );
    return readNumbers(counted(count, 'Scene.obstaclesOverlapping'), out);
  }

  /** Each pair of obstacles that overlap, in no set order. Both must pass the filter. */
  overlappingPairs(filter?: Filter | null, out?: Pair[]): Pair[] {
    const { layers = 0, ignore } = given(filter, 'Scene.overlappingPairs');
    const count = wasm.overlapping_pairs(this.handle.live, layers, ignored(ignore));
    return readList(PAIR, counted(count, 'Scene.overlappingPairs'), out);
  }

  /** The obstacle nearest to the shape, if one is within range. */
  nearestObstacle(
    shape: Shape,
    options?: RayOptions | null,
    out?: NearestObstacle,
  ): NearestObstacle | null {
    const { range = Infinity, layers = 0, ignore } = given(options, 'Scene.nearestObstacle');
    const found = wasm.nearest_obstacle(
      this.handle.live,
      stage(shape, 0, 'Scene.nearestObstacle'),
      range,
      layers,
      ignored(ignore),
    );
    if (found < 0) fail(-found, 'Scene.nearestObstacle', { range });
    return found ? NEAREST_OBSTACLE.read(doubles(), RECORD, out) : null;
  }

  /** Where the shape first touches an obstacle on its way along (dx, dy). */
  sweep(
    shape: Shape,
    dx: number,
    dy: number,
    filter?: Filter | null,
    out?: SceneContact,
  ): SceneContact | null {
    const { layers = 0, ignore } = given(filter, 'Scene.sweep');
    const found = wasm.sweep_scene(
      this.handle.live,
      stage(shape, 0, 'Scene.sweep'),
      dx,
      dy,
      layers,
      ignored(ignore),
    );
    if (found < 0) fail(-found, 'Scene.sweep', { dx, dy });
    return found ? SCENE_CONTACT.read(doubles(), RECORD, out) : null;
  }

  /** The shortest push after which the shape touches no obstacle. Null if it touches none now. */
  separation(shape: Shape, filter?: Filter | null, out?: Vec2): Vec2 | null {
    const { layers = 0, ignore } = given(filter, 'Scene.separation');
    const staged = stage(shape, 0, 'Scene.separation');
    const found = wasm.separation_scene(this.handle.live, staged, layers, ignored(ignore));
    return found ? VEC2.read(doubles(), RECORD, out) : null;
  }

  /** Moves the mover by (dx, dy), sliding along what it meets, and returns it. */
  move(mover: Mover, dx: number, dy: number, filter?: Filter | null): Mover {
    const { layers = 0, ignore } = given(filter, 'Scene.move');
    Mover.step(mover, this.handle.live, dx, dy, layers, ignored(ignore));
    return mover;
  }

  /** `move` for a top-down circle that keeps no state. */
  moveAndSlide(
    x: number,
    y: number,
    radius: number,
    dx: number,
    dy: number,
    filter?: Filter | null,
    out?: Slide,
  ): Slide {
    const { layers = 0, ignore } = given(filter, 'Scene.moveAndSlide');
    const status = wasm.move_and_slide(
      this.handle.live,
      x,
      y,
      radius,
      dx,
      dy,
      layers,
      ignored(ignore),
    );
    if (status) fail(status, 'Scene.moveAndSlide', { x, y, radius, dx, dy });
    return SLIDE.read(doubles(), RECORD, out);
  }

  /** The shortest path for a round walker, or the way to the nearest place that it can reach. */
  findPath(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    options?: PathOptions | null,
    out?: Path,
  ): Path {
    this.asked(PATH_WORK);
    return this.pathfinders.findPath(x1, y1, x2, y2, options, out);
  }

  /** `findPath` from each start to (x, y). They share one search. */
  findPaths(
    starts: Points,
    x: number,
    y: number,
    options?: PathOptions | null,
    out?: Path[],
  ): Path[] {
    const paths = this.pathfinders.findPaths(starts, x, y, options, out);
    this.asked(PATH_WORK + REGION_WORK * paths.length);
    return paths;
  }

  /** The length of the shortest path to each target, or Infinity if none within `limit` arrives. */
  walkingDistances(
    x: number,
    y: number,
    targets: Points,
    options?: WalkingOptions | null,
    out?: number[],
  ): number[] {
    const distances = this.pathfinders.walkingDistances(x, y, targets, options, out);
    this.asked(PATH_WORK + REGION_WORK * distances.length);
    return distances;
  }

  /** Learns the whole scene now, which speeds up long paths among these layers. */
  optimizePaths(options?: Pick<Filter, 'layers'> | null): void {
    const { layers = 0 } = given(options, 'Scene.optimizePaths');
    this.optimize();
    this.pathfinders.optimize(layers);
  }

  /** @internal The scene's address, for a query that is about this much work. */
  asked(work: number): Address {
    this.optimizer.spend(work);
    return this.handle.live;
  }
}

/** @internal Phaser's scenes and a level are easily taken for one, so this names the mistake. */
export function checkScene(scene: Scene, call: string): Scene {
  if (scene instanceof Scene) return scene;
  refuseArgument(call, 'scene', 'a Sightline Scene', scene);
}

function countFours(numbers: ArrayLike<number>, call: string): number {
  if (numbers.length % 4 === 0) return numbers.length / 4;
  throw new SightlineError('argument', `${call}: ${numbers.length} numbers are not groups of four`);
}

function stillRay(rays: ArrayLike<number>): string {
  let at = 2;
  while (at < rays.length && (rays[at] || rays[at + 1])) at += 4;
  return `the direction at rays[${at}] is zero`;
}
