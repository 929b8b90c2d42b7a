import type { Address } from './exports.js';
import { wasm } from './instance.js';

type Kind<T> = new (buffer: ArrayBuffer, byteOffset: number, length: number) => T;

/** A typed array over part of the module's memory, which is made anew only when it has to be. */
export class MemoryWindow<T extends Uint8Array | Uint32Array | Float64Array> {
  private readonly kind: Kind<T>;
  private view: T | undefined;

  constructor(kind: Kind<T>) {
    this.kind = kind;
  }

  over(address: Address, length: number): T {
    const start = address >>> 0;
    // When memory grows, a view is left with no length, so an empty one cannot be told from it.
    if (length === 0 || this.view?.length !== length || this.view.byteOffset !== start) {
      this.view = new this.kind(wasm.memory.buffer, start, length);
    }
    return this.view;
  }
}
