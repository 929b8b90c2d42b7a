// Starts a WebAssembly module that js/build.js has embedded as text.

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * The module's exports. It is compiled synchronously, so that no bundler needs top-level await.
 * Chromium allows that for modules of up to 8 MB.
 */
export function instantiate<Exports>(base64: string, imports?: WebAssembly.Imports): Exports {
  const module = new WebAssembly.Module(fromBase64(base64));
  return new WebAssembly.Instance(module, imports).exports as Exports;
}
