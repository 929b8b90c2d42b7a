/** The level readers as WebAssembly, in base64. js/build.js writes it. */
declare const binary: string;
export default binary;
