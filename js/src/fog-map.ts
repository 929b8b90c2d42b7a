import { SightlineError } from './errors.js';
import { addressOfMesh, type LightMesh } from './light-mesh.js';
import { LightState, checkLight, failLight, putClippedLight, type LightShape } from './lights.js';
import { Mask, putPlace, type MaskOptions } from './mask.js';
import { REGION_WORK } from './optimizer.js';
import { refuseArgument } from './options.js';
import { checkPixels, type Pixels } from './pixels.js';
import { checkScene, type Scene } from './scene.js';
import type { Box } from './types.js';
import { Handle } from './wasm/handle.js';
import { RECORD, bytes, check, counted, doubles, fail, wasm } from './wasm/instance.js';
import { checkedColor, writer } from './wasm/options.js';
import { input } from './wasm/scratch.js';

export interface FogStyle {
  /** 0xRRGGBB. Default: black. */
  color?: number;
  /** Its alpha over what has never been seen. Default: 1. */
  unexplored?: number;
  /** Its alpha over what has been seen, but is not now. Default: 0.6. */
  explored?: number;
}

/** Every WebGL device takes textures of this size. */
const MAX_SIDE = 4096;

/** @internal The style with its defaults filled in, and its alphas kept from 0 to 1. */
export function resolveFogStyle(style: FogStyle): Required<FogStyle> {
  const { color = 0, unexplored = 1, explored = 0.6 } = style;
  const alpha = (value: number): number => (value > 0 ? Math.min(value, 1) : 0);
  checkedColor(color, 'Fog', 'color');
  return { color, unexplored: alpha(unexplored), explored: alpha(explored) };
}

/** What has been explored. Views join in it without a seam, and it saves small. */
export class FogMap {
  /** The outer corner of pixel (0, 0), in the world. */
  readonly x: number;
  readonly y: number;
  readonly pixelSize: number;
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  private readonly handle: Handle;
  private revealed = new WeakMap<object, LightState>();
  private visible: Mask | null = null;

  /** By default, the pixel size is that which makes the longer side 512 pixels. */
  constructor(bounds: Readonly<Box>, pixelSize?: number) {
    checkBounds(bounds);
    if (pixelSize === undefined) pixelSize = Math.max(bounds.width, bounds.height) / 512;
    this.pixelSize = checkedPixelSize(pixelSize);
    this.x = bounds.x;
    this.y = bounds.y;
    this.width = Math.ceil(bounds.width / pixelSize);
    this.height = Math.ceil(bounds.height / pixelSize);
    if (Math.max(this.width, this.height) > MAX_SIDE) {
      const size = `${this.width} by ${this.height} pixels is over ${MAX_SIDE} a side`;
      throw new SightlineError('limit', `Fog of ${size}: raise its pixelSize`);
    }
    putPlace(this, { x: this.x, y: this.y, pixelWidth: pixelSize });
    const status = wasm.fog_create();
    if (status) fail(status, 'Fog', { x: this.x, y: this.y, pixelSize });
    this.handle = new Handle('FogMap', doubles()[RECORD], wasm.fog_destroy);
  }

  /**
   * Explores what the eye sees, and the walls that it shows. It does nothing, and returns false, if
   * neither the eye nor anything in its range has changed since the last call with this `key`.
   */
  reveal(scene: Scene, eye: LightShape, key: object = eye): boolean {
    const fog = this.handle.live;
    checkLight(eye, 'FogMap.reveal', 'eye');
    let state = this.revealed.get(key);
    if (state?.matches(scene, eye) && !state.sceneChanged(scene)) return false;
    const address = checkScene(scene, 'FogMap.reveal').asked(REGION_WORK);
    writer.begin();
    putClippedLight(eye);
    const status = wasm.fog_reveal(fog, address);
    if (status) failLight(status, 'FogMap.reveal', eye);
    if (!state) this.revealed.set(key, (state = new LightState()));
    state.remember(scene, eye);
    return true;
  }

  /** Whether at least half of the pixel at this point has been seen. */
  isExplored(x: number, y: number): boolean {
    return wasm.fog_is_explored(this.handle.live, x, y) !== 0;
  }

