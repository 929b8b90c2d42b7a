import type { Id, Scene } from '../../../index.js';
import { isLevelObstacle } from '../read/level-parts.js';
import { sameList, type Outline } from '../read/outline.js';
import { Pieces, type Piece } from './pieces.js';
import { readOutlines } from '../read/read-outlines.js';
import {
  bodyOf,
  isActive,
  isArcadeBody,
  isDynamic,
  isOfScene,
  isTileLayer,
} from '../read/sources.js';
import { membersOf, type SourceOptions, type Thing } from '../read/sources.js';
import { TileLayer } from './tile-layer.js';
import { linksOf, watchSource } from './watch-source.js';
import { Watch } from './watch.js';

/** What a follower needs of the tracker that keeps it. */
export interface FollowerOwner {
  readonly scene: Scene;
  readonly pieces: Map<Id, Piece>;
  /** The followers whose sources have changed since they were last read. */
  readonly stale: Set<Follower>;
  readonly removed: WeakSet<Thing>;
  hold(source: Thing, holder: object, options: SourceOptions): void;
  letGo(source: Thing, holder: object): void;
  forget(source: Thing): void;
}

/** Keeps the engine's scene in step with one source. */
export class Follower {
  /** Why it is followed: the containers and groups that hold it, or the tracker if it was added. */
  readonly holders = new Set<object>();
  readonly pieces: Pieces;
  members = new Set<Thing>();
  tiles: TileLayer | null = null;
  /** Whether its own outlines are obstacles now. */
  blocks = false;
  private readonly watch = new Watch();
  private links: unknown[] = [];
  private outlinePieces: Piece[] = [];

  constructor(
    private readonly tracker: FollowerOwner,
    readonly source: Thing,
    public options: SourceOptions,
  ) {
    this.pieces = new Pieces(tracker.scene, tracker.pieces, source);
  }

  readonly changed = (): void => void this.tracker.stale.add(this);

  /** Its own, as the scene has them. */
  get outlines(): Outline[] {
    return this.outlinePieces.map(({ outline }) => outline as Outline);
  }

  update(): void {
    const { source } = this;
    const options = withOwnOptions(source, this.options);
    this.watchLinks();
    const enabled = options.enabled !== false && isActive(source) && !this.isBodyOff(options);
    this.pieces.configure(enabled, options.layers || 1);
    if (isTileLayer(source)) {
      // A layer drops its tiles before it announces its end.
      if (!source.layer) return this.reset();
      this.tiles ??= new TileLayer(this.tracker.scene, this.pieces, source, options, this.changed);
      this.tiles.update();
      return;
    }
    if (isLevelObstacle(source) && source.tiles) {
      if (this.pieces.all.size > 0) return;
      this.tracker.scene.setPose(this.pieces.addGrid(source.tiles, options).id, source.x, source.y);
      return;
    }
    const members = membersOf(source, options);
    if (members || this.members.size > 0) this.holdMembers(members ?? []);
    // What is switched off is read again when it is switched on.
    this.blocks = enabled && !members;
    if (!enabled && this.outlinePieces.length > 0) return;
    const outlines = members ? [] : (readOutlines(source, options) ?? []);
    const adds = outlines.length > this.outlinePieces.length;
    const how = adds ? { ...options, moving: options.moving ?? hasDynamicBody(source) } : options;
    this.pieces.match(this.outlinePieces, outlines, how);
  }

  /** Drops its own obstacles, so that the next update starts afresh. */
  reset(): void {
    this.watch.end();
    this.links = [];
    this.tiles?.release();
    this.tiles = null;
    this.pieces.clear();
    this.outlinePieces = [];
  }

  release(): void {
    this.reset();
    this.holdMembers([]);
  }

  /** Whether it blocks as a body that is out of its Matter world or, with `body: true`, disabled. */
  private isBodyOff(options: SourceOptions): boolean {
    const body = bodyOf(this.source, options);
    if (!body) return false;
    if (body !== this.source && this.tracker.removed.has(body)) return true;
    return !!options.body && !isActive(body);
  }

  private holdMembers(list: readonly Thing[]): void {
    const before = this.members;
    this.members = new Set(list);
    for (const member of this.members) {
      if (!before.delete(member)) this.tracker.hold(member, this, this.options);
    }
    for (const member of before) this.tracker.letGo(member, this);
  }

  private watchLinks(): void {
    const { source, options, watch } = this;
    const links = linksOf(source, options);
    if (sameList(links, this.links)) return;
    this.links = links;
    watch.end();
    const forget = (): void => this.tracker.forget(source);
    if (isOfScene(source)) watch.event(source, 'destroy', forget);
    else if (isArcadeBody(source)) watch.calls(source, ['destroy'], forget);
    if (!options.static) watchSource(watch, source, options, this.changed);
  }
}

/** A level says how each of its obstacles blocks. Only its layers and motion can be overruled. */
function withOwnOptions(source: Thing, options: SourceOptions): SourceOptions {
  if (!isLevelObstacle(source)) return options;
  const { layers = source.layers, moving = source.moving } = options;
  return { ...options, layers, moving, room: source.room, oneWay: source.oneWay };
}

function hasDynamicBody(source: Thing): boolean {
  const body = bodyOf(source);
  return body !== null && isDynamic(body);
}
