// The yes/no questions. Shapes are solid, and touching counts.
import { RECORD, doubles, wasm } from '../../wasm/instance.js';
import { BOX, VEC2 } from '../../wasm/records.js';
import type { CircleLike, LineLike, PointLike, RectangleLike, TriangleLike } from '../geometry.js';
import { make } from '../results.js';

/** Whether two solid circles share a point. */
export function CircleToCircle(a: CircleLike, b: CircleLike): boolean {
  return wasm.circle_to_circle(a.x, a.y, a.radius, b.x, b.y, b.radius) !== 0;
}

/** Whether the solid circle and rectangle share a point. */
export function CircleToRectangle(circle: CircleLike, rect: RectangleLike): boolean {
  return (
    wasm.circle_to_rectangle(
      circle.x,
      circle.y,
      circle.radius,
      rect.x,
      rect.y,
      rect.width,
      rect.height,
    ) !== 0
  );
}

/** Whether the segment shares a point with the solid rectangle. */
export function LineToRectangle(line: LineLike, rect: RectangleLike): boolean {
  return (
    wasm.line_to_rectangle(
      line.x1,
      line.y1,
      line.x2,
      line.y2,
      rect.x,
      rect.y,
      rect.width,
      rect.height,
    ) !== 0
  );
}

/** False if either has no width or no height. */
export function RectangleToRectangle(a: RectangleLike, b: RectangleLike): boolean {
  return (
    wasm.rectangle_to_rectangle(a.x, a.y, a.width, a.height, b.x, b.y, b.width, b.height) !== 0
  );
}

/** Whether the solid rectangle and triangle share a point. */
export function RectangleToTriangle(rect: RectangleLike, triangle: TriangleLike): boolean {
  return (
    wasm.rectangle_to_triangle(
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
    ) !== 0
  );
}

/** Whether the solid triangle and circle share a point. */
export function TriangleToCircle(triangle: TriangleLike, circle: CircleLike): boolean {
  return (
    wasm.triangle_to_circle(
      triangle.x1,
      triangle.y1,
      triangle.x2,
      triangle.y2,
      triangle.x3,
      triangle.y3,
      circle.x,
      circle.y,
      circle.radius,
    ) !== 0
  );
}

/** Whether the segment shares a point with the solid triangle. */
export function TriangleToLine(triangle: TriangleLike, line: LineLike): boolean {
  return (
    wasm.triangle_to_line(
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
    ) !== 0
  );
}

/** Whether two solid triangles share a point. */
export function TriangleToTriangle(a: TriangleLike, b: TriangleLike): boolean {
  return (
    wasm.triangle_to_triangle(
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
    ) !== 0
  );
}

/** `nearest` gets an end that is in the circle, the start first, or else the nearest point. */
export function LineToCircle(
  line: LineLike,
  circle: CircleLike,
  nearest?: Partial<PointLike> | null,
): boolean {
  const { x1, y1, x2, y2 } = line;
  const { x, y, radius } = circle;
  if (!nearest) return wasm.line_to_circle(x1, y1, x2, y2, x, y, radius) !== 0;
  const meets = wasm.line_to_circle_nearest(x1, y1, x2, y2, x, y, radius) !== 0;
  VEC2.read(doubles(), RECORD, nearest as PointLike);
  return meets;
}

/** `out`, which may be any object, gets the x and y of the first shared point along `a`. */
export function LineToLine(a: LineLike, b: LineLike, out?: object | null): boolean {
  const { x1, y1, x2, y2 } = a;
  if (!out) return wasm.line_to_line(x1, y1, x2, y2, b.x1, b.y1, b.x2, b.y2) !== 0;
  if (wasm.get_line_to_line(x1, y1, x2, y2, b.x1, b.y1, b.x2, b.y2, 0) === 0) return false;
  const memory = doubles();
  (out as PointLike).x = memory[RECORD];
  (out as PointLike).y = memory[RECORD + 1];
  return true;
}

/** Whether the point is within `lineThickness` of the segment. */
export function PointToLine(point: PointLike, line: LineLike, lineThickness = 1): boolean {
  const { x1, y1, x2, y2 } = line;
  return wasm.line_to_circle(x1, y1, x2, y2, point.x, point.y, lineThickness) !== 0;
}

/** Whether the point is within 1 of the segment, and inside its bounding box. */
export function PointToLineSegment(point: PointLike, line: LineLike): boolean {
  return wasm.point_to_line_segment(point.x, point.y, line.x1, line.y1, line.x2, line.y2) !== 0;
}

/** Whether the rectangle, grown by `tolerance`, meets the box. */
export function RectangleToValues(
  rect: RectangleLike,
  left: number,
  right: number,
  top: number,
  bottom: number,
  tolerance = 0,
): boolean {
  const { x, y, width, height } = rect;
  return wasm.rectangle_to_values(x, y, width, height, left, right, top, bottom, tolerance) !== 0;
}

/** The shared part. If there is none, `output` comes back as it was. */
export function GetRectangleIntersection<R extends RectangleLike>(
  a: RectangleLike,
  b: RectangleLike,
  output?: R | null,
): R {
  const result = output ?? (make.rectangle() as R);
  if (wasm.get_rectangle_intersection(a.x, a.y, a.width, a.height, b.x, b.y, b.width, b.height)) {
    BOX.read(doubles(), RECORD, result);
  }
  return result;
}
