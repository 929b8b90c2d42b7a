// Base64, zlib, gzip and zstd, unpacked into no more than a given room.
import { Decompress } from 'fzstd';
import { Inflate } from 'pako';
import { fromBase64 } from '../wasm/embedded.js';

/** The values of `sl_compression`. */
const [UNCOMPRESSED, ZLIB_OR_GZIP] = [0, 1];

class Overflow extends Error {}

function inflate(data: Uint8Array, write: (part: Uint8Array) => void): void {
  const stream = new Inflate();
  stream.onData = write;
  stream.push(data, true);
  if (stream.err || !stream.ended) throw new Error(stream.msg || 'it ends early');
}

/** The decoder sets aside the window that a frame declares (RFC 8878, 3.1.1.1), before any data. */
function checkZstdWindow(data: Uint8Array, room: number): void {
  const isSingleSegment = data[4] & 0x20;
  if (!isSingleSegment && 10 + (data[5] >> 3) > 27) throw new Error('its window is over 128 MB');
  if (!isSingleSegment || data[4] >> 6 < 2 || data.length < 9) return;
  if (new DataView(data.buffer, data.byteOffset).getUint32(5, true) > room) throw new Overflow();
}

/** Returns how many bytes the data holds, or -1 if they do not fit. Throws if it is broken. */
export function unpack(base64: string, method: number, to: Uint8Array): number {
  const data = fromBase64(base64);
  let size = 0;
  function write(part: Uint8Array): void {
    if (size + part.length > to.length) throw new Overflow();
    to.set(part, size);
    size += part.length;
  }
  try {
    if (method === UNCOMPRESSED) write(data);
    else if (method === ZLIB_OR_GZIP) inflate(data, write);
    else {
      checkZstdWindow(data, to.length);
      new Decompress(write).push(data, true);
    }
    return size;
  } catch (error) {
    if (error instanceof Overflow) return -1;
    throw error;
  }
}
