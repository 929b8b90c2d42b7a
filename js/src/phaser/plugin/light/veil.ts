// The lamps of hidden objects show only where the eyes that they hide from see the floor.
import { drawLights, type ColoredLight, type LightingOptions } from '../../../index.js';
import type { LightDrawing } from '../../../webgl/index.js';
import { evenLights } from '../../../webgl/light-sums.js';

export type Veiled = NonNullable<LightDrawing['veiled']>;

/** As `drawLights`, with the veiled lights where they are in sight. */
export function drawVeiledLights(
  image: ImageData,
  lights: readonly ColoredLight[],
  veiled: Veiled,
  options: LightingOptions,
): void {
  drawLights(image, lights, options);
  if (veiled.lights.length === 0 || veiled.sights.length === 0) return;
  const { width, height, data } = image;
  const [all, seen] = [new ImageData(width, height), new ImageData(width, height)];
  drawLights(all, [...lights, ...veiled.lights], options);
  drawLights(seen, evenLights(veiled.sights), { ...options, ambient: 0 });
  const [lit, shares] = [all.data, seen.data];
  for (let i = 0; i < data.length; i++) data[i] += ((lit[i] - data[i]) * shares[i]) / 255;
}
