import { Scene, SightlineError, type Filter, type Id } from '../../../index.js';
import { Follower, type FollowerOwner } from './follower.js';
import type Phaser from '../phaser-types.js';
import { ALL_LAYERS, faultOf } from '../read/check.js';
import type { Outline } from '../read/outline.js';
import { Placement, placementOf } from '../read/placement.js';
import { describe, heldBy, isDestroyed, twinOf } from '../read/sources.js';
import type { SourceOptions, Thing } from '../read/sources.js';
import { cellOutline } from '../read/tile-outlines.js';
import { MOVERS_ONLY } from './one-sided-tiles.js';
import type { Piece } from './pieces.js';

/** An engine scene, and the sources that it mirrors. Changes wait in `stale` until `flush`. */
export class Tracker implements FollowerOwner {
  readonly scene = new Scene();
  readonly followers = new Map<Thing, Follower>();
  readonly pieces = new Map<Id, Piece>();
  readonly stale = new Set<Follower>();
  /** Matter bodies and composites that were taken out of their world, which marks them in no way. */
  readonly removed = new WeakSet<Thing>();
  /** The tilemap layers that have one-sided tiles. */
  private readonly oneSided = new Set<Follower>();
  /** Whether the scene has had obstacles that are for movers alone. */
  private hasStandIns = false;

  /** The options are those that the source was last added with, or else its latest holder's. */
  hold(source: Thing, holder: object, options: SourceOptions): void {
    if (isDestroyed(source)) return;
    const follower = this.followers.get(source) ?? new Follower(this, source, options);
    this.followers.set(source, follower);
    follower.holders.add(holder);
    follower.changed();
    if (follower.options === options || (holder !== this && follower.holders.has(this))) return;
    follower.reset();
    follower.options = options;
    for (const member of follower.members) this.hold(member, follower, options);
  }

  letGo(source: Thing, holder: object): void {
    const holders = this.followers.get(source)?.holders;
    if (holders?.delete(holder) && holders.size === 0) this.forget(source);
  }

  forget(source: Thing): void {
    const follower = this.followers.get(source);
    if (!follower) return;
    this.followers.delete(source);
    this.stale.delete(follower);
    this.oneSided.delete(follower);
    follower.release();
  }

  /** The follower of the thing, or else of its body or its body's object. */
  followerOf(thing: Thing): Follower | undefined {
    if (this.followers.size === 0) return undefined;
    return this.followers.get(thing) ?? this.followers.get(twinOf(thing) ?? thing);
  }

  /** Visits the followers of the thing and of all that it holds, even if they were added apart. */
  eachFollower(thing: Thing, visit: (follower: Follower) => void): void {
    const follower = this.followers.get(thing);
    const twin = twinOf(thing);
    const twins = twin && this.followers.get(twin);
    if (follower) visit(follower);
    if (twins) visit(twins);
    const members = follower?.members.size ? follower.members : heldBy(thing);
    if (members) for (const member of members) this.eachFollower(member, visit);
  }

  /** Adds the obstacles of those followers to `out`. */
  idsOf(thing: Thing, out: Id[] = []): Id[] {
    this.eachFollower(thing, ({ pieces }) => {
      for (const { id } of pieces.all) out.push(id);
    });
    return out;
  }

  /** A mover's filter, by which it meets one-sided tiles as one-way walls. It adds to `ignore`. */
  moverFilter(layers: number | undefined, ignore: Id[]): Filter {
    if (this.oneSided.size === 0) return { layers, ignore };
    this.hasStandIns = true;
    for (const { tiles } of this.oneSided) tiles?.oneSided.swapIn(layers ?? 0, ignore);
    return { layers: layers && layers | MOVERS_ONLY, ignore };
  }

  /** The layers of any other query, which must not meet what is there for movers alone. */
  sightLayers<T extends number | undefined>(layers: T): T | number {
    return this.hasStandIns ? (layers || ALL_LAYERS) & ALL_LAYERS : layers;
  }

  /** The tile as it blocks, or its cell if it does not. */
  outlinesOfTile(tile: Phaser.Tilemaps.Tile): Outline[] {
    const layer = tile.layer.tilemapLayer as Thing | null;
    const blocking = layer && this.followers.get(layer)?.tiles?.outlinesOf(tile);
    return blocking ?? [cellOutline(layer ? placementOf(layer) : new Placement(), tile)];
  }

  /** Reads all that has changed, and returns how many sources that was. */
  flush(): number {
    let count = 0;
    for (const follower of this.stale) {
      this.update(follower);
      count++;
    }
    return count;
  }

  destroy(): void {
    this.scene.destroy();
    for (const follower of this.followers.values()) follower.reset();
    this.followers.clear();
    this.stale.clear();
  }

  private update(follower: Follower): void {
    try {
      follower.update();
      if (follower.tiles?.oneSided.any) this.oneSided.add(follower);
      else if (this.oneSided.size > 0) this.oneSided.delete(follower);
    } catch (error) {
      if (!(error instanceof SightlineError)) throw error;
      const cause = faultOf(follower.source) ?? error.message;
      throw new SightlineError(error.code, `Cannot follow ${describe(follower.source)}: ${cause}`);
    } finally {
      // Only now, because reading an object can write to it, as bitmap text does.
      this.stale.delete(follower);
    }
  }
}
