import { SightlineError } from './errors.js';
import { refuseArgument } from './options.js';

/** Four bytes a pixel: red, green, blue and alpha. An `ImageData` fits. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray | Uint8Array;
}

/** @internal */
export function checkPixels(image: Pixels, call: string): void {
  if (!image?.data) refuseArgument(call, 'image', 'an object with width, height and data', image);
  const { width, height, data } = image;
  const whole = width >>> 0 === width && height >>> 0 === height;
  if (whole && data.length === 4 * width * height) return;
  const message = `${call}: ${data.length} bytes are not ${width} by ${height} pixels`;
  throw new SightlineError('argument', message);
}
