import type { Address } from './wasm/exports.js';
import { doubles } from './wasm/instance.js';
import { Scratch } from './wasm/scratch.js';

// In doubles: 256 KB and 32 MB.
const LEAST_SIZE = 1 << 15;
const MOST_SIZE = 1 << 22;

// Copies are put one after another in one block of the module's memory. When it is full they are
// all dropped, and a new generation begins. So nothing is freed, and nothing leaks.
const block = new Scratch();
let size = 0;
let used = 0;
let generation = 0;
/** Whether a copy that was dropped has been needed again, so that the block is too small. */
let hasMissed = false;

function beginGeneration(needed: number): void {
  const wanted = Math.max(hasMissed ? Math.min(2 * size, MOST_SIZE) : size, LEAST_SIZE, needed);
  generation++;
  size = used = 0;
  hasMissed = false;
  block.reserve(wanted);
  size = wanted;
}

/** A region's place in the module's memory, so that several can be asked by turns with no copying. */
export class CachedCopy {
  #generation = -1;
  #address: Address = 0;
  #room = 0;
  #isCurrent = false;

  /** Call when the region's numbers have changed. */
  invalidate(): void {
    this.#isCurrent = false;
  }

  /** The address of a copy of the numbers. It lasts until another region's is asked for. */
  addressOf(numbers: Float64Array): Address {
    if (this.#generation !== generation || !this.#isCurrent) this.#copy(numbers);
    return this.#address;
  }

  #copy(numbers: Float64Array): void {
    hasMissed ||= this.#isCurrent;
    if (this.#generation !== generation || this.#room < numbers.length) {
      if (used + numbers.length > size) beginGeneration(numbers.length);
      this.#address = block.reserve(size) + 8 * used;
      this.#generation = generation;
      this.#room = numbers.length;
      used += numbers.length;
    }
    doubles().set(numbers, this.#address >>> 3);
    this.#isCurrent = true;
  }
}
