// Keeps a scene optimized by small steps, which are taken just before its queries.
//
// A scene knows nothing of frames, so its clock is the work of its queries, counted in rays. Nothing
// is timed, and a game that is replayed takes the same steps at the same calls.
//
// A small edit is repaired at once. A large one is spread over a share of the usual time between
// such edits, which comes to the same number of frames however many queries a frame makes.
import type { Handle } from './wasm/handle.js';
import type { Status } from './wasm/exports.js';
import { RECORD, doubles, wasm } from './wasm/instance.js';

/** The work of a region. */
export const REGION_WORK = 50;
/** Optimizing an edge takes about as long as this much work. */
const EDGE_WORK = 8;
/** The most work between steps. */
const STEP_WORK = 256;
/** An edit is small up to one edge in 64 of the scene, within these limits. */
const [SMALL_SHARE, LEAST_SMALL, MOST_SMALL] = [1 / 64, 16, 128];
/** The share of the time between large edits that one is spread over. */
const SPREAD_SHARE = 1 / 4;
/** The work that is expected between large edits at first, and a new one's weight in averages. */
const [FIRST_INTERVAL, NEW_WEIGHT] = [32768, 1 / 8];
/** The edges that steps take for each unit of work. More would cost more than the queries gain. */
const [LEAST_RATE, MOST_RATE] = [1 / 64, 1 / 2];
/** Steps go on for this multiple of a large edit's edges, since the world may need a new grid. */
const BACKLOG_PER_EDGE = 4;
/** A scene is a new level if this share of its old and new edges has just been replaced. */
const NEW_LEVEL_SHARE = 3 / 4;
/** At this patience, obstacles that never stop moving add a few percent to the queries' time. */
const MOST_PATIENCE = 64;

const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

export class Optimizer {
  private readonly scene: Handle;
  private readonly enabled: boolean;
  /** Since the last step, and how much there must be before the next. */
  private work = 0;
  private workDue = STEP_WORK;
  /** The scene's edges at the last step, and how many have been added or removed since. */
  private edges = 0;
  private editedEdges = 0;
  /** The work since the last large edit; averages of the work between them and of their edges. */
  private workSinceEdit = 0;
  private editInterval = FIRST_INTERVAL;
  private editSize = 0;
  /** The edges that steps have yet to take, and how many they take for each unit of work. */
  private backlog = 0;
  private rate = LEAST_RATE;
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
    this.workDue = this.backlog ? Math.min(LEAST_SMALL / this.rate, STEP_WORK) : STEP_WORK;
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
    this.workSinceEdit += this.work;
    const atOnce = this.editedEdges && this.scheduleEdits(edges, looseEdges);
    if (!this.backlog) this.scheduleMoves(looseEdges);
    const paced = Math.min(this.rate * this.work, this.backlog);
    this.backlog -= paced;
    // With nothing loose, a new grid may still be under way.
    const taken = atOnce + paced || (looseEdges ? 0 : LEAST_RATE * this.work);
    if (taken) wasm.scene_optimize_some(this.scene.live, taken);
    this.edges = edges;
    this.editedEdges = 0;
  }

  /** A scene that is emptied and refilled every frame does not count, since that would never pay. */
  private isNewLevel(edges: number, looseEdges: number): boolean {
    const replaced = Math.min(this.editedEdges, looseEdges);
    const hasPaid = this.unpaidWork <= 0 || edges > 2 * this.edges;
    return hasPaid && replaced > NEW_LEVEL_SHARE * (this.edges + edges);
  }

  /** Adds an edit to the backlog if it is too large for one step. Returns the edges to take at once. */
  private scheduleEdits(edges: number, looseEdges: number): number {
    const small = clamp(SMALL_SHARE * edges, LEAST_SMALL, MOST_SMALL);
    const edited = Math.min(this.editedEdges, looseEdges);
    // Twice the edit, since moved edges may be ahead of it in the queue.
    if (edited <= small) return Math.min(2 * edited, small, looseEdges);
    this.scheduleLargeEdit(edited, Math.min(this.backlog + edited, looseEdges));
    return 0;
  }

  /**
   * The rate follows averages, so that two edits close together make no slow frame and one long
   * pause does not stall it. It rises if the `unrepaired` edges of earlier edits pile up.
   */
  private scheduleLargeEdit(edited: number, unrepaired: number): void {
    const interval = Math.min(this.workSinceEdit, 4 * this.editInterval + STEP_WORK);
    this.editInterval += NEW_WEIGHT * (interval - this.editInterval);
    this.editSize += (this.editSize ? NEW_WEIGHT : 1) * (edited - this.editSize);
    this.workSinceEdit = 0;
    this.backlog = BACKLOG_PER_EDGE * unrepaired;
    const size = Math.max(this.editSize, unrepaired / 3);
    this.rate = clamp(size / (SPREAD_SHARE * this.editInterval), LEAST_RATE, MOST_RATE);
  }

  /** Moved edges may well move again, so they wait, and longer each time. */
  private scheduleMoves(looseEdges: number): void {
    this.idleWork += this.work;
    if (this.idleWork < this.patience * Math.max(EDGE_WORK * looseEdges, STEP_WORK)) return;
    this.idleWork = 0;
    this.backlog = looseEdges;
    this.rate = 1 / (2 * EDGE_WORK);
    this.patience = looseEdges
      ? Math.min(4 * this.patience, MOST_PATIENCE)
      : Math.max(this.patience / 2, 1);
  }
}
