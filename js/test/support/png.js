// PNG files of every form, written straight from the specification. Their checksums are blank.
import { deflateSync } from 'node:zlib';

/** Which pass of Adam7 each pixel of an 8 by 8 block is in. */
const PASSES = '16462646 77777777 56565656 77777777 36463646 77777777 56565656 77777777'.split(' ');

/** @type {(name: string, data: Uint8Array) => Buffer} */
export function chunk(name, data) {
  const bytes = Buffer.concat([Buffer.from(`....${name}`), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  return bytes;
}

/** @typedef {{width: number, height: number, depth: number, type: number, interlace: number}} Header */

/** @type {(header: Header, rows: Uint8Array, ...more: Buffer[]) => Buffer} */
export function pngFile({ width, height, depth, type, interlace }, rows, ...more) {
  const header = Buffer.from([0, 0, 0, width, 0, 0, 0, height, depth, type, 0, 0, interlace]);
  const packed = deflateSync(rows);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', header),
    ...more,
    chunk('IDAT', packed.subarray(0, 5)),
    chunk('IDAT', packed.subarray(5)),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** @type {(samples: number[], depth: number) => number[]} */
function packSamples(samples, depth) {
  const bits = samples.map((it) => it.toString(2).padStart(depth, '0')).join('');
  return bits.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, '0'), 2));
}

/** @type {(filter: number, row: number[], above: number[], step: number) => number[]} */
function filtered(filter, row, above, step) {
  return row.map((byte, i) => {
    const [a = 0, b = 0, c = 0] = [row[i - step], above[i], above[i - step]];
    const [nearest] = [a, b, c].sort((p, q) => Math.abs(a + b - c - p) - Math.abs(a + b - c - q));
    return byte - [0, a, b, Math.floor((a + b) / 2), nearest][filter];
  });
}

/** @type {(pixels: number[][][], header: Header) => Uint8Array} Rows take each filter in turn. */
export function encodeRows(pixels, { depth, interlace }) {
  const step = Math.ceil((pixels[0][0].length * depth) / 8);
  const bytes = [];
  let filter = 0;
  for (const pass of interlace ? '1234567' : [null]) {
    let above = [];
    for (const [y, line] of pixels.entries()) {
      const samples = line.filter((_, x) => !pass || PASSES[y % 8][x % 8] === pass).flat();
      if (samples.length === 0) continue;
      const row = packSamples(samples, depth);
      bytes.push(filter, ...filtered(filter, row, above, step));
      [above, filter] = [row, (filter + 1) % 5];
    }
  }
  return Uint8Array.from(bytes);
}
