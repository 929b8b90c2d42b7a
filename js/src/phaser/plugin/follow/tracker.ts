import { Scene, SightlineError, type Id } from '../../../index.js';
import { Follower, type FollowerOwner } from './follower.js';
import { HIDDEN_LAYER, type Piece } from './pieces.js';
import { describe, isDestroyed, type Source, type SourceOptions } from '../read/sources.js';

/** An engine scene, and the sources that it mirrors. Changes wait in `stale` until `flush`. */
export class Tracker implements FollowerOwner {
  readonly scene = new Scene();
  readonly followers = new Map<Source, Follower>();
  readonly pieces = new Map<Id, Piece>();
  readonly stale = new Set<Follower>();
  /** The scene's edits that were made here, and those of them that left it as it was. */
  private ownEdits = 0;
  private undoneEdits = 0;

  /** Grows whenever an answer may have changed. */
  get revision(): number {
    return this.scene.revision - this.undoneEdits;
  }

  /** Grows with edits that were made straight on the scene, which no piece's version shows. */
  get outsideEdits(): number {
    return this.scene.revision - this.ownEdits;
  }

  /** The options are those that the source was last added with, or else its latest holder's. */
  hold(source: Source, holder: object, options: SourceOptions): void {
    if (isDestroyed(source)) return;
    const follower = this.followers.get(source) ?? new Follower(this, source, options);
    this.followers.set(source, follower);
    follower.holders.add(holder);
    follower.changed();
    if (follower.options === options || (holder !== this && follower.holders.has(this))) return;
    this.edit(() => follower.reset());
    follower.options = options;
    for (const member of follower.members) this.hold(member, follower, options);
  }

  letGo(source: Source, holder: object): void {
    const holders = this.followers.get(source)?.holders;
    if (holders?.delete(holder) && holders.size === 0) this.forget(source);
  }

  forget(source: Source): void {
    const follower = this.followers.get(source);
    if (!follower) return;
    this.followers.delete(source);
    this.stale.delete(follower);
    this.edit(() => follower.release());
  }

  /** Visits the source's follower and those of all that it holds. */
  eachFollower(source: Source, visit: (follower: Follower) => void): void {
    const follower = this.followers.get(source);
    if (!follower) return;
    visit(follower);
    for (const member of follower.members) this.eachFollower(member, visit);
  }

  piecesOf(source: Source, out: Piece[] = []): Piece[] {
    this.eachFollower(source, ({ pieces }) => {
      for (const piece of pieces.all) out.push(piece);
    });
    return out;
  }

  /** Reads all that has changed, and returns how many sources that was. */
  flush(): number {
    let count = 0;
    this.edit(() => {
      for (const follower of this.stale) {
        this.update(follower);
        count++;
      }
    });
    return count;
  }

  /** Runs a query with the pieces on the hidden layer, since a filter can ignore only one. */
  hiding<T>(pieces: readonly Piece[], query: () => T): T {
    const before = this.scene.revision;
    for (const { id } of pieces) this.scene.setLayers(id, HIDDEN_LAYER);
    try {
      return query();
    } finally {
      for (const { id, layers } of pieces) this.scene.setLayers(id, layers);
      this.ownEdits += this.scene.revision - before;
      this.undoneEdits += this.scene.revision - before;
    }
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
    } catch (error) {
      if (!(error instanceof SightlineError)) throw error;
      const message = `Cannot follow ${describe(follower.source)}. ${error.message}`;
      throw new SightlineError(error.code, message);
    } finally {
      // Only now, because reading an object can write to it, as bitmap text does.
      this.stale.delete(follower);
    }
  }

  /** Counts the edits as made here. Calls may nest. */
  private edit(change: () => void): void {
    const outside = this.outsideEdits;
    try {
      change();
    } finally {
      this.ownEdits = this.scene.revision - outside;
    }
  }
}
