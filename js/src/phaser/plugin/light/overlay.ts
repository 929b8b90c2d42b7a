// A game object that draws over the whole of each camera's view, on either renderer of either
// version of Phaser.
import type { Box } from '../../../index.js';
import { boxThrough, inverse, type Matrix, type Viewport } from '../../../webgl/viewport.js';
import { limitCameras } from '../cameras.js';
import type Phaser from '../phaser-types.js';

export type Camera = Phaser.Cameras.Scene2D.Camera;

export interface CameraView extends Viewport {
  camera: Camera;
  /** Around all of the world that the camera shows. */
  box: Box;
}

/** What an overlay draws with, for one camera. */
export interface Painter {
  draw(view: CameraView): void;
  destroy(): void;
}

export interface OverlayOwner {
  /** Default: all but a camera for the interface. */
  covers?: (camera: Camera) => boolean;
  paintWithWebGL(gl: WebGLRenderingContext): Painter;
  paintWithCanvas(context: () => CanvasRenderingContext2D): Painter;
  /** Its game object was destroyed. */
  release(): void;
}

/** Phaser 4 draws into these. Phaser 3 passes the camera in their place. */
interface DrawingContext {
  camera: Camera;
  width: number;
  height: number;
  useCanvas: boolean;
  beginDraw(): void;
}

const LEAST_ZOOM = 1e-8;

export class Overlay {
  readonly image: Phaser.GameObjects.Extern;
  private readonly painters = new Map<Camera, Painter>();
  private isImageGone = false;

  constructor(
    scene: Phaser.Scene,
    depth: number,
    private readonly owner: OverlayOwner,
  ) {
    const image = (this.image = limitCameras(scene.sys.add.extern().setDepth(depth), owner.covers));
    Object.assign(image, {
      render: this.renderWebGL.bind(this),
      renderCanvas: this.renderCanvas.bind(this),
    });
    image.once('destroy', () => {
      this.isImageGone = true;
      owner.release();
    });
  }

  destroy(): void {
    for (const painter of this.painters.values()) painter.destroy();
    this.painters.clear();
    if (!this.isImageGone) this.image.destroy();
  }

  private renderWebGL(
    renderer: Phaser.Renderer.WebGL.WebGLRenderer,
    target: DrawingContext | Camera,
    matrix: Matrix,
  ): void {
    const context = 'beginDraw' in target ? target : null;
    context?.beginDraw();
    const camera = context?.camera ?? (target as Camera);
    const isWholeTarget = context !== null && !context.useCanvas;
    const { width, height } = context ?? renderer;
    const area = isWholeTarget ? { x: 0, y: 0, width, height } : camera;
    this.draw({ camera, matrix, width, height }, area, () =>
      this.owner.paintWithWebGL(renderer.gl),
    );
  }

  private renderCanvas(
    renderer: Phaser.Renderer.Canvas.CanvasRenderer,
    _: unknown,
    camera: Camera,
  ): void {
    const { width, height } = renderer;
    const view = { camera, matrix: canvasMatrixOf(camera), width, height };
    this.draw(view, camera, () => this.owner.paintWithCanvas(() => renderer.currentContext));
  }

  /** `area` is the part of the target that the camera draws to. */
  private draw(view: Omit<CameraView, 'box'>, area: Readonly<Box>, make: () => Painter): void {
    const matrix = uncollapsed(view.matrix);
    const toWorld = inverse(matrix);
    if (!toWorld || !(area.width > 0 && area.height > 0)) return;
    this.painterFor(view.camera, make).draw({ ...view, matrix, box: boxThrough(toWorld, area) });
  }

  private painterFor(camera: Camera, make: () => Painter): Painter {
    for (const [other, painter] of this.painters) {
      // A camera that has been destroyed has no scene.
      if (other.scene) continue;
      painter.destroy();
      this.painters.delete(other);
    }
    const painter = this.painters.get(camera) ?? make();
    this.painters.set(camera, painter);
    return painter;
  }
}

/** A tween to a zoom of 0 would take the view's edges past the engine's coordinates. */
function uncollapsed(matrix: Matrix): Matrix {
  if (leastScaleOf(matrix) >= LEAST_ZOOM) return matrix;
  return { a: LEAST_ZOOM, b: 0, c: 0, d: LEAST_ZOOM, e: matrix.e, f: matrix.f };
}

/** The zoom along the axis that has less of it. */
export function leastScaleOf({ a, b, c, d }: Matrix): number {
  return Math.abs(a * d - b * c) / Math.max(Math.hypot(a, b), Math.hypot(c, d));
}

/** Phaser 4's combined matrix includes the scroll, and Phaser 3's matrix does not. */
function canvasMatrixOf(camera: Camera): Matrix {
  const { matrix, matrixCombined } = camera as unknown as Record<string, Matrix>;
  if (matrixCombined) return matrixCombined;
  const { a, b, c, d, e, f } = matrix;
  const { scrollX: x, scrollY: y } = camera;
  return { a, b, c, d, e: e - a * x - c * y, f: f - b * x - d * y };
}

/** A tween may leave a colour between whole numbers, or take it past either end. */
export function wholeColor(color: number): number {
  return color > 0 ? Math.min(Math.round(color), 0xffffff) : 0;
}
