/** Why a call was refused. All but the last are the C library's `sl_status` values. */
export type ErrorCode =
  | 'memory'
  | 'not-finite'
  | 'too-large'
  | 'negative'
  | 'zero-direction'
  | 'empty'
  | 'stale-id'
  | 'argument'
  | 'limit'
  | 'destroyed';

/** Thrown for invalid input. The call that threw has changed nothing. */
export class SightlineError extends Error {
  override readonly name = 'SightlineError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** @internal Runs a step of `call`. An error from it names `call`, and not the step. */
export function onBehalfOf<T>(call: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof SightlineError)) throw error;
    throw new SightlineError(error.code, error.message.replace(/^[\w.]+(?=: )/, call));
  }
}
