// The top layer of a `Sight`: it creates the parts and runs each frame. A feature lives in a file
// of its own that takes a `SightQueries`, and has a method here that calls it.
import type Phaser from './phaser-types.js';
import { DebugDrawing, type DebugStyle } from './debug.js';
import { Eye, type EyeConfig } from './eyes/eye.js';
import { Hider, type Hideable } from './eyes/hider.js';
import { Fog, type FogConfig } from './light/fog.js';
import type { Tracker } from './follow/tracker.js';
import { Lighting, type LightingConfig } from './light/lighting.js';
import { SightMover, type SightMoverConfig } from './mover.js';
import { noWork, type FrameStats } from './sight-obstacles.js';
import { SightQueries } from './sight-queries.js';
import { SightView, type SightViewConfig } from './view/sight-view.js';
import { Walker, type WalkerConfig } from './walker.js';

export interface SightStats extends FrameStats {
  /** Followed, members included. */
  sources: number;
  obstacles: number;
  edges: number;
  /** Edges that optimizing would speed up. */
  looseEdges: number;
}

/** Obstacles that follow a Phaser scene's objects, and what can be seen among them. */
export class Sight extends SightQueries {
  private lastFrame = noWork();
  private drawing: DebugDrawing | null = null;

  /** The obstacles now, and the work of the last whole frame. */
  get stats(): SightStats {
    const { obstacles, edges, looseEdges } = this.geometry.summarize();
    const sources = this.tracker.followers.size;
    return { sources, obstacles, edges, looseEdges, ...this.lastFrame };
  }

  /** A ray, cone or torch that keeps its settings, can follow an object, and can watch others. */
  createEye(config: EyeConfig = {}): Eye {
    return new Eye(this, config);
  }

  /** Makes these objects invisible while none of the eyes sees them. */
  hideUnseen(targets: Hideable, eyes: Eye | Iterable<Eye>): Hider {
    return new Hider(this, targets, eyes);
  }

  /** Darkens all that is drawn below it, except where its lights reach. */
  createLighting(config: LightingConfig = {}): Lighting {
    return new Lighting(this, config);
  }

  /** Hides what its eyes have never seen, and dims what they do not see now. */
  createFog(config: FogConfig): Fog {
    return new Fog(this, config);
  }

  /** Keeps a game object out of the obstacles, as its Arcade body moves or by the mover's `move`. */
  createMover(object: Phaser.GameObjects.GameObject, config: SightMoverConfig = {}): SightMover {
    return new SightMover(this, object, config);
  }

  /** Walks a game object along the shortest path to a place, or after another object. */
  createWalker(object: Phaser.GameObjects.GameObject, config: WalkerConfig = {}): Walker {
    return new Walker(this, object, config);
  }

  /** Shows the scene in first person, with Phaser's own textures, tiles and sprites. */
  createView(config: SightViewConfig = {}): SightView {
    return new SightView(this, config);
  }

  /** Draws obstacles, and each frame's rays and regions. */
  setDebug(style: boolean | Partial<DebugStyle> = true): this {
    const drawing = style ? new DebugDrawing(this, style === true ? {} : style) : null;
    this.drawing?.release();
    this.log = this.drawing = drawing;
    return this;
  }

  /** Sends the eyes' events and ends the frame. The Phaser scene calls it after each update. */
  update(): void {
    this.settled();
    for (const part of this.parts) part.step?.();
    this.drawing?.draw([...this.parts].flatMap((it) => (it instanceof Eye ? it.region : [])));
    this.lastFrame = this.work;
    this.work = noWork();
  }

  override clear(): void {
    for (const part of this.parts) part.release();
    this.setDebug(false);
    this.lastFrame = noWork();
    super.clear();
  }

  /** @internal */
  protected override start(tracker: Tracker): void {
    super.start(tracker);
    // Arcade physics has subscribed by now, so its objects are in place when this is called.
    this.watch.event(this.scene.sys.events, 'postupdate', () => this.update());
  }
}

/**
 * The scene plugin: a `Sight` for each scene, which is cleared when that shuts down. Install it with
 * `plugins: { scene: [{ key: 'sightline', plugin: SightlinePlugin, mapping: 'sightline' }] }`.
 */
export class SightlinePlugin extends Sight {
  /** Phaser calls this. There is nothing to do until first use. */
  boot(): void {}
}
