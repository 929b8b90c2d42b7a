/** The WebAssembly module as text. js/build.js writes it. */
declare const binary: string;
export default binary;
