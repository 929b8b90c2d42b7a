import { shown, type Fields } from './blame.js';
import { SightlineError } from './errors.js';
import { countPoints, pointFields, writePoints } from './points.js';
import { CONTACT, CROSSING, GAP, SHAPE_HIT } from './results.js';
import type { Contact, Crossing, Gap, ShapeHit } from './results.js';
import type { Box, Points, Vec2 } from './types.js';
import type { Address, Count, Status } from './wasm/exports.js';
import { Handle } from './wasm/handle.js';
import { RECORD, counted, doubles, fail, wasm } from './wasm/instance.js';
import { BOX, VEC2, copyList, readArray, readList } from './wasm/records.js';
import { Scratch } from './wasm/scratch.js';

const KINDS = ['point', 'chain', 'loop', 'polygon', 'circle'] as const;
const [POINT, CHAIN, LOOP, POLYGON, CIRCLE] = KINDS.keys();

/** A chain is an open thin wall and a loop a closed one. Polygons and circles are solid. */
export type ShapeKind = (typeof KINDS)[number];

/** Two shapes can be in the module's memory at once. */
const slots = [new Scratch(), new Scratch()];
const NO_NUMBERS = new Float64Array(0);
const CAUSES = {
  'too-large': 'the shape would reach beyond 1e15',
  empty: 'the shape, and each of its rings, must have a point',
  argument: 'tolerance must be above 0, and call for at most 2^26 corners',
};

/**
 * A closed set of points: touching is overlapping. A shape keeps its own copy of its points and
 * needs no freeing. Each way of making one takes a last argument `out`, a shape to overwrite; if
 * the input is invalid it throws, and `out` is left as the point (0, 0).
 */
export class Shape {
  private kindIndex = POINT;
  /** x, y pairs and then, if there are several rings, one past the last point of each. */
  private numbers = NO_NUMBERS;
  private rings = 0;
  private circleRadius = 0;
  private index: Handle | null = null;

  private constructor() {}

  /** A single point. */
  static point(x: number, y: number, out = new Shape()): Shape {
    out.reset(POINT, 1).put(0, x, y);
    const status = out.check();
    return status ? out.refuse(status, 'Shape.point', { x, y }) : out;
  }

  /** A straight thin wall. */
  static segment(x1: number, y1: number, x2: number, y2: number, out = new Shape()): Shape {
    out.reset(CHAIN, 2).put(0, x1, y1).put(1, x2, y2);
    const status = out.check();
    return status ? out.refuse(status, 'Shape.segment', { x1, y1, x2, y2 }) : out;
  }

  /** A solid triangle, of either winding. */
  static triangle(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    x3: number,
    y3: number,
    out = new Shape(),
  ): Shape {
    out.reset(POLYGON, 3).put(0, x1, y1).put(1, x2, y2).put(2, x3, y3);
    const status = out.check();
    return status ? out.refuse(status, 'Shape.triangle', { x1, y1, x2, y2, x3, y3 }) : out;
  }

  /** A solid, true circle. */
  static circle(x: number, y: number, radius: number, out = new Shape()): Shape {
    out.reset(CIRCLE, 1).put(0, x, y).circleRadius = radius;
    const status = out.check();
    return status ? out.refuse(status, 'Shape.circle', { x, y, radius }) : out;
  }

  /** Upright, from its top left corner. Its edges are top, right, bottom and left. */
  static rectangle(x: number, y: number, width: number, height: number, out = new Shape()): Shape {
    const count = wasm.shape_rectangle(x, y, width, height);
    if (count < 0) out.refuse(-count, 'Shape.rectangle', { x, y, width, height });
    return out.takeCorners(count);
  }

  /** Turned about its centre (x, y). */
  static turnedRectangle(
    x: number,
    y: number,
    width: number,
    height: number,
    angle: number,
    out = new Shape(),
  ): Shape {
    const count = wasm.shape_turned_rectangle(x, y, width, height, angle);
    if (count < 0) out.refuse(-count, 'Shape.turnedRectangle', { x, y, width, height, angle });
    return out.takeCorners(count);
  }

  /** A polygon whose edges stray from the ellipse by at most `tolerance`. */
  static ellipse(
    x: number,
    y: number,
    radiusX: number,
    radiusY: number,
    angle = 0,
    tolerance = Math.max(radiusX, radiusY) / 1000 || 1,
    out = new Shape(),
  ): Shape {
    const count = wasm.shape_ellipse(x, y, radiusX, radiusY, angle, tolerance);
    if (count < 0)
      out.refuse(-count, 'Shape.ellipse', { x, y, radiusX, radiusY, angle, tolerance });
    return out.takeCorners(count);
  }

