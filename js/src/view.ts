import { SightlineError } from './errors.js';
import { Fan } from './fan.js';
import { checkLight, putLight, type Light } from './lights.js';
import { LookWriter, SPRITE_NUMBERS, numbersIn, placeAndNumbersIn } from './look-writer.js';
import type { Camera, Look, Material, Picked, Sprite, Texture } from './looks.js';
import { REGION_WORK } from './optimizer.js';
import { checkPixels, type Pixels } from './pixels.js';
import { checkScene, type Scene } from './scene.js';
import { DEFAULTS } from './options.js';
import type { Id } from './types.js';
import { Handle } from './wasm/handle.js';
import { RECORD, bytes, counted, doubles, fail, wasm } from './wasm/instance.js';
import { input } from './wasm/scratch.js';
import { MemoryWindow } from './wasm/window.js';

const NO_SPRITES: readonly Sprite[] = [];
/** From sl_pick_kind 1 on. */
const KINDS = ['wall', 'top', 'underside', 'sprite', 'floor', 'ceiling', 'sky'] as const;

const SIZE_CAUSES = {
  empty: 'width and height must be above 0',
  limit: 'width and height must be whole numbers up to 32768',
};
const TEXTURE_CAUSES = {
  ...SIZE_CAUSES,
  limit: `${SIZE_CAUSES.limit}, and all textures together under 4 GB`,
};
const LIGHT_CAUSES = {
  argument: 'index must be a whole number from 0',
  limit: 'index must be below 4096, and samples a whole number up to 1024',
};

/** Copies the image into the module's memory, and returns its address. */
function stageImage(image: Pixels, call: string): number {
  checkPixels(image, call);
  const pixels = input.reserve(image.data.length / 8);
  bytes().set(image.data, pixels >>> 0);
  return pixels;
}

/**
 * A scene in first person: textures, materials, lights and one prepared frame. `render` is all that
 * is needed, since every obstacle starts as a brick wall from floor to ceiling.
 */
export class View {
  private readonly handle = new Handle('View', wasm.view_create(), wasm.view_destroy);
  private readonly options = new LookWriter();
  private readonly band = new MemoryWindow(Uint8Array);

  /** Frees the view now, and not when it is garbage-collected. Any later use throws. */
  destroy(): void {
    this.handle.destroy();
  }

  /** Adds a copy of the image. A side of over 1024 pixels is shrunk to that. */
  addTexture(image: Pixels): Texture {
    const pixels = stageImage(image, 'View.addTexture');
    const texture = wasm.view_add_texture(this.handle.live, pixels, image.width, image.height);
    if (texture < 0) fail(-texture, 'View.addTexture', {}, TEXTURE_CAUSES);
    this.options.textures.add(texture);
    return texture;
  }

  /** Gives a texture that you added a new image, of any size. */
  updateTexture(texture: Texture, image: Pixels): void {
    const call = 'View.updateTexture';
    const added = this.added(texture, call);
    const pixels = stageImage(image, call);
    const status = wasm.view_update_texture(
      this.handle.live,
      added,
      pixels,
      image.width,
      image.height,
    );
    if (status) fail(status, call, {}, TEXTURE_CAUSES);
  }

  /** Makes a texture that you added opaque, by laying it over its own mean colour. */
  fillTexture(texture: Texture): void {
    wasm.view_fill_texture(this.handle.live, this.added(texture, 'View.fillTexture'));
  }

  /** Frees a texture that you added. A look or material that still names it shows its default. */
  removeTexture(texture: Texture): void {
    const added = this.added(texture, 'View.removeTexture');
    wasm.view_remove_texture(this.handle.live, added);
    this.options.textures.delete(added);
  }

  /** The scene is read only to choose a wall height. */
  setLook(scene: Scene, look: Look = DEFAULTS): void {
    this.options.begin('View.setLook').look(look);
    const status = wasm.view_set_look(
      this.handle.live,
      checkScene(scene, 'View.setLook').handle.live,
    );
    if (status) fail(status, 'View.setLook', numbersIn(look));
  }

  /** What the look in use has settled on. */
  look(): Required<Pick<Look, 'wallHeight' | 'lightHeight' | 'fogDistance' | 'fog'>> {
    wasm.view_look(this.handle.live);
    const [wallHeight, lightHeight, fogDistance, fog] = doubles().subarray(RECORD);
    return { wallHeight, lightHeight, fogDistance, fog };
  }

  /** Null forgets the obstacle's material and tile numbers, as you should once it is removed. */
  setMaterial(id: Id, material: Material | null): void {
    if (material) this.options.begin('View.setMaterial').material(material);
    const status = wasm.view_set_material(this.handle.live, id, material ? 1 : 0);
    if (status) fail(status, 'View.setMaterial', { id, ...numbersIn(material ?? {}) });
  }

