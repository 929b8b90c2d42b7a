// Drives coder.c, for the build and for the package's import.

/**
 * @param {Uint8Array<ArrayBuffer>} coder The module that packs, or the one that unpacks.
 * @param {Uint8Array} input
 * @param {number} plainSize
 * @returns {Uint8Array}
 */
export function runCoder(coder, input, plainSize) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(coder));
  const memory = new Uint8Array(exports.memory.buffer);
  memory.set(input, exports.input());
  return memory.subarray(exports.output(), exports.run(plainSize));
}

/** @type {(base64: string) => Uint8Array<ArrayBuffer>} */
export function fromBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @type {(hex: string) => Uint8Array<ArrayBuffer>} */
export function fromHex(hex) {
  return Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
}
