// Finds the cells of a tilemap layer that may have changed. Phaser has no event for that, and a
// layer has too many tiles to give each one setters.
import type Phaser from '../phaser-types.js';
import type { SourceOptions } from '../read/sources.js';
import { Watch, type CallListener } from './watch.js';

type Tile = Phaser.Tilemaps.Tile;

/** Methods of layers and maps that return the tiles which they change, or which a caller may. */
const RETURN_TILES = [
  ...['putTileAt', 'putTileAtWorldXY', 'removeTileAt', 'removeTileAtWorldXY', 'removeTile'],
  ...['getTileAt', 'getTileAtWorldXY', 'getIsoTileAtWorldXY', 'findTile', 'findByIndex'],
  ...['getTilesWithin', 'getTilesWithinShape', 'getTilesWithinWorldXY', 'filterTiles'],
];
/** Methods that change an area, and which parameter starts its column, row, width and height. */
const AREA_AT = {
  fill: 1,
  randomize: 0,
  shuffle: 0,
  weightedRandomize: 1,
  replaceByIndex: 2,
  swapByIndex: 2,
  forEachTile: 2,
  calculateFacesWithin: 0,
};
const CHANGE_ANY = [
  ...['copy', 'putTilesAt', 'createFromTiles', 'setBaseTileSize', 'setLayerTileSize'],
  ...['setCollision', 'setCollisionBetween', 'setCollisionByExclusion', 'setCollisionByProperty'],
  'setCollisionFromCollisionGroup',
];
/** Cells checked in each frame, which finds writes to tiles that were kept from an earlier one. */
const PATROL = 256;
/** The same for a tile's index alone, which is far quicker to check. */
const INDEX_PATROL = 4096;

export class TileEdits {
  private readonly watch = new Watch();
  private readonly data: Phaser.Tilemaps.LayerData;
  /** Left, top, right and bottom of each, in cells. */
  private areas: number[] = [];
  private cells = 0;
  private patrolled = 0;
  /** Each cell's index at its last check, if indexes matter. */
  private readonly indexes: Int32Array | null = null;
  private indexPatrolled = 0;

  constructor(
    layer: Phaser.Tilemaps.TilemapLayer,
    { static: unwatched, tiles = 'colliding', tileShapes }: SourceOptions,
    private readonly changed: () => void,
  ) {
    this.data = layer.layer;
    if (unwatched) return;
    if (tiles !== 'colliding' || tileShapes) {
      this.indexes = Int32Array.from(
        this.data.data.flat(),
        (tile: Tile | null) => tile?.index ?? -1,
      );
    }
    for (const target of [layer, layer.tilemap]) {
      this.watch.calls(target, RETURN_TILES, this.markTiles);
      this.watch.calls(target, CHANGE_ANY, () => this.markAll());
      // Tile.setCollision and resetCollision end in this call.
      this.watch.calls(target, ['calculateFacesAt'], ([x, y]) => this.mark(x, y, 1, 1));
      for (const [name, at] of Object.entries(AREA_AT)) {
        this.watch.calls(target, [name], (all) => this.mark(...all.slice(at, at + 4)));
      }
    }
    this.watch.event(layer.scene.sys.events, 'preupdate', this.patrol);
  }

  markAll(): void {
    this.mark();
  }

  /** Visits the marked cells, and forgets them. */
  drain(visit: (column: number, row: number) => void): void {
    const { areas } = this;
    // A rule that looks at neighbouring tiles must not mark them.
    this.cells = Infinity;
    for (let i = 0; i < areas.length; i += 4) {
      const [left, top, right, bottom] = [areas[i], areas[i + 1], areas[i + 2], areas[i + 3]];
      for (let row = top; row < bottom; row++) {
        for (let column = left; column < right; column++) visit(column, row);
      }
    }
    this.areas = [];
    this.cells = 0;
  }

  release(): void {
    this.watch.end();
  }

  /** As in Phaser, what is left out means the rest of the layer. */
  private mark(...area: unknown[]): void {
    const { width, height } = this.data;
    const [x, y, across, down] = area as (number | null | undefined)[];
    const left = Math.max(0, Math.floor(x ?? 0));
    const top = Math.max(0, Math.floor(y ?? 0));
    const right = Math.min(width, left + (across ?? width));
    const bottom = Math.min(height, top + (down ?? height));
    if (!(right > left && bottom > top) || this.cells >= width * height) return;
    this.cells += (right - left) * (bottom - top);
    if (this.cells >= width * height) this.areas = [0, 0, width, height];
    else this.areas.push(left, top, right, bottom);
    this.changed();
  }

  private readonly markTiles: CallListener = (_, result) => {
    for (const tile of (Array.isArray(result) ? result : [result]) as (Tile | null)[]) {
      if (tile?.layer === this.data) this.mark(tile.x, tile.y, 1, 1);
    }
  };

  private readonly patrol = (): void => {
    const { width, height } = this.data;
    const rows = Math.ceil(PATROL / width);
    this.mark(0, this.patrolled, width, rows);
    this.patrolled = this.patrolled + rows < height ? this.patrolled + rows : 0;
    if (this.indexes) this.patrolIndexes(this.indexes);
  };

  private patrolIndexes(indexes: Int32Array): void {
    const { width, height, data } = this.data;
    const end = Math.min(this.indexPatrolled + Math.ceil(INDEX_PATROL / width), height);
    for (let row = this.indexPatrolled; row < end; row++) {
      const tiles: (Tile | null)[] = data[row];
      for (let column = 0, cell = row * width; column < width; column++, cell++) {
        const index = tiles[column]?.index ?? -1;
        if (index === indexes[cell]) continue;
        indexes[cell] = index;
        this.mark(column, row, 1, 1);
      }
    }
    this.indexPatrolled = end < height ? end : 0;
  }
}
