// Phaser's parser drops some of what Tiled saved: capsules, the alignment of tile objects, a
// tileset's grid, and which map an object came from. The file is still in the tilemap cache, and
// this module finds those things there.
import type { Vec2 } from '../../../index.js';
import type Phaser from '../phaser-types.js';

/** An object as Tiled saves it, or as Phaser parses it. */
export interface TiledObject {
  id?: number;
  name?: string;
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  /** Clockwise, in degrees. */
  rotation?: number;
  polygon?: Vec2[];
  polyline?: Vec2[];
  ellipse?: boolean;
  capsule?: boolean;
  point?: boolean;
  text?: unknown;
  gid?: number;
  flippedHorizontal?: boolean;
  flippedVertical?: boolean;
}

export interface SavedTile {
  id: number;
  image?: string;
  imagewidth?: number;
  imageheight?: number;
  objectgroup?: { objects?: TiledObject[] };
}

export interface SavedTileset {
  name: string;
  firstgid: number;
  tilewidth: number;
  tileheight: number;
  image?: string;
  tileoffset?: Vec2;
  objectalignment?: string;
  grid?: { orientation: string; width: number; height: number };
  /** By id, in files from before Tiled 1.2. */
  tiles?: SavedTile[] | Record<string, SavedTile>;
}

interface SavedLayer {
  offsetx?: number;
  offsety?: number;
  layers?: SavedLayer[];
  objects?: TiledObject[];
}

export interface SavedMap {
  orientation: string;
  tilewidth: number;
  tileheight: number;
  layers: SavedLayer[];
  tilesets: SavedTileset[];
}

/** Where an object came from. Phaser has added `offset`, that of its layer, to its x and y. */
export interface ObjectOrigin {
  map: SavedMap;
  saved: TiledObject;
  offset: Vec2;
}

const origins = new WeakMap<TiledObject, ObjectOrigin | null>();
const objectsOfMaps = new WeakMap<SavedMap, Map<string, ObjectOrigin[]>>();
const savedTilesets = new WeakMap<Phaser.Tilemaps.Tileset, SavedTileset | null>();
const tilesOfTilesets = new WeakMap<SavedTileset, Map<number, SavedTile>>();

/** Null if no map in the cache had the object when it was shown to `traceOrigin`. */
export function originOf(object: TiledObject): ObjectOrigin | null {
  return origins.get(object) ?? null;
}

/** Looks the object up by its id, name and size, and among those that match, by its place. */
export function traceOrigin(scene: Phaser.Scene, object: TiledObject): void {
  if (origins.has(object)) return;
  const key = keyOf(object);
  const matches = cachedMaps(scene).flatMap((map) => objectsOf(map).get(key) ?? []);
  const unmoved = matches.find(
    ({ saved: { x = 0, y = 0 }, offset }) => x + offset.x === object.x && y + offset.y === object.y,
  );
  origins.set(object, unmoved ?? matches[0] ?? null);
}

/** Phaser makes a tileset of each picture in a collection, and names it after the picture's file. */
export function savedTilesetOf(
  scene: Phaser.Scene,
  tileset: Phaser.Tilemaps.Tileset,
): SavedTileset | null {
  let found = savedTilesets.get(tileset);
  if (found !== undefined) return found;
  const { name, firstgid } = tileset;
  const matches = (set: SavedTileset): boolean =>
    set.image
      ? set.name === name && set.firstgid === firstgid
      : savedTileOf(set, firstgid)?.image === name;
  const tilesets = cachedMaps(scene).flatMap((map) => map.tilesets);
  savedTilesets.set(tileset, (found = tilesets.find(matches) ?? null));
  return found;
}

export function savedTileOf(tileset: SavedTileset, gid: number): SavedTile | undefined {
  let tiles = tilesOfTilesets.get(tileset);
  if (!tiles) {
    const entries = Object.entries(tileset.tiles ?? []);
    tiles = new Map(entries.map(([key, tile]) => [tile.id ?? Number(key), tile]));
    tilesOfTilesets.set(tileset, tiles);
  }
  return tiles.get(gid - tileset.firstgid);
}

function cachedMaps(scene: Phaser.Scene): SavedMap[] {
  const cache = scene.sys.cache.tilemap;
  const files = cache.getKeys().map((key) => cache.get(key)?.data as SavedMap);
  return files.filter((map) => Array.isArray(map?.layers) && Array.isArray(map.tilesets));
}

function keyOf({ id, name, width, height, polygon, polyline }: TiledObject): string {
  return [id, name, width, height, (polygon ?? polyline)?.length].join();
}

function objectsOf(map: SavedMap): Map<string, ObjectOrigin[]> {
  const known = objectsOfMaps.get(map);
  if (known) return known;
  const byKey = new Map<string, ObjectOrigin[]>();
  const visit = (layer: SavedLayer, outer: Vec2): void => {
    const offset = { x: outer.x + (layer.offsetx ?? 0), y: outer.y + (layer.offsety ?? 0) };
    for (const inner of layer.layers ?? []) visit(inner, offset);
    for (const saved of Array.isArray(layer.objects) ? layer.objects : []) {
      const key = keyOf(saved);
      if (!byKey.get(key)?.push({ map, saved, offset })) byKey.set(key, [{ map, saved, offset }]);
    }
  };
  visit(map, { x: 0, y: 0 });
  objectsOfMaps.set(map, byKey);
  return byKey;
}
