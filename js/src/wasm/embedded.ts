// Starts a WebAssembly module that js/build.js has embedded as text.

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** Node 20's `atob` would take longer than all the rest of the import. */
function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const values = new Uint8Array(128);
  for (let i = 0; i < DIGITS.length; i++) values[DIGITS.charCodeAt(i)] = i;
  // Four digits become three bytes, in place.
  const bytes = new TextEncoder().encode(text);
  for (let from = 0, to = 0; from < bytes.length; from += 4, to += 3) {
    const high = (values[bytes[from]] << 6) | values[bytes[from + 1]];
    const low = (values[bytes[from + 2]] << 6) | values[bytes[from + 3]];
    bytes[to] = high >> 4;
    bytes[to + 1] = (high << 4) | (low >> 8);
    bytes[to + 2] = low;
  }
  const padding = text.endsWith('==') ? 2 : text.endsWith('=') ? 1 : 0;
  return bytes.subarray(0, (text.length / 4) * 3 - padding);
}

/**
 * The module's exports. It is compiled synchronously, so that no bundler needs top-level await.
 * Chromium allows that for modules of up to 8 MB.
 */
export function instantiate<Exports>(base64: string, imports?: WebAssembly.Imports): Exports {
  const module = new WebAssembly.Module(fromBase64(base64));
  return new WebAssembly.Instance(module, imports).exports as Exports;
}
