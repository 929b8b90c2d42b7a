// The one instance of the C library, its memory and its errors.
import { blame, type Fields } from '../blame.js';
import { SightlineError, type ErrorCode } from '../errors.js';
import binary from './binary.js';
import { instantiate } from './embedded.js';
import type { Address, Count, Exports, Status } from './exports.js';

export const wasm = instantiate<Exports>(binary);
wasm._initialize();

// A new view costs several calls' time, so these are kept until memory grows and empties them.
let doubleView = new Float64Array(wasm.memory.buffer);
let byteView = new Uint8Array(wasm.memory.buffer);

/** All memory. Good until the next call that may allocate. */
export function doubles(): Float64Array {
  if (doubleView.length === 0) doubleView = new Float64Array(wasm.memory.buffer);
  return doubleView;
}

/** All memory. Good until the next call that may allocate. */
export function bytes(): Uint8Array {
  if (byteView.length === 0) byteView = new Uint8Array(wasm.memory.buffer);
  return byteView;
}

/** Where in `doubles()` a call leaves a result of fixed size. */
export const RECORD = wasm.record_address() >>> 3;

/** Where in `doubles()` the last call left its list. */
export function listStart(): number {
  return wasm.list_address() >>> 3;
}

export function textAt(address: Address): string {
  return new TextDecoder().decode(bytes().subarray(address, bytes().indexOf(0, address)));
}

const CODES: readonly ErrorCode[] = [
  'memory',
  'not-finite',
  'too-large',
  'negative',
  'zero-direction',
  'empty',
  'stale-id',
  'argument',
  'limit',
];
export const OUT_OF_MEMORY: Status = 1;

/** What to say for an error that no one field accounts for. */
type Causes = Partial<Record<ErrorCode, string>>;

/**
 * Throws for a status, naming the field at fault. Test the status first, so that a valid call never
 * builds the fields: `if (found < 0) fail(-found, 'Scene.cast', { x, y, range })`.
 */
export function fail(status: Status, call: string, fields: Fields = {}, causes?: Causes): never {
  const code = CODES[status - 1];
  const cause = blame(code, fields) ?? causes?.[code] ?? textAt(wasm.status_text(status));
  throw new SightlineError(code, `${call}: ${cause}`);
}

/** For a call that has no argument to blame. */
export function check(status: Status, call: string): void {
  if (status !== 0) fail(status, call);
}

/** The same for a count, which is a negated status if the call failed. */
export function counted(count: Count, call: string): number {
  if (count < 0) fail(-count, call);
  return count;
}
