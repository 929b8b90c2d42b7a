import { SightlineError, type Box, type ColoredLight, type Falloff } from '../../../index.js';
import { FALLOFFS } from '../../../lights.js';
import { Viewpoint, type ViewpointConfig } from '../eyes/viewpoint.js';
import { checkSettings, type Rule } from '../read/check.js';
import type { SightQueries } from '../sight-queries.js';
import { wholeColor } from './overlay.js';
import { Traced, usableDepth } from './traced.js';

export type LampConfig = ViewpointConfig &
  Partial<Pick<Lamp, 'color' | 'intensity' | 'falloff' | 'radius' | 'wallDepth' | 'height'>>;

/** @internal */
export const NUMBER: Rule = ['a number', (it) => typeof it === 'number' && !Number.isNaN(it)];
/** @internal */
export const COLOR: Rule = ['a number 0xRRGGBB', NUMBER[1]];
const RULES: Record<string, Rule> = {
  color: COLOR,
  intensity: NUMBER,
  falloff: [`one of ${FALLOFFS.join(', ')}`, (it) => FALLOFFS.includes(it as Falloff)],
  radius: NUMBER,
  wallDepth: NUMBER,
  height: NUMBER,
};
/** A greater intensity or radius would look no different, and the engine takes no infinity. */
const GREATEST = 1e6;

/** A light of a `Lighting` layer. It is traced again only when it or something in reach changes. */
export class Lamp extends Viewpoint {
  override range = 300;
  /** 0xRRGGBB. */
  color = 0xffffff;
  /** Above 1, the middle burns out. */
  intensity = 1;
  falloff: Falloff = 'smooth';
  /** Of the glowing disc. Above 0, shadows have soft edges. */
  radius = 0;
  /** How far it shows walls. Null is about a tile, and Infinity shows whole obstacles. */
  wallDepth: number | null = null;
  /** Above the floor, for normal maps: a lower lamp shows more relief. */
  height = 48;
  private readonly traced = new Traced();

  /** @internal */
  constructor(
    sight: SightQueries,
    private readonly lamps: Set<Lamp>,
    config: LampConfig,
  ) {
    super(sight);
    this.set(config);
    lamps.add(this);
  }

  override set(config: LampConfig): this {
    checkSettings('Lamp', config, (key) => RULES[key] ?? ['anything', () => true]);
    return super.set(config);
  }

  /** Puts the lamp out for good. */
  destroy(): void {
    this.lamps.delete(this);
    this.traced.destroy();
  }

  /** @internal */
  step(): void {
    if (this.orphaned) this.destroy();
  }

  /** @internal Its light, if any of it may fall in the box. */
  lightIn(box: Box): ColoredLight | null {
    const { intensity, falloff, height, blockingLayers: layers } = this;
    if (Number.isNaN(intensity + this.radius)) this.refuseNaN();
    if (intensity <= 0) return null;
    const { x, y, angle, fov, range } = this.cone;
    const radius = Math.min(Math.max(this.radius, 0), GREATEST);
    const wallDepth = usableDepth(this.wallDepth);
    const shape = { x, y, angle, fov, range, radius, wallDepth, layers, ignore: this.ignoredIds() };
    const mesh = this.traced.meshFor(this.sight, shape, box);
    const color = wholeColor(this.color);
    return mesh && { mesh, color, intensity: Math.min(intensity, GREATEST), falloff, height };
  }

  private refuseNaN(): never {
    const key = Number.isNaN(this.intensity + 0) ? 'intensity' : 'radius';
    throw new SightlineError('not-finite', `Lamp: its ${key} is ${this[key]}`);
  }
}