  /**
   * Copies a tile number for each cell of a grid, from `firstCell` on in row order. A solid cell
   * then has its number's material, if that has one, in place of the grid's. -1 is no number.
   */
  setTiles(id: Id, tiles: ArrayLike<number>, firstCell = 0): void {
    if (!Number.isInteger(tiles?.length) || typeof (tiles[0] ?? 0) !== 'number') {
      throw new SightlineError('argument', 'View.setTiles: tiles must be one flat list of numbers');
    }
    const address = input.reserve(tiles.length / 2);
    new Uint32Array(bytes().buffer, address >>> 0, tiles.length).set(tiles);
    const status = wasm.view_set_tiles(this.handle.live, id, firstCell, address, tiles.length);
    const causes = {
      argument: 'firstCell must be a whole number from 0',
      limit: 'a grid has at most 2^28 cells',
    };
    if (status) fail(status, 'View.setTiles', { id }, causes);
  }

  /** The material of the cells with this number, in every grid. Null forgets it. */
  setTileMaterial(tile: number, material: Material | null): void {
    if (material) this.options.begin('View.setTileMaterial').material(material);
    const status = wasm.view_set_tile_material(this.handle.live, tile, material ? 1 : 0);
    const causes = { argument: `tile must be a whole number from 0, but is ${tile}` };
    if (status) fail(status, 'View.setTileMaterial', numbersIn(material ?? {}), causes);
  }

  /**
   * Sets light number `index`, with the shadows that the scene casts now: call it again when the
   * light or a door near it moves. Its colour is white by default.
   */
  setLight(index: number, scene: Scene, light: Light & { color?: number }): void {
    const address = checkScene(scene, 'View.setLight').asked(REGION_WORK);
    this.options.begin('View.setLight');
    putLight(checkLight(light, 'View.setLight'));
    this.options.lightColor('color', light.color);
    const status = wasm.view_set_light(this.handle.live, index, address);
    if (status) fail(status, 'View.setLight', placeAndNumbersIn(light), LIGHT_CAUSES);
  }

  /** Puts out the light that `setLight` gave this index. */
  removeLight(index: number): void {
    const status = wasm.view_set_light(this.handle.live, index, 0);
    if (status) fail(status, 'View.removeLight', {}, LIGHT_CAUSES);
  }

  /** Prepares a frame of the image's size and draws it. */
  render(scene: Scene, camera: Camera, image: Pixels): void {
    this.prepare(scene, camera, image.width, image.height);
    this.draw(image);
  }

  /** Works out what each column shows. */
  prepare(scene: Scene, camera: Camera, width: number, height: number): void {
    const { sprites = NO_SPRITES } = camera;
    const address = checkScene(scene, 'View.prepare').asked(REGION_WORK);
    const numbers = input.reserve(sprites.length * SPRITE_NUMBERS);
    this.options.begin('View.prepare', numbers >>> 3);
    for (let i = 0; i < sprites.length; i++) this.options.sprite(sprites[i], i);
    this.options.begin('View.prepare').frame(camera, width, height);
    const status = wasm.view_prepare(this.handle.live, address, numbers, sprites.length);
    if (status) fail(status, 'View.prepare', placeAndNumbersIn(camera), SIZE_CAUSES);
  }

  /** Draws the prepared frame, or only a band of its rows, into an image of the frame's size. */
  draw(image: Pixels, firstRow = 0, rowCount = image.height): void {
    checkPixels(image, 'View.draw');
    if (firstRow >>> 0 !== firstRow || rowCount >>> 0 !== rowCount) {
      throw new SightlineError('argument', 'View.draw: rows are whole numbers, from 0');
    }
    const { width, height, data } = image;
    const pixels = input.reserve(data.length / 8);
    const status = wasm.view_draw_band(this.handle.live, pixels, width, height, firstRow, rowCount);
    const argument = 'no frame of this size has been prepared since the view last changed';
    if (status) fail(status, 'View.draw', {}, { argument });
    const start = 4 * width * Math.min(firstRow, height);
    const end = 4 * width * Math.min(firstRow + rowCount, height);
    data.set(this.band.over(pixels + start, end - start), start);
  }

  /**
   * The nearest thing that the prepared frame shows at a pixel, for aiming and clicking. Glass
   * counts, but not the holes in a grate or the clear parts of a sprite. Null outside the frame.
   */
  pick(column: number, row: number): Picked | null {
    const kind = KINDS[wasm.view_pick(this.handle.live, Math.floor(column), Math.floor(row)) - 1];
    if (!kind) return null;
    const [id, edge, cell, sprite, depth, x, y, height] = doubles().subarray(RECORD);
    return { kind, id, edge, cell, sprite: kind === 'sprite' ? sprite : -1, depth, x, y, height };
  }

  /** For each column of the prepared frame, the nearest obstacle, however low, and its depth. */
  columns(out = new Fan()): Fan {
    return out.read(counted(wasm.view_columns(this.handle.live), 'View.columns'));
  }

  private added(texture: Texture, call: string): number {
    if (typeof texture === 'number' && this.options.textures.has(texture)) return texture;
    throw new SightlineError(
      'argument',
      `${call}: texture ${texture} is not one that this view has added`,
    );
  }
}
