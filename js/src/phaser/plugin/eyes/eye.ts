import { Region, SightlineError, direction, type Box, type Watcher } from '../../../index.js';
import { Cone, type ConeStyle } from '../light/cone.js';
import { centerOf } from '../read/center.js';
import { sameList } from '../read/outline.js';
import type { Named, Target, Targets } from '../read/source-types.js';
import { listOf, type Thing } from '../read/sources.js';
import type { SightHit, SightQueries } from '../sight-queries.js';
import { EventFeed } from './events.js';
import { checkTarget, eachTarget, readTarget, type TargetReading } from './targets.js';
import { Viewpoint, type ViewpointConfig } from './viewpoint.js';

export interface EyeConfig extends ViewpointConfig {
  clip?: Readonly<Box> | null;
}

const EVENTS = ['enter', 'stay', 'leave'] as const;

/** A watched target has come into sight, is in sight still, or has left it or been destroyed. */
export type EyeEvent = (typeof EVENTS)[number];
/** Is told which target entered, stayed in or left which eye's sight. */
export type EyeListener<T> = (target: T, eye: Eye) => void;

/** Holds the regions that are needed for one answer only. */
const passing = new Region();

/** A ray, cone or torch. Its answers are always of the present, and cost nothing to ask twice. */
export class Eye extends Viewpoint {
  /** A box, such as a camera's `worldView`, that cuts the region. */
  clip: Readonly<Box> | null = null;
  /** @internal Grows whenever the region is computed. */
  version = 0;
  private readonly last = new Region();
  private settings: { watcher: Watcher; numbers: number[] } | null = null;
  private computedFor: { watcher: Watcher; revision: number } | null = null;
  private readonly feed: EventFeed;
  private shown: Cone | null = null;

  /** @internal */
  constructor(sight: SightQueries, config: EyeConfig) {
    super(sight, 'Eye');
    this.set(config);
    this.feed = new EventFeed(sight, this);
    sight.settled();
    sight.parts.add(this);
  }

  get destroyed(): boolean {
    return !this.sight.parts.has(this);
  }

  /** All that it sees: empty while it is disabled or follows an inactive object. It is reused. */
  get region(): Region {
    this.checkAlive();
    const watcher = this.watcher();
    const { revision } = this.sight.geometry;
    if (this.computedFor?.watcher !== watcher || this.computedFor.revision !== revision) {
      this.sight.visibility(watcher.x, watcher.y, watcher, this.last);
      this.computedFor = { watcher, revision };
      this.version++;
    }
    return this.last;
  }

  /** The watched targets that were in sight when events were last sent. */
  get seen(): ReadonlySet<Named<Target>> {
    return this.feed.inSight as Set<Target>;
  }

  override set(config: EyeConfig): this {
    return super.set(config);
  }

  /** What `showCone` draws, or null. */
  get shownCone(): Cone | null {
    return this.shown;
  }

  /** Fills exactly what it sees with a colour, from now on; or with false, no longer. */
  showCone(style: ConeStyle | boolean = true): this {
    this.checkAlive();
    if (typeof style === 'object') Cone.check(style);
    if (style) (this.shown ??= new Cone(this.sight.scene, this)).set(style === true ? {} : style);
    else this.hideCone();
    return this;
  }

  /** The first hit straight ahead, within its range. */
  cast(out?: SightHit): SightHit | null {
    this.checkAlive();
    const watcher = this.watcher();
    const ahead = direction(watcher.angle ?? 0);
    return this.sight.cast(watcher.x, watcher.y, ahead.x, ahead.y, watcher, out);
  }

  /** Whether it sees any part of the target, which needs no body and need not have been added. */
  sees(target: Targets): boolean {
    return this.filter(target).length > 0;
  }

  /** Those of the targets that it sees. A group stands for its members. */
  filter<T extends Target = Named<Target>>(targets: readonly T[] | Targets): T[] {
    const list = listOf(targets);
    for (const thing of list) checkTarget(this.sight, thing);
    return this.sight.timed(() => {
      const { region } = this;
      const tracker = this.sight.settled();
      const found = new Set<Thing>();
      const look = (thing: Thing): void => {
        if (thing === this.follow) return;
        const target = readTarget(tracker, thing);
        const isLit = target.shapes.some((shape) => region.sees(shape));
        if ((isLit && this.seesUnderSkin(target)) || this.seesLayerOf(target)) found.add(thing);
      };
      for (const thing of list) eachTarget(thing, look);
      return [...found] as T[];
    });
  }

