import { SightlineError } from './errors.js';
import { addressOfMesh, type LightMesh } from './light-mesh.js';
import { checkLight, checkPaint, failLight, putClippedLight, putPaint } from './lights.js';
import type { Light, Paint } from './lights.js';
import { REGION_WORK } from './optimizer.js';
import { checkPixels, type Pixels } from './pixels.js';
import { Region, requireRoom } from './region.js';
import { checkScene, type Scene } from './scene.js';
import { DEFAULTS, refuseArgument } from './options.js';
import { Handle } from './wasm/handle.js';
import type { Address } from './wasm/exports.js';
import { fail, wasm } from './wasm/instance.js';
import { checkedColor, writer } from './wasm/options.js';
import { input } from './wasm/scratch.js';
import { MemoryWindow } from './wasm/window.js';

export interface MaskOptions {
  /** The outer corner of pixel (0, 0), in the world. Default: (0, 0). */
  x?: number;
  y?: number;
  /** In world units; a negative size mirrors that axis. Default: 1. */
  pixelWidth?: number;
  /** Default: `pixelWidth`. */
  pixelHeight?: number;
}

const MAX_SIDE = 32768;

/**
 * A byte a pixel, for light and fog of war. A pixel gets the share of its area that is lit, so edges
 * are smooth. Painting never clears it.
 */
export class Mask implements MaskOptions {
  readonly width: number;
  readonly height: number;
  x: number;
  y: number;
  pixelWidth: number;
  pixelHeight: number;
  private readonly handle: Handle;
  private readonly own = new MemoryWindow(Uint8Array);
  private readonly rgba = new MemoryWindow(Uint8Array);

  constructor(width: number, height: number, options: MaskOptions = DEFAULTS) {
    for (const side of [width, height]) {
      if (Number.isInteger(side) && side >= 1 && side <= MAX_SIDE) continue;
      throw new SightlineError('argument', `Mask: a side is 1 to ${MAX_SIDE} pixels, not ${side}`);
    }
    this.width = width;
    this.height = height;
    this.x = options.x ?? 0;
    this.y = options.y ?? 0;
    this.pixelWidth = options.pixelWidth ?? 1;
    this.pixelHeight = options.pixelHeight ?? this.pixelWidth;
    this.handle = new Handle('Mask', wasm.allocate(width * height), wasm.release);
  }

  /** Frees the mask now, and not when it is garbage-collected. Any later use throws. */
  destroy(): void {
    this.handle.destroy();
  }

  /** Sets every pixel to `value`, from 0 to 255. */
  clear(value = 0): void {
    this.pixels().fill(value);
  }

  /** Paints what the region covers, with smooth edges. */
  paintRegion(region: Region, paint: Paint = DEFAULTS): void {
    const pixels = this.handle.live;
    if (!(region instanceof Region))
      refuseArgument('Mask.paintRegion', 'region', 'a Region', region);
    if (!region.load()) return;
    this.putPaint(paint, 'Mask.paintRegion');
    const status = wasm.paint_region(pixels);
    if (status) fail(status, 'Mask.paintRegion', this.place());
  }

  /** Paints a light that has been traced. As for a region, there is no fall-off by default. */
  paintMesh(mesh: LightMesh, paint: Paint = DEFAULTS): void {
    this.putPaint(paint, 'Mask.paintMesh');
    const status = wasm.paint_mesh(this.handle.live, addressOfMesh(mesh, 'Mask.paintMesh', 'mesh'));
    if (status) fail(status, 'Mask.paintMesh', this.place());
  }

  /** Paints all that the light reaches, with the shadows that the scene casts. */
  paintLight(scene: Scene, light: Light): void {
    checkPaint(checkLight(light, 'Mask.paintLight'), 'Mask.paintLight');
    const address = checkScene(scene, 'Mask.paintLight').asked(REGION_WORK);
    putPlace(this, this);
    putClippedLight(light);
    const status = wasm.paint_light(this.handle.live, address);
    if (status) failLight(status, 'Mask.paintLight', light, { mask: this.place() });
  }

  /** @internal */
  get address(): Address {
    return this.handle.live;
  }

  /** One pixel, from 0 to 255; 0 outside the mask. */
  get(column: number, row: number): number {
    const pixels = this.pixels();
    if (!(column >= 0 && column < this.width && row >= 0 && row < this.height)) return 0;
    return pixels[(row | 0) * this.width + (column | 0)];
  }

  /** A copy of the pixels, in row order. */
  read<T extends Uint8Array | Uint8ClampedArray = Uint8Array>(out?: T): T {
    if (!out) return this.pixels().slice() as T;
    requireRoom(out, this.width * this.height, 'Mask.read');
    out.set(this.pixels());
    return out;
  }

  /** Replaces the pixels: with a saved game's explored fog, say. */
  write(pixels: ArrayLike<number>): void {
    if (pixels.length !== this.width * this.height) this.refuseSize('Mask.write');
    this.pixels().set(pixels);
  }

  /**
   * Fills an image of the same size with the colour 0xRRGGBB, and the mask as its alpha. Inverted,
   * it is the darkness to lay over a picture.
   */
  draw(image: Pixels, color = 0xffffff, inverted = false): void {
    checkPixels(image, 'Mask.draw');
    if (image.width !== this.width || image.height !== this.height) this.refuseSize('Mask.draw');
    const count = this.width * this.height;
    const rgba = input.reserve(count / 2);
    checkedColor(color, 'Mask.draw', 'color');
    wasm.mask_to_rgba(this.handle.live, rgba, count, color, inverted ? 255 : 0);
    image.data.set(this.rgba.over(rgba, 4 * count));
  }

  private pixels(): Uint8Array {
    return this.own.over(this.handle.live, this.width * this.height);
  }

  private putPaint(paint: Paint, call: string): void {
    checkPaint(paint, call);
    putPlace(this, this);
    putPaint(paint, 'none');
  }

  private place(): Record<string, number> {
    const { x, y, pixelWidth, pixelHeight } = this;
    return { x, y, pixelWidth, pixelHeight };
  }

  private refuseSize(call: string): never {
    throw new SightlineError('argument', `${call}: the mask is ${this.width} by ${this.height}`);
  }
}

/** @internal Starts the record with a picture's size and place, as `take_mask` reads them. */
export function putPlace(size: { width: number; height: number }, place: MaskOptions): void {
  const { x = 0, y = 0, pixelWidth = 1, pixelHeight = pixelWidth } = place;
  writer.begin().number(size.width).number(size.height).number(x).number(y);
  writer.number(pixelWidth).number(pixelHeight);
}
