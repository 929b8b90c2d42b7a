// The layer of a `Sight` that answers questions. Eyes, lighting and fog are built on it, and
// sight.ts creates them.
import type Phaser from './phaser-types.js';
import { Region, createHit } from '../../index.js';
import type { BounceOptions, CastAllOptions, Filter, Hit, Id } from '../../index.js';
import type { Path, PathOptions, Points, WalkingOptions } from '../../index.js';
import type { RayOptions, Shape, Vec2, VisibilityOptions, Wall } from '../../index.js';
import { centerOf, isNowhere } from './read/center.js';
import { admitSource, isThing } from './read/check.js';
import type { Carrier, Named, OneOrMany, Source } from './read/source-types.js';
import {
  bodyOf,
  isGroup,
  isOfScene,
  isPointer,
  isTile,
  listOf,
  type Thing,
} from './read/sources.js';
import { SightObstacles } from './sight-obstacles.js';

/** The engine's options, but what they ignore may be Phaser's objects. */
export type Ignoring<Options> = Omit<Options, 'ignore'> & {
  ignore?: OneOrMany<Source | Id> | Filter['ignore'] | null;
};

/** Points, or things that have a place: each is at the centre of its body, if it has one. */
export type Places = Points | readonly Carrier[] | Phaser.GameObjects.Group;

export interface SightHit extends Hit {
  /** In a container, group or composite, the member. Null for the bounds. */
  object: Named<Source> | null;
  tile: Phaser.Tilemaps.Tile | null;
}

/** @internal An eye, layer or drawing, which lasts no longer than its `Sight`. */
export interface Part {
  /** After each update of the Phaser scene. */
  step?(): void;
  /** Ends it without events. */
  release(): void;
}

/** @internal Hides objects from some eyes. What those objects carry must not give them away. */
export interface Concealer {
  conceals(carrier: Thing): boolean;
  /** Whether one of those eyes sees some of the shape. */
  notices(shape: Shape): boolean;
}

/** @internal Is told of each ray and region, to draw them. */
export interface QueryLog {
  addRay(
    x: number,
    y: number,
    dx: number,
    dy: number,
    range: number | undefined,
    hits: readonly Hit[],
  ): void;
  addRegion(region: Region): void;
}

/** How far sight with no range, clip or bounds goes, along each axis. */
const HORIZON = 1e6;
const NO_OPTIONS = {};

/** Whether an `ignore` may hold more than the engine's ids. */
function namesObjects(ignore: unknown): ignore is Thing | null {
  return typeof ignore === 'object' && !ArrayBuffer.isView(ignore);
}

/** Whether its place may be other than its x and y. */
function hasOwnCenter(it: unknown): it is Thing {
  return isThing(it) && (isOfScene(it) || isTile(it) || isPointer(it) || !!bodyOf(it));
}

function listed(places: Places): Exclude<Places, Phaser.GameObjects.Group> {
  return isThing(places) && isGroup(places) ? (places.getChildren() as Carrier[]) : places;
}

/** The indexes of those that are nowhere. */
function lostAmong(places: Places): number[] {
  const list = listed(places);
  const lost: number[] = [];
  if (Array.isArray(list))
    list.forEach((it, i) => hasOwnCenter(it) && isNowhere(it) && lost.push(i));
  return lost;
}

export abstract class SightQueries extends SightObstacles {
  /** @internal */
  readonly parts = new Set<Part>();
  /** @internal */
  readonly hiders = new Set<Concealer>();
  /** @internal */
  protected log: QueryLog | null = null;

  /** The first hit of the ray from (x, y) along (dx, dy). */
  cast(
    x: number,
    y: number,
    dx: number,
    dy: number,
    options: Ignoring<RayOptions> = NO_OPTIONS,
    out?: SightHit,
  ): SightHit | null {
    const { scene } = this.settled();
    const into = out ?? Object.assign(createHit(), { object: null, tile: null });
    const hit = scene.cast(x, y, dx, dy, this.rayFilter(options), into);
    this.work.rays++;
    this.log?.addRay(x, y, dx, dy, options.range, hit ? [hit] : []);
    return hit && this.name(hit, hit.cell);
  }

