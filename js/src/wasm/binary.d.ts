/** Unpacks the WebAssembly module. js/build.js writes this file. */
export default function binary(): Uint8Array<ArrayBuffer>;
