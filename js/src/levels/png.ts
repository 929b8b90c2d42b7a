// A PNG of any depth and colour type, as RGBA.
import { decode, type DecodedPng } from 'fast-png';
import { joined } from './files.js';
import { inflate } from './unpack.js';

const SIGNATURE_SIZE = 8;
/** Samples in a pixel, by the header's colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];

interface Chunk {
  name: string;
  whole: Uint8Array;
  data: Uint8Array;
}

function chunksOf(bytes: Uint8Array): Chunk[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const chunks: Chunk[] = [];
  for (let at = SIGNATURE_SIZE; chunks.at(-1)?.name !== 'IEND';) {
    const end = at + 12 + (at + 4 <= bytes.length ? view.getUint32(at) : 0);
    if (end > bytes.length) throw new Error('it ends early');
    const whole = bytes.subarray(at, end);
    const name = String.fromCharCode(...whole.subarray(4, 8));
    chunks.push({ name, whole, data: whole.subarray(8, -4) });
    at = end;
  }
  return chunks;
}

/** The decoder unpacks all that there is, however much or little, so it is measured first. */
function checkPixelData(chunks: Chunk[]): void {
  const header = new DataView(chunks[0].data.slice().buffer);
  const [width, height] = [header.getUint32(0), header.getUint32(4)];
  const [depth, colorType, , , interlaced] = chunks[0].data.subarray(8);
  if (interlaced && depth < 8) throw new Error('it is interlaced below 8 bits: save it plain');
  const expected = height * (1 + Math.ceil((width * depth * CHANNELS[colorType]) / 8));
  const packed = chunks.filter(({ name }) => name === 'IDAT').map(({ data }) => data);
  let size = 0;
  inflate(joined(packed), (part) => {
    size += part.length;
    if (size > 2 * expected + 1024) throw new Error('too many pixels for its size');
  });
  if (size < expected) throw new Error('not enough pixels');
}

/** The file without its colour profile and texts, which the decoder would unpack too. */
function essentialsOf(bytes: Uint8Array): Uint8Array {
  const chunks = chunksOf(bytes).filter(({ name }) => /IHDR|PLTE|tRNS|IDAT|IEND/.test(name));
  checkPixelData(chunks);
  return joined([bytes.subarray(0, SIGNATURE_SIZE), ...chunks.map(({ whole }) => whole)]);
}

/** Gives sample i of row y. Samples of under 8 bits are packed, and each row starts a new byte. */
function samplesOf({ data, depth, width, channels }: DecodedPng): (y: number, i: number) => number {
  if (depth >= 8) return (y, i) => data[y * width * channels + i];
  const stride = Math.ceil((width * depth) / 8);
  return (y, i) =>
    (data[y * stride + ((i * depth) >> 3)] >> (8 - depth - ((i * depth) & 7))) & ((1 << depth) - 1);
}

export function decodePng(bytes: Uint8Array, to: Uint8Array): void {
  const png = decode(essentialsOf(bytes));
  const { width, height, depth, channels, transparency } = png;
  if (to.length !== 4 * width * height) throw new Error('it has two sizes');
  if (depth === 8 && channels === 4) return to.set(png.data);
  const sample = samplesOf(png);
  const palette = channels === 1 ? png.palette : undefined;
  const scale = depth === 16 ? 1 / 256 : 255 / ((1 << depth) - 1);
  const step = channels >= 3 ? 1 : 0;
  for (let y = 0, at = 0; y < height; y++) {
    for (let i = 0; i < width * channels; i += channels, at += 4) {
      const first = sample(y, i);
      if (palette) {
        const color = palette[first] ?? [0, 0, 0];
        for (let k = 0; k < 4; k++) to[at + k] = color[k] ?? 255;
        continue;
      }
      let isClear = transparency !== undefined;
      for (let k = 0; k < 3; k++) {
        const value = sample(y, i + k * step);
        to[at + k] = value * scale;
        isClear &&= value === transparency?.[k * step];
      }
      if (channels % 2 === 0) to[at + 3] = sample(y, i + channels - 1) * scale;
      else to[at + 3] = isClear ? 0 : 255;
    }
  }
}
