import type Phaser from '../phaser-types.js';
import { View } from '../../../index.js';
import type { Light, Look, Picked, Sprite } from '../../../index.js';
import { Viewpoint, type ViewpointConfig } from '../eyes/viewpoint.js';
import { Watch } from '../follow/watch.js';
import { centerOf, isNowhere } from '../read/center.js';
import { placementOf } from '../read/placement.js';
import type { Named, OneOrMany, Source, Sources } from '../read/source-types.js';
import { heldBy, isDestroyed, refuse, type Thing } from '../read/sources.js';
import type { Ignoring, SightQueries } from '../sight-queries.js';
import { ViewMaterials, type SightMaterial } from './materials.js';
import { cameraOf, fixToScreen, fromScreen } from './screen.js';
import { hitTestOnScreen } from './screen-input.js';
import { checkSpriteOptions, checkViewNumbers } from './settings.js';
import { ViewTextures, type SightSurface } from './textures.js';

type Image = Phaser.GameObjects.Image;

export interface SightLook extends Omit<Look, 'walls' | 'floor' | 'ceiling'> {
  walls?: SightSurface;
  floor?: SightSurface;
  ceiling?: SightSurface;
}

/** How an object stands in first person. By default it is on the floor, and as large as it is drawn. */
export type SightSpriteOptions = Pick<Sprite, 'base' | 'height' | 'width' | 'glows'>;
export type SightSprites = OneOrMany<Phaser.GameObjects.GameObject | Phaser.GameObjects.Group>;

export interface SightPicked extends Picked {
  /** The obstacle or the sprite. */
  object: Named<Source> | null;
  tile: Phaser.Tilemaps.Tile | null;
}

export type SightViewConfig = Omit<ViewpointConfig, 'range'> &
  Partial<
    Pick<SightView, 'pitch' | 'eyeHeight' | 'width' | 'height' | 'pixelSize' | 'look' | 'ownArt'>
  >;

/** Over the lighting, cones and fog, which show the world from above. */
const DEPTH = 1002;
const NEAREST_FILTER = 1;
let viewsMade = 0;

/**
 * The scene in first person, drawn after each update into `image`. Its fields, and the objects given
 * as its look, materials and sprite options, are read in each frame, so any of them can be tweened.
 */
export class SightView extends Viewpoint {
  override fov = (75 * Math.PI) / 180;
  /** Up from level, in radians. */
  pitch = 0;
  /** Default: half the wall height. */
  eyeHeight: number | undefined = undefined;
  /** On the screen. Default: that of the camera that shows it. */
  width: number | undefined = undefined;
  height: number | undefined = undefined;
  /** Screen pixels along the side of one of its own. */
  pixelSize = 1;
  look: SightLook = {};
  /** Tiles and images with no texture or colour in their material show their own pictures. */
  ownArt = true;
  /** Fixed to the screen's top left corner, at depth 1002. Move, hide or destroy it as you like. */
  readonly image: Image;

  private readonly view = new View();
  private readonly watch = new Watch();
  private readonly textures: ViewTextures;
  private readonly materials: ViewMaterials;
  private readonly canvas: Phaser.Textures.CanvasTexture;
  private readonly sprites = new Map<Thing, SightSpriteOptions>();
  /** The objects behind the last frame's sprites. */
  private shown: Image[] = [];
  private appliedLook = '';
  private drawn = false;
  private released = false;

  /** @internal */
  constructor(sight: SightQueries, config: SightViewConfig) {
    super(sight, 'View');
    const { textures, add } = sight.scene.sys;
    this.textures = new ViewTextures(this.view, textures);
    this.materials = new ViewMaterials(this.view, this.textures);
    this.set(config).update();
    const key = `sightline-view-${++viewsMade}`;
    this.canvas = textures.createCanvas(key, 1, 1) as Phaser.Textures.CanvasTexture;
    this.image = fixToScreen(add.image(0, 0, key).setOrigin(0).setDepth(DEPTH));
    hitTestOnScreen(this.watch, this.image);
    this.watch.event(this.image, 'destroy', () => this.release(true));
    this.watch.event(textures, 'removetexture', (gone: string) => this.textures.forget(gone));
    sight.parts.add(this);
  }

  override set(config: SightViewConfig): this {
    checkViewNumbers(Object(config));
    return super.set(config);
  }

  /** Null takes their material away. A layer's is that of all its tiles. */
  setMaterial(sources: Sources, material: SightMaterial | null): this {
    for (const source of this.sight.admitted('give a material to', sources)) {
      this.assign(this.materials.bySource, source, material);
    }
    return this;
  }

  /** For the tiles with these indexes, in every layer. Its fields replace the layer's. */
  setTileMaterial(indexes: number | readonly number[], material: SightMaterial | null): this {
    for (const index of [indexes].flat()) this.assign(this.materials.byTileIndex, index, material);
    return this;
  }

  /** Stands these images or sprites up, each with its present frame, flip, tint and alpha. */
  addSprites(objects: SightSprites, options: SightSpriteOptions = {}): this {
    checkSpriteOptions(options);
    const list = this.sight.admitted('show', objects);
    const plain = list.find((it) => !('frame' in it) && !heldBy(it));
    if (plain) refuse('show', plain, 'it has no texture');
    for (const object of list) this.sprites.set(object, options);
    return this;
  }

