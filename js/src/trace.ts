import { SightlineError } from './errors.js';
import { checkPixels, type Pixels } from './pixels.js';
import { Shape } from './shape.js';
import { bytes, doubles, fail, listStart, wasm } from './wasm/instance.js';
import { input } from './wasm/scratch.js';

const CHANNELS = ['alpha', 'dark', 'light'] as const;

export interface TraceOptions {
  /** What makes a pixel solid. Darkness and lightness are scaled by alpha. Default: 'alpha'. */
  channel?: (typeof CHANNELS)[number];
  /** A pixel is solid if its channel, from 0 to 1, is above this. Default: 0.5. */
  threshold?: number;
  /** How far an outline may stray, in pixels. 0 follows every step. Default: 1. */
  tolerance?: number;
}

/**
 * A polygon, with its holes, for each patch of solid pixels. Pixels that touch at a corner are one
 * patch, so a thin line of any slope stays closed.
 */
export function traceImage(pixels: Pixels, options: TraceOptions = {}): Shape[] {
  const call = 'traceImage';
  const { channel = 'alpha', threshold = 0.5, tolerance = 1 } = options;
  checkPixels(pixels, call);
  if (!CHANNELS.includes(channel)) {
    const message = `${call}: channel must be 'alpha', 'dark' or 'light', not ${channel}`;
    throw new SightlineError('argument', message);
  }
  const { width, height, data } = pixels;
  if (data.length === 0) return [];
  const address = input.reserve(Math.ceil(data.length / 8)) >>> 0;
  bytes().set(data, address);
  const kind = CHANNELS.indexOf(channel);
  const count = wasm.trace_image(address, width, height, kind, threshold, tolerance);
  if (count < 0) fail(-count, call, { threshold, tolerance });
  const list = doubles().slice(listStart(), listStart() + count);
  const shapes = [];
  for (let at = 0; at < count; at++) {
    const rings = [];
    for (; list[at] > 0; at += 1 + 2 * list[at]) {
      rings.push(list.subarray(at + 1, at + 1 + 2 * list[at]));
    }
    shapes.push(Shape.polygonRings(rings));
  }
  return shapes;
}
