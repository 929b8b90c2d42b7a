// A PNG of any depth and colour type, as RGBA.
import { decode, type DecodedPng } from 'fast-png';

/** Gives sample i of row y. Samples of under 8 bits are packed, and each row starts a new byte. */
function samplesOf({ data, depth, width, channels }: DecodedPng): (y: number, i: number) => number {
  if (depth >= 8) return (y, i) => data[y * width * channels + i];
  const stride = Math.ceil((width * depth) / 8);
  return (y, i) =>
    (data[y * stride + ((i * depth) >> 3)] >> (8 - depth - ((i * depth) & 7))) & ((1 << depth) - 1);
}

export function decodePng(bytes: Uint8Array, to: Uint8Array): void {
  const png = decode(bytes);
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
