// Copies Phaser's frames and tiles into a view, each when it is first needed.
import type Phaser from '../phaser-types.js';
import { SightlineError, type Surface, type Texture, type View } from '../../../index.js';

type Frame = Phaser.Textures.Frame;
type PhaserTexture = Phaser.Textures.Texture;

export interface SightSurface extends Omit<Surface, 'texture'> {
  /** A key in Phaser's texture manager, one of its textures or frames, or a built-in name. */
  texture?: string | PhaserTexture | Frame;
  /** Of an atlas or sprite sheet. */
  frame?: string | number;
}

/** What a frame says of where its pixels are. `x` and `y` are its trim. */
type Cut = Pick<
  Frame,
  | 'source'
  | 'cutX'
  | 'cutY'
  | 'cutWidth'
  | 'cutHeight'
  | 'x'
  | 'y'
  | 'realWidth'
  | 'realHeight'
  | 'rotated'
>;

interface Copy {
  id: Texture;
  cut: Cut;
  /** As a wall, it has no holes where its art has. */
  filled: boolean;
}

/** False for what only the GPU holds: a render texture under WebGL, or a compressed one. */
function isReadable({ source }: Cut): boolean {
  const image: unknown = source.image;
  return image instanceof HTMLElement || image instanceof ImageBitmap;
}

function pixelsOf(cut: Cut): ImageData {
  const { cutX, cutY, cutWidth, cutHeight, rotated } = cut;
  const [width, height] = [cut.realWidth, cut.realHeight].map((it) => Math.max(Math.ceil(it), 1));
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  // An atlas stores a rotated frame a quarter turn clockwise.
  if (rotated) context.setTransform(0, -1, 1, 0, cut.x, cut.y + cutHeight);
  else context.translate(cut.x, cut.y);
  const [across, down] = rotated ? [cutHeight, cutWidth] : [cutWidth, cutHeight];
  context.drawImage(
    cut.source.image as CanvasImageSource,
    cutX,
    cutY,
    across,
    down,
    0,
    0,
    across,
    down,
  );
  return context.getImageData(0, 0, width, height);
}

export class ViewTextures {
  /** By Phaser's key, and then by the part of that texture. */
  private readonly copies = new Map<string, Map<string, Copy>>();

  constructor(
    private readonly view: View,
    private readonly manager: Phaser.Textures.TextureManager,
  ) {}

  /** The engine's surface for one that may name Phaser's textures. */
  surface({ texture, frame, ...rest }: SightSurface = {}): Surface {
    if (texture === undefined) return rest;
    if (typeof texture === 'string' && !this.manager.exists(texture)) {
      return { ...rest, texture: texture as Texture };
    }
    const whole = typeof texture === 'string' ? this.manager.get(texture) : texture;
    if ('cutX' in whole) return { ...rest, texture: this.ofFrame(whole) };
    if (frame !== undefined && !whole.has(String(frame))) {
      throw new SightlineError('argument', `The texture '${whole.key}' has no frame '${frame}'`);
    }
    return { ...rest, texture: this.ofFrame(whole.get(frame)) };
  }

  ofFrame(frame: Frame): Texture {
    const { key } = frame.texture;
    if (isReadable(frame)) return this.copyOf(key, `frame ${frame.name}`, frame, false);
    throw new SightlineError(
      'argument',
      `The texture '${key}' is on the GPU alone, so draw it on a canvas texture`,
    );
  }

  /** An object's picture as a wall, if it has one of its own. */
  artOf(object: { frame?: Frame }): Texture | undefined {
    const { frame } = object;
    if (!frame?.source || !isReadable(frame) || frame.texture.key.startsWith('__'))
      return undefined;
    return this.copyOf(frame.texture.key, `wall ${frame.name}`, frame, true);
  }

  /** A tile's picture as a wall. */
  artOfTile(tileset: Phaser.Tilemaps.Tileset | null, index: number): Texture | undefined {
    const at = tileset?.getTileTextureCoordinates(index) as { x: number; y: number } | null;
    const source = tileset?.image?.source[0];
    if (!tileset?.image || !source || !at) return undefined;
    const { tileWidth: width, tileHeight: height } = tileset;
    const place = { source, cutX: at.x, cutY: at.y, x: 0, y: 0, rotated: false };
    const cut = {
      ...place,
      cutWidth: width,
      cutHeight: height,
      realWidth: width,
      realHeight: height,
    };
    if (!isReadable(cut)) return undefined;
    return this.copyOf(tileset.image.key, `tile ${[at.x, at.y, width, height]}`, cut, true);
  }

  refresh(key: string): void {
    for (const { id, cut, filled } of this.copies.get(key)?.values() ?? []) {
      this.view.updateTexture(id, pixelsOf(cut));
      if (filled) this.view.fillTexture(id);
    }
  }

  forget(key: string): void {
    for (const { id } of this.copies.get(key)?.values() ?? []) this.view.removeTexture(id);
    this.copies.delete(key);
  }

  private copyOf(key: string, part: string, cut: Cut, filled: boolean): Texture {
    const known = this.copies.get(key)?.get(part);
    if (known) return known.id;
    const id = this.view.addTexture(pixelsOf(cut));
    if (filled) this.view.fillTexture(id);
    const parts = this.copies.get(key) ?? new Map<string, Copy>();
    this.copies.set(key, parts.set(part, { id, cut, filled }));
    return id;
  }
}