  /** Sends events about these after each update. A group stands for its members at the time. */
  watch(targets: Targets): this {
    this.checkAlive();
    const list = listOf(targets);
    for (const thing of list) checkTarget(this.sight, thing);
    this.feed.watch(list);
    return this;
  }

  /** Those in sight leave at the next update. */
  unwatch(targets: Targets): this {
    this.feed.unwatch(listOf(targets));
    return this;
  }

  /** Calls the listener, with `context` as its `this`, for each watched target's event. */
  on<T = Named<Target>>(event: EyeEvent, listener: EyeListener<T>, context?: unknown): this {
    this.feed.emitter.on(checkedEvent(event), listener, context);
    return this;
  }

  /** Like `on`, for the next such event only. */
  once<T = Named<Target>>(event: EyeEvent, listener: EyeListener<T>, context?: unknown): this {
    this.feed.emitter.once(checkedEvent(event), listener, context);
    return this;
  }

  /** Removes that listener, or with none given all those of the event. */
  off<T = Named<Target>>(event: EyeEvent, listener?: EyeListener<T>, context?: unknown): this {
    this.feed.emitter.off(checkedEvent(event), listener, context);
    return this;
  }

  /** All that is in sight leaves first. */
  destroy(): void {
    this.feed.leaveAllBut(new Set());
    this.release();
  }

  /** @internal */
  step(): void {
    if (this.orphaned) this.destroy();
  }

  /** @internal */
  release(): void {
    this.sight.parts.delete(this);
    this.feed.release();
    this.hideCone();
  }

  /** @internal Its settings for the engine. The same object is given until they change. */
  watcher(): Watcher {
    const { x, y, angle, fov, range } = this.cone;
    const [layers, clip, ignore] = [this.blockingLayers, usableClip(this.clip), this.ignoredIds()];
    const box = clip ? [clip.x, clip.y, clip.width, clip.height] : [0, 0, -1, -1];
    const numbers = [x, y, angle, fov, range, layers, box[0], box[1], box[2], box[3], ...ignore];
    if (!this.settings || !sameList(numbers, this.settings.numbers)) {
      const watcher = { x, y, angle, fov, range, layers, clip, ignore, teams: 0 };
      this.settings = { watcher, numbers };
    }
    return this.settings.watcher;
  }

  /** @internal Whether light falls on a tilemap layer that is, or is part of, the target. */
  seesLayerOf({ layerIds }: TargetReading): boolean {
    if (layerIds.length === 0) return false;
    const lit = new Set(this.region.obstacles());
    return layerIds.some((id) => lit.has(id));
  }

  /** @internal For a target with light on its shapes: whether that is on more than a sunken skin. */
  seesUnderSkin(target: TargetReading): boolean {
    if (!target.mayHaveSunk) return true;
    const { sight } = this;
    const watcher = this.watcher();
    const ignore = [...this.ignoredIds(), ...sight.settled().idsOf(target.thing)];
    const { x, y } = centerOf(target.thing);
    const { layers } = watcher;
    if (Number.isFinite(x) && sight.geometry.sees(watcher.x, watcher.y, x, y, { layers, ignore })) {
      return true;
    }
    sight.visibility(watcher.x, watcher.y, { ...watcher, ignore }, passing);
    return target.skinned().some((shape) => passing.sees(shape));
  }

  private hideCone(): void {
    this.shown?.image.destroy();
    this.shown = null;
  }

  private checkAlive(): void {
    if (this.destroyed) throw new SightlineError('destroyed', 'This eye has been destroyed');
  }
}

/** A copy. A tween may take a box's size below 0, and a camera at zoom 0 has an endless view. */
function usableClip(clip: Readonly<Box> | null): Box | null {
  if (!clip || clip.width === Infinity || clip.height === Infinity) return null;
  const { x, y, width, height } = clip;
  return { x, y, width: Math.max(width, 0), height: Math.max(height, 0) };
}

function checkedEvent(event: EyeEvent): EyeEvent {
  if (EVENTS.includes(event)) return event;
  throw new SightlineError('argument', `An eye's events are ${EVENTS.join(', ')}, not ${event}`);
}
