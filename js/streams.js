// Deflate does far better on WebAssembly once each kind of operand is in a stream of its own.
// The build splits the module so, and the package joins it on import. Both take every byte for
// code, and make the same guesses, so a wrong guess costs a little room and nothing else.

const [CODE, GET, SET, BRANCH, CALL, INTEGER, OFFSET, CONSTANT] = [0, 1, 2, 3, 4, 5, 6, 7];
const TAIL = 8; // Added for the bytes of a number after its first.
const STREAMS = 16;

// A state says what the next byte is. Its remainder by STREAMS is that byte's stream. The quotient
// tells apart the bytes that go with the code, or counts those that are left of a constant.
const [OPCODE, LAST_OF_OPCODE, ALIGNMENT, VECTOR_OPCODE] = [CODE, 16, 32, 48];

/** @type {(bytes: number) => number} */
const constantOf = (bytes) => CONSTANT + (bytes - 1) * STREAMS;

/** @type {(code: number) => number} */
function afterOpcode(code) {
  if (code >= 0x02 && code <= 0x04) return LAST_OF_OPCODE; // A block's type.
  if (code === 0x0c || code === 0x0d) return BRANCH;
  if (code === 0x10) return CALL;
  if (code === 0x20) return GET;
  if (code === 0x21 || code === 0x22) return SET;
  if (code >= 0x28 && code <= 0x3e) return ALIGNMENT;
  if (code === 0x41 || code === 0x42) return INTEGER;
  if (code === 0x43 || code === 0x44) return constantOf(code === 0x43 ? 4 : 8);
  return code === 0xfd ? VECTOR_OPCODE : OPCODE;
}

/** @type {(code: number) => number} */
function afterVectorOpcode(code) {
  if (code <= 0x0b || (code >= 0x54 && code <= 0x5d)) return ALIGNMENT;
  if (code <= 0x0d) return constantOf(16);
  return code & 128 ? LAST_OF_OPCODE : OPCODE;
}

/** @type {(state: number, byte: number) => number} */
function after(state, byte) {
  if (state === OPCODE) return afterOpcode(byte);
  if (state === VECTOR_OPCODE) return afterVectorOpcode(byte);
  if (state === ALIGNMENT) return OFFSET;
  if (state === LAST_OF_OPCODE || state === CONSTANT) return OPCODE;
  if (state % STREAMS === CONSTANT) return state - STREAMS;
  return byte & 128 ? state | TAIL : OPCODE;
}

/** @type {(module: Uint8Array) => Uint8Array[]} */
export function split(module) {
  /** @type {number[][]} */
  const streams = Array.from({ length: STREAMS }, () => []);
  let state = OPCODE;
  for (const byte of module) {
    streams[state % STREAMS].push(byte);
    state = after(state, byte);
  }
  return streams.map((bytes) => Uint8Array.from(bytes));
}

/** @type {(streams: Uint8Array[]) => Uint8Array} */
export function join(streams) {
  const module = new Uint8Array(streams.reduce((sum, { length }) => sum + length, 0));
  const taken = new Int32Array(STREAMS);
  for (let at = 0, state = OPCODE; at < module.length; at++) {
    const stream = state % STREAMS;
    module[at] = streams[stream][taken[stream]++];
    state = after(state, module[at]);
  }
  return module;
}
