import type Phaser from '../phaser-types.js';
import { angleOf, type Scene } from '../../../index.js';
import { rectangle, sameList, type Outline } from '../read/outline.js';
import { OneSidedTiles } from './one-sided-tiles.js';
import type { Piece, Pieces } from './pieces.js';
import { Placement, placementOf } from '../read/placement.js';
import type { SourceOptions, TileRule } from '../read/sources.js';
import { TileEdits } from './tile-edits.js';
import { ORTHOGONAL, cellOutline, editorOutlines, footShift } from '../read/tile-outlines.js';

type Tile = Phaser.Tilemaps.Tile;

const NO_OUTLINES: Outline[] = [];
/** In the layer's pixels: more than the roundings by which a scaled or turned grid's sides stray. */
const GRID_ROUNDING = 2 ** -20;

function solidTest(rule: TileRule = 'colliding'): (tile: Tile) => boolean {
  if (typeof rule === 'function') return rule;
  if (rule === 'all') return () => true;
  if (rule === 'colliding') return (tile) => tile.collides;
  const indexes = new Set(rule);
  return (tile) => indexes.has(tile.index);
}

/**
 * Mirrors a tilemap layer. Square cells go into one of the engine's grids; slanted or sheared
 * cells, tall tiles and tiles with shapes of their own become obstacles one by one.
 */
export class TileLayer {
  readonly edits: TileEdits;
  readonly oneSided: OneSidedTiles;
  private readonly isSolid: (tile: Tile) => boolean;
  private placement = new Placement();
  /** The size and scale that the pieces were built for, and where they were last put. */
  private layout: number[] = [];
  private pose: number[] = [];
  private grid: Piece | null = null;
  private solid = new Uint8Array(0);
  /** A mirrored layer is a turned grid whose rows run the other way. */
  private mirrored = false;
  private readonly loose = new Map<number, Piece[]>();

  constructor(
    private readonly scene: Scene,
    private readonly pieces: Pieces,
    private readonly layer: Phaser.Tilemaps.TilemapLayer,
    private readonly options: SourceOptions,
    changed: () => void,
  ) {
    this.isSolid = solidTest(options.tiles);
    this.edits = new TileEdits(layer, options, changed);
    this.oneSided = new OneSidedTiles(scene, pieces, layer.layer, options, this.loose);
  }

  update(): void {
    const { width, height, baseTileWidth, baseTileHeight, orientation } = this.layer.layer;
    const placement = (this.placement = placementOf(this.layer));
    const { a, b, c, d, x, y, determinant, scaleX, scaleY } = placement;
    const square = orientation === ORTHOGONAL && placement.isSquare && determinant !== 0;
    const size = square ? [baseTileWidth * scaleX, baseTileHeight * scaleY] : [0, 0];
    const layout = [width, height, ...size, Math.sign(determinant)];
    const pose = [a, b, c, d, x, y];
    // Turning a layer changes its scales by rounding, which is no reason to build it again.
    const same = layout.every((it, i) => Math.abs(it - this.layout[i]) <= 1e-14 * Math.abs(it));
    if (!same) this.rebuild(layout);
    if (!same || !sameList(pose, this.pose)) this.move(pose);
    this.edits.drain((column, row) => this.updateCell(column, row));
  }

  /** The tile that a hit on this piece names. */
  tileAt(piece: Piece, gridCell: number): Tile | null {
    const { width, data } = this.layer.layer;
    const cell = piece.outline ? piece.cell : gridCell;
    const row = Math.floor(cell / width);
    return data[piece.outline ? row : this.gridRow(row)]?.[cell % width] ?? null;
  }

  /** The tile as an obstacle, which light on it reaches. Null if it is none. */
  outlinesOf(tile: Tile): Outline[] | null {
    const columns = this.layout[0];
    const pieces = this.loose.get(tile.y * columns + tile.x);
    if (pieces) return pieces.map(({ outline }) => outline as Outline);
    const inGrid = this.solid[this.gridRow(tile.y) * columns + tile.x];
    return inGrid ? [cellOutline(this.placement, tile, GRID_ROUNDING)] : null;
  }

