// Where an object is in the world. Phaser's own matrices hold 32-bit floats, which would open gaps
// between walls that meet.
import { direction } from '../../../index.js';
import type { GameObject, Thing } from './sources.js';

const turn = { x: 1, y: 0 };

/** Takes the local point (u, v) to (x + a u + c v, y + b u + d v). */
export class Placement {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  x = 0;
  y = 0;

  /** Steps into a child's coordinates. */
  enter(x: number, y: number, rotation = 0, scaleX = 1, scaleY = 1): this {
    const cos = rotation === 0 ? 1 : direction(rotation, turn).x;
    const sin = rotation === 0 ? 0 : turn.y;
    this.x += this.a * x + this.c * y;
    this.y += this.b * x + this.d * y;
    return this.transform(cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY);
  }

  /** Steps into coordinates whose axes are (ua, ub) and (vc, vd) here. */
  transform(ua: number, ub: number, vc: number, vd: number): this {
    const { a, b, c, d } = this;
    this.a = a * ua + c * ub;
    this.b = b * ua + d * ub;
    this.c = a * vc + c * vd;
    this.d = b * vc + d * vd;
    return this;
  }

  /** Puts the local (0, 0) at this point of the world. */
  moveTo(x: number, y: number): this {
    this.x = x;
    this.y = y;
    return this;
  }

  copy(): Placement {
    return Object.assign(new Placement(), this);
  }

  /** Places x, y pairs. */
  apply(local: readonly number[], length = local.length): number[] {
    const { a, b, c, d, x, y } = this;
    const world = [];
    for (let i = 0; i < length; i += 2) {
      world.push(x + (a * local[i] + c * local[i + 1]), y + (b * local[i] + d * local[i + 1]));
    }
    return world;
  }

  /** Negative if it mirrors, and 0 if it flattens. */
  get determinant(): number {
    return this.a * this.d - this.b * this.c;
  }

  get scaleX(): number {
    return Math.sqrt(this.a * this.a + this.b * this.b);
  }

  get scaleY(): number {
    return Math.sqrt(this.c * this.c + this.d * this.d);
  }

  /** Whether right angles stay so, rounding aside. */
  get isSquare(): boolean {
    return Math.abs(this.a * this.c + this.b * this.d) <= 1e-12 * Math.abs(this.determinant);
  }

  /** Whether circles stay so, rounding aside. */
  get isRound(): boolean {
    return this.isSquare && Math.abs(this.scaleX - this.scaleY) <= 1e-12 * this.scaleX;
  }
}

/** The coordinates whose (0, 0) is the object's origin. For where a thing is, see center.ts. */
export function placementOf(source: Thing): Placement {
  const { parentContainer, x = NaN, y = NaN, rotation, scaleX, scaleY } = source as GameObject;
  const parent = parentContainer ? placementOf(parentContainer) : new Placement();
  return parent.enter(x, y, rotation, scaleX, scaleY);
}

/** The coordinates whose (0, 0) is the top left corner of the object's picture, flips included. */
export function pictureOf(object: GameObject): Placement {
  const { displayOriginX = 0, displayOriginY = 0, width = 0, height = 0, flipX, flipY } = object;
  const placement = placementOf(object).enter(-displayOriginX, -displayOriginY);
  // A picture flips within its frame, unless the frame has a pivot of its own.
  const pivots = object.frame?.customPivot;
  if (flipX) placement.enter(pivots ? 2 * displayOriginX : width, 0, 0, -1, 1);
  if (flipY) placement.enter(0, pivots ? 2 * displayOriginY : height, 0, 1, -1);
  return placement;
}
