import { SightlineError } from './errors.js';
import type { EyeOptions } from './types.js';
import type { Address } from './wasm/exports.js';
import { ignored } from './wasm/filter.js';
import { RECORD, doubles, fail, wasm } from './wasm/instance.js';
import { MemoryWindow } from './wasm/window.js';

export interface FanOptions extends EyeOptions {
  /**
   * 'angle', the default, is a lidar: from the cone's first edge to its last or, all round, from
   * `angle` on. 'screen' goes through each column of a flat screen, and needs a fov below pi.
   */
  spacing?: 'angle' | 'screen';
}

const CAUSES = {
  argument: "spacing 'screen' needs a fov below pi",
  limit: 'count must be at most 2^24',
};

const from = {
  directions: new MemoryWindow(Float64Array),
  depths: new MemoryWindow(Float64Array),
  ids: new MemoryWindow(Float64Array),
  edges: new MemoryWindow(Uint32Array),
};

/** Many rays from one eye, an entry a ray. Pass one as `out` to `Scene.castFan` to reuse it. */
export class Fan {
  count = 0;
  /** x, y pairs. By angle they are unit vectors; by screen each reaches 1 along the view. */
  directions = new Float64Array(0);
  /** The hit is at `eye + depth * direction`. Infinite on a miss. */
  depths = new Float64Array(0);
  /** 0 on a miss. */
  ids = new Float64Array(0);
  edges = new Uint32Array(0);

  /** @internal */
  compute(scene: Address, x: number, y: number, count: number, options: FanOptions): this {
    const { range = Infinity, angle = 0, fov = 2 * Math.PI, spacing = 'angle' } = options;
    const { layers = 0, ignore } = options;
    if (spacing !== 'angle' && spacing !== 'screen') {
      throw new SightlineError('argument', "Scene.castFan: spacing is 'angle' or 'screen'");
    }
    const byScreen = spacing === 'screen' ? 1 : 0;
    const cast = wasm.cast_fan(
      scene,
      x,
      y,
      range,
      angle,
      fov,
      layers,
      ignored(ignore),
      byScreen,
      count,
    );
    if (cast < 0) fail(-cast, 'Scene.castFan', { x, y, count, range, angle, fov }, CAUSES);
    return this.read(cast);
  }

  /** @internal Copies the arrays whose addresses the last call recorded. */
  read(count: number): this {
    this.resize(count);
    const memory = doubles();
    this.directions.set(from.directions.over(memory[RECORD], 2 * count));
    this.depths.set(from.depths.over(memory[RECORD + 1], count));
    this.ids.set(from.ids.over(memory[RECORD + 2], count));
    this.edges.set(from.edges.over(memory[RECORD + 3], count));
    return this;
  }

  private resize(count: number): void {
    if (count === this.count) return;
    this.count = count;
    this.directions = new Float64Array(2 * count);
    this.depths = new Float64Array(count);
    this.ids = new Float64Array(count);
    this.edges = new Uint32Array(count);
  }
}
