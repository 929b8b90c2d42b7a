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
  throw new SightlineError(
    'argument',
    `${call}: options must be an object, such as { range: 300 }, but is ${shown(options)}`,
  );
}
