import type { Address } from './exports.js';
import { OUT_OF_MEMORY, doubles, fail, wasm } from './instance.js';

/** A block of the module's memory that carries arguments in. It is reused by every call. */
export class Scratch {
  private address: Address = 0;
  private size = -1;

  /** Makes room for `count` doubles, dropping what was there, and returns the block's address. */
  reserve(count: number): Address {
    if (count > this.size) this.grow(count);
    return this.address;
  }

  /** Copies the numbers in, and returns their address. */
  hold(numbers: ArrayLike<number>): Address {
    const address = this.reserve(numbers.length);
    const memory = doubles();
    const start = address >>> 3;
    // Below this length a loop beats the fixed cost of `set`.
    if (numbers.length > 16) memory.set(numbers, start);
    else for (let i = 0; i < numbers.length; i++) memory[start + i] = numbers[i];
    return address;
  }

  private grow(count: number): void {
    const size = Math.ceil(count * 1.25) + 64;
    wasm.release(this.address);
    this.address = wasm.allocate(size * 8);
    this.size = this.address === 0 ? -1 : size;
    if (this.address === 0) fail(OUT_OF_MEMORY, 'sightline');
  }
}

/** For batches, grids and whatever else lasts for one call. */
export const input = new Scratch();
