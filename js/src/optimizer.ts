// Keeps a scene optimized by small steps, which are taken just before its queries.
//
// A scene knows nothing of frames. So each step is sized by the queries and edits since the last,
// and upkeep stays in proportion to what a frame does anyway. Work is counted in rays and never
// timed, so a game that is replayed takes the same steps at the same calls.
import type { Handle } from './wasm/handle.js';
import type { Status } from './wasm/exports.js';
import { RECORD, doubles, wasm } from './wasm/instance.js';

/** The work of a region. */
export const REGION_WORK = 50;
/** Optimizing an edge takes about as long as this much work. */
const EDGE_WORK = 8;
/** The work between steps while nothing is added or removed. */
const STEP_WORK = 256;
/** A step takes one edge in 512 of the scene, within these limits. */
const [LEAST_STEP, MOST_STEP, STEPS_IN_A_SCENE] = [16, 64, 512];
/** With nothing loose a new grid may still be under way. It gets this share of a step. */
const TIDYING_SHARE = 1 / 8;
/** A scene is a new level if this share of its old and new edges has just been replaced. */
const NEW_LEVEL_SHARE = 3 / 4;
/** At this patience, obstacles that never stop moving add a few percent to the queries' time. */
const MOST_PATIENCE = 64;

export class Optimizer {
  private readonly scene: Handle;
  private readonly enabled: boolean;
  /** Since the last step, and how much there must be before the next. */
  private work = 0;
  private workDue = STEP_WORK;
  /** The scene's edges at the last step, and how many have been added or removed since. */
  private edges = 0;
  private editedEdges = 0;
  /** The edges that steps have yet to take. */
  private backlog = 0;
  /** The work that must be done before the scene is optimized whole again. */
  private unpaidWork = 0;
  /** The work since the backlog ran out, and the multiple of their cost that moved edges wait. */
  private idleWork = 0;
  private patience = 1;

  constructor(scene: Handle, enabled: boolean) {
    this.scene = scene;
    this.enabled = enabled;
  }

  get looseEdges(): number {
    return wasm.scene_loose_edges(this.scene.live);
  }

  /** Counts an edit that added or removed walls. `looseBefore` is `looseEdges` just before it. */
  edited(looseBefore: number): void {
    const loosened = this.looseEdges - looseBefore;
    if (loosened <= 0) return;
    this.editedEdges += loosened;
    this.workDue = 0;
  }

  /** Counts queries that are about to be made. */
  spend(work: number): void {
    if ((this.work += work) < this.workDue) return;
    if (this.enabled) this.step();
    this.work = 0;
    this.workDue = STEP_WORK;
  }

  optimizeWhole(): Status {
    wasm.scene_summarize(this.scene.live);
    this.edges = doubles()[RECORD + 1];
    this.unpaidWork = EDGE_WORK * this.edges;
    this.editedEdges = this.backlog = this.idleWork = 0;
    return wasm.scene_optimize(this.scene.live);
  }

  /** Failures are passed over: if memory runs out, the scene is only slower. */
  private step(): void {
    wasm.scene_summarize(this.scene.live);
    const edges = doubles()[RECORD + 1];
    const looseEdges = doubles()[RECORD + 2];
    this.unpaidWork -= this.work;
    if (this.isNewLevel(edges, looseEdges)) {
      this.optimizeWhole();
      return;
    }
    this.updateBacklog(looseEdges);
    const allowed = this.allowance(edges);
    const wanted = looseEdges ? this.backlog : allowed * TIDYING_SHARE;
    const taken = Math.ceil(Math.min(allowed, wanted));
    if (taken) wasm.scene_optimize_some(this.scene.live, taken);
    this.backlog = Math.max(this.backlog - taken, 0);
    this.edges = edges;
    this.editedEdges = 0;
  }

  /** A scene that is emptied and refilled every frame does not count, since that would never pay. */
  private isNewLevel(edges: number, looseEdges: number): boolean {
    const replaced = Math.min(this.editedEdges, looseEdges);
    const hasPaid = this.unpaidWork <= 0 || edges > 2 * this.edges;
    return hasPaid && replaced > NEW_LEVEL_SHARE * (this.edges + edges);
  }

  /** The most edges for this step: a share for the queries, and up to two steps for the edits. */
  private allowance(edges: number): number {
    const step = Math.min(Math.max(edges / STEPS_IN_A_SCENE, LEAST_STEP), MOST_STEP);
    return (step * this.work) / STEP_WORK + 2 * Math.min(this.editedEdges, step);
  }

  /**
   * Added and removed edges join the backlog at once, twice over, since moved edges may be ahead of
   * them in the queue. Moved edges may well move again, so they wait, and longer each time.
   */
  private updateBacklog(looseEdges: number): void {
    this.backlog = Math.min(this.backlog + 2 * this.editedEdges, 2 * looseEdges);
    this.idleWork = this.backlog ? 0 : this.idleWork + this.work;
    const cost = Math.max(EDGE_WORK * looseEdges, STEP_WORK);
    if (this.idleWork < this.patience * cost) return;
    this.idleWork = 0;
    this.backlog = looseEdges;
    this.patience = looseEdges
      ? Math.min(4 * this.patience, MOST_PATIENCE)
      : Math.max(this.patience / 2, 1);
  }
}
