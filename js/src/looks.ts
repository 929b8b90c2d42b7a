// How things look in first person. Colours are 0xRRGGBB, and heights are in the scene's units.
import { putFilter, unlessZero } from './lights.js';
import { DEFAULTS } from './options.js';
import type { Filter } from './types.js';
import { textAt, wasm } from './wasm/instance.js';
import { writer } from './wasm/options.js';

/** The textures that the library generates. The last three are for sprites. */
export type TextureName =
  | 'plain'
  | 'brick'
  | 'stone'
  | 'wood'
  | 'metal'
  | 'grate'
  | 'plaster'
  | 'tiles'
  | 'panels'
  | 'grass'
  | 'sky'
  | 'barrel'
  | 'plant'
  | 'lamp';

/** A built-in texture, or one from `View.addTexture`. */
export type Texture = TextureName | number;

interface Skin {
  texture?: Texture;
  /** Multiplies the texture. */
  color?: number;
  /** Below 1, a wall or sprite is glass. */
  alpha?: number;
}

export interface Surface extends Skin {
  /** The height of one repeat of the texture. Default: the wall height. */
  size?: number;
}

/** The world as a whole. */
export interface Look {
  /** And the ceiling's. Default: one that suits the scene's edges. */
  wallHeight?: number;
  /** For obstacles with neither texture nor colour of their own. */
  walls?: Surface;
  floor?: Surface;
  ceiling?: Surface;
  /** `ceiling` is a panorama above the horizon, and obstacles may be of any height. */
  sky?: boolean;
  fog?: number;
  /** Where fog is half. Infinity means no fog. */
  fogDistance?: number;
  /** The light everywhere. Default: white, or dim once there are lights. */
  ambient?: number;
  /** Walls are as bright whichever way they face. */
  unshaded?: boolean;
}

/** One obstacle. */
export interface Material {
  side?: Surface;
  /** Of a solid, and its underside. Default: as the side. */
  top?: Surface;
  /** The height of its underside. */
  base?: number;
  /** From the base to the top. Default: the wall height. */
  height?: number;
}

/** A picture that stands upright and faces the screen: by default a barrel. */
export interface Sprite extends Skin {
  x: number;
  y: number;
  base?: number;
  /** Default: half the wall height. */
  height?: number;
  /** Default: in the texture's proportion. */
  width?: number;
  /** At full brightness, whatever the light. */
  glows?: boolean;
}

/** Where a frame is seen from, and what it shows. */
export interface Camera extends Filter {
  x: number;
  y: number;
  /** Angles grow to the right. */
  angle?: number;
  /** From side to side, below pi. Default: 75 degrees. */
  fov?: number;
  /** Default: half the wall height. */
  eyeHeight?: number;
  /** Up from level, within a quarter turn. */
  pitch?: number;
  /** In any order. */
  sprites?: readonly Sprite[];
}

let textureNames: string[] | undefined;

function readTextureNames(): string[] {
  const names = ['default'];
  while (wasm.texture_name(names.length)) names.push(textAt(wasm.texture_name(names.length)));
  return names;
}

/** @internal */
export const SPRITE_NUMBERS = 8;

function putSize(size?: number): void {
  writer.number(size === undefined ? 0 : unlessZero(size));
}

function putSkin({ texture, color, alpha }: Skin): void {
  if (typeof texture === 'string') writer.choice((textureNames ??= readTextureNames()), texture);
  else writer.number(texture);
  writer.color(color, alpha);
}

function putSurface(surface: Surface = DEFAULTS): void {
  putSkin(surface);
  writer.number(surface.size);
}

/** @internal */
export function putLook(look: Look): void {
  writer.number(look.wallHeight);
  putSurface(look.walls);
  putSurface(look.floor);
  putSurface(look.ceiling);
  writer.flag(look.sky).color(look.fog).number(look.fogDistance);
  writer.color(look.ambient).flag(look.unshaded);
}

/** @internal */
export function putMaterial({ side, top, base, height }: Material): void {
  putSurface(side);
  putSurface(top);
  writer.number(base);
  putSize(height);
}

/** @internal */
export function putSprite(sprite: Sprite): void {
  const { x = NaN, y = NaN } = sprite;
  writer.number(x).number(y).number(sprite.base);
  putSize(sprite.height);
  putSize(sprite.width);
  putSkin(sprite);
  writer.flag(sprite.glows);
}

/** @internal */
export function putCamera(camera: Camera): void {
  const { x = NaN, y = NaN } = camera;
  writer.number(x).number(y).number(camera.angle).number(camera.fov);
  putSize(camera.eyeHeight);
  writer.number(camera.pitch);
  putFilter(camera);
}
