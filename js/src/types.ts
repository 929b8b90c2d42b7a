export interface Vec2 {
  x: number;
  y: number;
}

/** `[x, y, x, y, ...]` as an array or typed array, `[{x, y}, ...]`, or `[[x, y], ...]`. */
export type Points = ArrayLike<number> | readonly Readonly<Vec2>[] | readonly (readonly number[])[];

/** An upright box, its sides included. Phaser's rectangles fit. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Names an obstacle. A scene never gives one out twice, and 0 names none. */
export type Id = number;

/** Which obstacles a query notices. The default is every one. */
export interface Filter {
  /** Only those on one of these layers, a bit each. 0 means any layer. */
  layers?: number;
  /** Not this one, or these: the caster's own body and its target's, say. */
  ignore?: Id | ArrayLike<Id>;
}

export interface RayOptions extends Filter {
  /** A distance, whatever the direction's length. A hit at the range counts. Default: no limit. */
  range?: number;
}

export interface EyeOptions extends RayOptions {
  /** The middle of the cone, in radians from +x towards +y. Default: 0. */
  angle?: number;
  /** The cone's whole width in radians. Default: all round. 0 sees nothing. */
  fov?: number;
}

/** A straight piece of an obstacle's outline. */
export interface Wall {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  id: Id;
  edge: number;
}
