import { shown } from '../../../blame.js';
import { FogMap, SightlineError } from '../../../index.js';
import type { Box, FogStyle, LightMesh } from '../../../index.js';
import { FogRenderer } from '../../../webgl/index.js';
import { reaches } from '../../../webgl/viewport.js';
import { Eye } from '../eyes/eye.js';
import type Phaser from '../phaser-types.js';
import { checkSettings, type Rule } from '../read/check.js';
import type { SightQueries } from '../sight-queries.js';
import { CanvasPainter, type Picture } from './canvas-painter.js';
import { COLOR, NUMBER } from './lamp.js';
import { Overlay, wholeColor, type Painter } from './overlay.js';
import { SightMeshes, lightOf } from './sight-meshes.js';
import { usableDepth } from './traced.js';

export interface FogConfig extends FogStyle {
  /** The part of the world that it covers. */
  bounds: Readonly<Box>;
  /** The eyes that clear it. */
  eyes?: readonly Eye[];
  /** Of what it remembers, in world units. Default: that which makes the longer side 512 pixels. */
  pixelSize?: number;
  /** How far its eyes show walls. Default: about a tile. Infinity shows whole obstacles. */
  wallDepth?: number | null;
  /** Default: 1001. */
  depth?: number;
}

const RULES: Record<string, Rule> = {
  bounds: ['a box', (it) => typeof it === 'object'],
  eyes: [
    'an array of eyes',
    (it) => Symbol.iterator in Object(it) && [...(it as Eye[])].every((eye) => eye instanceof Eye),
  ],
  pixelSize: NUMBER,
  wallDepth: NUMBER,
  color: COLOR,
  unexplored: NUMBER,
  explored: NUMBER,
  depth: NUMBER,
};
/** Phaser.Scenes.SHUTDOWN, which the statuses of a scene that is ending start from. */
const SHUTDOWN = 8;
const CANVAS_PIXEL_SIZE = 2;
/** Where sight fades into a wall, nothing is explored, and so nothing counts as visible. */
const WHOLE_SHARE = 0.999;

/** Fog of war: a layer that remembers what its eyes have seen. */
export class Fog {
  /** Add and delete as you like. */
  readonly eyes: Set<Eye>;
  color: number;
  unexplored: number;
  explored: number;
  wallDepth: number | null;
  private readonly map: FogMap;
  private readonly meshes: SightMeshes;
  private readonly overlay: Overlay;

  /** @internal */
  constructor(
    private readonly sight: SightQueries,
    config: FogConfig,
  ) {
    if (!config?.bounds) throw new SightlineError('argument', 'Fog needs `bounds` to cover');
    checkSettings('Fog', config, (key) => RULES[key]);
    this.map = new FogMap(config.bounds, config.pixelSize ?? undefined);
    sight.settled();
    this.meshes = new SightMeshes(sight);
    this.eyes = new Set(config.eyes);
    this.color = config.color ?? 0;
    this.unexplored = config.unexplored ?? 1;
    this.explored = config.explored ?? 0.6;
    this.wallDepth = config.wallDepth ?? null;
    this.overlay = new Overlay(sight.scene, config.depth ?? 1001, {
      paintWithWebGL: (gl) => this.paintWithWebGL(gl),
      paintWithCanvas: (context) =>
        new CanvasPainter(context, CANVAS_PIXEL_SIZE, (box) => this.pictureOf(box)),
      release: () => this.release(),
    });
    sight.parts.add(this);
  }

  /** For its depth, alpha and visibility. */
  get image(): Phaser.GameObjects.Extern {
    return this.overlay.image;
  }

  /** Whether one of its eyes sees this point now, on the floor or in a wall that it shows fully. */
  isVisible(x: number, y: number): boolean {
    checkPoint('isVisible', x, y);
    return this.sightsIn({ x, y, width: 0, height: 0 }).some(
      (mesh) => mesh.share(x, y) >= WHOLE_SHARE,
    );
  }

