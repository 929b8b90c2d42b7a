import { SightlineError } from '../errors.js';
import type { Filter, Id } from '../types.js';
import { OUT_OF_MEMORY, doubles, fail, wasm } from './instance.js';

/**
 * A filter's `ignore` as the one number that the module's exports take: an id, or the negated
 * length of a list that this call stages. The list lasts until the next one is staged.
 */
export function ignored(ignore: Filter['ignore']): number {
  return typeof ignore === 'number' && ignore >= 0 ? ignore : stageIgnored(ignore);
}

function stageIgnored(ignore: Filter['ignore']): number {
  if (ignore === undefined || ignore === null || typeof ignore === 'number') return 0;
  if (!isIdList(ignore)) {
    throw new SightlineError('argument', 'ignore is an obstacle id, or an array of them');
  }
  if (ignore.length < 2) return ignored(ignore[0]);
  const start = wasm.ignore_list_reserve(ignore.length) >>> 3;
  if (start === 0) fail(OUT_OF_MEMORY, 'ignore');
  const memory = doubles();
  for (let i = 0; i < ignore.length; i++) memory[start + i] = ignore[i];
  return -wasm.ignore_list_commit(ignore.length);
}

function isIdList(list: ArrayLike<Id>): boolean {
  if (typeof list.length !== 'number') return false;
  for (let i = 0; i < list.length; i++) if (typeof list[i] !== 'number') return false;
  return true;
}
