// Sight must find a tile that collides on only some sides solid, and a mover must not. So movers
// ignore the obstacles that hold such tiles, and meet stand-ins that no other query notices: a grid
// of the other tiles, and one-way walls. Splitting the grid for all would change rays and lit walls.
import type { Id, Scene, Tiles } from '../../../index.js';
import type Phaser from '../phaser-types.js';
import { Placement } from '../read/placement.js';
import type { SourceOptions } from '../read/sources.js';
import { isOneSided, oneWayWalls } from '../read/tile-sides.js';
import type { Piece, Pieces } from './pieces.js';

type Tile = Phaser.Tilemaps.Tile;

/** The stand-ins' layer, which a game cannot put a source on. */
export const MOVERS_ONLY = 2 ** 31;

/** The one-sided tiles of one layer. Their stand-ins are made when a mover first needs them. */
export class OneSidedTiles {
  /** The layer's own grid, if it has one. The layer keeps its cells up to date. */
  grid: { id: Id; tiles: Tiles & { solid: Uint8Array }; mirrored: boolean } | null = null;
  /** By cell, each tile and its one-way walls. */
  private readonly cells = new Map<number, { tile: Tile; walls: Piece[] }>();
  /** The cells whose walls may have changed since a mover last moved. */
  private readonly stale = new Set<number>();
  private readonly standIns: Pieces;
  private isBuilt = false;
  private copy: { id: Id; solid: Uint8Array } | null = null;
  private placement = new Placement();

  /** `loose` has the layer's obstacles that are not in its grid, by cell. */
  constructor(
    private readonly scene: Scene,
    private readonly pieces: Pieces,
    private readonly data: Phaser.Tilemaps.LayerData,
    private readonly options: SourceOptions,
    private readonly loose: ReadonlyMap<number, Piece[]>,
  ) {
    this.standIns = pieces.apart(MOVERS_ONLY);
  }

  get any(): boolean {
    return this.cells.size > 0;
  }

  /** Takes in a cell, with its tile if that is solid. */
  update(column: number, row: number, tile: Tile | null): void {
    const { cells, data } = this;
    const cell = row * data.width + column;
    if (tile && isOneSided(tile)) cells.set(cell, { tile, walls: cells.get(cell)?.walls ?? [] });
    else if (cells.size === 0) return;
    else this.remove(cell);
    if (!this.isBuilt) return;
    this.copyCell(column, row);
    // A tile covers and uncovers the sides of its neighbours.
    for (const step of [0, -1, 1, -data.width, data.width]) {
      if (cells.has(cell + step)) this.stale.add(cell + step);
    }
  }

  /** Follows the layer, whose grid is in its new place. */
  move(placement: Placement): void {
    this.placement = placement;
    if (!this.isBuilt) return;
    for (const cell of this.cells.keys()) this.stale.add(cell);
    if (!this.grid || !this.copy) return;
    const { x, y, angle } = this.scene.get(this.grid.id);
    this.scene.setPose(this.copy.id, x, y, angle);
  }

  /** Has a mover ignore what holds these tiles or, if its filter passes over the layer, the stand-ins. */
  swapIn(layers: number, ignore: Id[]): void {
    const held = this.holders();
    if (!this.pieces.areOn(layers) || ignore.includes(held[0])) {
      for (const { id } of this.standIns.all) ignore.push(id);
      return;
    }
    if (!this.isBuilt) this.build();
    for (const cell of this.stale) this.updateWalls(cell);
    this.stale.clear();
    for (const id of held) ignore.push(id);
  }

  /** Forgets the tiles and the grid. */
  clear(): void {
    this.cells.clear();
    this.grid = null;
    this.dropStandIns();
  }

  private holders(): Id[] {
    const ids = this.grid ? [this.grid.id] : [];
    if (this.loose.size === 0) return ids;
    for (const cell of this.cells.keys()) {
      for (const { id } of this.loose.get(cell) ?? []) ids.push(id);
    }
    return ids;
  }

  private build(): void {
    const { grid } = this;
    this.isBuilt = true;
    if (grid) {
      const solid = grid.tiles.solid.slice();
      for (const { tile } of this.cells.values()) solid[this.gridCell(tile.x, tile.y)] = 0;
      this.copy = { id: this.standIns.addGrid({ ...grid.tiles, solid }, this.options).id, solid };
    }
    this.move(this.placement);
  }

  private dropStandIns(): void {
    this.standIns.clear();
    this.copy = null;
    this.isBuilt = false;
  }

  private remove(cell: number): void {
    const walls = this.cells.get(cell)?.walls;
    if (!walls) return;
    this.standIns.match(walls, [], this.options);
    this.cells.delete(cell);
    if (this.cells.size === 0) this.dropStandIns();
  }

  private gridCell(column: number, row: number): number {
    const { width, height } = this.data;
    return (this.grid?.mirrored ? height - 1 - row : row) * width + column;
  }

  private copyCell(column: number, row: number): void {
    const { grid, copy, data } = this;
    if (!grid || !copy) return;
    const at = this.gridCell(column, row);
    const solid = this.cells.has(row * data.width + column) ? 0 : grid.tiles.solid[at];
    if (copy.solid[at] === solid) return;
    copy.solid[at] = solid;
    this.scene.setCell(copy.id, column, Math.floor(at / data.width), solid === 1);
  }

  private updateWalls(cell: number): void {
    const found = this.cells.get(cell);
    if (!found) return;
    const { tileShapes, moving } = this.options;
    const outlines = oneWayWalls(this.placement, found.tile, tileShapes);
    this.standIns.match(found.walls, outlines, { oneWay: true, moving }, cell);
  }
}
