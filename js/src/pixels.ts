import { SightlineError } from './errors.js';
import type { Address } from './wasm/exports.js';
import { bytes } from './wasm/instance.js';

/** Four bytes a pixel: red, green, blue and alpha. An `ImageData` fits. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray | Uint8Array;
}

/** @internal */
export function checkPixels({ width, height, data }: Pixels, call: string): void {
  const whole = width >>> 0 === width && height >>> 0 === height;
  if (whole && data.length === 4 * width * height) return;
  const message = `${call}: ${data.length} bytes are not ${width} by ${height} pixels`;
  throw new SightlineError('argument', message);
}

/** @internal A view of part of the module's memory, which is made anew only when it has to be. */
export class ByteWindow {
  private view = bytes().subarray(0, 0);

  over(address: Address, length: number): Uint8Array {
    const start = address >>> 0;
    if (this.view.length !== length || this.view.byteOffset !== start) {
      this.view = bytes().subarray(start, start + length);
    }
    return this.view;
  }
}
