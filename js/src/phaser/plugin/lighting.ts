import type Phaser from './phaser-types.js';
import { SightlineError } from '../../index.js';
import { Lamp, type LampConfig } from './lamp.js';
import { sameList } from './read/outline.js';
import { Overlay, checkPixelSize, packColor, type PixelBox } from './overlay.js';
import type { SightQueries } from './sight-queries.js';
import { Watch } from './follow/watch.js';

type Camera = Phaser.Cameras.Scene2D.Camera;

export interface LightingConfig {
  /** The light everywhere, 0xRRGGBB. Default: a dim blue. */
  ambient?: number;
  /** The size of its pixels on the screen; larger is quicker and blurs more. Default: 2. */
  pixelSize?: number;
  /** Default: 1000. */
  depth?: number;
  /** The one camera that it covers. Default: the main one. */
  camera?: Camera;
}

const MULTIPLY = 2;
/** Screen pixels beyond the view on each side, which a camera's shake can show. */
const MARGIN = 16;

/** A layer that multiplies all that is drawn below it by the light that falls there. */
export class Lighting {
  ambient: number;
  private readonly all = new Set<Lamp>();
  private readonly pixelSize: number;
  private readonly camera: Camera;
  private readonly overlay: Overlay;
  private readonly watch = new Watch();
  private drawnFor: number[] = [];

  /** @internal */
  constructor(
    private readonly sight: SightQueries,
    { ambient = 0x202430, pixelSize = 2, depth = 1000, camera }: LightingConfig,
  ) {
    sight.settled();
    this.ambient = ambient;
    this.pixelSize = checkPixelSize(pixelSize);
    this.camera = camera ?? sight.scene.sys.cameras.main;
    this.overlay = new Overlay(sight.scene, depth, () => this.destroy());
    this.image.setBlendMode(MULTIPLY).cameraFilter = ~this.camera.id;
    // Only after this call does a camera that follows something know where it is.
    this.watch.calls(this.camera, ['preRender'], () => this.update());
    sight.parts.add(this);
  }

  /** For its depth, alpha and visibility. */
  get image(): Phaser.GameObjects.Image {
    return this.overlay.image;
  }

  get lights(): ReadonlySet<Lamp> {
    return this.all;
  }

  addLight(config: LampConfig = {}): Lamp {
    if (!this.sight.parts.has(this)) {
      throw new SightlineError('destroyed', 'This lighting has been destroyed');
    }
    const lamp = new Lamp(this.sight, this, config);
    this.all.add(lamp);
    return lamp;
  }

  destroy(): void {
    this.release();
  }

  /** @internal */
  forget(lamp: Lamp): void {
    if (this.all.delete(lamp)) this.drawnFor = [];
  }

  /** @internal */
  release(): void {
    if (!this.sight.parts.delete(this)) return;
    this.watch.end();
    for (const lamp of this.all) lamp.destroy();
    this.overlay.destroy();
  }

  private update(): void {
    const zoom = Math.min(Math.abs(this.camera.zoomX), Math.abs(this.camera.zoomY));
    if (!this.image.visible || !(zoom > 0)) return;
    this.sight.settled();
    const start = performance.now();
    const pixelSize = this.pixelSize / zoom;
    const view = viewOf(this.camera, pixelSize, zoom);
    let changed = false;
    for (const lamp of this.all) changed = lamp.paint(view, pixelSize) || changed;
    const state = [...Object.values(view), pixelSize, this.ambient];
    if (!changed && sameList(state, this.drawnFor)) return;
    this.drawnFor = state;
    this.draw(view);
    this.sight.work.milliseconds += performance.now() - start;
    this.overlay.show(view.column * pixelSize, view.row * pixelSize, pixelSize);
  }

  private draw(view: PixelBox): void {
    const { overlay } = this;
    overlay.resize(view.width, view.height);
    overlay.pixels.fill(0xff000000 | packColor(this.ambient));
    for (const lamp of this.all) lamp.addTo(overlay.pixels, view);
  }
}

/** The pixels that cover what the camera shows. Their number changes only with its size. */
function viewOf(camera: Camera, pixelSize: number, zoom: number): PixelBox {
  const { width, height } = camera;
  const turned = 'rotation' in camera && camera.rotation !== 0;
  const diagonal = Math.sqrt(width * width + height * height);
  const pixels = (side: number): number =>
    Math.ceil(((turned ? diagonal : side) + 2 * MARGIN) / (pixelSize * zoom) + 0.5);
  const middle = camera.getWorldPoint(camera.x + width / 2, camera.y + height / 2);
  const [across, down] = [pixels(width), pixels(height)];
  return {
    column: Math.round(middle.x / pixelSize - across / 2),
    row: Math.round(middle.y / pixelSize - down / 2),
    width: across,
    height: down,
  };
}
