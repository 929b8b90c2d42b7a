// The outlines of what an image or sprite draws, traced once for each frame of its texture.
import { traceImage, type Box } from '../../../index.js';
import type Phaser from '../phaser-types.js';
import { outlineOf, polygon, type Outline } from './outline.js';
import type { Placement } from './placement.js';
import { refuse, type GameObject } from './sources.js';

interface Tracing {
  /** The part of the frame that was traced. */
  key: string;
  /** In its pixels. */
  outlines: Outline[];
}

let tracings = new WeakMap<Phaser.Textures.Frame, Tracing>();

/** For a texture that has been drawn on since it was traced. */
export function forgetTracings(): void {
  tracings = new WeakMap();
}

function trace(object: GameObject, frame: Phaser.Textures.Frame, part: Box): Outline[] {
  const [width, height] = [Math.ceil(part.width), Math.ceil(part.height)];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  const [x, y] = [frame.cutX + part.x, frame.cutY + part.y];
  try {
    const image = frame.source.image as CanvasImageSource;
    context.drawImage(image, x, y, part.width, part.height, 0, 0, part.width, part.height);
    return traceImage(context.getImageData(0, 0, width, height)).map(outlineOf);
  } catch (error) {
    return refuse('trace', object, `its texture cannot be read: ${(error as Error).message}`);
  }
}

/** `drawn` is the part of its picture that the object shows, in its frame's pixels. */
export function readAlpha(picture: Placement, object: GameObject, drawn: Box | null): Outline[] {
  const { frame, type } = object;
  if (!frame || (type !== 'Image' && type !== 'Sprite') || frame.rotated) {
    refuse('trace', object, "shape: 'alpha' is for an image or sprite with an upright frame");
  }
  if (!drawn) return [];
  const part = { ...drawn, x: drawn.x - frame.x, y: drawn.y - frame.y };
  const key = Object.values(part).join();
  let tracing = tracings.get(frame);
  if (tracing?.key !== key) {
    tracings.set(frame, (tracing = { key, outlines: trace(object, frame, part) }));
  }
  const scale = 1 / frame.source.resolution;
  const placement = picture.enter(drawn.x, drawn.y, 0, scale, scale);
  return tracing.outlines.map((it) => ({ ...it, ...polygon(placement, it.numbers) }));
}
