// Finds what many eyes see with one call of the engine, and reads each target once.
import { Sightings, type TeamTarget, type Watcher } from '../../../index.js';
import { sameList } from '../read/outline.js';
import { isDestroyed, type Thing } from '../read/sources.js';
import type { SightQueries } from '../sight-queries.js';
import { eachTarget, readTarget, type TargetReading } from './targets.js';

/** What a lookout needs of an eye. */
export interface Observer {
  readonly follow: Thing | null;
  /** Its settings now. The same object is given until they change. */
  watcher(): Watcher;
  seesLayerOf(target: TargetReading): boolean;
  seesUnderSkin(target: TargetReading): boolean;
}

/** One observer's watch list, and what it saw at the last search. */
export class Post {
  /** As they were passed: a group counts as one. */
  readonly watched = new Set<Thing>();
  /** The same array until a search computes it afresh. */
  seen: Thing[] = [];
  /** The engine's teams that hold all it watches, and perhaps more. */
  teams = 0;
  /** What `seen` was computed for. */
  searchedWith: Watcher | null = null;

  constructor(readonly observer: Observer) {}
}

/** A target in one search, and the watched things that it is, or is a member of. */
interface Entry {
  reading: TargetReading;
  roots: Thing[];
  teams: number;
}

export class Lookout {
  readonly posts = new Set<Post>();
  /** Things that are first watched together share a team, so other eyes can pass them over. */
  private readonly roots = new Map<Thing, { team: number; watchers: number }>();
  private nextTeam = 1;
  private readonly found = new Sightings();
  /** The state of the scene and the targets at the last search. */
  private searchedFor: unknown[] = [];

  constructor(private readonly sight: SightQueries) {}

  watch(post: Post, things: readonly Thing[]): void {
    const team = this.nextTeam;
    for (const thing of things) {
      if (post.watched.has(thing)) continue;
      post.watched.add(thing);
      const root = this.roots.get(thing) ?? { team, watchers: 0 };
      if (root.watchers++ === 0) {
        this.roots.set(thing, root);
        this.nextTeam = team << 1 || 1;
      }
      post.teams |= root.team;
    }
    this.posts.add(post);
    post.searchedWith = null;
  }

  unwatch(post: Post, things: Iterable<Thing>): void {
    for (const thing of things) {
      const root = post.watched.delete(thing) && this.roots.get(thing);
      if (root && --root.watchers === 0) this.roots.delete(thing);
    }
    post.searchedWith = null;
  }

  dismiss(post: Post): void {
    this.unwatch(post, post.watched);
    this.posts.delete(post);
  }

  /** Brings each post's `seen` up to date. A post is passed over if nothing has changed for it. */
  search(): void {
    const entries = this.readTargets();
    const state: unknown[] = [this.sight.settled().scene.revision];
    for (const { reading, roots } of entries) state.push(reading, reading.version, ...roots);
    const changed = !sameList(state, this.searchedFor);
    const posts: Post[] = [];
    const watchers: Watcher[] = [];
    for (const post of this.posts) {
      if (post.watched.size === 0) {
        if (post.seen.length > 0) post.seen = [];
        continue;
      }
      const watcher = post.observer.watcher();
      if (!changed && watcher === post.searchedWith) continue;
      posts.push(post);
      watchers.push(watcher);
    }
    if (posts.length > 0) this.searchFrom(posts, watchers, entries);
    this.searchedFor = state;
  }

  private readTargets(): Entry[] {
    const tracker = this.sight.settled();
    const entries = new Map<Thing, Entry>();
    for (const [root, { team }] of this.roots) {
      if (isDestroyed(root)) for (const post of this.posts) this.unwatch(post, [root]);
      eachTarget(root, (thing) => {
        const entry = entries.get(thing);
        if (!entry) {
          entries.set(thing, { reading: readTarget(tracker, thing), roots: [root], teams: team });
        } else {
          entry.roots.push(root);
          entry.teams |= team;
        }
      });
    }
    return [...entries.values()];
  }

  private searchFrom(posts: Post[], watchers: Watcher[], entries: Entry[]): void {
    const targets: TeamTarget[] = [];
    const owners: Entry[] = [];
    for (const entry of entries) {
      for (const shape of entry.reading.shapes) {
        targets.push({ shape, teams: entry.teams });
        owners.push(entry);
      }
    }
    posts.forEach((post, i) => (watchers[i].teams = post.teams));
    const { count, pairs, regions } = this.sight.geometry.sightings(watchers, targets, this.found);
    this.sight.work.regions += regions;

    const layers = entries.filter(({ reading }) => reading.layerIds.length > 0);
    let pair = 0;
    posts.forEach((post, i) => {
      const seen: Thing[] = [];
      const { observer, watched } = post;
      const watchesAll = watched.size === this.roots.size;
      const wants = ({ reading, roots }: Entry): boolean =>
        reading.thing !== observer.follow && (watchesAll || roots.some((it) => watched.has(it)));
      // A target's shapes are adjacent, so one that is seen twice is seen twice running.
      for (let last: Entry | null = null; pair < count && pairs[2 * pair] === i; pair++) {
        const entry: Entry = owners[pairs[2 * pair + 1]];
        const { reading } = entry;
        if (entry !== last && wants(entry) && observer.seesUnderSkin(reading))
          seen.push(reading.thing);
        last = entry;
      }
      for (const entry of layers) {
        const { reading } = entry;
        if (seen.includes(reading.thing) || !wants(entry)) continue;
        if (observer.seesLayerOf(reading)) seen.push(reading.thing);
      }
      post.seen = seen;
      post.searchedWith = watchers[i];
    });
  }
}
