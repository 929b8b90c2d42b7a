// Turns what the eyes see in each frame into their events.
import type Phaser from '../phaser-types.js';
import { sameList } from '../read/outline.js';
import { isDestroyed, type Thing } from '../read/sources.js';
import type { Part, SightQueries } from '../sight-queries.js';
import { Lookout, Post, type Observer } from './lookout.js';

/** The part of a `Sight` that searches for all its eyes at once, after each update. */
class Dispatcher extends Lookout implements Part {
  readonly feeds = new Set<EventFeed>();

  constructor(private readonly owner: SightQueries) {
    super(owner);
  }

  step(): void {
    this.owner.timed(() => {
      this.search();
      for (const feed of this.feeds) feed.send();
    });
  }

  release(): void {
    this.owner.parts.delete(this);
    dispatchers.delete(this.owner);
  }
}

const dispatchers = new WeakMap<SightQueries, Dispatcher>();

/** One eye's watch list and events. */
export class EventFeed {
  /** The targets whose last event was not 'leave'. */
  readonly inSight = new Set<Thing>();
  readonly emitter: Phaser.Events.EventEmitter;
  private readonly post: Post;
  private dispatcher: Dispatcher | null = null;
  /** The list that `inSight` was last made to match. */
  private sent: readonly Thing[] = [];

  constructor(
    private readonly sight: SightQueries,
    private readonly eye: Observer,
  ) {
    const Emitter = sight.scene.sys.events.constructor as new () => Phaser.Events.EventEmitter;
    this.emitter = new Emitter();
    this.post = new Post(eye);
  }

  watch(things: readonly Thing[]): void {
    const dispatcher = (this.dispatcher ??=
      dispatchers.get(this.sight) ?? new Dispatcher(this.sight));
    dispatchers.set(this.sight, dispatcher);
    this.sight.parts.add(dispatcher);
    dispatcher.feeds.add(this);
    dispatcher.watch(this.post, things);
  }

  unwatch(things: readonly Thing[]): void {
    this.dispatcher?.unwatch(this.post, things);
  }

  /** A listener may destroy the eye or a target, so `inSight` changes one event at a time. */
  send(): void {
    const { inSight, emitter, eye } = this;
    const { seen } = this.post;
    const same = seen === this.sent || sameList(seen, this.sent);
    this.sent = seen;
    if (same && emitter.listenerCount('stay') === 0) return;
    if (!same) this.leaveAllBut(new Set(seen));
    for (const target of seen) {
      if (!this.dispatcher) return;
      const stays = inSight.has(target);
      if (isDestroyed(target)) continue;
      if (!stays) inSight.add(target);
      emitter.emit(stays ? 'stay' : 'enter', target, eye);
    }
  }

  leaveAllBut(staying: ReadonlySet<Thing>): void {
    for (const target of this.inSight) {
      if (staying.has(target)) continue;
      this.inSight.delete(target);
      this.emitter.emit('leave', target, this.eye);
    }
  }

  /** Ends it without events. */
  release(): void {
    this.dispatcher?.dismiss(this.post);
    this.dispatcher?.feeds.delete(this);
    this.dispatcher = null;
    this.emitter.removeAllListeners();
    this.inSight.clear();
  }
}
