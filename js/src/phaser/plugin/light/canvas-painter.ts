import type { Box, MaskOptions } from '../../../index.js';
import { sameList } from '../read/outline.js';
import { leastScaleOf, type CameraView, type Painter } from './overlay.js';

/** Pixels to draw over a part of the world. */
export interface Picture {
  /** It is filled again only if one of these differs. */
  state: unknown[];
  fill(image: ImageData, place: MaskOptions): void;
  alpha: number;
  blend: GlobalCompositeOperation;
  /** It shows only here, if this is given. */
  within?: Readonly<Box>;
}

/** The picture's corner moves in steps of this many pixels, so that scrolling seldom refills it. */
const STEP = 32;

/** For Phaser's Canvas renderer: the engine fills pixels, and the canvas enlarges them. */
export class CanvasPainter implements Painter {
  private readonly canvas = document.createElement('canvas');
  private image: ImageData | null = null;
  private filledFor: unknown[] = [];

  /** `pixelSize` is on the screen. */
  constructor(
    private readonly context: () => CanvasRenderingContext2D,
    private readonly pixelSize: number,
    private readonly pictureOf: (box: Box) => Picture,
  ) {}

  draw({ matrix, box }: CameraView): void {
    const { a, b, c, d, e, f } = matrix;
    // Rounding keeps a turning camera from changing the size by its last bits.
    const size = Math.fround(this.pixelSize / leastScaleOf(matrix));
    const [x, y] = [box.x, box.y].map((at) => STEP * size * Math.floor(at / (STEP * size)));
    const [width, height] = [box.width, box.height].map(
      (side) => STEP * (Math.ceil(side / (STEP * size)) + 1),
    );
    const area = { x, y, width: width * size, height: height * size };
    const picture = this.pictureOf(area);
    const state = [x, y, width, height, size, ...picture.state];
    if (!sameList(state, this.filledFor))
      this.fill(picture, width, height, { x, y, pixelWidth: size });
    this.filledFor = state;

    const context = this.context();
    context.save();
    context.setTransform(a, b, c, d, e, f);
    if (picture.within) {
      context.beginPath();
      context.rect(picture.within.x, picture.within.y, picture.within.width, picture.within.height);
      context.clip();
    }
    context.globalAlpha = Math.min(Math.max(picture.alpha, 0), 1);
    context.globalCompositeOperation = picture.blend;
    context.imageSmoothingEnabled = true;
    context.drawImage(this.canvas, x, y, area.width, area.height);
    context.restore();
  }

  destroy(): void {
    this.canvas.width = this.canvas.height = 0;
  }

  private fill(picture: Picture, width: number, height: number, place: MaskOptions): void {
    if (this.image?.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
    picture.fill(this.image, place);
    this.canvas.getContext('2d')?.putImageData(this.image, 0, 0);
  }
}