  /** Whether at least half of the fog's pixel at this point has been seen, now or before. */
  isExplored(x: number, y: number): boolean {
    checkPoint('isExplored', x, y);
    // What the eyes see now can only add to what has been explored.
    if (this.map.isExplored(x, y)) return true;
    const side = this.map.pixelSize;
    this.reveal({ x: x - side, y: y - side, width: 2 * side, height: 2 * side });
    return this.map.isExplored(x, y);
  }

  /** What has been explored, for a saved game. It still answers once the scene has shut down. */
  save(): Uint8Array {
    this.step();
    return this.map.save();
  }

  /** Takes what `save` returned, or with no argument forgets all. */
  restore(saved?: ArrayLike<number>): this {
    this.map.restore(saved);
    return this;
  }

  /** Removes the layer, and frees what it remembers. */
  destroy(): void {
    this.release();
    this.map.destroy();
  }

  /** @internal Explores what the eyes see now. */
  step(): void {
    if (!this.isLive) return;
    this.meshes.keep((eye) => this.eyes.has(eye));
    this.sight.timed(() => this.reveal(null));
  }

  /** @internal What was explored is left to the garbage collector, so that it can still be saved. */
  release(): void {
    if (!this.sight.parts.delete(this)) return;
    this.meshes.keep(() => false);
    this.overlay.destroy();
  }

  /** As a scene shuts down its walls are destroyed, and no eye may look through them then. */
  private get isLive(): boolean {
    return this.sight.parts.has(this) && this.sight.scene.sys.settings.status < SHUTDOWN;
  }

  /** Passes over the eyes that cannot reach the box, if there is one. */
  private reveal(box: Box | null): void {
    if (!this.isLive) return;
    const { geometry, work } = this.sight;
    const wallDepth = usableDepth(this.wallDepth);
    for (const eye of this.eyes) {
      if (eye.destroyed) this.eyes.delete(eye);
      else if (!box || reaches(eye.cone, box))
        work.regions += +this.map.reveal(geometry, lightOf(eye, wallDepth), eye);
    }
  }

  private sightsIn(box: Box): LightMesh[] {
    return this.isLive ? this.meshes.within(box, this.eyes, usableDepth(this.wallDepth)) : [];
  }

  private get style(): Required<FogStyle> {
    return { color: wholeColor(this.color), unexplored: this.unexplored, explored: this.explored };
  }

  private paintWithWebGL(gl: WebGLRenderingContext): Painter {
    const renderer = new FogRenderer(gl);
    return {
      draw: (view) =>
        this.sight.timed(() => {
          const options = { ...this.style, alpha: this.image.alpha };
          renderer.draw(view, this.map, this.sightsIn(view.box), options);
        }),
      destroy: () => renderer.destroy(),
    };
  }

  private pictureOf(box: Box): Picture {
    const { map, style, sight } = this;
    const { x, y, pixelSize } = map;
    const sights = sight.timed(() => this.sightsIn(box));
    const [column, row] = [box.x - x, box.y - y].map((at) =>
      Math.min(Math.max(Math.floor(at / pixelSize) - 1, 0), map.width + map.height),
    );
    const [columns, rows] = [box.width, box.height].map((side) =>
      Math.min(Math.ceil(side / pixelSize) + 3, map.width + map.height),
    );
    const versions = sights.flatMap((mesh) => [mesh, mesh.version]);
    return {
      state: [map.versionOf(column, row, columns, rows), ...Object.values(style), ...versions],
      fill: (image, place) => sight.timed(() => map.draw(image, sights, { ...place, ...style })),
      alpha: this.image.alpha,
      blend: 'source-over',
      within: { x, y, width: map.width * pixelSize, height: map.height * pixelSize },
    };
  }
}

/** NaN passes, as a place that is never seen: a Matter body that was scaled to nothing is there. */
function checkPoint(call: string, x: number, y: number): void {
  if (typeof x === 'number' && typeof y === 'number') return;
  const [field, value] = typeof x === 'number' ? ['y', y] : ['x', x];
  throw new SightlineError('argument', `${call}: ${field} must be a number, not ${shown(value)}`);
}
