import { shown } from '../blame.js';
import { SightlineError } from '../errors.js';
import { RECORD, doubles } from './instance.js';

/** Writes the many options of a mask or view, in the order that js/wasm/pictures.c takes them. */
class OptionWriter {
  private at = 0;

  /** Starts at the record, or at another place in `doubles()`. */
  begin(at = RECORD): this {
    this.at = at;
    return this;
  }

  /** To the C library, 0 means the default. */
  number(value = 0): this {
    doubles()[this.at++] = value;
    return this;
  }

  flag(value = false): this {
    return this.number(value ? 1 : 0);
  }

  /** The value's index among the names. */
  choice(names: readonly string[], value: string): this {
    const index = names.indexOf(value);
    if (index >= 0) return this.number(index);
    throw new SightlineError('argument', `'${value}' is not one of ${names.join(', ')}`);
  }
}

export function checkedColor(color: number, call = 'sightline', field = 'a colour'): number {
  if ((color & 0xffffff) === color) return color;
  const cause = `${call}: ${field} must be a number 0xRRGGBB, but is ${shown(color)}`;
  throw new SightlineError('argument', cause);
}

export const writer = new OptionWriter();
