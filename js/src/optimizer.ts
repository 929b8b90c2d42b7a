import type { Handle } from './wasm/handle.js';
import { RECORD, doubles, wasm } from './wasm/instance.js';

// Work is counted in the time that optimizing saves one ray. It is never timed, so a game that is
// replayed optimizes at the same call.
/** What optimizing saves a region. */
export const REGION_WORK = 50;
const COST_PER_EDGE = 8;
const REVIEW_EVERY = 256;

/**
 * Optimizes a scene once its queries have lost as much time as that takes. If edits undo the gain
 * before it has paid for itself, the next wait is far longer.
 */
export class Optimizer {
  private readonly scene: Handle;
  private readonly enabled: boolean;
  /** Since the last review. */
  private work = 0;
  /** Since the last optimizing: what loose edges have cost, and what it has yet to pay back. */
  private lost = 0;
  private owed = 0;
  private looseShareBefore = 0;
  private patience = 1;

  constructor(scene: Handle, enabled: boolean) {
    this.scene = scene;
    this.enabled = enabled;
  }

  /** Counts queries that are about to be made. */
  spend(work: number): void {
    if ((this.work += work) < REVIEW_EVERY) return;
    if (this.enabled) this.review();
    this.work = 0;
  }

  private review(): void {
    wasm.scene_summarize(this.scene.live);
    const edges = doubles()[RECORD + 1];
    const looseShare = edges && doubles()[RECORD + 2] / edges;
    const cost = edges * COST_PER_EDGE;
    this.lost = looseShare && this.lost + this.work * looseShare;
    this.owed -= this.work * Math.max(this.looseShareBefore - looseShare, 0);
    if (this.owed <= 0) this.patience = 1;
    if (this.lost <= cost * this.patience) return;

    // If memory runs out, the scene is unchanged and only slower.
    wasm.scene_optimize(this.scene.live);
    this.lost = 0;
    this.owed = cost;
    this.looseShareBefore = looseShare;
    this.patience *= 16;
  }
}