  /** Destroyed objects leave by themselves. */
  removeSprites(objects: SightSprites): this {
    for (const object of this.sight.admitted('stop showing', objects)) this.sprites.delete(object);
    return this;
  }

  /** Sets a light, with the shadows of now: call it again when it or a door near it has moved. */
  setLight(index: number, light: Ignoring<Light> & { color?: number }): this {
    this.update();
    this.sight.filtered<Light, unknown>(light, (it) =>
      this.view.setLight(index, this.sight.geometry, it),
    );
    return this;
  }

  /** Puts out the light that `setLight` gave this index. */
  removeLight(index: number): this {
    this.view.removeLight(index);
    return this;
  }

  /** Copies one of Phaser's textures again, after you have drawn on it. */
  refreshTexture(key: string): this {
    this.textures.refresh(key);
    return this;
  }

  /** What the last frame shows at a point of the screen, such as a pointer's. Null outside it. */
  pick(x: number, y: number): SightPicked | null {
    const m = this.released ? null : fromScreen(this.image);
    const picked = m && this.view.pick(m.a * x + m.c * y + m.e, m.b * x + m.d * y + m.f);
    if (!picked) return null;
    const { pieces, followers } = this.sight.tracker;
    const piece = pieces.get(picked.id);
    const object = this.shown[picked.sprite] ?? (piece?.source as Source | undefined) ?? null;
    const tile = piece && followers.get(piece.source)?.tiles?.tileAt(piece, picked.cell);
    return { ...picked, object, tile: tile ?? null };
  }

  /** Removes its image, and frees its textures and lights. */
  destroy(): void {
    this.release();
  }

  /** @internal */
  step(): void {
    if (this.open && this.image.visible) this.sight.timed(() => this.draw());
  }

  /** @internal */
  release(imageDestroyed = false): void {
    if (this.released) return;
    this.released = true;
    this.sight.parts.delete(this);
    this.watch.end();
    this.materials.release();
    this.view.destroy();
    if (!imageDestroyed) this.image.destroy();
    // A game that is being destroyed may have destroyed its textures already.
    if (this.canvas.manager) this.canvas.destroy();
  }

  /** A bad material is refused here, where the game's own call is on the stack. */
  private assign<Key>(
    map: Map<Key, SightMaterial>,
    key: Key,
    material: SightMaterial | null,
  ): void {
    if (material) this.materials.check(material);
    map.delete(key);
    if (material) map.set(key, material);
  }

  private update(): void {
    const tracker = this.sight.settled();
    const [walls, floor, ceiling] = [this.look.walls, this.look.floor, this.look.ceiling].map(
      (it) => this.textures.surface(it),
    );
    const look = { ...this.look, walls, floor, ceiling };
    const text = JSON.stringify(look);
    if (text !== this.appliedLook) this.view.setLook(tracker.scene, look);
    // The default wall height suits the obstacles that are there at the first frame.
    this.appliedLook = this.drawn ? text : '';
    this.materials.update(tracker, this.ownArt);
  }

  private draw(): void {
    const { canvas, image, pitch, eyeHeight, blockingLayers: layers } = this;
    checkViewNumbers(this);
    this.drawn = true;
    this.update();
    this.resize();
    const sprites: Sprite[] = [];
    this.shown = [];
    for (const [thing, options] of this.sprites) {
      if (isDestroyed(thing)) this.sprites.delete(thing);
      else this.listSprites(thing, options, sprites);
    }
    const { x, y, angle, fov } = this.cone;
    const camera = {
      x,
      y,
      angle,
      fov,
      pitch,
      eyeHeight,
      layers,
      ignore: this.ignoredIds(),
      sprites,
    };
    this.view.render(this.sight.geometry, camera, canvas.imageData);
    canvas.context.putImageData(canvas.imageData, 0, 0);
    canvas.refresh().setFilter(NEAREST_FILTER);
    image.setScale(Math.max(this.pixelSize, 1));
  }

  private resize(): void {
    const camera = cameraOf(this.image);
    const [width, height] = [this.width ?? camera.width, this.height ?? camera.height].map((side) =>
      Math.max(Math.ceil(side / Math.max(this.pixelSize, 1)), 1),
    );
    if (width === this.canvas.width && height === this.canvas.height) return;
    this.canvas.setSize(width, height).update();
    this.image.setTexture(this.canvas.key);
  }

  private listSprites(thing: Thing, options: SightSpriteOptions, sprites: Sprite[]): void {
    const object = thing as Image;
    if (thing === this.follow || object.visible === false) return;
    for (const member of heldBy(thing) ?? []) this.listSprites(member, options, sprites);
    if (!object.frame?.source || isNowhere(object)) return;
    const { scaleX, scaleY } = placementOf(object);
    const { realWidth, realHeight } = object.frame;
    const height = options.height ?? realHeight * scaleY;
    const width =
      options.width ?? (scaleY && (height * realWidth * scaleX) / (realHeight * scaleY));
    const { alpha, tintTopLeft: color } = object;
    const mirrored = object.flipX !== object.scaleX < 0;
    const texture = this.textures.ofFrame(object.frame);
    sprites.push({
      ...options,
      ...centerOf(object),
      height,
      width,
      texture,
      color,
      alpha,
      mirrored,
    });
    this.shown.push(object);
  }
}
