// The outlines of Tiled's objects, as Tiled draws them: on an object layer, or on a tile.
import type { Vec2 } from '../../../index.js';
import { capsule, chain, ellipse, flatten, polygon, rectangle, type Outline } from './outline.js';
import { Placement } from './placement.js';
import { originOf, savedTileOf } from './tiled-file.js';
import type { SavedMap, SavedTileset, TiledObject } from './tiled-file.js';

/** The size of an isometric cell, on the screen. */
interface Diamond {
  width: number;
  height: number;
}

const NOWHERE = { x: 0, y: 0 };
/** The flags in a saved gid. Phaser's parser moves them to fields of their own. */
const [FLIPPED_X, FLIPPED_Y, GID_MASK] = [0x80000000, 0x40000000, 0x0fffffff];

/** Points, text and boxes of no size have none. */
export function readTiledObject(object: TiledObject, tileShapes = false): Outline[] {
  const origin = originOf(object);
  const anchor = anchorOf(object);
  if (object.gid) return readTileObject(anchor, object, origin?.map, tileShapes);
  return readFigure(slant(anchor, diamondOf(origin?.map)), object, origin?.saved);
}

/** The coordinates whose (0, 0) is the object's x and y, turned with it. */
export function anchorOf(object: TiledObject): Placement {
  const { map, offset = NOWHERE } = originOf(object) ?? {};
  const diamond = diamondOf(map);
  if (!diamond) return enterObject(new Placement(), object, null);
  const { x = 0, y = 0, rotation } = object;
  const layer = new Placement().enter(offset.x, offset.y);
  return enterObject(layer, { x: x - offset.x, y: y - offset.y, rotation }, diamond);
}

/**
 * The shapes of Tiled's collision editor, placed on a tile's picture. `saved` are the same objects
 * as the file has them.
 */
export function readColliders(
  picture: Placement,
  pictureHeight: number,
  tileset: SavedTileset | null,
  objects: readonly TiledObject[],
  saved: readonly TiledObject[] = objects,
): Outline[] {
  // With an isometric grid, they lie on one cell of it at the foot of the picture.
  const diamond = tileset?.grid?.orientation === 'isometric' ? tileset.grid : null;
  const cell = diamond ? picture.copy().enter(0, pictureHeight - diamond.height) : picture;
  return objects.flatMap((object, i) =>
    readFigure(slant(enterObject(cell.copy(), object, diamond), diamond), object, saved[i]),
  );
}

function diamondOf(map?: SavedMap): Diamond | null {
  return map?.orientation === 'isometric' ? { width: map.tilewidth, height: map.tileheight } : null;
}

/** An isometric cell is `height` units long on both of the map's axes. */
function slant(placement: Placement, diamond: Diamond | null): Placement {
  if (!diamond) return placement;
  const across = diamond.width / diamond.height / 2;
  return placement.transform(across, 0.5, -across, 0.5);
}

/** Isometric places count from the top corner of the first cell. Turning follows the projection. */
function enterObject(parent: Placement, object: TiledObject, diamond: Diamond | null): Placement {
  const { x = 0, y = 0, rotation = 0 } = object;
  const radians = (rotation * Math.PI) / 180;
  if (!diamond) return parent.enter(x, y, radians);
  const at = slant(new Placement().enter(diamond.width / 2, 0), diamond).enter(x, y);
  return parent.enter(at.x, at.y, radians);
}

function readFigure(placement: Placement, object: TiledObject, saved = object): Outline[] {
  const { width = 0, height = 0 } = object;
  if (object.polygon) return [polygon(placement, flatten(object.polygon))];
  if (object.polyline) return [chain(placement, flatten(object.polyline))];
  if (object.point || object.text || (width === 0 && height === 0)) return [];
  if (object.ellipse) return [ellipse(placement, width / 2, height / 2, width / 2, height / 2)];
  if (object.capsule || saved.capsule) return [capsule(placement, width, height)];
  return [rectangle(placement, 0, 0, width, height)];
}

function readTileObject(
  anchor: Placement,
  object: TiledObject,
  map: SavedMap | undefined,
  tileShapes: boolean,
): Outline[] {
  const flags = object.gid ?? 0;
  const gid = flags & GID_MASK;
  const tileset = map?.tilesets.filter(({ firstgid }) => firstgid <= gid).at(-1) ?? null;
  const tile = tileset && savedTileOf(tileset, gid);
  // The picture is stretched to the object's size, and its shapes and offset with it.
  const artWidth = tile?.imagewidth ?? tileset?.tilewidth ?? object.width ?? 0;
  const artHeight = tile?.imageheight ?? tileset?.tileheight ?? object.height ?? 0;
  if (artWidth === 0 || artHeight === 0) return [];
  const [width, height] = [object.width || artWidth, object.height || artHeight];
  const aligned = alignmentOf(tileset, map);
  const offset = tileset?.tileoffset ?? NOWHERE;
  const picture = anchor
    .enter(-aligned.x * width, -aligned.y * height, 0, width / artWidth, height / artHeight)
    .enter(offset.x, offset.y);
  if (object.flippedHorizontal || flags & FLIPPED_X) picture.enter(artWidth, 0, 0, -1, 1);
  if (object.flippedVertical || flags & FLIPPED_Y) picture.enter(0, artHeight, 0, 1, -1);
  const colliders = (tileShapes && tile?.objectgroup?.objects) || [];
  const outlines = readColliders(picture, artHeight, tileset, colliders);
  return outlines.length ? outlines : [rectangle(picture, 0, 0, artWidth, artHeight)];
}

/** Where in a tile object its x and y are, from 0 to 1 along each side. */
function alignmentOf(tileset: SavedTileset | null, map?: SavedMap): Vec2 {
  let name = tileset?.objectalignment ?? 'unspecified';
  if (name === 'unspecified') name = diamondOf(map) ? 'bottom' : 'bottomleft';
  return {
    x: name.endsWith('left') ? 0 : name.endsWith('right') ? 1 : 0.5,
    y: name.startsWith('top') ? 0 : name.startsWith('bottom') ? 1 : 0.5,
  };
}
