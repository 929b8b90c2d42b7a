// How things look in first person. Colours are 0xRRGGBB, and heights are in the scene's units.
// A size or an alpha below 0 counts as 0, so a tween may overshoot.
import type { Filter, Id } from './types.js';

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

export interface Skin {
  texture?: Texture;
  /** Multiplies the texture. With no texture, a colour or an alpha is flat. */
  color?: number;
  /** Below 1, a wall or sprite is glass. */
  alpha?: number;
}

export interface Surface extends Skin {
  /** The height of one repeat of the texture. Default: the wall height. */
  size?: number;
  /** Slides the texture left, in repeats. */
  offsetX?: number;
  /** Slides the texture up, in repeats. */
  offsetY?: number;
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
  /** Lights shine over lower walls. Default: 0.85 of the wall height. */
  lightHeight?: number;
  /** Walls are as bright whichever way they face. */
  unshaded?: boolean;
}

/** One obstacle, or one kind of tile. */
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
  /** From left to right. */
  mirrored?: boolean;
}

/** Where a frame is seen from, and what it shows. */
export interface Camera extends Filter {
  x: number;
  y: number;
  /** Angles grow to the right. */
  angle?: number;
  /** From side to side, and kept below pi. Default: 75 degrees. */
  fov?: number;
  /** Default: half the wall height. */
  eyeHeight?: number;
  /** Up from level, and kept within a quarter turn. */
  pitch?: number;
  /** In any order. */
  sprites?: readonly Sprite[];
}

/** What one pixel shows. */
export interface Picked {
  kind: 'wall' | 'top' | 'underside' | 'sprite' | 'floor' | 'ceiling' | 'sky';
  /** The obstacle, for a wall, top or underside; otherwise 0. */
  id: Id;
  /** Of a wall, as in a hit. */
  edge: number;
  /** In a grid, as in a hit; otherwise -1. */
  cell: number;
  /** Of a sprite, its index in the camera's list; otherwise -1. */
  sprite: number;
  /** Along the view direction. For the sky it is Infinity, and `x`, `y` and `height` are 0. */
  depth: number;
  x: number;
  y: number;
  /** Above the floor. */
  height: number;
}
