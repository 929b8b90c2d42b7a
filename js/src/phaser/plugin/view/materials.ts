// Keeps a view's materials in step with the obstacles, their art and the game's material objects.
import type Phaser from '../phaser-types.js';
import { onBehalfOf } from '../../../errors.js';
import type { Id, Material, Texture, View } from '../../../index.js';
import type { Piece } from '../follow/pieces.js';
import { TileEdits } from '../follow/tile-edits.js';
import type { TileLayer } from '../follow/tile-layer.js';
import type { Tracker } from '../follow/tracker.js';
import { isDestroyed, type Thing } from '../read/sources.js';
import type { SightSurface, ViewTextures } from './textures.js';

type Layer = Phaser.Tilemaps.TilemapLayer;
type Tile = Phaser.Tilemaps.Tile;

export interface SightMaterial extends Omit<Material, 'side' | 'top'> {
  side?: SightSurface;
  top?: SightSurface;
}

/** A material in the engine's terms, and as JSON, by which a change is seen. */
interface Resolved {
  material: Material;
  text: string;
}

/** One tile index of one layer, which is one of the view's tile numbers. */
interface TileKind extends Resolved {
  number: number;
  tileset: Phaser.Tilemaps.Tileset | null;
}

/** What the view has been told of one obstacle. */
interface Known {
  applied: string;
  /** For a layer's grid: the cells whose tiles may have changed. */
  edits?: TileEdits;
}

/** A tile number that no cell is given. */
const TRIAL_NUMBER = 0;
const NONE: SightMaterial = {};

export class ViewMaterials {
  readonly bySource = new Map<Thing, SightMaterial>();
  readonly byTileIndex = new Map<number, SightMaterial>();
  private readonly kinds = new Map<Thing, Map<number, TileKind>>();
  private readonly known = new Map<Id, Known>();
  /** Each follower's material, from the last call that names it or what holds it. */
  private readonly chosen = new Map<Thing, SightMaterial>();
  /** By material and then by Phaser's frame, so that each pair is worked out once in an update. */
  private readonly resolved = new Map<SightMaterial, Map<unknown, Resolved>>();
  private numbersUsed = 0;
  private ownArt = true;

  constructor(
    private readonly view: View,
    private readonly textures: ViewTextures,
  ) {}

  update(tracker: Tracker, ownArt: boolean): void {
    this.ownArt = ownArt;
    this.forgetWhatIsGone(tracker);
    this.chosen.clear();
    this.resolved.clear();
    for (const [source, material] of this.bySource) {
      tracker.eachFollower(source, (follower) => this.chosen.set(follower.source, material));
    }
    for (const [layer, kinds] of this.kinds) {
      for (const [index, kind] of kinds) this.updateKind(layer, index, kind);
    }
    for (const piece of tracker.pieces.values()) {
      let known = this.known.get(piece.id);
      if (!known) this.known.set(piece.id, (known = { applied: '' }));
      const tiles = tracker.followers.get(piece.source)?.tiles;
      if (tiles && !piece.outline) this.updateGrid(piece, tiles, known);
      else this.updatePiece(piece, tiles?.tileAt(piece, -1), known);
    }
  }

  release(): void {
    for (const { edits } of this.known.values()) edits?.release();
  }

  /** Throws if the view would refuse the material. */
  check(material: SightMaterial): void {
    const resolved = this.resolve(material);
    onBehalfOf('setMaterial', () => this.view.setTileMaterial(TRIAL_NUMBER, resolved));
    this.view.setTileMaterial(TRIAL_NUMBER, null);
  }

  /** `art` is for a side that has neither texture nor colour. */
  private resolve(
    { side, top, base, height }: SightMaterial,
    art?: () => Texture | undefined,
  ): Material {
    const surface = this.textures.surface(side);
    if (this.ownArt && surface.color === undefined) surface.texture ??= art?.();
    return { side: surface, top: top && this.textures.surface(top), base, height };
  }

  private forgetWhatIsGone({ pieces, followers }: Tracker): void {
    for (const source of this.bySource.keys())
      if (isDestroyed(source)) this.bySource.delete(source);
    for (const [id, { edits }] of this.known) {
      if (pieces.has(id)) continue;
      edits?.release();
      this.view.setMaterial(id, null);
      this.known.delete(id);
    }
    for (const [layer, kinds] of this.kinds) {
      if (followers.has(layer)) continue;
      for (const { number } of kinds.values()) this.view.setTileMaterial(number, null);
      this.kinds.delete(layer);
    }
  }

  private updatePiece({ id, source }: Piece, tile: Tile | null | undefined, known: Known): void {
    const { material, text } = tile ? this.kindOf(source, tile) : this.resolvedFor(source);
    if (text !== known.applied) this.view.setMaterial(id, material);
    known.applied = text;
  }

  private resolvedFor(source: Thing & { frame?: Phaser.Textures.Frame }): Resolved {
    const given = this.chosen.get(source) ?? NONE;
    const known = this.resolved.get(given)?.get(source.frame);
    if (known) return known;
    const material = this.resolve(given, () => this.textures.artOf(source));
    const fresh = { material, text: JSON.stringify(material) };
    const byFrame = this.resolved.get(given) ?? new Map<unknown, Resolved>();
    this.resolved.set(given, byFrame.set(source.frame, fresh));
    return fresh;
  }

  private updateGrid(piece: Piece, tiles: TileLayer, known: Known): void {
    const layer = piece.source as Layer;
    const { width, height, data } = layer.layer;
    if (!known.edits) {
      known.edits = new TileEdits(layer, { tiles: 'all' }, () => undefined);
      known.edits.markAll();
    }
    const number = [0];
    known.edits.drain((column, row) => {
      const tile = data[row][column] as Tile | null;
      if (!tile || tile.index < 0) return;
      // In a mirrored layer, the grid's rows run the other way.
      const cell = row * width + column;
      const same = tiles.tileAt(piece, cell) === tile;
      number[0] = this.kindOf(layer, tile).number;
      this.view.setTiles(piece.id, number, same ? cell : (height - 1 - row) * width + column);
    });
  }

  private kindOf(layer: Thing, { index, tileset }: Tile): TileKind {
    const kinds = this.kinds.get(layer) ?? new Map<number, TileKind>();
    let kind = kinds.get(index);
    if (kind) return kind;
    kind = { number: ++this.numbersUsed, tileset, material: {}, text: '' };
    this.kinds.set(layer, kinds.set(index, kind));
    this.updateKind(layer, index, kind);
    return kind;
  }

  private updateKind(layer: Thing, index: number, kind: TileKind): void {
    const given = { ...this.chosen.get(layer), ...this.byTileIndex.get(index) };
    kind.material = this.resolve(given, () => this.textures.artOfTile(kind.tileset, index));
    const text = JSON.stringify(kind.material);
    if (text !== kind.text) this.view.setTileMaterial(kind.number, kind.material);
    kind.text = text;
  }
}
