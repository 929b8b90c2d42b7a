// Deflate does far better on WebAssembly once each kind of operand is in a stream of its own.
// The build splits the module so, and the package joins it on import. Both take every byte for
// code, and make the same guesses, so a wrong guess costs a little room and nothing else.

const [CODE, GET, SET, BRANCH, CALL, INTEGER, OFFSET, CONSTANT] = [0, 1, 2, 3, 4, 5, 6, 7];
const TAIL = 8; // Added for the bytes of an operand after its first.
const STREAMS = 2 * TAIL;
const VECTOR_PREFIX = 0xfd;

/** @typedef {(stream: number) => number} Move Moves the module's next byte, and returns it. */

/** @type {(move: Move, stream: number) => number} */
function moveNumber(move, stream) {
  const first = move(stream);
  for (let byte = first; byte & 128;) byte = move(stream === CODE ? CODE : stream + TAIL);
  return first;
}

/** @type {(move: Move, bytes: number) => void} */
function moveConstant(move, bytes) {
  while (bytes--) move(CONSTANT);
}

/** @type {(move: Move) => void} */
function moveAddress(move) {
  move(CODE); // The alignment, which the instruction all but settles.
  moveNumber(move, OFFSET);
}

/** @type {(move: Move) => void} */
function moveVectorInstruction(move) {
  const code = moveNumber(move, CODE);
  if (code <= 0x0b || (code >= 0x54 && code <= 0x5d)) moveAddress(move);
  else if (code <= 0x0d) moveConstant(move, 16);
}

/** @type {(move: Move) => void} */
function moveInstruction(move) {
  const code = move(CODE);
  if (code === 0x20) moveNumber(move, GET);
  else if (code === 0x21 || code === 0x22) moveNumber(move, SET);
  else if (code === 0x41 || code === 0x42) moveNumber(move, INTEGER);
  else if (code >= 0x28 && code <= 0x3e) moveAddress(move);
  else if (code >= 0x02 && code <= 0x04) move(CODE);
  else if (code === 0x0c || code === 0x0d) moveNumber(move, BRANCH);
  else if (code === 0x10) moveNumber(move, CALL);
  else if (code === 0x43 || code === 0x44) moveConstant(move, code === 0x43 ? 4 : 8);
  else if (code === VECTOR_PREFIX) moveVectorInstruction(move);
}

/** @type {(module: Uint8Array) => Uint8Array[]} */
export function split(module) {
  /** @type {number[][]} */
  const streams = Array.from({ length: STREAMS }, () => []);
  let at = 0;
  /** @type {Move} */
  const move = (stream) => {
    if (at === module.length) return 0;
    streams[stream].push(module[at]);
    return module[at++];
  };
  while (at < module.length) moveInstruction(move);
  return streams.map((bytes) => Uint8Array.from(bytes));
}

/** @type {(streams: Uint8Array[]) => Uint8Array} */
export function join(streams) {
  const module = new Uint8Array(streams.reduce((sum, { length }) => sum + length, 0));
  const taken = new Int32Array(STREAMS);
  let at = 0;
  /** @type {Move} */
  const move = (stream) =>
    at === module.length ? 0 : (module[at++] = streams[stream][taken[stream]++]);
  while (at < module.length) moveInstruction(move);
  return module;
}
