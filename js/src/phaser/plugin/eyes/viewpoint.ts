import { SightlineError, angleOf, direction, type Id, type Vec2 } from '../../../index.js';
import { frameOf, isNowhere } from '../read/center.js';
import { FLAG, checkCarrier, checkSettings, faultOf, type Rule } from '../read/check.js';
import type { Carrier, Sources } from '../read/source-types.js';
import { bodyOf, describe, isActive, isDestroyed, isDynamic } from '../read/sources.js';
import type { GameObject } from '../read/sources.js';
import type { Concealer, SightQueries } from '../sight-queries.js';

export type ViewpointConfig = Partial<
  Pick<
    Viewpoint,
    | 'x'
    | 'y'
    | 'angle'
    | 'fov'
    | 'range'
    | 'follow'
    | 'followRotation'
    | 'layers'
    | 'ignore'
    | 'enabled'
  >
>;

export type Pose = Vec2 & { angle: number };

const FINITE: Rule = ['a finite number', Number.isFinite];
const SIZE: Rule = ['a number', (it) => typeof it === 'number' && !Number.isNaN(it)];
const ANYTHING: Rule = ['anything', () => true];
const RULES: Record<string, Rule> = {
  x: FINITE,
  y: FINITE,
  angle: FINITE,
  fov: SIZE,
  range: SIZE,
  layers: ['a whole number', Number.isInteger],
  followRotation: FLAG,
  enabled: FLAG,
  clip: ['a box', (it) => ['x', 'y', 'width', 'height'].every((key) => key in Object(it))],
};
/** An eye passes over a lamp's settings, and a lamp an eye's, so that one config can serve both. */
const SHARED = [
  'clip',
  'color',
  'intensity',
  'falloff',
  'radius',
  'samples',
  'wallDepth',
  'height',
];

/** Where an eye or a light is, and which way it faces. Set any field at any time. */
export abstract class Viewpoint {
  /** In the world; or, while it follows an object, from where that is, turning with it. */
  x = 0;
  y = 0;
  /** The middle of the cone, in radians. */
  angle = 0;
  /** The cone's whole width, in radians. */
  fov = 2 * Math.PI;
  range = Infinity;
  /** What carries it, which never blocks it. It ends when that is destroyed. */
  follow: Carrier | null = null;
  /** Whether `angle` turns and flips with what it follows. */
  followRotation = true;
  /** Only obstacles on one of these layers block it. 0 means any layer. */
  layers = 0;
  ignore: Sources | null = null;
  enabled = true;

  /** @internal */
  constructor(
    protected readonly sight: SightQueries,
    /** For error messages. */
    private readonly title = 'Lamp',
  ) {}

  /** Its place and direction in the world. */
  get pose(): Pose {
    const { follow, angle } = this;
    if (!follow || isNowhere(follow)) return { x: this.x, y: this.y, angle };

    const frame = frameOf(follow);
    const center = { x: frame.x, y: frame.y };
    const { x, y } = this.withinReach(follow, center, frame.enter(this.x, this.y));
    if (!this.followRotation) return { x, y, angle };
    const { a, b, c, d } = frame;
    const ahead = direction(angle);
    return { x, y, angle: angleOf(a * ahead.x + c * ahead.y, b * ahead.x + d * ahead.y) };
  }

  /**
   * @internal What the engine is given. A tween may overshoot below 0, which counts as 0. One that
   * starts or ends at no limit makes the range NaN, which is no limit.
   */
  get cone(): Pose & { fov: number; range: number } {
    const { open } = this;
    const { x, y, angle } = this.pose;
    const range = !open ? 0 : Number.isNaN(this.range) ? Infinity : Math.max(this.range, 0);
    const fov = Math.max(this.fov, 0);
    if (Number.isFinite(x + y + angle) && fov >= 0 && range >= 0)
      return { x, y, angle, fov, range };
    return open ? this.refuseCone() : { x: 0, y: 0, angle: 0, fov: 0, range: 0 };
  }

  /** @internal What keeps its carrier hidden now. */
  get hider(): Concealer | null {
    const { follow } = this;
    if (follow) for (const hider of this.sight.hiders) if (hider.conceals(follow)) return hider;
    return null;
  }

  /** Sets several fields at once. */
  set(config: ViewpointConfig): this {
    const isField = (key: string): boolean =>
      key in this && typeof Reflect.get(this, key) !== 'function';
    const isKnown = (key: string): boolean => isField(key) || SHARED.includes(key);
    checkSettings(this.title, config, (key) =>
      isKnown(key) ? (RULES[key] ?? ANYTHING) : undefined,
    );
    if (config.follow) checkCarrier(this.sight.scene, config.follow);
    this.sight.idsIn(config.ignore ?? null);
    for (const [key, value] of Object.entries(config)) {
      if (value !== undefined && isField(key)) Reflect.set(this, key, value);
    }
    return this;
  }

  /** Sets `x` and `y`, which are an offset while it follows something. */
  setPosition(x: number, y: number): this {
    this.x = x;
    this.y = y;
    return this;
  }

  /** Turns towards a point in the world, and stops turning with what it follows. */
  lookAt(x: number, y: number): this {
    const from = this.pose;
    this.angle = angleOf(x - from.x, y - from.y);
    this.followRotation = false;
    return this;
  }

  /** @internal */
  protected get orphaned(): boolean {
    return this.follow !== null && isDestroyed(this.follow);
  }

  /** @internal Whether it sees or shines at all. */
  protected get open(): boolean {
    const { follow, enabled } = this;
    if (!follow || !enabled) return enabled;
    return !this.orphaned && isActive(follow) && !this.sight.tracker.removed.has(follow);
  }

  /** @internal Its `layers`, as the engine is given them. */
  protected get blockingLayers(): number {
    return this.sight.tracker.sightLayers(this.layers);
  }

  /** @internal What it looks through: `ignore`, its carrier, and the containers round that. */
  protected ignoredIds(): Id[] {
    const ids = this.sight.idsIn(this.ignore);
    if (!this.follow) return ids;
    const tracker = this.sight.settled();
    tracker.idsOf(this.follow, ids);
    for (let at = (this.follow as GameObject).parentContainer; at; at = at.parentContainer) {
      for (const { id } of tracker.followerOf(at)?.pieces.all ?? []) ids.push(id);
    }
    return ids;
  }

  /** Physics keeps a body out of walls but not what it holds out, so that stops at the first one. */
  private withinReach(carrier: Carrier, center: Vec2, held: Vec2): Vec2 {
    const [dx, dy] = [held.x - center.x, held.y - center.y];
    const body = (dx || dy) && bodyOf(carrier);
    if (!body || !isDynamic(body) || !Number.isFinite(dx + dy)) return held;
    const range = Math.sqrt(dx * dx + dy * dy);
    const options = { range, layers: this.blockingLayers, ignore: this.ignoredIds() };
    return this.sight.geometry.cast(center.x, center.y, dx, dy, options) ?? held;
  }

  private refuseCone(): never {
    const { follow, title } = this;
    const key = (['x', 'y', 'angle', 'fov', 'range'] as const).find(
      (it) => !RULES[it][1](this[it]),
    );
    const fault =
      key || !follow
        ? `its ${key} is ${key && this[key]}`
        : `it follows ${describe(follow)}, and ${faultOf(follow) ?? 'that has no x and y'}`;
    throw new SightlineError('not-finite', `${title}: ${fault}`);
  }
}
