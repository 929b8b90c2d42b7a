import type Phaser from './phaser-types.js';
import { Mask, SightlineError, type Box } from '../../index.js';
import type { Eye } from './eyes/eye.js';
import { sameList } from './read/outline.js';
import { Levels, Overlay, checkPixelSize, packColor } from './overlay.js';
import type { SightQueries } from './sight-queries.js';
import { Watch } from './follow/watch.js';

export interface FogConfig {
  /** The part of the world that it covers. */
  bounds: Readonly<Box>;
  /** The eyes that clear it. */
  eyes?: readonly Eye[];
  /** In world units. Default: that which makes the longer side 512 pixels. */
  pixelSize?: number;
  /** 0xRRGGBB. Default: black. */
  color?: number;
  /** Its alpha over what has never been seen. Default: 1. */
  unexplored?: number;
  /** Its alpha over what has been seen, but is not now. Default: 0.6. */
  explored?: number;
  /** Default: 1001. */
  depth?: number;
}

/** Every WebGL device takes textures of this size. */
const MAX_SIDE = 4096;
const KEEP_BRIGHTER = { blend: 'max' } as const;

/** Fog of war: a layer that remembers what its eyes have seen. */
export class Fog {
  /** Add and delete as you like. */
  readonly eyes: Set<Eye>;
  color: number;
  unexplored: number;
  explored: number;
  private readonly now: Mask;
  private readonly ever: Mask;
  private nowLevels: Levels;
  private before: Levels;
  private readonly everLevels: Levels;
  private readonly overlay: Overlay;
  private readonly watch = new Watch();
  /** What the pixels were last drawn for. */
  private style: number[] = [];
  private views: (Eye | number)[] = [];

  /** @internal */
  constructor(
    private readonly sight: SightQueries,
    config: FogConfig,
  ) {
    if (!config?.bounds) throw new SightlineError('argument', 'Fog needs `bounds` to cover');
    const { x, y, width, height } = config.bounds;
    const pixelWidth = checkPixelSize(config.pixelSize ?? Math.max(width, height) / 512);
    const [across, down] = [Math.ceil(width / pixelWidth), Math.ceil(height / pixelWidth)];
    if (Math.max(across, down) > MAX_SIDE) {
      const size = `${across} by ${down} pixels is over ${MAX_SIDE} a side`;
      throw new SightlineError('limit', `Fog of ${size}: raise its pixelSize`);
    }
    sight.settled();
    this.eyes = new Set(config.eyes);
    this.color = config.color ?? 0;
    this.unexplored = config.unexplored ?? 1;
    this.explored = config.explored ?? 0.6;
    this.now = new Mask(across, down, { x, y, pixelWidth });
    this.ever = new Mask(across, down, { x, y, pixelWidth });
    this.nowLevels = new Levels(across * down);
    this.before = new Levels(across * down);
    this.everLevels = new Levels(across * down);
    this.overlay = new Overlay(sight.scene, config.depth ?? 1001, () => this.destroy());
    this.overlay.resize(across, down);
    this.watch.event(sight.scene.sys.events, 'prerender', () => this.update());
    sight.parts.add(this);
  }

  /** For its depth, alpha and visibility. */
  get image(): Phaser.GameObjects.Image {
    return this.overlay.image;
  }

  /** Whether most of the fog's pixel at this point has been seen. */
  isExplored(x: number, y: number): boolean {
    const { ever } = this;
    return ever.get((x - ever.x) / ever.pixelWidth, (y - ever.y) / ever.pixelWidth) >= 128;
  }

  /** What has been explored, a byte a pixel, for a saved game. */
  save(): Uint8Array {
    return this.ever.read();
  }

  /** Takes what `save` returned, or with no argument forgets all. */
  restore(saved?: ArrayLike<number>): this {
    if (saved) this.ever.write(saved);
    else this.ever.clear();
    this.style = [];
    return this;
  }

  destroy(): void {
    this.release();
  }

  /** @internal */
  release(): void {
    if (!this.sight.parts.delete(this)) return;
    this.watch.end();
    this.now.destroy();
    this.ever.destroy();
    this.overlay.destroy();
  }

  private update(): void {
    for (const eye of this.eyes) if (eye.destroyed) this.eyes.delete(eye);
    const eyes = [...this.eyes];
    const regions = eyes.map((eye) => eye.region);
    const views = [...eyes, ...eyes.map((eye) => eye.version)];
    const style = [this.color, this.unexplored, this.explored];
    const restyled = !sameList(style, this.style);
    if (!restyled && sameList(views, this.views)) return;
    const start = performance.now();
    [this.style, this.views] = [style, views];
    this.now.clear();
    for (const region of regions) {
      this.now.paintRegion(region);
      this.ever.paintRegion(region, KEEP_BRIGHTER);
    }
    this.draw(restyled);
    this.sight.work.milliseconds += performance.now() - start;
    this.overlay.show(this.now.x, this.now.y, this.now.pixelWidth);
  }

  /** Only the pixels whose `now` has changed need it, since `ever` changes nowhere else. */
  private draw(all: boolean): void {
    [this.before, this.nowLevels] = [this.nowLevels, this.before];
    const now = this.now.read(this.nowLevels.bytes);
    const ever = this.ever.read(this.everLevels.bytes);
    const [fours, foursBefore] = [this.nowLevels.fours, this.before.fours];
    const { pixels } = this.overlay;
    const color = packColor(this.color);
    const [thick, thin] = [toByte(this.unexplored), toByte(this.explored)];
    for (let four = 0; four < fours.length; four++) {
      if (!all && fours[four] === foursBefore[four]) continue;
      for (let i = 4 * four; i < 4 * four + 4 && i < pixels.length; i++) {
        const remembered = thick * 255 + (thin - thick) * ever[i];
        // Times 258 and shifted by 24 divides by 255 twice, to the nearest level.
        const alpha = (Math.imul(remembered * (255 - now[i]), 258) + 0x800000) >>> 24;
        pixels[i] = color | (alpha << 24);
      }
    }
  }
}

function toByte(alpha: number): number {
  return Math.round(255 * Math.min(1, Math.max(0, alpha)));
}
