// The layer of a `Sight` that follows Phaser's objects. sight-queries.ts adds the questions.
import type Phaser from './phaser-types.js';
import { onBehalfOf } from '../../errors.js';
import { Shape, SightlineError, type Box, type Id, type Scene } from '../../index.js';
import type { Level } from '../../levels/index.js';
import { forgetTracings } from './read/alpha.js';
import { ALL_LAYERS, admitSource, checkObstacle, checkSourceOptions } from './read/check.js';
import type { Named, Source, Sources } from './read/source-types.js';
import { isLevel } from './read/level-parts.js';
import { listOf, refuse, type SourceOptions, type Thing } from './read/sources.js';
import { watchMatterWorld } from './follow/matter-world.js';
import { Tracker } from './follow/tracker.js';
import { Watch } from './follow/watch.js';

/** The work of one frame. */
export interface FrameStats {
  /** Sources that were read again. */
  updates: number;
  rays: number;
  regions: number;
  /** Spent on updates, regions, eyes and their listeners, lights and fog. Rays are too quick to time one by one. */
  milliseconds: number;
}

export function noWork(): FrameStats {
  return { updates: 0, rays: 0, regions: 0, milliseconds: 0 };
}

export abstract class SightObstacles {
  /** @internal */
  work = noWork();
  /** @internal */
  protected readonly watch = new Watch();
  private current: Tracker | null = null;
  private border: { id: Id; box: Box } | null = null;
  private destroyed = false;

  constructor(readonly scene: Phaser.Scene) {}

  /** The engine's scene, up to date: for its other questions, a `View`, or walls of your own. */
  get geometry(): Scene {
    return this.settled().scene;
  }

  get bounds(): Readonly<Box> | null {
    return this.border?.box ?? null;
  }

  /** Makes these block sight, and follows them from now on. Adding again replaces the options. */
  add(sources: Sources, options: SourceOptions = {}): this {
    const list = listOf(sources);
    checkSourceOptions('add', options);
    for (const source of list) checkObstacle(this.scene, source, options);
    const tracker = this.settled();
    const fresh = list.filter((source) => !tracker.followers.has(source));
    const own = { ...options };
    for (const source of list) tracker.hold(source, tracker, own);
    try {
      this.settled();
    } catch (error) {
      for (const source of fresh) tracker.forget(source);
      throw error;
    }
    return this;
  }

  /**
   * Adds all the obstacles of a level from `sightline/levels`. The level, each of its obstacles and
   * each of its solid objects can then be named wherever a source can.
   */
  addLevel(level: Level, options: Pick<SourceOptions, 'layers' | 'enabled' | 'moving'> = {}): this {
    if (!isLevel(Object(level))) refuse('add', level, 'it is not what `await openLevel()` gives');
    return this.add(level, options);
  }

  /** Destroyed objects leave by themselves. */
  remove(sources: Sources): this {
    for (const source of this.admitted('remove', sources)) this.settled().forget(source);
    return this;
  }

  /** Whether the source is being followed as an obstacle. */
  has(source: Source): boolean {
    return this.settled().followers.has(source);
  }

  /** Makes the sources and their members block, or stop blocking. */
  setEnabled(sources: Sources, enabled: boolean): this {
    return this.configure('setEnabled', sources, { enabled });
  }

  /** Puts the sources and their members on these layers, a bit for each. */
  setLayers(sources: Sources, layers: number): this {
    return this.configure('setLayers', sources, { layers });
  }

  /** Reads these again, or all: after a change to a `static` source, a traced texture or what a tile rule says. */
  refresh(sources?: Sources): this {
    const { tracker } = this;
    forgetTracings();
    for (const source of sources ? this.admitted('refresh', sources) : tracker.followers.keys()) {
      tracker.eachFollower(source, (follower) => {
        follower.tiles?.edits.markAll();
        follower.changed();
      });
    }
    return this;
  }

  /** Walls the world in, or with null opens it again. The box is copied. */
  setBounds(bounds: Readonly<Box> | null): this {
    const { scene } = this.tracker;
    const box = bounds && { x: bounds.x, y: bounds.y, width: bounds.width, height: bounds.height };
    const shape =
      box && onBehalfOf('setBounds', () => Shape.rectangle(box.x, box.y, box.width, box.height));
    if (this.border) scene.remove(this.border.id);
    this.border = shape && { id: scene.add(shape, { room: true, layers: ALL_LAYERS }), box };
    return this;
  }

  /** The source's obstacles in `geometry`, with those of all that it holds. */
  idsOf(source: Source): Id[] {
    admitSource(this.scene, 'ask about', source);
    return this.settled().idsOf(source);
  }

  /** Null for the bounds, and for walls of your own. */
  objectOf(id: Id): Named<Source> | null {
    return (this.settled().pieces.get(id)?.source as Source | undefined) ?? null;
  }

  /** Forgets everything, as when the Phaser scene shuts down. It can be used again. */
  clear(): void {
    this.watch.end();
    this.current?.destroy();
    this.current = null;
    this.border = null;
  }

  /** Forgets everything for good. Any later use throws. */
  destroy(): void {
    this.clear();
    this.destroyed = true;
  }

  /** @internal Made on first use, so that a scene which never uses the plugin pays nothing. */
  get tracker(): Tracker {
    if (this.current) return this.current;
    if (this.destroyed) throw new SightlineError('destroyed', 'This Sight has been destroyed');
    this.current = new Tracker();
    this.start(this.current);
    return this.current;
  }

  /** @internal The tracker, with every change taken in. */
  settled(): Tracker {
    const { tracker } = this;
    if (tracker.stale.size > 0) this.work.updates += this.timed(() => tracker.flush());
    return tracker;
  }

  /** @internal Counts the job's time towards the frame's, once, even if it holds timed jobs. */
  timed<T>(job: () => T): T {
    const { work } = this;
    const [before, start] = [work.milliseconds, performance.now()];
    const result = job();
    work.milliseconds = before + (performance.now() - start);
    return result;
  }

  /** @internal The sources as a list, once each is known to be one. */
  admitted(verb: string, sources: Thing): readonly Thing[] {
    const list = listOf(sources);
    const { followers } = this.tracker;
    for (const source of list) if (!followers.has(source)) admitSource(this.scene, verb, source);
    return list;
  }

  /** @internal */
  protected start(tracker: Tracker): void {
    const { events } = this.scene.sys;
    const { watch } = this;
    watch.event(events, 'create', () => this.geometry.optimize());
    watch.event(events, 'shutdown', () => this.clear());
    // A listener that uses it during a shutdown must leave nothing for the next run.
    watch.event(events, 'start', () => this.clear());
    watch.event(events, 'destroy', () => this.destroy());
    const matter = (this.scene.sys as { matterPhysics?: Phaser.Physics.Matter.MatterPhysics })
      .matterPhysics?.world;
    if (matter) watchMatterWorld(watch, matter, tracker);
  }

  private configure(call: string, sources: Sources, change: SourceOptions): this {
    checkSourceOptions(call, change);
    const tracker = this.settled();
    for (const source of this.admitted('change', sources)) {
      tracker.eachFollower(source, (follower) => {
        follower.options = { ...follower.options, ...change };
        follower.changed();
      });
    }
    return this;
  }
}
