import { shown } from './blame.js';
import { SightlineError } from './errors.js';

/** Stands in for options that were left out. */
export const DEFAULTS = {};

/** A query's options. A bare range in their place would otherwise pass unnoticed. */
export function given<T extends object>(
  options: T | null | undefined,
  call = 'sightline',
): Partial<T> {
  if (options === undefined) return DEFAULTS;
  if (typeof options === 'object') return options ?? DEFAULTS;
  refuseArgument(call, 'options', 'an object, such as { range: 300 }', options);
}

/** Throws for an argument of the wrong kind. */
export function refuseArgument(call: string, name: string, kind: string, value: unknown): never {
  throw new SightlineError('argument', `${call}: ${name} must be ${kind}, but is ${shown(value)}`);
}
