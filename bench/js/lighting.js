// Light and fog in Phaser at 1080p: the main thread's time for a frame, and what it asks of the GPU.
import assert from 'node:assert/strict';
import { ROOT, launch, openPage, serve } from '../../js/test/support/browser.js';
import { report, wanted } from '../harness/measure.js';
import { GAMES } from './lighting-game.js';

/** @type {[job: string, key: string, unit: 'ns' | 'B' | 'count'][]} */
const FIGURES = [
  ['lit frame', 'time', 'ns'],
  ['lit frame, draw calls', 'calls', 'count'],
  ['lit frame, uploads', 'bytes', 'B'],
  ['lit frame, pixels shaded', 'pixels', 'count'],
];

export async function lightingRows() {
  /** @type {(input: string) => typeof FIGURES} */
  const figuresOf = (input) => FIGURES.filter(([job]) => wanted(job, input));
  const inputs = Object.keys(GAMES).filter((input) => figuresOf(input).length > 0);
  if (inputs.length === 0) return;
  const [browser, server] = await Promise.all([launch(), serve(ROOT)]);
  try {
    const { page, errors } = await openPage(browser, `${server.url}bench/js/lighting.html`);
    for (const input of inputs) {
      const measured = await page.evaluate((name) => window.measure(name), input);
      for (const [job, key, unit] of figuresOf(input)) report({ job, input, unit }, measured[key]);
    }
    assert.deepEqual(errors, []);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}