  /** A polygon, to within `tolerance`, of all that lies within `radius` of a segment. */
  static capsule(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    radius: number,
    tolerance = radius / 1000 || 1,
    out = new Shape(),
  ): Shape {
    const count = wasm.shape_capsule(x1, y1, x2, y2, radius, tolerance);
    if (count < 0) out.refuse(-count, 'Shape.capsule', { x1, y1, x2, y2, radius, tolerance });
    return out.takeCorners(count);
  }

  /** An open thin wall through the points. */
  static chain(points: Points, out = new Shape()): Shape {
    return out.takePoints(CHAIN, points, 'Shape.chain');
  }

  /** A closed thin wall through the points. */
  static loop(points: Points, out = new Shape()): Shape {
    return out.takePoints(LOOP, points, 'Shape.loop');
  }

  /** Of either winding, with or without the first point repeated. It may cross itself. */
  static polygon(points: Points, out = new Shape()): Shape {
    return out.takePoints(POLYGON, points, 'Shape.polygon');
  }

  /** Solid by the even-odd rule, so any ring may be a hole or an island. */
  static polygonRings(rings: readonly Points[], out = new Shape()): Shape {
    const call = 'Shape.polygonRings';
    let count = 0;
    if (!Array.isArray(rings)) {
      throw new SightlineError(
        'argument',
        `${call}: rings must be an array, but is ${shown(rings)}`,
      );
    }
    for (let r = 0; r < rings.length; r++) count += countPoints(rings[r], call, `rings[${r}]`);
    const { numbers } = out.reset(POLYGON, count, rings.length);
    for (let r = 0, end = 0; r < rings.length; r++) {
      writePoints(rings[r], numbers, 2 * end);
      numbers[2 * count + r] = end += countPoints(rings[r], call);
    }
    const status = out.check();
    return status ? out.refuse(status, call, { rings: rings.map(pointFields) }) : out;
  }

  /** @internal The shape whose points and ring ends are the last call's list. */
  static fromList(
    kind: number,
    count: number,
    rings: number,
    radius: number,
    out = new Shape(),
  ): Shape {
    copyList(2 * count + rings, out.reset(kind, count, rings).numbers);
    out.circleRadius = radius;
    return out;
  }

  get kind(): ShapeKind {
    return KINDS[this.kindIndex];
  }

  /** The number of points in all rings; 1 for a point or circle. */
  get count(): number {
    return (this.numbers.length - this.rings) >>> 1;
  }

  /** A copy of the points. A circle's is its centre. */
  get points(): Vec2[] {
    return readArray(VEC2, this.numbers, 0, this.count);
  }

  /** One past the last point of each ring. */
  get ringEnds(): number[] {
    return this.rings ? Array.from(this.numbers.subarray(2 * this.count)) : [this.count];
  }

  /** 0 unless it is a circle. */
  get radius(): number {
    return this.circleRadius;
  }

  /** An indexed copy, for a large shape that is asked many questions. See `destroy`. */
  prepare(): Shape {
    const index = new Handle('Shape', wasm.shape_prepare(this.address(0)), wasm.shape_destroy);
    const copy = Object.assign(new Shape(), this);
    copy.numbers = this.numbers.slice();
    copy.index = index;
    return copy;
  }

  /** Frees a prepared shape now, and not when it is garbage-collected. Others hold nothing. */
  destroy(): void {
    this.index?.destroy();
  }

  /** The shape turned by `angle` about (0, 0), which then goes to (x, y). */
  posed(x: number, y: number, angle = 0, out?: Shape): Shape {
    const count = wasm.shape_posed(this.address(0), x, y, angle);
    if (count < 0) fail(-count, 'Shape.posed', { x, y, angle }, CAUSES);
    return Shape.fromList(this.kindIndex, count, this.rings, this.circleRadius, out);
  }

  /** The smallest upright box that holds it. */
  bounds(out?: Box): Box {
    wasm.shape_bounds(this.address(0));
    return BOX.read(doubles(), RECORD, out);
  }

  /** The area of the solid; 0 for points and thin walls. */
  area(): number {
    return wasm.shape_area(this.address(0));
  }

  /** The centre of the area, or of the outline where there is no area. */
  centroid(out?: Vec2): Vec2 {
    wasm.shape_centroid(this.address(0));
    return VEC2.read(doubles(), RECORD, out);
  }

  /** Whether the point is in the shape or on its outline. */
  containsPoint(x: number, y: number): boolean {
    return wasm.shape_contains_point(this.address(0), x, y) !== 0;
  }

