import { SightlineError } from '../index.js';

/**
 * `io`: a file cannot be read. `malformed`: it breaks its format's rules, or is in none.
 * `limit`: it is too large. `choice`: nothing is solid, or an option names what is not there.
 */
export type LevelFault = 'io' | 'malformed' | 'limit' | 'choice' | 'memory';

/** Why a level did not open. Its message is "FILE: PLACE: CAUSE". */
export class LevelError extends SightlineError {
  constructor(
    readonly fault: LevelFault,
    message: string,
  ) {
    super(fault === 'limit' || fault === 'memory' ? fault : 'argument', message);
  }
}

const OPTION_NAMES: Record<string, string> = { layer: 'layers', property: 'properties' };

/** @internal The readers spell options as the tool does. */
export function withOptionNames(message: string): string {
  return message.replace(
    /(?<= )--(layer|property|level|project|coordinates|trace|tolerance)\b/g,
    (_, name: string) => `\`${OPTION_NAMES[name] ?? name}\``,
  );
}

/** @internal */
export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
