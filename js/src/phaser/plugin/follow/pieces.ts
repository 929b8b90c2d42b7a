// The obstacles in the engine's scene that stand for one source.
import { Shape, type Id, type Scene, type Tiles } from '../../../index.js';
import { sameOutline, shapeOf, thinned, type Outline } from '../read/outline.js';
import type { Thing, SourceOptions } from '../read/sources.js';

export interface Piece {
  id: Id;
  source: Thing;
  /** Null for a grid. */
  outline: Outline | null;
  /** For a piece of one tile, `row * columns + column`; otherwise -1. */
  cell: number;
}

/** Carries each outline to the scene, which copies it. */
let passing: Shape | undefined;

export class Pieces {
  readonly all = new Set<Piece>();
  private enabled = true;
  private layers = 1;

  constructor(
    private readonly scene: Scene,
    private readonly byId: Map<Id, Piece>,
    private readonly source: Thing,
  ) {}

  /** A second set for the same source, on these layers. */
  apart(layers: number): Pieces {
    const pieces = new Pieces(this.scene, this.byId, this.source);
    pieces.configure(true, layers);
    return pieces;
  }

  /** Whether a query for these layers, or with 0 for any, meets them. */
  areOn(layers: number): boolean {
    return this.enabled && (layers === 0 || (layers & this.layers) !== 0);
  }

  /** Makes `pieces` match the outlines. Those that are the same are left alone, and optimized. */
  match(pieces: Piece[], outlines: readonly Outline[], options: SourceOptions, cell = -1): void {
    for (const piece of pieces.splice(outlines.length)) this.remove(piece);
    const { room, oneWay, moving } = options;
    outlines.forEach((drawn, i) => {
      const outline = oneWay ? thinned(drawn) : drawn;
      const piece = pieces[i] as Piece | undefined;
      if (piece?.outline && sameOutline(piece.outline, outline)) return;
      passing = shapeOf(outline, passing);
      if (piece) {
        this.scene.setShape(piece.id, passing);
        piece.outline = outline;
      } else {
        const id = this.scene.add(passing, { layers: this.layers, room, oneWay, moving });
        pieces.push(this.register(id, outline, cell));
      }
    });
  }

  addGrid(tiles: Tiles, { moving }: SourceOptions): Piece {
    return this.register(this.scene.addTiles(tiles, { layers: this.layers, moving }), null, -1);
  }

  configure(enabled: boolean, layers: number): void {
    if (enabled === this.enabled && layers === this.layers) return;
    for (const piece of this.all) {
      if (enabled !== this.enabled) this.scene.setEnabled(piece.id, enabled);
      if (layers !== this.layers) this.scene.setLayers(piece.id, layers);
    }
    this.enabled = enabled;
    this.layers = layers;
  }

  clear(): void {
    for (const piece of this.all) this.remove(piece);
  }

  private register(id: Id, outline: Outline | null, cell: number): Piece {
    const piece = { id, source: this.source, outline, cell };
    this.all.add(piece);
    this.byId.set(id, piece);
    if (!this.enabled) this.scene.setEnabled(id, false);
    return piece;
  }

  private remove(piece: Piece): void {
    if (!this.scene.destroyed && this.scene.has(piece.id)) this.scene.remove(piece.id);
    this.all.delete(piece);
    this.byId.delete(piece.id);
  }
}
