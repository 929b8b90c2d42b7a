import { SightlineError } from './errors.js';
import type { EyeOptions } from './types.js';
import type { Address } from './wasm/exports.js';
import { counted, doubles, listStart, wasm } from './wasm/instance.js';

export interface FanOptions extends EyeOptions {
  /**
   * 'angle', the default, is a lidar: from the cone's first edge to its last or, all round, from
   * `angle` on. 'screen' goes through each column of a flat screen, and needs a fov below pi.
   */
  spacing?: 'angle' | 'screen';
}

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
    const { layers = 0, ignore = 0 } = options;
    if (spacing !== 'angle' && spacing !== 'screen') {
      throw new SightlineError('argument', "Scene.castFan: spacing is 'angle' or 'screen'");
    }
    const byScreen = spacing === 'screen' ? 1 : 0;
    const cast = wasm.cast_fan(scene, x, y, range, angle, fov, layers, ignore, byScreen, count);
    return this.read(counted(cast, 'Scene.castFan'));
  }

  /** @internal Takes the last call's list. */
  read(count: number): this {
    this.resize(count);
    const { directions, depths, ids, edges } = this;
    const memory = doubles();
    for (let i = 0, at = listStart(); i < count; i++, at += 5) {
      directions[2 * i] = memory[at];
      directions[2 * i + 1] = memory[at + 1];
      depths[i] = memory[at + 2];
      ids[i] = memory[at + 3];
      edges[i] = memory[at + 4];
    }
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
