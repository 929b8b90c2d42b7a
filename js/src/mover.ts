import { shown } from './blame.js';
import { SightlineError } from './errors.js';
import { given } from './options.js';
import { stage, type Shape } from './shape.js';
import type { Id, Vec2 } from './types.js';
import type { Address } from './wasm/exports.js';
import { RECORD, doubles, fail, wasm } from './wasm/instance.js';
import { readArray, type Layout } from './wasm/records.js';
const KINDS = ['wall', 'floor', 'ceiling'] as const;

/** What a surface is to a mover. Without `up`, every one is a wall. */
export type ContactKind = (typeof KINDS)[number];

/** Something that a mover touched, at the point (x, y). */
export interface MoverContact extends Vec2 {
  /** Unit length, facing the mover. */
  normalX: number;
  normalY: number;
  id: Id;
  kind: ContactKind;
}

export interface MoverOptions {
  x?: number;
  y?: number;
  /** Against gravity, of any length. Default: none, which is for a top-down game. */
  up?: Readonly<Vec2> | null;
  /** Rounds the shape out by this much, so a segment becomes a true capsule. Default: 0. */
  radius?: number;
  /** The angle of the steepest floor, in radians below a quarter turn. Default: 45 degrees. */
  maxSlope?: number;
  /** The highest step that it walks up and down. Default: 0. */
  stepHeight?: number;
  /** How far it may be pushed clear. Default: 0, which means twice its width or height. */
  maxPush?: number;
  /** While this is true, one-way floors do not hold it. */
  dropThrough?: boolean;
}

const CONTACT: Layout<MoverContact> = {
  size: 6,
  read(memory, at, out = { x: NaN, y: NaN, normalX: NaN, normalY: NaN, id: NaN, kind: 'wall' }) {
    out.x = memory[at];
    out.y = memory[at + 1];
    out.normalX = memory[at + 2];
    out.normalY = memory[at + 3];
    out.id = memory[at + 4];
    out.kind = KINDS[memory[at + 5] | 0];
    return out;
  },
};

const SETTINGS = ['x', 'y', 'up', 'radius', 'maxSlope', 'stepHeight', 'maxPush', 'dropThrough'];

wasm.mover_layout();
/** Places in `doubles()`, and a length. */
const MEMORY = doubles()[RECORD] >>> 3;
const CONTACTS = doubles()[RECORD + 1] >>> 3;
const MEMORY_LENGTH = doubles()[RECORD + 2] | 0;

/**
 * A character, for `Scene.move`. It needs no freeing, and its place, shape and settings may be
 * changed between moves.
 */
export class Mover implements Required<MoverOptions> {
  /** Any convex shape of up to 256 points, about the mover's (0, 0). It never turns. */
  shape: Shape;
  // Fields that start as doubles are overwritten in place, without allocating.
  x = NaN;
  y = NaN;
  up: Readonly<Vec2> | null;
  radius: number;
  maxSlope: number;
  stepHeight: number;
  maxPush: number;
  dropThrough: boolean;

  /** The last move ended on a floor. */
  onFloor = false;
  /** The last move met a wall on the way, or ended against one. */
  onWall = false;
  /** The same for a ceiling. */
  onCeiling = false;
  /** It is in an obstacle, and there is no room within `maxPush`. */
  crushed = false;
  /**
   * Each surface that it ended against, the floor that it stands on first; then those that it met
   * on the way. The next move overwrites the array and its objects.
   */
  readonly contacts: MoverContact[] = [];
  /** What the C library keeps from one move to the next. */
  private readonly memory = new Float64Array(MEMORY_LENGTH);
  private memoryInUse = MEMORY_LENGTH;

  constructor(shape: Shape, options?: MoverOptions | null) {
    stage(shape, 0, 'Mover');
    const settings = given(options, 'Mover');
    const unknown = Object.keys(settings).find((key) => !SETTINGS.includes(key));
    if (unknown) {
      throw new SightlineError('argument', `Mover: there is no setting called ${unknown}`);
    }
    this.shape = shape;
    this.x = settings.x ?? 0;
    this.y = settings.y ?? 0;
    this.up = settings.up ?? null;
    this.radius = settings.radius ?? 0;
    this.maxSlope = settings.maxSlope ?? Math.PI / 4;
    this.stepHeight = settings.stepHeight ?? 0;
    this.maxPush = settings.maxPush ?? 0;
    this.dropThrough = settings.dropThrough ?? false;
  }

  /** A mover in just the same state, to try a move with or to roll back to. It shares the shape. */
  clone(): Mover {
    const { x, y, up, radius, maxSlope, stepHeight, maxPush, dropThrough } = this;
    const settings = { x, y, up, radius, maxSlope, stepHeight, maxPush, dropThrough };
    const { onFloor, onWall, onCeiling, crushed } = this;
    const copy = new Mover(this.shape, settings);
    copy.memory.set(this.memory);
    copy.contacts.push(...this.contacts.map((contact) => ({ ...contact })));
    return Object.assign(copy, { onFloor, onWall, onCeiling, crushed });
  }

  /** @internal */
  static step(
    mover: Mover,
    scene: Address,
    dx: number,
    dy: number,
    layers: number,
    ignore: number,
  ): void {
    if (!(mover instanceof Mover)) {
      const cause = `mover must be a Mover, but is ${shown(mover)}`;
      throw new SightlineError('argument', `Scene.move: ${cause}`);
    }
    const shape = stage(mover.shape, 0, 'Scene.move', 'mover.shape');
    mover.write();
    const count = wasm.move(scene, shape, dx, dy, layers, ignore);
    if (count < 0) mover.refuse(-count, dx, dy);
    mover.read(count);
  }

  private write(): void {
    const record = doubles();
    const at = RECORD;
    const start = MEMORY;
    record[at] = this.x;
    record[at + 1] = this.y;
    record[at + 2] = this.up ? this.up.x : 0;
    record[at + 3] = this.up ? this.up.y : 0;
    record[at + 4] = this.radius;
    record[at + 5] = this.maxSlope;
    record[at + 6] = this.stepHeight;
    record[at + 7] = this.maxPush;
    record[at + 8] = this.dropThrough ? 1 : 0;
    const { memory, memoryInUse } = this;
    for (let i = 0; i < memoryInUse; i++) record[start + i] = memory[i];
  }

  private read(contactCount: number): void {
    const record = doubles();
    const at = RECORD;
    const start = MEMORY;
    this.x = record[at];
    this.y = record[at + 1];
    this.onFloor = record[at + 2] !== 0;
    this.onWall = record[at + 3] !== 0;
    this.onCeiling = record[at + 4] !== 0;
    this.crushed = record[at + 5] !== 0;
    const { memory } = this;
    const inUse = (this.memoryInUse = record[at + 6] | 0);
    for (let i = 0; i < inUse; i++) memory[i] = record[start + i];
    readArray(CONTACT, record, CONTACTS, contactCount, this.contacts);
  }

  private refuse(status: number, dx: number, dy: number): never {
    const { x, y, radius, maxSlope, stepHeight, maxPush } = this;
    const up = this.up ? { x: this.up.x, y: this.up.y } : {};
    const mover = { x, y, up, radius, maxSlope, stepHeight, maxPush };
    const argument =
      maxSlope > 1.57
        ? `mover.maxSlope must be in radians and below a quarter turn, but is ${maxSlope}`
        : 'mover.shape must be convex';
    const limit = `mover.shape may have 256 points, but has ${this.shape.count}`;
    fail(status, 'Scene.move', { dx, dy, mover }, { argument, limit });
  }
}
