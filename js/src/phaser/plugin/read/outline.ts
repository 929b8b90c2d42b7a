import { Shape, type Vec2 } from '../../../index.js';
import type { Placement } from './placement.js';

/** A shape in world coordinates, as plain numbers that can be compared with the last reading. */
export interface Outline {
  kind: 'polygon' | 'chain' | 'circle';
  /** x, y pairs; for a circle, x, y and the radius. */
  numbers: number[];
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

export function sameList<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

export function sameOutline(a: Outline, b: Outline): boolean {
  return a.kind === b.kind && a.mirrored === b.mirrored && sameList(a.numbers, b.numbers);
}

/** A one-way polygon is a thin loop, and keeps its blocking side when it is mirrored. */
export function shapeOf({ kind, numbers, mirrored }: Outline, oneWay = false, out?: Shape): Shape {
  if (kind === 'circle') return Shape.circle(numbers[0], numbers[1], numbers[2], out);
  if (!oneWay) return Shape[kind](numbers, out);
  const points = mirrored ? Shape.chain(numbers, out).points.reverse() : numbers;
  return kind === 'chain' ? Shape.chain(points, out) : Shape.loop(points, out);
}
