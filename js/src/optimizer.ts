import type { Handle } from './wasm/handle.js';
import { RECORD, doubles, wasm } from './wasm/instance.js';

/** What optimizing costs for each edge, in units of the time that it saves a ray. */
const COST_PER_EDGE = 16;
/** What optimizing saves a region, in those units. */
export const REGION_WORK = 100;
const FIRST_REVIEW = 256;

/** Optimizes a scene once its queries have lost about as much time as optimizing takes. */
export class Optimizer {
  private readonly scene: Handle;
  private readonly enabled: boolean;
  private work = 0;
  private nextReview = Infinity;

  constructor(scene: Handle, enabled: boolean) {
    this.scene = scene;
    this.enabled = enabled;
  }

  edited(): void {
    if (this.enabled && this.nextReview === Infinity) {
      this.work = 0;
      this.nextReview = FIRST_REVIEW;
    }
  }

  /** Counts queries about to be made. */
  spend(work: number): void {
    this.work += work;
    if (this.work >= this.nextReview) this.review();
  }

  private review(): void {
    wasm.scene_summarize(this.scene.live);
    const edges = doubles()[RECORD + 1];
    const loose = doubles()[RECORD + 2];
    if (loose > 0 && (this.work * loose) / edges < edges * COST_PER_EDGE) {
      this.nextReview = 2 * this.work;
      return;
    }
    // If memory runs out the scene is unchanged, and only slower.
    if (loose > 0) wasm.scene_optimize(this.scene.live);
    this.nextReview = Infinity;
  }
}
