// A PNG of any depth and colour type, as RGBA (w3.org/TR/png-3). A browser's own decoder is
// asynchronous and alters pixels, and the packages that run in one unpack without any bound.
import { joined } from './files.js';
import { inflate } from './unpack.js';

const SIGNATURE_SIZE = 8;
const INDEXED = 3;
/** Samples in a pixel, by colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];
/** Each pass's first column and row, and its steps across and down. */
// prettier-ignore
const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

interface Png {
  width: number;
  height: number;
  depth: number;
  channels: number;
  interlaced: boolean;
  palette: Uint8Array | undefined;
  /** The palette's alphas, or the one colour that is clear. */
  transparency: Uint8Array | undefined;
  packed: Uint8Array;
}

const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function readChunks(bytes: Uint8Array): Png {
  const chunks: Record<string, Uint8Array[] | undefined> = {};
  for (let at = SIGNATURE_SIZE; !chunks.IEND;) {
    const end = at + 8 + (at + 4 <= bytes.length ? viewOf(bytes).getUint32(at) : 0);
    if (end > bytes.length) throw new Error('it ends early');
    const name = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    (chunks[name] ??= []).push(bytes.subarray(at + 8, end));
    at = end + 4;
  }
  // The readers have made sure that the header comes first.
  const [width, height] = [16, 20].map((at) => viewOf(bytes).getUint32(at));
  const [depth, type, , , interlace] = bytes.subarray(24);
  const channels = CHANNELS[type];
  if (!channels || ![1, 2, 4, 8, 16].includes(depth)) throw new Error('bad depth or colour type');
  const palette = type === INDEXED ? chunks.PLTE?.[0] : undefined;
  if (type === INDEXED && !palette) throw new Error('it has no palette');
  const [transparency, packed] = [chunks.tRNS?.[0], joined(chunks.IDAT ?? [])];
  return { width, height, depth, channels, interlaced: !!interlace, palette, transparency, packed };
}

function paeth(left: number, above: number, corner: number): number {
  const [a, b] = [Math.abs(above - corner), Math.abs(left - corner)];
  const c = Math.abs(left + above - 2 * corner);
  return a <= b && a <= c ? left : b <= c ? above : corner;
}

/** `step` is the bytes in a pixel, or 1. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  if (filter > 4) throw new Error('invalid filter');
  for (let i = 0; filter > 0 && i < row.length; i++) {
    const left = i < step ? 0 : row[i - step];
    if (filter === 1) row[i] += left;
    else if (filter === 2) row[i] += above[i];
    else if (filter === 3) row[i] += (left + above[i]) >> 1;
    else row[i] += paeth(left, above[i], i < step ? 0 : above[i - step]);
  }
}

function sampleOf(row: Uint8Array, i: number, depth: number): number {
  if (depth >= 8) return depth === 8 ? row[i] : (row[2 * i] << 8) | row[2 * i + 1];
  return (row[(i * depth) >> 3] >> (8 - depth - ((i * depth) & 7))) & ((1 << depth) - 1);
}

/** Writes the row's pixels to every `spacing`th pixel of `to`. */
function convertRow(png: Png, row: Uint8Array, to: Uint8Array, spacing: number): void {
  const { depth, channels, palette, transparency } = png;
  if (depth === 8 && channels === 4 && spacing === 1) return to.set(row);
  const scale = depth === 16 ? 1 / 256 : 255 / ((1 << depth) - 1);
  const step = channels >= 3 ? 1 : 0;
  for (let i = 0, at = 0; at < to.length; i += channels, at += 4 * spacing) {
    if (palette) {
      const index = sampleOf(row, i, depth);
      for (let k = 0; k < 3; k++) to[at + k] = palette[3 * index + k];
      to[at + 3] = transparency?.[index] ?? 255;
      continue;
    }
    let isClear = true;
    for (let k = 0; k < 3; k++) {
      const value = sampleOf(row, i + k * step, depth);
      to[at + k] = value * scale;
      isClear &&= transparency !== undefined && value === sampleOf(transparency, k * step, 16);
    }
    if (channels % 2 === 0) to[at + 3] = sampleOf(row, i + channels - 1, depth) * scale;
    else to[at + 3] = isClear ? 0 : 255;
  }
}

function unpackRows(png: Png, bits: number): Uint8Array {
  // Interlacing has under twice the rows, each with a byte for its filter and one of padding.
  const rows = new Uint8Array(png.height * (Math.ceil((png.width * bits) / 8) + 4) + 1024);
  let size = 0;
  inflate(png.packed, (part) => {
    if (size + part.length > rows.length) throw new Error('too many pixels for its size');
    rows.set(part, size);
    size += part.length;
  });
  return rows.subarray(0, size);
}

/** `to` has room for the size that the header gives. */
export function decodePng(bytes: Uint8Array, to: Uint8Array): void {
  const png = readChunks(bytes);
  const { width, height } = png;
  const bits = png.depth * png.channels;
  const rows = unpackRows(png, bits);
  let at = 0;
  for (const [left, top, across, down] of png.interlaced ? ADAM7 : [[0, 0, 1, 1]]) {
    const size = Math.ceil((Math.ceil((width - left) / across) * bits) / 8);
    let above: Uint8Array = new Uint8Array(size);
    for (let y = top; size > 0 && y < height; y += down, at += 1 + size) {
      if (at + 1 + size > rows.length) throw new Error('not enough pixels');
      const row = rows.subarray(at + 1, at + 1 + size);
      unfilter(rows[at], row, above, Math.ceil(bits / 8));
      convertRow(png, row, to.subarray(4 * (y * width + left), 4 * (y + 1) * width), across);
      above = row;
    }
  }
}
