import { SightlineError } from './errors.js';
import { Fan } from './fan.js';
import { putLight, type Light } from './lights.js';
import { SPRITE_NUMBERS, putCamera, putLook, putMaterial, putSprite } from './looks.js';
import type { Camera, Look, Material, Sprite, Texture } from './looks.js';
import { REGION_WORK } from './optimizer.js';
import { checkPixels, type Pixels } from './pixels.js';
import type { Scene } from './scene.js';
import { DEFAULTS } from './options.js';
import type { Id } from './types.js';
import { Handle } from './wasm/handle.js';
import { RECORD, bytes, check, counted, doubles, wasm } from './wasm/instance.js';
import { writer } from './wasm/options.js';
import { input } from './wasm/scratch.js';
import { MemoryWindow } from './wasm/window.js';

const NO_SPRITES: readonly Sprite[] = [];

/**
 * A scene in first person: textures, materials, lights and one prepared frame. `render` is all that
 * is needed, since every obstacle starts as a brick wall from floor to ceiling.
 */
export class View {
  private readonly handle = new Handle('View', wasm.view_create(), wasm.view_destroy);
  private readonly band = new MemoryWindow(Uint8Array);

  /** Frees the view now, and not when it is garbage-collected. Any later use throws. */
  destroy(): void {
    this.handle.destroy();
  }

  /** Adds a copy of the image. Its sides are resampled to powers of two, at most 1024. */
  addTexture(image: Pixels): Texture {
    checkPixels(image, 'View.addTexture');
    const pixels = input.reserve(image.data.length / 8);
    bytes().set(image.data, pixels >>> 0);
    const texture = wasm.view_add_texture(this.handle.live, pixels, image.width, image.height);
    return counted(texture, 'View.addTexture');
  }

  /** The scene is read only to choose a wall height. */
  setLook(scene: Scene, look: Look = DEFAULTS): void {
    writer.begin();
    putLook(look);
    check(wasm.view_set_look(this.handle.live, scene.handle.live), 'View.setLook');
  }

  /** What the look in use has settled on. */
  look(): Required<Pick<Look, 'wallHeight' | 'fogDistance' | 'fog'>> {
    wasm.view_look(this.handle.live);
    const [wallHeight, fogDistance, fog] = doubles().subarray(RECORD);
    return { wallHeight, fogDistance, fog };
  }

  /** Null forgets the obstacle's material, as you should once it is removed. */
  setMaterial(id: Id, material: Material | null): void {
    writer.begin();
    if (material) putMaterial(material);
    check(wasm.view_set_material(this.handle.live, id, material ? 1 : 0), 'View.setMaterial');
  }

  /**
   * Sets light number `index`, with the shadows that the scene casts now: call it again when the
   * light or a door near it moves. Its colour is white by default.
   */
  setLight(index: number, scene: Scene, light: Light & { color?: number }): void {
    const address = scene.asked(REGION_WORK);
    writer.begin();
    putLight(light);
    writer.color(light.color);
    check(wasm.view_set_light(this.handle.live, index, address), 'View.setLight');
  }

  removeLight(index: number): void {
    check(wasm.view_set_light(this.handle.live, index, 0), 'View.removeLight');
  }

  /** Prepares a frame of the image's size and draws it. */
  render(scene: Scene, camera: Camera, image: Pixels): void {
    this.prepare(scene, camera, image.width, image.height);
    this.draw(image);
  }

  /** Works out what each column shows. */
  prepare(scene: Scene, camera: Camera, width: number, height: number): void {
    const { sprites = NO_SPRITES } = camera;
    const address = scene.asked(REGION_WORK);
    const numbers = input.reserve(sprites.length * SPRITE_NUMBERS);
    writer.begin(numbers >>> 3);
    for (let i = 0; i < sprites.length; i++) putSprite(sprites[i]);
    writer.begin().number(width).number(height);
    putCamera(camera);
    check(wasm.view_prepare(this.handle.live, address, numbers, sprites.length), 'View.prepare');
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
    check(status, 'View.draw');
    const start = 4 * width * Math.min(firstRow, height);
    const end = 4 * width * Math.min(firstRow + rowCount, height);
    data.set(this.band.over(pixels + start, end - start), start);
  }

  /** For each column of the prepared frame, the nearest obstacle and its depth along the view. */
  columns(out = new Fan()): Fan {
    return out.read(counted(wasm.view_columns(this.handle.live), 'View.columns'));
  }
}