  /** Every hit along the ray, nearest first. */
  castAll(
    x: number,
    y: number,
    dx: number,
    dy: number,
    options: Ignoring<CastAllOptions> = NO_OPTIONS,
    out?: SightHit[],
  ): SightHit[] {
    return this.castMany('castAll', x, y, dx, dy, options, out);
  }

  /** The hits of a ray that reflects off all it meets. */
  bounce(
    x: number,
    y: number,
    dx: number,
    dy: number,
    options: Ignoring<BounceOptions> = NO_OPTIONS,
    out?: SightHit[],
  ): SightHit[] {
    return this.castMany('bounce', x, y, dx, dy, options, out);
  }

  /** Whether nothing lies strictly between two points. For whole objects, see `Eye.sees`. */
  sees(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    options: Ignoring<Filter> = NO_OPTIONS,
  ): boolean {
    const { scene } = this.settled();
    this.work.rays++;
    return scene.sees(x1, y1, x2, y2, this.rayFilter(options));
  }

  /** The area that rays from (x, y) reach: a torch, or with `fov` a cone. */
  visibility(
    x: number,
    y: number,
    options: Ignoring<VisibilityOptions> = NO_OPTIONS,
    out = new Region(),
  ): Region {
    const { scene } = this.settled();
    if ((options.range ?? Infinity) === Infinity && !options.clip && !this.bounds) {
      const clip = { x: x - HORIZON, y: y - HORIZON, width: 2 * HORIZON, height: 2 * HORIZON };
      options = { ...options, clip };
    }
    this.timed(() => this.filtered(options, (filter) => scene.visibility(x, y, filter, out)));
    this.work.regions++;
    this.log?.addRegion(out);
    return out;
  }

  /** The shortest path for a round walker, or the way to the nearest place that it can reach. */
  findPath(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    options: Ignoring<PathOptions> = NO_OPTIONS,
    out?: Path,
  ): Path {
    const { scene } = this.settled();
    return this.filtered(options, (filter) => scene.findPath(x1, y1, x2, y2, filter, out));
  }

  /** `findPath` from each start to (x, y). They share one search. */
  findPaths(
    starts: Places,
    x: number,
    y: number,
    options: Ignoring<PathOptions> = NO_OPTIONS,
    out?: Path[],
  ): Path[] {
    const { scene } = this.settled();
    const paths = this.among(starts, { x, y }, options, (at, filter) =>
      scene.findPaths(at, x, y, filter, out),
    );
    for (const i of lostAmong(starts))
      Object.assign(paths[i], { points: [], length: 0, arrives: false });
    return paths;
  }

  /** The length of the shortest path to each target, or Infinity if none within `limit` arrives. */
  walkingDistances(
    x: number,
    y: number,
    targets: Places,
    options: Ignoring<WalkingOptions> = NO_OPTIONS,
    out?: number[],
  ): number[] {
    const { scene } = this.settled();
    const distances = this.among(targets, { x, y }, options, (at, filter) =>
      scene.walkingDistances(x, y, at, filter, out),
    );
    for (const i of lostAmong(targets)) distances[i] = Infinity;
    return distances;
  }

  /** Learns the whole scene now, which speeds up long paths among these layers. */
  optimizePaths(options?: Pick<Filter, 'layers'>): void {
    this.settled().scene.optimizePaths(this.onSightLayers(options ?? NO_OPTIONS));
  }

  /** The straight edge that was hit, or the side of the tile. Null on a circle. */
  edgeOf({ id, edge, tile }: SightHit): Wall | null {
    const { scene, pieces, followers } = this.settled();
    const piece = pieces.get(id);
    const tiles = piece && !piece.outline && followers.get(piece.source)?.tiles;
    if (!tiles || !tile) return scene.edges(id).find((wall) => wall.edge === edge) ?? null;
    const corners = tiles.cornersOf(tile);
    const [x1, y1, x2, y2] = [0, 1, 2, 3].map((i) => corners[(2 * edge + i) % 8]);
    return { x1, y1, x2, y2, id, edge };
  }

