import { Shape, type Region } from '../../../index.js';
import { limitCameras } from '../cameras.js';
import { Watch } from '../follow/watch.js';
import type Phaser from '../phaser-types.js';
import { checkSettings } from '../read/check.js';
import { flatten } from '../read/outline.js';
import { Placement } from '../read/placement.js';
import type { Concealer } from '../sight-queries.js';
import { wholeColor } from './overlay.js';

export interface ConeStyle {
  /** 0xRRGGBB. Default: a warning red. */
  color?: number;
  /** Default: 0.35. */
  alpha?: number;
  /** Default: 1000.5, which is over the lighting and under the fog. */
  depth?: number;
}

/** Phaser.WEBGL. */
const WEBGL = 2;
/** A cone's outline may be a rounding past a thin wall, so only this much of it is looked for. */
const INNER = 0.999;

/** Fills exactly what an eye sees. Set its colour and alpha at any time. */
export class Cone {
  color = 0xff3020;
  alpha = 0.35;
  /** For its depth, blend mode and visibility. */
  readonly image: Phaser.GameObjects.Graphics;
  private readonly watch = new Watch();
  private drawnFor = '';

  /** @internal */
  constructor(
    scene: Phaser.Scene,
    private readonly eye: { region: Region; version: number; hider: Concealer | null },
  ) {
    this.image = limitCameras(scene.sys.add.graphics().setDepth(1000.5));
    this.image.once('destroy', () => this.watch.end());
    this.watch.event(scene.sys.events, 'prerender', () => this.redraw());
  }

  /** @internal */
  static check(style: ConeStyle): void {
    const keys = ['color', 'alpha', 'depth'];
    checkSettings('showCone', style, (key) =>
      keys.includes(key) ? ['a finite number', Number.isFinite] : undefined,
    );
  }

  /** @internal */
  set({ color, alpha, depth }: ConeStyle): void {
    this.color = color ?? this.color;
    this.alpha = alpha ?? this.alpha;
    this.image.setDepth(depth ?? this.image.depth);
  }

  /** Whether its carrier is hidden, from eyes that see none of the cone either. */
  private isSecret({ points, eye: { x, y } }: Region): boolean {
    const { hider } = this.eye;
    if (!hider) return false;
    const smaller = new Placement().enter(x, y, 0, INNER, INNER).enter(-x, -y);
    return !hider.notices(Shape.polygon(smaller.apply(flatten(points))));
  }

  private redraw(): void {
    const { image } = this;
    if (!image.visible) return;
    const { region } = this.eye;
    const isSecret = region.count > 0 && this.isSecret(region);
    const state = `${this.eye.version} ${this.color} ${this.alpha} ${isSecret}`;
    if (state === this.drawnFor) return;
    this.drawnFor = state;
    image.clear().fillStyle(wholeColor(this.color), Math.min(Math.max(this.alpha, 0), 1));
    if (region.count === 0 || isSecret) return;
    const { points, eye } = region;
    // In WebGL, Phaser would cut a path into triangles on every frame. On a canvas, triangles would
    // leave seams. A region is a fan about its eye, unless that is outside its clip box.
    if (image.scene.sys.renderer.type !== WEBGL || !region.contains(eye.x, eye.y)) {
      image.fillPoints(points as Phaser.Math.Vector2[], true);
      return;
    }
    points.forEach((b, i) => {
      const a = points[(i || points.length) - 1];
      image.fillTriangle(eye.x, eye.y, a.x, a.y, b.x, b.y);
    });
  }
}