  /** The first point that the ray shares with the outline, its origin included. */
  cast(
    x: number,
    y: number,
    dx: number,
    dy: number,
    range = Infinity,
    out?: ShapeHit,
  ): ShapeHit | null {
    const found = wasm.shape_cast(this.address(0), x, y, dx, dy, range);
    if (found < 0) fail(-found, 'Shape.cast', { x, y, dx, dy, range });
    return found ? SHAPE_HIT.read(doubles(), RECORD, out) : null;
  }

  /** The same for a segment, which may be a single point. */
  castSegment(x1: number, y1: number, x2: number, y2: number, out?: ShapeHit): ShapeHit | null {
    const found = wasm.shape_cast_segment(this.address(0), x1, y1, x2, y2);
    if (found < 0) fail(-found, 'Shape.castSegment', { x1, y1, x2, y2 });
    return found ? SHAPE_HIT.read(doubles(), RECORD, out) : null;
  }

  /** Whether the shapes share a point. */
  overlaps(other: Shape): boolean {
    return wasm.shape_overlaps(this.address(0), stage(other, 1, 'Shape.overlaps', 'other')) !== 0;
  }

  /** Whether every point of `inner` is in this shape. */
  covers(inner: Shape): boolean {
    return wasm.shape_covers(this.address(0), stage(inner, 1, 'Shape.covers', 'inner')) !== 0;
  }

  /** The points that the outlines share, each once; where edges run together, the two ends. */
  crossings(other: Shape, out?: Crossing[]): Crossing[] {
    const count = wasm.shape_crossings(
      this.address(0),
      stage(other, 1, 'Shape.crossings', 'other'),
    );
    return readList(CROSSING, counted(count, 'Shape.crossings'), out);
  }

  /** The distance between the shapes, and their nearest points. */
  distance(other: Shape, out?: Gap): Gap {
    wasm.shape_distance(this.address(0), stage(other, 1, 'Shape.distance', 'other'));
    return GAP.read(doubles(), RECORD, out);
  }

  /** The push that moves this shape clear of the other: the shortest, unless they are entangled. */
  separation(other: Shape, out?: Vec2): Vec2 | null {
    const found = wasm.shape_separation(
      this.address(0),
      stage(other, 1, 'Shape.separation', 'other'),
    );
    return found ? VEC2.read(doubles(), RECORD, out) : null;
  }

  /** Where this shape first touches `fixed` on its way along (dx, dy). */
  sweep(dx: number, dy: number, fixed: Shape, out?: Contact): Contact | null {
    const found = wasm.shape_sweep(
      this.address(0),
      stage(fixed, 1, 'Shape.sweep', 'fixed'),
      dx,
      dy,
    );
    if (found < 0) fail(-found, 'Shape.sweep', { dx, dy });
    return found ? CONTACT.read(doubles(), RECORD, out) : null;
  }

  /** @internal */
  address(slot: number): Address {
    if (this.index) return this.index.live;
    const numbers = slots[slot].hold(this.numbers);
    return wasm.shape_view(slot, this.kindIndex, numbers, this.count, this.rings, this.radius);
  }

  private reset(kind: number, count: number, rings = 0): this {
    const length = 2 * count + rings;
    if (this.numbers.length !== length) this.numbers = new Float64Array(length);
    this.index?.destroy();
    this.index = null;
    this.kindIndex = kind;
    this.rings = rings;
    this.circleRadius = 0;
    return this;
  }

  private put(index: number, x: number, y: number): this {
    this.numbers[2 * index] = x;
    this.numbers[2 * index + 1] = y;
    return this;
  }

  private takePoints(kind: number, points: Points, call: string): this {
    writePoints(points, this.reset(kind, countPoints(points, call)).numbers, 0);
    const status = this.check();
    return status ? this.refuse(status, call, { points: pointFields(points) }) : this;
  }

  private takeCorners(count: Count): Shape {
    return Shape.fromList(POLYGON, count, 0, 0, this);
  }

  private check(): Status {
    return wasm.shape_check(this.address(0));
  }

  private refuse(status: Status, call: string, fields: Fields): never {
    this.reset(POINT, 1).put(0, 0, 0);
    fail(status, call, fields, CAUSES);
  }
}

/** @internal The shape's address in the module, good until the slot is next used. */
export function stage(shape: Shape, slot: 0 | 1, call = 'sightline', field = 'shape'): Address {
  if (shape instanceof Shape) return shape.address(slot);
  const demand = 'must be a Shape, such as Shape.polygon(points)';
  throw new SightlineError('argument', `${call}: ${field} ${demand}, but is ${shown(shape)}`);
}
