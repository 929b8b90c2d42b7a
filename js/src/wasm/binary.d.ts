/** The WebAssembly module, in base64. js/build.js writes this file. */
declare const binary: string;
export default binary;
