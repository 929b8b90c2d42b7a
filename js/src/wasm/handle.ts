import { SightlineError } from '../errors.js';
import type { Address } from './exports.js';
import { OUT_OF_MEMORY, fail } from './instance.js';

interface Owned {
  address: Address;
  free: (address: Address) => void;
}

const forgotten = new FinalizationRegistry<Owned>(({ address, free }) => free(address));

/** Owns an object in the module's memory, and frees it when told to or when garbage-collected. */
export class Handle {
  private address: Address;
  private readonly free: (address: Address) => void;
  private readonly name: string;

  constructor(name: string, address: Address, free: (address: Address) => void) {
    if (address === 0) fail(OUT_OF_MEMORY, name);
    this.address = address;
    this.free = free;
    this.name = name;
    forgotten.register(this, { address, free }, this);
  }

  get destroyed(): boolean {
    return this.address === 0;
  }

  /** The object's address. Throws once it is destroyed. */
  get live(): Address {
    if (this.address === 0) this.refuse();
    return this.address;
  }

  destroy(): void {
    if (this.address === 0) return;
    forgotten.unregister(this);
    this.free(this.address);
    this.address = 0;
  }

  private refuse(): never {
    throw new SightlineError('destroyed', `${this.name}: used after destroy()`);
  }
}
