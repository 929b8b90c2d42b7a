import type Phaser from '../phaser-types.js';
import {
  Region,
  SightlineError,
  direction,
  type Box,
  type Id,
  type Shape,
} from '../../../index.js';
import { sameList } from '../read/outline.js';
import type { SightQueries, SightHit } from '../sight-queries.js';
import { isDestroyed, listOf, type Source, type Sources } from '../read/sources.js';
import { eachTarget, shapesOf } from './targets.js';
import { Viewpoint, type ViewpointConfig } from './viewpoint.js';

export interface EyeConfig extends ViewpointConfig {
  clip?: Readonly<Box> | null;
}

/** A watched target has come into sight, is in sight still, or has left it or been destroyed. */
export type EyeEvent = 'enter' | 'stay' | 'leave';
export type EyeListener<T> = (target: T, eye: Eye) => void;

/** A ray, cone or torch. Its answers are always of the present, and cost nothing to ask twice. */
export class Eye extends Viewpoint {
  /** A box, such as a camera's `worldView`, that cuts the region. */
  clip: Readonly<Box> | null = null;
  /** @internal Grows whenever the region is computed. */
  version = 0;
  private readonly last = new Region();
  private computedFor: number[] = [];
  private walls: Set<Id> | null = null;
  private readonly watched = new Set<Source>();
  private inSight = new Set<Source>();
  private readonly events: Phaser.Events.EventEmitter;

  /** @internal */
  constructor(sight: SightQueries, config: EyeConfig) {
    super(sight);
    this.set(config);
    const Emitter = sight.scene.sys.events.constructor as new () => Phaser.Events.EventEmitter;
    this.events = new Emitter();
    sight.settled();
    sight.parts.add(this);
  }

  get destroyed(): boolean {
    return !this.sight.parts.has(this);
  }

  /** All that it sees: empty while it is disabled or follows an inactive object. It is reused. */
  get region(): Region {
    this.checkAlive();
    const { fov, layers, clip } = this;
    const { x, y, angle } = this.pose;
    const range = this.open ? this.range : 0;
    const state = [this.sight.settled().revision, x, y, angle, fov, range, layers];
    if (clip) state.push(clip.x, clip.y, clip.width, clip.height);
    state.push(...this.ignoredIds());
    if (!sameList(state, this.computedFor)) {
      const options = { angle, fov, range, layers, clip, ignore: this.ignored() };
      this.sight.visibility(x, y, options, this.last);
      this.computedFor = state;
      this.walls = null;
      this.version++;
    }
    return this.last;
  }

  /** The watched targets that were in sight when events were last sent. */
  get seen(): ReadonlySet<Source> {
    return this.inSight;
  }

  override set(config: EyeConfig): this {
    return super.set(config);
  }

  /** The first hit straight ahead, within its range. */
  cast(out?: SightHit): SightHit | null {
    this.checkAlive();
    if (!this.open) return null;
    const { x, y, angle } = this.pose;
    const ahead = direction(angle);
    const options = { range: this.range, layers: this.layers, ignore: this.ignored() };
    return this.sight.cast(x, y, ahead.x, ahead.y, options, out);
  }

  /** Whether it sees any part of the target, which needs no body and need not have been added. */
  sees(target: Source): boolean {
    return this.search([target], new Map()).size > 0;
  }

  /** Those of the targets that it sees. A group stands for its members. */
  filter<T extends Source = Source>(targets: readonly T[] | Source): T[] {
    return [...this.search(listOf(targets), new Map())] as T[];
  }

  /** Sends events about these after each update. A group stands for its members at the time. */
  watch(targets: Sources): this {
    const list = listOf(targets);
    for (const target of list) eachTarget(target, shapesOf);
    for (const target of list) this.watched.add(target);
    return this;
  }

  /** Those in sight leave at the next update. */
  unwatch(targets: Sources): this {
    for (const target of listOf(targets)) this.watched.delete(target);
    return this;
  }

  on<T = Source>(event: EyeEvent, listener: EyeListener<T>, context?: unknown): this {
    this.events.on(event, listener, context);
    return this;
  }

  once<T = Source>(event: EyeEvent, listener: EyeListener<T>, context?: unknown): this {
    this.events.once(event, listener, context);
    return this;
  }

  off<T = Source>(event: EyeEvent, listener?: EyeListener<T>, context?: unknown): this {
    this.events.off(event, listener, context);
    return this;
  }

  /** All that is in sight leaves first. */
  destroy(): void {
    const before = this.inSight;
    this.inSight = new Set();
    for (const target of before) this.events.emit('leave', target, this);
    this.release();
  }

  /** @internal */
  step(shapes: Map<Source, Shape[]>): void {
    if (this.orphaned) return this.destroy();
    if (this.watched.size === 0 && this.inSight.size === 0) return;
    for (const target of this.watched) if (isDestroyed(target)) this.watched.delete(target);
    const now = this.search(this.watched, shapes);
    // A listener may destroy the eye or a target, so `inSight` changes one event at a time.
    for (const target of this.inSight) {
      if (!now.has(target) && this.inSight.delete(target)) this.events.emit('leave', target, this);
    }
    for (const target of now) {
      if (this.destroyed || isDestroyed(target)) continue;
      const event = this.inSight.has(target) ? 'stay' : 'enter';
      this.inSight.add(target);
      this.events.emit(event, target, this);
    }
  }

  /** @internal */
  release(): void {
    this.sight.parts.delete(this);
    this.events.removeAllListeners();
    this.watched.clear();
    this.inSight.clear();
  }

  private search(sources: Iterable<Source>, cache: Map<Source, Shape[]>): Set<Source> {
    const { region } = this;
    const found = new Set<Source>();
    const look = (target: Source): void => {
      if (target === this.follow) return;
      const shapes = cache.get(target) ?? shapesOf(target);
      cache.set(target, shapes);
      if (this.finds(region, target, shapes)) found.add(target);
    };
    for (const source of sources) eachTarget(source, look);
    return found;
  }

  private finds(region: Region, target: Source, shapes: readonly Shape[]): boolean {
    if (shapes.some((shape) => region.overlaps(shape))) return true;
    // The region stops at a target that blocks sight, and may have been rounded short of it.
    if (!this.sight.tracker.followers.has(target)) return false;
    const walls = (this.walls ??= new Set(region.obstacles()));
    return this.sight.idsOf(target).some((id) => walls.has(id));
  }

  private checkAlive(): void {
    if (this.destroyed) throw new SightlineError('destroyed', 'This eye has been destroyed');
  }
}
