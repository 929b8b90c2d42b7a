// Where outlines cross, in Phaser's order. A crossing at a corner comes once for each edge.
import { RECORD, doubles, wasm } from '../../wasm/instance.js';
import type { CircleLike, LineLike, PointLike, RectangleLike, TriangleLike } from '../geometry.js';
import { make } from '../results.js';

function pointAt<P extends PointLike>(index: number): P {
  const memory = doubles();
  return make.point(memory[RECORD + 2 * index], memory[RECORD + 2 * index + 1]) as P;
}

function append<P extends PointLike>(count: number, out?: P[] | null): P[] {
  // An array that is pushed to reserves room for many more.
  if (!out && count === 1) return [pointAt(0)];
  if (!out && count === 2) return [pointAt(0), pointAt(1)];
  out ??= [];
  for (let i = 0; i < count; i++) out.push(pointAt(i));
  return out;
}

/** The larger x first or, if the centres are level, the larger y. */
export function GetCircleToCircle<P extends PointLike>(
  a: CircleLike,
  b: CircleLike,
  out?: P[] | null,
): P[] {
  return append(wasm.get_circle_to_circle(a.x, a.y, a.radius, b.x, b.y, b.radius), out);
}

/** By the rectangle's edges: top, right, bottom, left. */
export function GetCircleToRectangle<P extends PointLike>(
  circle: CircleLike,
  rect: RectangleLike,
  out?: P[] | null,
): P[] {
  return append(
    wasm.get_circle_to_rectangle(
      circle.x,
      circle.y,
      circle.radius,
      rect.x,
      rect.y,
      rect.width,
      rect.height,
    ),
    out,
  );
}

/** Along the line from its start. */
export function GetLineToCircle<P extends PointLike>(
  line: LineLike,
  circle: CircleLike,
  out?: P[] | null,
): P[] {
  return append(
    wasm.get_line_to_circle(line.x1, line.y1, line.x2, line.y2, circle.x, circle.y, circle.radius),
    out,
  );
}

/** By the rectangle's edges, not by distance. */
export function GetLineToRectangle<P extends PointLike>(
  line: LineLike,
  rect: RectangleLike,
  out?: P[] | null,
): P[] {
  return append(
    wasm.get_line_to_rectangle(
      line.x1,
      line.y1,
      line.x2,
      line.y2,
      rect.x,
      rect.y,
      rect.width,
      rect.height,
    ),
    out,
  );
}

/** By `a`'s edges, and then by `b`'s. */
export function GetRectangleToRectangle<P extends PointLike>(
  a: RectangleLike,
  b: RectangleLike,
  out?: P[] | null,
): P[] {
  return append(
    wasm.get_rectangle_to_rectangle(a.x, a.y, a.width, a.height, b.x, b.y, b.width, b.height),
    out,
  );
}

/** By the triangle's edges, and then by the rectangle's. */
export function GetRectangleToTriangle<P extends PointLike>(
  rect: RectangleLike,
  triangle: TriangleLike,
  out?: P[] | null,
): P[] {
  return append(
    wasm.get_rectangle_to_triangle(
      rect.x,
      rect.y,
      rect.width,
      rect.height,
      triangle.x1,
      triangle.y1,
      triangle.x2,
      triangle.y2,
      triangle.x3,
      triangle.y3,
    ),
    out,
  );
}

/** By the triangle's edges. */
export function GetTriangleToCircle<P extends PointLike>(
  triangle: TriangleLike,
  circle: CircleLike,
  out?: P[] | null,
): P[] {
  return append(
    wasm.get_triangle_to_circle(
      triangle.x1,
      triangle.y1,
      triangle.x2,
      triangle.y2,
      triangle.x3,
      triangle.y3,
      circle.x,
      circle.y,
      circle.radius,
    ),
    out,
  );
}

/** By the triangle's edges. */
export function GetTriangleToLine<P extends PointLike>(
  triangle: TriangleLike,
  line: LineLike,
  out?: P[] | null,
): P[] {
  return append(
    wasm.get_triangle_to_line(
      triangle.x1,
      triangle.y1,
      triangle.x2,
      triangle.y2,
      triangle.x3,
      triangle.y3,
      line.x1,
      line.y1,
      line.x2,
      line.y2,
    ),
    out,
  );
}

/** By `b`'s edges, and then by `a`'s. */
export function GetTriangleToTriangle<P extends PointLike>(
  a: TriangleLike,
  b: TriangleLike,
  out?: P[] | null,
): P[] {
  return append(
    wasm.get_triangle_to_triangle(
      a.x1,
      a.y1,
      a.x2,
      a.y2,
      a.x3,
      a.y3,
      b.x1,
      b.y1,
      b.x2,
      b.y2,
      b.x3,
      b.y3,
    ),
    out,
  );
}
