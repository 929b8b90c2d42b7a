// Coloured lights together, without a GPU.
import { SightlineError } from './errors.js';
import { addressOfMesh, type LightMesh } from './light-mesh.js';
import { checkPaint, putPaint, type Paint } from './lights.js';
import { putPlace, type MaskOptions } from './mask.js';
import { refuseArgument } from './options.js';
import { checkPixels, type Pixels } from './pixels.js';
import type { Address } from './wasm/exports.js';
import { bytes, counted, fail, wasm } from './wasm/instance.js';
import { checkedColor, writer } from './wasm/options.js';
import { input } from './wasm/scratch.js';

export interface ColoredLight extends Omit<Paint, 'blend'> {
  mesh: LightMesh;
  /** 0xRRGGBB. Default: white. */
  color?: number;
  /** Above the floor, for normal maps: a lower light shows more relief. Default: 48. */
  height?: number;
}

export interface LightingOptions extends MaskOptions {
  /** The light everywhere, 0xRRGGBB. Default: black. */
  ambient?: number;
}

/** A mesh's address, a paint and a colour. */
const LIGHT_NUMBERS = 6;

function stageLights(lights: readonly ColoredLight[], call: string): Address {
  if (!Array.isArray(lights as unknown)) refuseArgument(call, 'lights', 'an array', lights);
  const address = input.reserve(LIGHT_NUMBERS * lights.length);
  writer.begin(address >>> 3);
  for (const light of lights) {
    checkPaint(light, call);
    writer.number(addressOfMesh(light.mesh, call, "each light's mesh"));
    putPaint(light, 'smooth');
    writer.number(checkedColor(light.color ?? 0xffffff, call, 'color'));
  }
  return address;
}

/** The brightest channel of the light at a point, from 0 to 1, as `drawLights` or a GPU draws it. */
export function lightAt(
  lights: readonly ColoredLight[],
  x: number,
  y: number,
  ambient = 0,
): number {
  if (!Number.isFinite(x + y)) {
    throw new SightlineError(
      'not-finite',
      `lightAt: x and y must be finite, but are ${x} and ${y}`,
    );
  }
  const numbers = stageLights(lights, 'lightAt');
  checkedColor(ambient, 'lightAt', 'ambient');
  return counted(wasm.lighting_at(numbers, lights.length, ambient, x, y), 'lightAt');
}

/**
 * Fills an image with the light, for you to multiply your picture by. Hard shadows are widened by
 * a pixel, so that no light passes a thin wall when the image is enlarged smoothly.
 */
export function drawLights(
  image: Pixels,
  lights: readonly ColoredLight[],
  options: LightingOptions = {},
): void {
  checkPixels(image, 'drawLights');
  const numbers = stageLights(lights, 'drawLights');
  putPlace(image, options);
  const ambient = checkedColor(options.ambient ?? 0, 'drawLights', 'ambient');
  const status = wasm.paint_lighting(numbers, lights.length, ambient);
  if (status) fail(status, 'drawLights', { ...options });
  const start = wasm.list_address();
  image.data.set(bytes().subarray(start, start + image.data.length));
}
