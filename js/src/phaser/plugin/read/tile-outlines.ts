// The outlines of tiles that a square grid cannot hold.
import type Phaser from '../phaser-types.js';
import type { Vec2 } from '../../../index.js';
import { chain, ellipse, flatten, polygon, rectangle, type Outline } from './outline.js';
import type { Placement } from './placement.js';

type Tile = Phaser.Tilemaps.Tile;
type TiledObject = Phaser.Types.Tilemaps.TiledObject;

/** `Phaser.Tilemaps.Orientation`. The other two have diamonds. */
export const ORTHOGONAL = 0;
const HEXAGONAL = 3;

/** Neighbours' corners are the same numbers before they are placed, and so after. */
export function cellOutline(placement: Placement, tile: Tile): Outline {
  const { orientation, baseTileWidth: width, baseTileHeight: height, hexSideLength } = tile.layer;
  const { pixelX: left, pixelY: top } = tile;
  if (orientation === ORTHOGONAL) return rectangle(placement, left, top, width, height);
  const side = orientation === HEXAGONAL ? hexSideLength / 2 : 0;
  const [x, y, right, bottom] = [left + width / 2, top + height / 2, left + width, top + height];
  if (side === 0) return polygon(placement, [x, top, right, y, x, bottom, left, y]);
  const corners =
    tile.layer.staggerAxis === 'x'
      ? [x - side, top, x + side, top, right, y, x + side, bottom, x - side, bottom, left, y]
      : [x, top, right, y - side, right, y + side, x, bottom, left, y + side, left, y - side];
  return polygon(placement, corners);
}

/** What Tiled's collision editor gave the tile, turned and flipped with it. */
export function editorOutlines(placement: Placement, tile: Tile): Outline[] {
  const { tileset } = tile;
  const group = tile.getCollisionGroup() as { objects?: TiledObject[] } | null;
  if (!tileset || !group?.objects) return [];
  const [x, y] = [tileset.tileWidth / 2, tileset.tileHeight / 2];
  const offset = tileset.tileOffset as Vec2;
  const picture = placement
    .copy()
    .enter(tile.pixelX + x - offset.x, tile.pixelY + y - offset.y, tile.rotation)
    .enter(0, 0, 0, tile.flipX ? -1 : 1, tile.flipY ? -1 : 1)
    .enter(-x, -y);
  const shapes = group.objects.filter((object) => !object.point);
  return shapes.map((object) => objectOutline(picture.copy(), object));
}

function objectOutline(picture: Placement, object: TiledObject): Outline {
  const { x = 0, y = 0, width = 0, height = 0, rotation = 0 } = object;
  picture.enter(x, y, (rotation * Math.PI) / 180);
  if (object.polygon) return polygon(picture, flatten(object.polygon));
  if (object.polyline) return chain(picture, flatten(object.polyline));
  if (object.ellipse) return ellipse(picture, width / 2, height / 2, width / 2, height / 2);
  return rectangle(picture, 0, 0, width, height);
}
