import { shown } from './blame.js';
import { SightlineError } from './errors.js';
import { Mover } from './mover.js';
import { given } from './options.js';
import { PATH_WORK, readPath, type Path, type PathOptions } from './paths.js';
import type { Scene } from './scene.js';
import type { Vec2 } from './types.js';
import { ignored } from './wasm/filter.js';
import { Handle } from './wasm/handle.js';
import { RECORD, doubles, fail, listStart, wasm } from './wasm/instance.js';
import { VEC2, readArray } from './wasm/records.js';

/**
 * Keeps one walker on its way from frame to frame. It plans again when the goal moves, a fixed wall
 * changes, a moving obstacle blocks the path or moves after being in the way, or the walker has
 * been pushed off the path. Its settings may be changed between steps.
 */
export class PathFollower implements PathOptions {
  radius: number;
  layers: PathOptions['layers'];
  ignore: PathOptions['ignore'];
  /** What is left after the last step, from the walker on. The next step overwrites it. */
  readonly path: Path = { points: [], length: 0, arrives: false };
  /** The last step had to find a new path. */
  hasPlanned = false;
  private readonly passed: Vec2[] = [];
  private handle: Handle | null = null;
  /** The one that `handle` was made for. */
  private finder: Handle | null = null;

  constructor(
    readonly scene: Scene<unknown>,
    options?: PathOptions | null,
  ) {
    if (!scene?.pathfinders) {
      const cause = `scene must be a Scene, but is ${shown(scene)}`;
      throw new SightlineError('argument', `PathFollower: ${cause}`);
    }
    const { radius = 0, layers, ignore } = given(options, 'PathFollower');
    this.radius = radius;
    this.layers = layers;
    this.ignore = ignore;
  }

  /** The last step ended at the goal. */
  get arrived(): boolean {
    return this.path.arrives && this.path.length === 0;
  }

  /**
   * Takes the walker `distance` along the shortest path to (x, y), and returns it. A `Mover` is
   * moved along each piece of the path. Any other object gets a new `x` and `y`.
   */
  step<Walker extends Vec2>(walker: Walker, x: number, y: number, distance: number): Walker {
    this.advance(walker, x, y, distance);
    const place = this.path.points[0];
    if (walker instanceof Mover) {
      for (const point of this.passed) this.moveTo(walker, point);
      this.moveTo(walker, place);
    } else {
      walker.x = place.x;
      walker.y = place.y;
    }
    return walker;
  }

  /** Frees it now, and not when it is garbage-collected. A later step starts afresh. */
  destroy(): void {
    this.handle?.destroy();
    this.handle = this.finder = null;
  }

  private advance(walker: Vec2, x: number, y: number, distance: number): void {
    const call = 'PathFollower.step';
    const { radius, layers = 0 } = this;
    const finder = this.scene.pathfinders.for(layers);
    if (finder !== this.finder) this.destroy();
    this.handle ??= new Handle(call, wasm.follower_create(finder.live), wasm.follower_destroy);
    this.finder = finder;
    const [fromX, fromY, ignore] = [walker?.x, walker?.y, ignored(this.ignore)];
    const status = wasm.follow(this.handle.live, fromX, fromY, x, y, distance, radius, ignore);
    if (status) {
      const causes = { negative: `distance must not be negative, but is ${distance}` };
      fail(status, call, { walker: { x: fromX, y: fromY }, x, y, distance, radius }, causes);
    }
    const record = doubles();
    this.hasPlanned = record[RECORD] !== 0;
    readArray(VEC2, record, record[RECORD + 1] / 8, record[RECORD + 2], this.passed);
    readPath(listStart(), this.path);
    if (this.hasPlanned) this.scene.asked(PATH_WORK);
  }

  private moveTo(mover: Mover, { x, y }: Vec2): void {
    this.scene.move(mover, x - mover.x, y - mover.y, this);
  }
}
