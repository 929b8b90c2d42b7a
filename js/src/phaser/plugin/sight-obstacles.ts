// The layer of a `Sight` that follows Phaser's objects. sight-queries.ts adds the questions.
import type Phaser from './phaser-types.js';
import { Shape, SightlineError, type Box, type Id, type Scene } from '../../index.js';
import { USER_LAYERS } from './follow/pieces.js';
import { readOutlines } from './read/read-outlines.js';
import { isDestroyed, listOf, membersOf, refuse } from './read/sources.js';
import type { Source, SourceOptions, Sources } from './read/sources.js';
import { Tracker } from './follow/tracker.js';
import { Watch } from './follow/watch.js';

/** The work of one frame. */
export interface FrameStats {
  /** Sources that were read again. */
  updates: number;
  rays: number;
  regions: number;
  /** Spent on updates, regions, lights and fog. Rays are too quick to time one by one. */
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
    checkLayers(options.layers);
    for (const source of list) checkSource(source, options);
    const { tracker } = this;
    const own = { ...options };
    for (const source of list) tracker.hold(source, tracker, own);
    this.settled();
    return this;
  }

  /** Destroyed objects leave by themselves. */
  remove(sources: Sources): this {
    for (const source of listOf(sources)) this.settled().forget(source);
    return this;
  }

  has(source: Source): boolean {
    return this.settled().followers.has(source);
  }

  setEnabled(sources: Sources, enabled: boolean): this {
    return this.configure(sources, { enabled });
  }

  setLayers(sources: Sources, layers: number): this {
    checkLayers(layers);
    return this.configure(sources, { layers });
  }

  /** Reads these again, or all: after a change to a `static` source, or to what a tile rule says. */
  refresh(sources?: Sources): this {
    const { tracker } = this;
    for (const source of sources ? listOf(sources) : tracker.followers.keys()) {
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
    const shape = box && Shape.rectangle(box.x, box.y, box.width, box.height);
    if (this.border) scene.remove(this.border.id);
    this.border = shape && { id: scene.add(shape, { room: true, layers: USER_LAYERS }), box };
    return this;
  }

  /** The source's obstacles in `geometry`, with those of all that it holds. */
  idsOf(source: Source): Id[] {
    const pieces = this.settled().piecesOf(source);
    return pieces.map(({ id }) => id);
  }

  /** Null for the bounds, and for walls of your own. */
  objectOf(id: Id): Source | null {
    return this.settled().pieces.get(id)?.source ?? null;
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
    if (tracker.stale.size > 0) {
      const start = performance.now();
      this.work.updates += tracker.flush();
      this.work.milliseconds += performance.now() - start;
    }
    return tracker;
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
    if (!matter) return;
    watch.event(matter, 'afterremove', ({ object }: { object: Sources }) => {
      for (const body of listOf(object)) tracker.forget(body);
    });
  }

  private configure(sources: Sources, change: SourceOptions): this {
    const tracker = this.settled();
    for (const source of listOf(sources)) {
      tracker.eachFollower(source, (follower) => {
        follower.options = { ...follower.options, ...change };
        follower.changed();
      });
    }
    return this;
  }
}

function checkLayers(layers = 0): void {
  if (Number.isInteger(layers) && layers >= 0 && layers <= USER_LAYERS) return;
  throw new SightlineError('argument', `Layers are the bits 1 to 2 ** 30, not ${layers}`);
}

function checkSource(source: Source, options: SourceOptions): void {
  if (typeof source !== 'object' || source === null) refuse('add', source, 'it is no object');
  if (isDestroyed(source)) refuse('add', source, 'it has been destroyed');
  if ('tilesets' in source) refuse('add', source, 'it is a tilemap, so add one of its layers');
  if (!membersOf(source, options) && !readOutlines(source, options)) {
    refuse('add', source, 'it has no size, so it needs the option `shape`');
  }
}