  /** The corners of a grid cell, starting with the ends of the grid's top side. */
  cornersOf({ pixelX, pixelY }: Tile): number[] {
    const { baseTileWidth: width, baseTileHeight: height } = this.layer.layer;
    const [top, down] = this.mirrored ? [pixelY + height, -height] : [pixelY, height];
    return rectangle(this.placement, pixelX, top, width, down).numbers;
  }

  release(): void {
    this.edits.release();
    this.oneSided.clear();
  }

  private gridRow(row: number): number {
    return this.mirrored ? this.layer.layer.height - 1 - row : row;
  }

  private rebuild(layout: number[]): void {
    const [columns, rows, cellWidth, cellHeight, sign] = layout;
    this.pieces.clear();
    this.loose.clear();
    this.oneSided.clear();
    this.layout = [];
    this.grid = null;
    this.mirrored = sign < 0;
    this.solid = new Uint8Array(columns * rows);
    const { solid } = this;
    if (cellWidth !== 0 && solid.length > 0) {
      for (let row = 0; row < rows; row++) {
        for (let column = 0; column < columns; column++) {
          const tile = this.solidTile(column, row);
          if (!tile) continue;
          this.oneSided.update(column, row, tile);
          if (this.ownOutlines(tile).length > 0) this.edits.markAll();
          else solid[this.gridRow(row) * columns + column] = 1;
        }
      }
      const tiles = { columns, rows, cellWidth, cellHeight, solid };
      this.grid = this.pieces.addGrid(tiles, this.options);
      this.oneSided.grid = { id: this.grid.id, tiles, mirrored: this.mirrored };
    }
    this.layout = layout;
  }

  private move(pose: number[]): void {
    const { grid, placement } = this;
    if (grid) {
      const { height, baseTileHeight } = this.layer.layer;
      const [x, y] = placement.apply([0, this.mirrored ? height * baseTileHeight : 0]);
      this.scene.setPose(grid.id, x, y, angleOf(placement.a, placement.b));
    }
    this.pose = pose;
    this.oneSided.move(placement);
    if (!grid || this.loose.size > 0) this.edits.markAll();
  }

  private updateCell(column: number, row: number): void {
    const { grid, solid, loose } = this;
    const columns = this.layout[0];
    const tile = this.placement.determinant === 0 ? null : this.solidTile(column, row);
    let outlines = tile ? this.ownOutlines(tile) : NO_OUTLINES;
    const whole = tile !== null && outlines.length === 0;
    if (grid) {
      const at = this.gridRow(row) * columns + column;
      if (solid[at] !== Number(whole)) {
        this.scene.setCell(grid.id, column, this.gridRow(row), whole);
        solid[at] = Number(whole);
      }
    } else if (whole) {
      outlines = [cellOutline(this.placement, tile)];
    }
    this.oneSided.update(column, row, tile);
    const cell = row * columns + column;
    if (outlines.length === 0 && (loose.size === 0 || !loose.has(cell))) return;
    const pieces = loose.get(cell) ?? [];
    loose.set(cell, pieces);
    this.pieces.match(pieces, outlines, { moving: this.options.moving }, cell);
    if (pieces.length === 0) loose.delete(cell);
  }

  private solidTile(column: number, row: number): Tile | null {
    const tile = this.layer.layer.data[row][column] as Tile | null;
    return tile && tile.index >= 0 && this.isSolid(tile) ? tile : null;
  }

  /** None if the tile is just its cell. */
  private ownOutlines(tile: Tile): Outline[] {
    const shapes = this.options.tileShapes ? editorOutlines(this.placement, tile) : NO_OUTLINES;
    if (shapes.length > 0) return shapes;
    const { x, y } = footShift(tile);
    return x === 0 && y === 0 ? NO_OUTLINES : [cellOutline(this.placement, tile)];
  }
}
