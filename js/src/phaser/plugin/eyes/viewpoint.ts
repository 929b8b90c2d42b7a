import { angleOf, direction, type Id, type Vec2 } from '../../../index.js';
import { placementOf } from '../read/placement.js';
import type { SightQueries } from '../sight-queries.js';
import {
  isActive,
  isDestroyed,
  listOf,
  type GameObject,
  type Source,
  type Sources,
} from '../read/sources.js';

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

/** Where an eye or a light is, and which way it faces. Set any field at any time. */
export abstract class Viewpoint {
  /** In the world; or, while it follows an object, from that, as for the child of a container. */
  x = 0;
  y = 0;
  /** The middle of the cone, in radians. */
  angle = 0;
  /** The cone's whole width, in radians. */
  fov = 2 * Math.PI;
  range = Infinity;
  /** What carries it, which never blocks it. It ends when that is destroyed. */
  follow: Source | null = null;
  /** Whether `angle` turns with what it follows. */
  followRotation = true;
  /** Only obstacles on one of these layers block it. 0 means any layer. */
  layers = 0;
  ignore: Sources | null = null;
  enabled = true;

  /** @internal */
  constructor(protected readonly sight: SightQueries) {}

  /** Its place and direction in the world. */
  get pose(): Vec2 & { angle: number } {
    const { follow, angle } = this;
    if (!follow || isDestroyed(follow)) return { x: this.x, y: this.y, angle };

    const { a, b, c, d, x, y } = placementOf(follow).enter(this.x, this.y);
    if (!this.followRotation) return { x, y, angle };
    const ahead = direction(angle);
    return { x, y, angle: angleOf(a * ahead.x + c * ahead.y, b * ahead.x + d * ahead.y) };
  }

  /** Sets several fields at once. */
  set(config: ViewpointConfig): this {
    for (const [key, value] of Object.entries(config)) {
      if (value !== undefined) Reflect.set(this, key, value);
    }
    return this;
  }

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
    return this.enabled && !this.orphaned && (!this.follow || isActive(this.follow));
  }

  /** @internal What it looks through. */
  protected ignored(): Source[] {
    const sources = this.ignore ? [...listOf(this.ignore)] : [];
    const { follow } = this;
    if (!follow) return sources;
    // An object and its body are one thing, whichever of them was added.
    const twin = (follow as GameObject).body ?? (follow as { gameObject?: Source }).gameObject;
    return twin ? [...sources, follow, twin] : [...sources, follow];
  }

  /** @internal */
  protected ignoredIds(): Id[] {
    return this.ignored().flatMap((source) => this.sight.idsOf(source));
  }
}
