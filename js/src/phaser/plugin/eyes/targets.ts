// What an eye looks for, read into the engine's shapes.
import { Shape, SightlineError, type Id } from '../../../index.js';
import type { Tracker } from '../follow/tracker.js';
import { readBody } from '../read/bodies.js';
import { centerOf } from '../read/center.js';
import { admit, checkUpright, faultOf } from '../read/check.js';
import { point, sameList, sameOutline, shapeOf, type Outline } from '../read/outline.js';
import { hasOutline, readOutlines } from '../read/read-outlines.js';
import { bodyOf, describe, heldBy, isActive, isDestroyed, isDynamic } from '../read/sources.js';
import {
  isGroup,
  isMatterBody,
  isObjectLayer,
  isTile,
  isTileLayer,
  isTiledObject,
} from '../read/sources.js';
import { isOfScene, membersOf, refuse, typeOf, type Thing } from '../read/sources.js';
import type { SightObstacles } from '../sight-obstacles.js';

/**
 * A body that is pressed against a wall sinks into it, and at a seam or thin door comes out on the
 * far side. So its outer skin does not count as seen. Arcade sinks by a rounding, which for a
 * container's child is of 32 bits: under 2^-10 at coordinates up to 16,000. Matter rests at its `slop` of 0.05, and goes
 * several times as deep while it is being pushed.
 */
const [ARCADE_SKIN, MATTER_SKIN] = [2 ** -10, 0.5];

/** Each member of a group or layer is a target; a container or composite is one as a whole. */
export function eachTarget(thing: Thing, visit: (target: Thing) => unknown): void {
  if (isDestroyed(thing)) return;
  if (!isGroup(thing) && !isObjectLayer(thing) && typeOf(thing) !== 'Layer') visit(thing);
  else for (const member of heldBy(thing) ?? []) eachTarget(member, visit);
}

export function checkTarget(sight: SightObstacles, thing: unknown): void {
  admit(sight.scene, 'look for', thing);
  checkUpright('look for', thing);
  if (!isOfScene(thing) || isDestroyed(thing) || hasOutline(thing) || heldBy(thing)) return;
  if (bodyOf(thing) || sight.settled().followerOf(thing)) return;
  refuse('look for', thing, 'it has no outline, so give it a body or add it with a `shape`');
}

const readings = new WeakMap<Tracker, WeakMap<Thing, TargetReading>>();

/** The target as it is now. The same object is given each time. */
export function readTarget(tracker: Tracker, thing: Thing): TargetReading {
  let known = readings.get(tracker);
  if (!known) readings.set(tracker, (known = new WeakMap()));
  let reading = known.get(thing);
  if (!reading) known.set(thing, (reading = new TargetReading(tracker, thing)));
  reading.update();
  return reading;
}

/** A target's shapes. One that is an obstacle has that obstacle's, so that light on it counts. */
export class TargetReading {
  shapes: Shape[] = [];
  /** The obstacles of a tilemap layer, which has no shapes and is seen when one of them is. */
  layerIds: Id[] = [];
  /** Grows whenever it may have changed. */
  version = 0;
  private outlines: Outline[] = [];
  /** It is an obstacle with a dynamic body, so `shapes` includes its skin. */
  private hasSkin = false;
  private touching: boolean | undefined;

  constructor(
    private readonly tracker: Tracker,
    readonly thing: Thing,
  ) {}

  /** Whether light on `shapes` may be on a skin that has sunk through another obstacle. */
  get mayHaveSunk(): boolean {
    if (!this.hasSkin) return false;
    if (this.touching !== undefined) return this.touching;
    const { scene } = this.tracker;
    const filter = { layers: this.tracker.sightLayers(0), ignore: this.tracker.idsOf(this.thing) };
    return (this.touching = this.shapes.some(
      (it) => scene.obstaclesOverlapping(it, filter).length,
    ));
  }

  /** Its shapes, with no body's skin. */
  skinned(): Shape[] {
    const outlines: Outline[] = [];
    this.collect(this.thing, outlines, true);
    return outlines.map((outline) => shapeOf(outline));
  }

  update(): void {
    const { thing, outlines: before } = this;
    if (thing instanceof Shape) {
      this.shapes[0] = thing;
      this.version++;
      return;
    }
    const now: Outline[] = [];
    if (this.layerIds.length > 0) this.layerIds = [];
    this.hasSkin = false;
    this.touching = undefined;
    // What has no outline of its own, such as Graphics or a Tiled point, is seen at its place.
    if (!this.collect(thing, now, false) && now.length === 0) now.push(point(centerOf(thing)));
    if (sameList(now, before, sameOutline)) return;
    this.outlines = [];
    this.shapes = now.map((outline, i) => this.shapeOf(outline, this.shapes[i]));
    this.outlines = now;
    this.version++;
  }

  private shapeOf(outline: Outline, out?: Shape): Shape {
    try {
      return shapeOf(outline, out);
    } catch (error) {
      if (!(error instanceof SightlineError)) throw error;
      const cause = faultOf(this.thing) ?? error.message;
      throw new SightlineError(error.code, `Cannot look for ${describe(this.thing)}: ${cause}`);
    }
  }

  /** Returns false if the thing, or part of it, has no outline to read. */
  private collect(thing: Thing, into: Outline[], skinned: boolean): boolean {
    if (isDestroyed(thing) || !isActive(thing) || this.tracker.removed.has(thing)) return true;
    if (isTile(thing)) into.push(...this.tracker.outlinesOfTile(thing));
    else if (isTileLayer(thing)) this.tracker.idsOf(thing, this.layerIds);
    else return this.collectFigure(thing, into, skinned);
    return true;
  }

  private collectFigure(thing: Thing, into: Outline[], skinned: boolean): boolean {
    const follower = this.tracker.followerOf(thing);
    const options = follower?.options;
    const members = membersOf(thing, options);
    if (members) return members.filter((it) => !this.collect(it, into, skinned)).length === 0;
    const body = bodyOf(thing, options);
    const sinks = body !== null && isDynamic(body);
    const blocks = follower?.blocks && !(sinks && skinned);
    const outlines = blocks
      ? follower.outlines
      : sinks
        ? readBody(body, isMatterBody(body) ? MATTER_SKIN : ARCADE_SKIN)
        : readOutlines(thing, options);
    if (blocks && sinks) this.hasSkin = true;
    if (outlines) into.push(...outlines);
    return outlines !== null && (outlines.length > 0 || !isTiledObject(thing));
  }
}
