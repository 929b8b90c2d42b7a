// Tiles that collide on only some sides, as one-way walls.
import type Phaser from '../phaser-types.js';
import { chain, shapeOf, thinned, type Outline } from './outline.js';
import { Placement } from './placement.js';
import { cellOutline, editorOutlines } from './tile-outlines.js';

type Tile = Phaser.Tilemaps.Tile;

/** Each side's fields in a tile, and the way out through it. */
const SIDES = [
  { collides: 'collideLeft', face: 'faceLeft', x: -1, y: 0 },
  { collides: 'collideRight', face: 'faceRight', x: 1, y: 0 },
  { collides: 'collideUp', face: 'faceTop', x: 0, y: -1 },
  { collides: 'collideDown', face: 'faceBottom', x: 0, y: 1 },
] as const;
type Side = (typeof SIDES)[number];

/** In the layer's pixels: far enough from an edge to be off it, and thinner than any art. */
const NUDGE = 2 ** -10;
const IN_LAYER = new Placement();

export function isOneSided({ collideLeft, collideRight, collideUp, collideDown }: Tile): boolean {
  const any = collideLeft || collideRight || collideUp || collideDown;
  return any && !(collideLeft && collideRight && collideUp && collideDown);
}

/** A segment for each edge that shows on a colliding side, to stop what comes from that side. */
export function oneWayWalls(placement: Placement, tile: Tile, tileShapes = false): Outline[] {
  const shapes = tileShapes ? editorOutlines(IN_LAYER, tile) : [];
  // Arcade passes over a side that lies against another colliding tile. A shape may not reach that.
  const sides = SIDES.filter((it) => tile[it.collides] && (tile[it.face] || shapes.length > 0));
  return (shapes.length > 0 ? shapes : [cellOutline(IN_LAYER, tile)])
    .flatMap((outline) => edgesFacing(outline, sides))
    .map((ends) => chain(placement, ends));
}

/** The ends of each, in the order that makes it stop what comes from there. */
function edgesFacing(outline: Outline, sides: readonly Side[]): number[][] {
  const flat = thinned(outline);
  const shape = shapeOf(flat.kind === 'loop' ? { ...flat, kind: 'polygon' } : flat);
  return edgesOf(flat).flatMap(([x1, y1, x2, y2]) => {
    const [x, y] = [(x1 + x2) / 2, (y1 + y2) / 2];
    const ways = sides
      .filter((side) => !shape.containsPoint(x + NUDGE * side.x, y + NUDGE * side.y))
      .map((side) => (side.x ? side.x * (y2 - y1) : side.y * (x1 - x2)));
    const forwards = ways.some((way) => way > 0) ? [[x1, y1, x2, y2]] : [];
    return ways.some((way) => way < 0) ? [...forwards, [x2, y2, x1, y1]] : forwards;
  });
}

function edgesOf({ kind, numbers }: Outline): number[][] {
  const path = kind === 'loop' ? [...numbers, numbers[0], numbers[1]] : numbers;
  return Array.from({ length: path.length / 2 - 1 }, (_, i) => path.slice(2 * i, 2 * i + 4));
}
