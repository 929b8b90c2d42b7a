import { SightlineError } from './errors.js';
import type { VisibilityOptions } from './region.js';
import { Shape, stage } from './shape.js';
import type { Address } from './wasm/exports.js';
import { ignored } from './wasm/filter.js';
import { RECORD, check, counted, doubles, fail, wasm } from './wasm/instance.js';
import { MemoryWindow } from './wasm/window.js';

/** An eye that looks for targets. With neither range nor clip, it sees any distance. */
export interface Watcher extends Omit<VisibilityOptions, 'arcTolerance'> {
  x: number;
  y: number;
  /** It looks only for targets in one of these teams, a bit each. Default: any team. */
  teams?: number;
}

/** A shape that only some watchers look for. A bare shape is in the first team. */
export interface TeamTarget {
  shape: Shape;
  /** A bit for each of the 32 teams that it is in. */
  teams: number;
}

const CALL = 'Scene.sightings';
const pairsInModule = new MemoryWindow(Uint32Array);

/** Which watchers see which targets. Pass one as `out` to `Scene.sightings` to reuse it. */
export class Sightings {
  count = 0;
  /**
   * The index of a watcher and then of a target, `count` times, by watcher and then by target. A
   * reused array may be longer than that.
   */
  pairs = new Uint32Array(0);
  /** How many regions had to be computed. */
  regions = 0;

  /** @internal */
  compute(
    scene: Address,
    watchers: readonly Watcher[],
    targets: readonly (Shape | TeamTarget)[],
  ): this {
    if (!Array.isArray(watchers) || !Array.isArray(targets)) {
      throw new SightlineError('argument', `${CALL}: watchers and targets are arrays`);
    }
    wasm.sightings_begin();
    watchers.forEach(stageWatcher);
    targets.forEach(stageTarget);
    const count = counted(wasm.sightings_find(scene), CALL);
    const [address, regions] = doubles().subarray(RECORD, RECORD + 2);
    if (this.pairs.length < 2 * count) this.pairs = new Uint32Array(2 * count);
    this.pairs.set(pairsInModule.over(address, 2 * count));
    this.count = count;
    this.regions = regions;
    return this;
  }
}

function stageWatcher(watcher: Watcher, index: number): void {
  const { x, y, range = Infinity, angle = 0, fov = 2 * Math.PI, clip } = watcher;
  const { layers = 0, teams = 0 } = watcher;
  const ignore = ignored(watcher.ignore);
  if (clip) doubles().set([clip.x, clip.y, clip.x + clip.width, clip.y + clip.height], RECORD);
  const status = wasm.sightings_watcher(x, y, range, angle, fov, layers, ignore, teams, +!!clip);
  if (!status) return;
  const box = clip && { clip: { x: clip.x, y: clip.y, width: clip.width, height: clip.height } };
  fail(status, `${CALL}: watcher ${index}`, { x, y, range, angle, fov, ...box });
}

function stageTarget(target: Shape | TeamTarget): void {
  const bare = target instanceof Shape;
  const shape = stage(bare ? target : target?.shape, 0, CALL);
  check(wasm.sightings_target(shape, bare ? 0 : target.teams), CALL);
}
