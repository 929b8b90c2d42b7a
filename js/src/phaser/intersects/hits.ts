// The first hit along a line. Its z is a fraction of the line's length, and polygons are outlines.
import type { Address } from '../../wasm/exports.js';
import { RECORD, counted, doubles, listStart, wasm } from '../../wasm/instance.js';
import { input } from '../../wasm/scratch.js';
import type { LineLike, PointLike, PolygonLike, Vec3, Vec4 } from '../geometry.js';
import { make } from '../results.js';
import { writeCorners } from './corners.js';

type Polygons = PolygonLike | readonly PolygonLike[];

function rayFlag(isRay: unknown, call: string): number {
  if (!isRay) return 0;
  if (typeof isRay !== 'object') return 1;
  throw new TypeError(`${call}: since Phaser 3.60 the third argument is isRay, and out is fourth`);
}

/** Writes the count of points and then the points, and returns their end. */
function writeLoop(points: readonly PointLike[], memory: Float64Array, at: number): number {
  memory[at] = points.length;
  return writeCorners(points, memory, at + 1);
}

function stageLoop(points: readonly PointLike[]): Address {
  const address = input.reserve(1 + 2 * points.length);
  writeLoop(points, doubles(), address >>> 3);
  return address;
}

function isList(polygons: Polygons): polygons is readonly PolygonLike[] {
  return Array.isArray(polygons);
}

function stagePolygons(polygons: Polygons): Address {
  if (!isList(polygons)) return stageLoop(polygons.points);
  let length = polygons.length;
  for (let i = 0; i < polygons.length; i++) length += 2 * polygons[i].points.length;
  const address = input.reserve(length);
  const memory = doubles();
  for (let i = 0, at = address >>> 3; i < polygons.length; i++) {
    at = writeLoop(polygons[i].points, memory, at);
  }
  return address;
}

function readHit<V extends Vec3>(out?: Partial<V> | null): V {
  const memory = doubles();
  if (!out) return make.vector3(memory[RECORD], memory[RECORD + 1], memory[RECORD + 2]) as V;
  out.x = memory[RECORD];
  out.y = memory[RECORD + 1];
  out.z = memory[RECORD + 2];
  return out as V;
}

/** `isRay` extends `a` past its end. A miss leaves `out` alone. */
export function GetLineToLine<V extends Vec3>(
  a: LineLike,
  b: LineLike,
  isRay = false,
  out?: V | Partial<V> | null,
): V | null {
  const ray = rayFlag(isRay, 'GetLineToLine');
  const found = wasm.get_line_to_line(a.x1, a.y1, a.x2, a.y2, b.x1, b.y1, b.x2, b.y2, ray);
  return found ? readHit<V>(out) : null;
}

/** Against the closed loop through the points. A miss zeroes `out`. */
export function GetLineToPoints<V extends Vec3>(
  line: LineLike,
  points: readonly PointLike[],
  isRay = false,
  out?: V | Partial<V> | null,
): V | null {
  const ray = rayFlag(isRay, 'GetLineToPoints');
  const { x1, y1, x2, y2 } = line;
  if (wasm.get_line_to_polygons(x1, y1, x2, y2, ray, stageLoop(points), 1) >= 0)
    return readHit<V>(out);
  if (out) out.x = out.y = out.z = 0;
  return null;
}

/** The w of a hit is its polygon's index, the lowest in a tie. A miss zeroes `out`. */
export function GetLineToPolygon<V extends Vec4>(
  line: LineLike,
  polygons: Polygons,
  isRay = false,
  out?: V | Partial<V> | null,
): V | null {
  const ray = rayFlag(isRay, 'GetLineToPolygon');
  const { x1, y1, x2, y2 } = line;
  const count = isList(polygons) ? polygons.length : 1;
  const index = wasm.get_line_to_polygons(x1, y1, x2, y2, ray, stagePolygons(polygons), count);
  if (index < 0) {
    if (out) out.x = out.y = out.z = out.w = 0;
    return null;
  }
  const hit = readHit<V>(out ?? (make.vector4(0, 0, 0, 0) as V));
  hit.w = index;
  return hit;
}

/**
 * The corners of what can be seen from (x, y) that lie on a polygon, ready to fill. Each one's z is
 * its angle, rising from -pi to pi, and its w is the polygon's index.
 */
export function GetRaysFromPointToPolygon<V extends Vec4>(
  x: number,
  y: number,
  polygons: Polygons,
): V[] {
  const count = isList(polygons) ? polygons.length : 1;
  const found = wasm.get_rays_from_point(x, y, stagePolygons(polygons), count);
  const ends: V[] = [];
  const memory = doubles();
  for (let at = listStart(); ends.length < counted(found, 'GetRaysFromPointToPolygon'); at += 4) {
    ends.push(make.vector4(memory[at], memory[at + 1], memory[at + 2], memory[at + 3] | 0) as V);
  }
  return ends;
}
