import { Shape, type Vec2 } from '../../../index.js';
import type { Placement } from './placement.js';

/** A shape in world coordinates, as plain numbers that can be compared with the last reading. */
export interface Outline {
  kind: 'polygon' | 'chain' | 'loop' | 'circle';
  /** x, y pairs; for a circle, x, y and the radius. */
  numbers: number[];
  /** For a polygon with holes, one past the last point of each ring. */
  ringEnds?: number[];
  /** Its placement mirrors it, which swaps the sides of its edges. */
  mirrored?: boolean;
}

let unitCircle: number[] | undefined;

export function flatten(points: readonly Vec2[]): number[] {
  const numbers = [];
  for (const { x, y } of points) numbers.push(x, y);
  return numbers;
}

export function polygon(placement: Placement, local: readonly number[], length?: number): Outline {
  const numbers = placement.apply(local, length);
  return { kind: 'polygon', numbers, mirrored: placement.determinant < 0 };
}

export function chain(placement: Placement, local: readonly number[], length?: number): Outline {
  return { ...polygon(placement, local, length), kind: 'chain' };
}

export function point({ x, y }: Vec2): Outline {
  return { kind: 'chain', numbers: [x, y] };
}

export function rectangle(
  placement: Placement,
  x: number,
  y: number,
  width: number,
  height: number,
): Outline {
  return polygon(placement, [x, y, x + width, y, x + width, y + height, x, y + height]);
}

/** A true circle if it comes out round, and otherwise a polygon within 1/1000 of its radius. */
export function ellipse(
  placement: Placement,
  x: number,
  y: number,
  radiusX: number,
  radiusY = radiusX,
): Outline {
  const unit = placement.copy().enter(x, y, 0, radiusX, radiusY);
  if (unit.isRound) return { kind: 'circle', numbers: [unit.x, unit.y, unit.scaleX] };
  unitCircle ??= flatten(Shape.ellipse(0, 0, 1, 1).points);
  return polygon(unit, unitCircle);
}

/** The box from (0, 0) to (width, height), with its shorter sides fully rounded. */
export function capsule(placement: Placement, width: number, height: number): Outline {
  const radius = Math.min(Math.abs(width), Math.abs(height)) / 2;
  const [x, y] = [Math.sign(width) * radius, Math.sign(height) * radius];
  if (Math.abs(width) === Math.abs(height)) return ellipse(placement, x, y, radius);
  return polygon(placement, flatten(Shape.capsule(x, y, width - x, height - y, radius).points));
}

export function outlineOf(shape: Shape): Outline {
  const { kind, radius, ringEnds } = shape;
  const numbers = flatten(shape.points);
  if (kind === 'circle') return { kind, numbers: [...numbers, radius] };
  if (ringEnds.length > 1) return { kind: 'polygon', numbers, ringEnds };
  return { kind: kind === 'point' ? 'chain' : kind, numbers };
}

/** The outline as a one-way wall, which keeps its blocking side when it is mirrored. */
export function thinned(outline: Outline): Outline {
  const { kind, mirrored, ringEnds } = outline;
  const numbers = ringEnds ? outline.numbers.slice(0, 2 * ringEnds[0]) : outline.numbers;
  if (kind === 'circle') {
    const { points } = Shape.ellipse(numbers[0], numbers[1], numbers[2], numbers[2]);
    return { kind: 'loop', numbers: flatten(points) };
  }
  const ordered = mirrored ? flatten(Shape.chain(numbers).points.reverse()) : numbers;
  return { kind: kind === 'chain' ? 'chain' : 'loop', numbers: ordered };
}

export function sameList<T>(
  a: readonly T[],
  b: readonly T[],
  same?: (one: T, other: T) => boolean,
): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i] && !same?.(a[i], b[i])) return false;
  return true;
}

export function sameOutline(a: Outline, b: Outline): boolean {
  return a.kind === b.kind && sameList(a.numbers, b.numbers);
}

export function shapeOf({ kind, numbers, ringEnds }: Outline, out?: Shape): Shape {
  if (ringEnds) {
    const rings = ringEnds.map((end, r) => numbers.slice(2 * (ringEnds[r - 1] ?? 0), 2 * end));
    return Shape.polygonRings(rings, out);
  }
  if (kind === 'circle') return Shape.circle(numbers[0], numbers[1], numbers[2], out);
  return Shape[kind](numbers, out);
}