  /** What has been explored, in a few bytes for each row, for a saved game. */
  save(): Uint8Array {
    return listedBytes(counted(wasm.fog_save(this.handle.live), 'FogMap.save')).slice();
  }

  /** Takes what `save` returned, in this or an earlier release. With no argument it forgets all. */
  restore(saved?: ArrayLike<number>): void {
    const fog = this.handle.live;
    this.revealed = new WeakMap();
    if (!saved) return wasm.fog_clear(fog);
    if (typeof saved !== 'object' || typeof saved.length !== 'number') {
      throw new SightlineError(
        'argument',
        'Fog.restore: pass an array of the bytes that were saved',
      );
    }
    const address = input.reserve(saved.length / 8);
    bytes().set(saved, address);
    const status = wasm.fog_restore(fog, address, saved.length);
    const argument = `these ${saved.length} bytes are no save of a fog of ${this.width} by ${this.height} pixels`;
    if (status) fail(status, 'Fog.restore', {}, { argument });
  }

  /**
   * Fills an image with the fog to lay over your picture. `sights` are the meshes of what is in
   * sight now. As in `drawLights`, the fog is widened by a pixel.
   */
  draw(image: Pixels, sights: readonly LightMesh[], options: FogStyle & MaskOptions = {}): void {
    checkPixels(image, 'FogMap.draw');
    const { color, unexplored, explored } = resolveFogStyle(options);
    if (!sights?.[Symbol.iterator]) refuseArgument('FogMap.draw', 'sights', 'an array', sights);
    const visible = this.visibleMask(image, options);
    for (const mesh of sights) {
      addressOfMesh(mesh, 'FogMap.draw', 'each of sights');
      visible.paintMesh(mesh);
    }
    putPlace(image, options);
    const status = wasm.paint_fog(this.handle.live, visible.address, color, unexplored, explored);
    check(status, 'FogMap.draw');
    image.data.set(listedBytes(image.data.length));
  }

  /** Frees the fog now, and not when it is garbage-collected. Any later use throws. */
  destroy(): void {
    this.handle.destroy();
    this.visible?.destroy();
  }

  /** @internal A number that grows whenever one of these pixels changes. */
  versionOf(column: number, row: number, width: number, height: number): number {
    return wasm.fog_version(this.handle.live, column, row, width, height);
  }

  /** @internal How much of each pixel is explored. The view lasts until the next call. */
  levels(column: number, row: number, width: number, height: number): Uint8Array {
    check(wasm.fog_read(this.handle.live, column, row, width, height), 'FogMap');
    return listedBytes(width * height);
  }

  private visibleMask({ width, height }: Pixels, place: MaskOptions): Mask {
    if (this.visible?.width !== width || this.visible.height !== height) {
      this.visible?.destroy();
      this.visible = new Mask(width, height);
    }
    const { x = 0, y = 0, pixelWidth = 1, pixelHeight = pixelWidth } = place;
    Object.assign(this.visible, { x, y, pixelWidth, pixelHeight }).clear();
    return this.visible;
  }
}

function checkBounds(bounds: Readonly<Box>): void {
  if (typeof bounds !== 'object' || bounds === null)
    refuseArgument('Fog', 'bounds', 'an object with x, y, width and height', bounds);
  for (const key of ['x', 'y', 'width', 'height'] as const) {
    const isSize = key.length > 1;
    if (Number.isFinite(bounds[key]) && (!isSize || bounds[key] > 0)) continue;
    const demand = isSize ? 'above 0' : 'a finite number';
    throw new SightlineError(
      'argument',
      `Fog: bounds.${key} must be ${demand}, not ${bounds[key]}`,
    );
  }
}

function listedBytes(count: number): Uint8Array {
  const start = wasm.list_address();
  return bytes().subarray(start, start + count);
}

/** @internal */
export function checkedPixelSize(pixelSize: number): number {
  if (pixelSize > 0 && pixelSize < Infinity) return pixelSize;
  throw new SightlineError('argument', `pixelSize must be above 0, not ${pixelSize}`);
}