  /** @internal Runs a query with the engine's filter for these options. */
  filtered<Options extends Filter, T>(
    options: Ignoring<Options>,
    query: (filter: Options) => T,
  ): T {
    const { ignore } = options;
    const filter = this.onSightLayers(options as Options);
    return query(namesObjects(ignore) ? { ...filter, ignore: this.idsIn(ignore) } : filter);
  }

  /** @internal The obstacles that an `ignore` names. */
  idsIn(ignore: Thing | Id | null): Id[] {
    const ids: Id[] = [];
    if (!ignore) return ids;
    const tracker = this.settled();
    if (tracker.followers.has(ignore as Thing)) return tracker.idsOf(ignore as Thing, ids);
    for (const item of listOf(ignore as Thing) as readonly (Thing | Id)[]) {
      if (typeof item === 'number') {
        ids.push(item);
      } else {
        if (!tracker.followers.has(item)) admitSource(this.scene, 'ignore', item);
        tracker.idsOf(item, ids);
      }
    }
    return ids;
  }

  /**
   * As `filtered`, for paths to or from these places, whose own obstacles are not in the way.
   * `standIn` is asked about for each that is nowhere, so that the answers keep their order.
   */
  private among<Options extends Filter, T>(
    places: Places,
    standIn: Vec2,
    options: Ignoring<Options>,
    query: (points: Points, filter: Options) => T,
  ): T {
    const list = listed(places);
    if (!Array.isArray(list) || !list.some(hasOwnCenter))
      return this.filtered(options, (filter) => query(list as Points, filter));
    const ignore = this.idsIn(options.ignore ?? null);
    const points = list.map((place) => {
      if (!hasOwnCenter(place)) return place;
      if (isNowhere(place)) return standIn;
      this.tracker.idsOf(place, ignore);
      return centerOf(place);
    });
    return query(points, { ...this.onSightLayers(options as Options), ignore });
  }

  /** As `filtered`, for queries so quick that copying unknown options would show. */
  private rayFilter(options: Ignoring<RayOptions>): RayOptions {
    const { range, ignore } = options;
    const layers = this.tracker.sightLayers(options.layers);
    if (namesObjects(ignore)) return { range, layers, ignore: this.idsIn(ignore) };
    return (layers === options.layers ? options : { range, layers, ignore }) as RayOptions;
  }

  private onSightLayers<Options extends Filter>(options: Options): Options {
    const layers = this.tracker.sightLayers(options.layers);
    return layers === options.layers ? options : { ...options, layers };
  }

  private castMany(
    call: 'castAll' | 'bounce',
    x: number,
    y: number,
    dx: number,
    dy: number,
    options: Ignoring<CastAllOptions & BounceOptions>,
    out?: SightHit[],
  ): SightHit[] {
    const { scene } = this.settled();
    const hits = this.filtered(options, (filter) => scene[call](x, y, dx, dy, filter, out));
    for (const hit of hits) this.name(hit, hit.cell);
    this.work.rays++;
    this.log?.addRay(x, y, dx, dy, options.range, hits);
    return hits as SightHit[];
  }

  /** @internal Gives a hit or a contact its `object` and `tile`. */
  name<T extends { id: Id }>(found: T, cell: number): T & Pick<SightHit, 'object' | 'tile'> {
    const { pieces, followers } = this.tracker;
    const piece = pieces.get(found.id);
    const named = found as T & Pick<SightHit, 'object' | 'tile'>;
    named.object = (piece?.source as Source | undefined) ?? null;
    const inLayer = piece && (cell >= 0 || piece.cell >= 0);
    named.tile = (inLayer && followers.get(piece.source)?.tiles?.tileAt(piece, cell)) || null;
    return named;
  }
}
