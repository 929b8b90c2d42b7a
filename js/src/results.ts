// The objects that queries return, each beside the order in which js/wasm/ writes its fields.
import type { Id, Vec2 } from './types.js';
import type { Layout } from './wasm/records.js';

/** A point on an outline, with the unit normal that faces whatever arrived there. */
export interface Impact extends Vec2 {
  normalX: number;
  normalY: number;
}

/** Where a ray meets an obstacle: on its outline or just short of it, never beyond. */
export interface Hit extends Impact {
  distance: number;
  id: Id;
  /** Edge i runs from point i to the next. In a tile grid it is a `Side`. */
  edge: number;
  /** In a tile grid, `row * columns + column`; otherwise -1. */
  cell: number;
}

/** A blank hit, to pass as `out`. */
export function createHit(): Hit {
  return { x: NaN, y: NaN, distance: NaN, normalX: NaN, normalY: NaN, id: NaN, edge: 0, cell: -1 };
}

export const HIT: Layout<Hit> = {
  size: 8,
  read(memory, at, out = createHit()) {
    out.x = memory[at];
    out.y = memory[at + 1];
    out.distance = memory[at + 2];
    out.normalX = memory[at + 3];
    out.normalY = memory[at + 4];
    out.id = memory[at + 5];
    out.edge = memory[at + 6] | 0;
    out.cell = memory[at + 7] | 0;
    return out;
  },
};

/** Where a ray or segment first meets one shape's outline. */
export interface ShapeHit extends Impact {
  distance: number;
  /** The distance in lengths of the ray's direction, or of the segment. */
  along: number;
  edge: number;
}

export const SHAPE_HIT: Layout<ShapeHit> = {
  size: 7,
  read(memory, at, out = {} as ShapeHit) {
    out.x = memory[at];
    out.y = memory[at + 1];
    out.distance = memory[at + 2];
    out.normalX = memory[at + 3];
    out.normalY = memory[at + 4];
    out.along = memory[at + 5];
    out.edge = memory[at + 6] | 0;
    return out;
  },
};

/** A point that two outlines share, and the lowest edge of each through it. */
export interface Crossing extends Vec2 {
  edgeA: number;
  edgeB: number;
}

export const CROSSING: Layout<Crossing> = {
  size: 4,
  read(memory, at, out = { x: NaN, y: NaN, edgeA: 0, edgeB: 0 }) {
    out.x = memory[at];
    out.y = memory[at + 1];
    out.edgeA = memory[at + 2] | 0;
    out.edgeB = memory[at + 3] | 0;
    return out;
  },
};

/** The nearest points of two shapes. At distance 0 they overlap, and the points are one. */
export interface Gap {
  distance: number;
  ax: number;
  ay: number;
  bx: number;
  by: number;
}

export const GAP: Layout<Gap> = {
  size: 5,
  read(memory, at, out = { distance: NaN, ax: NaN, ay: NaN, bx: NaN, by: NaN }) {
    out.distance = memory[at];
    out.ax = memory[at + 1];
    out.ay = memory[at + 2];
    out.bx = memory[at + 3];
    out.by = memory[at + 4];
    return out;
  },
};

/** Where a moving shape first touches something. */
export interface Contact extends Impact {
  /** Of the motion, from 0 to 1; never past the contact. */
  fraction: number;
}

export const CONTACT: Layout<Contact> = {
  size: 5,
  read(memory, at, out = { x: NaN, y: NaN, fraction: NaN, normalX: NaN, normalY: NaN }) {
    out.x = memory[at];
    out.y = memory[at + 1];
    out.fraction = memory[at + 2];
    out.normalX = memory[at + 3];
    out.normalY = memory[at + 4];
    return out;
  },
};

/** The obstacle nearest to a shape. Point a is on the shape, and b on the obstacle. */
export interface NearestObstacle extends Gap {
  id: Id;
}

export interface SceneContact extends Contact {
  id: Id;
}

/** The layout, followed by an id. */
function withId<T extends object>(layout: Layout<T>): Layout<T & { id: Id }> {
  return {
    size: layout.size + 1,
    read(memory, at, out) {
      const result = layout.read(memory, at, out) as T & { id: Id };
      result.id = memory[at + layout.size];
      return result;
    },
  };
}

export const NEAREST_OBSTACLE: Layout<NearestObstacle> = withId(GAP);
export const SCENE_CONTACT: Layout<SceneContact> = withId(CONTACT);

/** Where a round character ends up, and the last wall that it pressed against: zeros if none. */
export interface Slide extends Impact {
  id: Id;
}

export const SLIDE: Layout<Slide> = {
  size: 5,
  read(memory, at, out = { x: NaN, y: NaN, normalX: NaN, normalY: NaN, id: NaN }) {
    out.x = memory[at];
    out.y = memory[at + 1];
    out.normalX = memory[at + 2];
    out.normalY = memory[at + 3];
    out.id = memory[at + 4];
    return out;
  },
};

/** Two obstacles, the earlier-added one first. */
export type Pair = [Id, Id];

export const PAIR: Layout<Pair> = {
  size: 2,
  read(memory, at, out = [NaN, NaN]) {
    out[0] = memory[at];
    out[1] = memory[at + 1];
    return out;
  },
};
