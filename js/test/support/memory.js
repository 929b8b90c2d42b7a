// Import this before the package, which keeps its WebAssembly memory to itself.
let memory;

WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(module, imports) {
    super(module, imports);
    memory ??= this.exports.memory;
  }
};

/** @type {() => number} */
export const moduleBytes = () => memory.buffer.byteLength;
