// The plugin's events for many eyes, beside asking each eye about each target.
import assert from 'node:assert/strict';
import { ROOT, launch, openPage, serve } from '../../js/test/support/browser.js';
import { report, wanted } from '../harness/measure.js';
import { CROWDS } from './watching-game.js';

const JOB = '200 eyes watch 200 targets';

export async function watchingRows() {
  const inputs = Object.keys(CROWDS).filter((input) => wanted(JOB, input));
  if (inputs.length === 0) return;
  const [browser, server] = await Promise.all([launch(), serve(ROOT)]);
  try {
    const { page, errors } = await openPage(browser, `${server.url}bench/js/watching.html`);
    for (const input of inputs) {
      const [ours, inTurn] = await page.evaluate((name) => window.measure(name), input);
      report({ job: JOB, input, peer: 'ours, pair by pair' }, ours, inTurn);
    }
    assert.deepEqual(errors, []);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}
