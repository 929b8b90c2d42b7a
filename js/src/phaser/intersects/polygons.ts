// What Phaser lacks: solid polygons against every other shape. Each crossing is listed once.
import type { Address } from '../../wasm/exports.js';
import { counted, doubles, listStart, wasm } from '../../wasm/instance.js';
import { Scratch } from '../../wasm/scratch.js';
import type {
  CircleLike,
  LineLike,
  PointLike,
  PolygonLike,
  RectangleLike,
  TriangleLike,
} from '../geometry.js';
import { make } from '../results.js';
import { writeCorners } from './corners.js';

const SL_POLYGON = 3;
const slots = [new Scratch(), new Scratch()];

function polygonShape({ points }: PolygonLike, slot = 0): Address {
  const address = slots[slot].reserve(2 * points.length);
  writeCorners(points, doubles(), address >>> 3);
  return wasm.shape_view(slot, SL_POLYGON, address, points.length, 0, 0);
}

function lineShape({ x1, y1, x2, y2 }: LineLike): Address {
  return wasm.line_shape(x1, y1, x2, y2);
}

function circleShape({ x, y, radius }: CircleLike): Address {
  return wasm.circle_shape(x, y, radius);
}

function rectangleShape({ x, y, width, height }: RectangleLike): Address {
  return wasm.rectangle_shape(x, y, width, height);
}

function triangleShape({ x1, y1, x2, y2, x3, y3 }: TriangleLike): Address {
  return wasm.triangle_shape(x1, y1, x2, y2, x3, y3);
}

function appendCrossings<P extends PointLike>(a: Address, b: Address, out?: P[] | null): P[] {
  let count = counted(wasm.shape_crossings(a, b), 'Intersects');
  out ??= [];
  const memory = doubles();
  for (let at = listStart(); count > 0; count--, at += 4) {
    out.push(make.point(memory[at], memory[at + 1]) as P);
  }
  return out;
}

/** Whether two solid polygons share a point. */
export function PolygonToPolygon(a: PolygonLike, b: PolygonLike): boolean {
  return wasm.shape_overlaps(polygonShape(a), polygonShape(b, 1)) !== 0;
}

/** Appends to `out` the points that the two outlines share, each once. */
export function GetPolygonToPolygon<P extends PointLike>(
  a: PolygonLike,
  b: PolygonLike,
  out?: P[] | null,
): P[] {
  return appendCrossings(polygonShape(a), polygonShape(b, 1), out);
}

/** Whether the solid polygon and circle share a point. */
export function PolygonToCircle(polygon: PolygonLike, circle: CircleLike): boolean {
  return wasm.shape_overlaps(polygonShape(polygon), circleShape(circle)) !== 0;
}

/** Appends to `out` the points that the two outlines share, each once. */
export function GetPolygonToCircle<P extends PointLike>(
  polygon: PolygonLike,
  circle: CircleLike,
  out?: P[] | null,
): P[] {
  return appendCrossings(polygonShape(polygon), circleShape(circle), out);
}

/** Whether the solid polygon and rectangle share a point. */
export function PolygonToRectangle(polygon: PolygonLike, rect: RectangleLike): boolean {
  return wasm.shape_overlaps(polygonShape(polygon), rectangleShape(rect)) !== 0;
}

/** Appends to `out` the points that the two outlines share, each once. */
export function GetPolygonToRectangle<P extends PointLike>(
  polygon: PolygonLike,
  rect: RectangleLike,
  out?: P[] | null,
): P[] {
  return appendCrossings(polygonShape(polygon), rectangleShape(rect), out);
}

/** Whether the solid polygon and triangle share a point. */
export function PolygonToTriangle(polygon: PolygonLike, triangle: TriangleLike): boolean {
  return wasm.shape_overlaps(polygonShape(polygon), triangleShape(triangle)) !== 0;
}

/** Appends to `out` the points that the two outlines share, each once. */
export function GetPolygonToTriangle<P extends PointLike>(
  polygon: PolygonLike,
  triangle: TriangleLike,
  out?: P[] | null,
): P[] {
  return appendCrossings(polygonShape(polygon), triangleShape(triangle), out);
}

/** Whether the segment shares a point with the solid polygon. */
export function LineToPolygon(line: LineLike, polygon: PolygonLike): boolean {
  return wasm.shape_overlaps(lineShape(line), polygonShape(polygon)) !== 0;
}
