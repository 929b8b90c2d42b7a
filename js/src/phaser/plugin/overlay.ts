import type Phaser from './phaser-types.js';
import { SightlineError } from '../../index.js';

/** A rectangle of whole pixels, on a grid that starts at the world's (0, 0). */
export interface PixelBox {
  column: number;
  row: number;
  width: number;
  height: number;
}

/** A copy of a mask's bytes, which can be read four at a time to skip what needs no work. */
export class Levels {
  readonly fours: Int32Array;
  readonly bytes: Uint8Array;

  constructor(count: number) {
    this.fours = new Int32Array(Math.ceil(count / 4));
    this.bytes = new Uint8Array(this.fours.buffer);
  }
}

const LINEAR_FILTER = 0;
let texturesMade = 0;

/** Pixels of ours, shown in the world. A canvas texture suits both renderers of both versions. */
export class Overlay {
  readonly image: Phaser.GameObjects.Image;
  /** 0xAABBGGRR each, in row order. */
  pixels: Int32Array = new Int32Array(0);
  private texture: Phaser.Textures.CanvasTexture | null = null;
  private imageDestroyed = false;

  constructor(
    private readonly scene: Phaser.Scene,
    depth: number,
    onImageDestroyed: () => void,
  ) {
    this.image = scene.sys.add.image(0, 0, '__DEFAULT').setOrigin(0).setDepth(depth);
    this.image.once('destroy', () => {
      this.imageDestroyed = true;
      onImageDestroyed();
    });
  }

  resize(width: number, height: number): void {
    const old = this.texture;
    if (old?.width === width && old.height === height) return;
    const key = `sightline-overlay-${++texturesMade}`;
    const texture = this.scene.sys.textures.createCanvas(key, width, height);
    if (!texture) throw new SightlineError('argument', `The texture key ${key} is taken`);
    this.texture = texture;
    this.pixels = new Int32Array(texture.imageData.data.buffer);
    this.image.setTexture(key);
    old?.destroy();
  }

  /** Uploads the pixels, and puts their top left corner at (x, y). */
  show(x: number, y: number, pixelSize: number): void {
    const { texture } = this;
    if (!texture) return;
    texture.context.putImageData(texture.imageData, 0, 0);
    texture.refresh().setFilter(LINEAR_FILTER);
    this.image.setPosition(x, y).setScale(pixelSize);
  }

  destroy(): void {
    if (!this.imageDestroyed) this.image.destroy();
    // A game that is being destroyed may have destroyed its textures already.
    if (this.texture?.manager) this.texture.destroy();
    this.texture = null;
  }
}

/** The colour 0xRRGGBB, dimmed to `share` of itself, as 0x00BBGGRR. */
export function packColor(color: number, share = 1): number {
  const channel = (shift: number): number => Math.round(((color >> shift) & 255) * share);
  return channel(16) | (channel(8) << 8) | (channel(0) << 16);
}

export function checkPixelSize(pixelSize: number): number {
  if (pixelSize > 0 && pixelSize < Infinity) return pixelSize;
  throw new SightlineError('argument', `pixelSize must be above 0, not ${pixelSize}`);
}
