// The outlines of single tiles: their cells, and the shapes that Tiled's collision editor gave them.
import type { Vec2 } from '../../../index.js';
import type Phaser from '../phaser-types.js';
import { polygon, rectangle, type Outline } from './outline.js';
import type { Placement } from './placement.js';
import { savedTileOf, savedTilesetOf, type TiledObject } from './tiled-file.js';
import { readColliders } from './tiled-objects.js';

type Tile = Phaser.Tilemaps.Tile;
type Tileset = Phaser.Tilemaps.Tileset;

/** `Phaser.Tilemaps.Orientation`. The other two have diamonds. */
export const ORTHOGONAL = 0;
const HEXAGONAL = 3;
const NO_SHIFT: Readonly<Vec2> = { x: 0, y: 0 };

/**
 * The cell that the tile stands on, with `margin` added round a square one. Neighbours' corners are
 * the same numbers before they are placed, and so after.
 */
export function cellOutline(placement: Placement, tile: Tile, margin = 0): Outline {
  const { orientation, baseTileWidth: width, baseTileHeight: height, hexSideLength } = tile.layer;
  const shift = footShift(tile);
  const [left, top] = [tile.pixelX + shift.x, tile.pixelY + shift.y];
  if (orientation === ORTHOGONAL) {
    return rectangle(
      placement,
      left - margin,
      top - margin,
      width + 2 * margin,
      height + 2 * margin,
    );
  }
  const side = orientation === HEXAGONAL ? hexSideLength / 2 : 0;
  const [x, y, right, bottom] = [left + width / 2, top + height / 2, left + width, top + height];
  if (side === 0) return polygon(placement, [x, top, right, y, x, bottom, left, y]);
  const corners =
    tile.layer.staggerAxis === 'x'
      ? [x - side, top, x + side, top, right, y, x + side, bottom, x - side, bottom, left, y]
      : [x, top, right, y - side, right, y + side, x, bottom, left, y + side, left, y - side];
  return polygon(placement, corners);
}

/**
 * From the tile's place in the layer to its foot as drawn. Tiled stands a picture's bottom left
 * corner, less the tileset's offset, on that of its cell. Phaser hangs the picture from the top of
 * the cell. A square tile that is not tall stays in its cell, where physics has it.
 */
export function footShift(tile: Tile): Readonly<Vec2> {
  const tileset = tilesetOf(tile);
  const { orientation, baseTileHeight, tilemapLayer } = tile.layer;
  if (!tileset) return NO_SHIFT;
  const overhang = tileset.tileHeight - baseTileHeight;
  if (orientation === ORTHOGONAL && overhang <= 0) return NO_SHIFT;
  const drawn = pictureShift(tile, tileset);
  const saved = savedTilesetOf(tilemapLayer.scene, tileset)?.tileoffset ?? NO_SHIFT;
  return { x: drawn.x - saved.x, y: drawn.y + overhang - saved.y };
}

/** What Tiled's collision editor gave the tile, turned and flipped with it. */
export function editorOutlines(placement: Placement, tile: Tile): Outline[] {
  const tileset = tilesetOf(tile);
  if (!tileset) return [];
  const savedSet = savedTilesetOf(tile.layer.tilemapLayer.scene, tileset);
  const saved = savedSet ? savedTileOf(savedSet, tile.index)?.objectgroup?.objects : undefined;
  const group = tileset.getTileCollisionGroup(tile.index) as { objects?: TiledObject[] } | null;
  // Phaser 3 keeps none for the pictures of a collection.
  const objects = group?.objects ?? saved;
  if (!Array.isArray(objects)) return [];
  const [x, y] = [tileset.tileWidth / 2, tileset.tileHeight / 2];
  const shift = pictureShift(tile, tileset);
  const picture = placement
    .copy()
    .enter(tile.pixelX + x + shift.x, tile.pixelY + y + shift.y, tile.rotation)
    .enter(0, 0, 0, tile.flipX ? -1 : 1, tile.flipY ? -1 : 1)
    .enter(-x, -y);
  return readColliders(picture, tileset.tileHeight, savedSet, objects, saved);
}

/** A GPU layer has one tileset, which its tiles do not know. */
function tilesetOf(tile: Tile): Tileset | null {
  const layer = tile.layer.tilemapLayer as { tileset: Tileset | Tileset[] } | null;
  if (!layer?.tileset || tile.index < 0) return null;
  return Array.isArray(layer.tileset) ? tile.tileset : layer.tileset;
}

/** Phaser subtracts a tileset's offset after it has scaled the layer. A GPU layer has none. */
function pictureShift(tile: Tile, { tileOffset }: Tileset): Readonly<Vec2> {
  const { tileset, scaleX, scaleY } = tile.layer.tilemapLayer as Phaser.Tilemaps.TilemapLayer;
  if (!Array.isArray(tileset) || scaleX === 0 || scaleY === 0) return NO_SHIFT;
  return { x: -tileOffset.x / scaleX, y: -tileOffset.y / scaleY };
}
