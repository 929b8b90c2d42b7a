// A frame of a stealth game: a door slides, 20 guards look along their cones, and a torch shines.
import assert from 'node:assert/strict';
import { Region, Scene } from '../../dist/index.js';
import { ROOT, launch, openPage, serve } from '../../js/test/support/browser.js';
import { areaOf } from '../../js/test/support/near.js';
import { compare, report, wanted } from '../harness/measure.js';
import { stealthGame } from './stealth-game.js';
import { stealthLevel } from './worlds.js';

const row = { job: 'stealth frame', input: '20 cones, a torch and a door' };

/** It has no cones, circles or edits, so it gets squares, 16-sided pillars and no door. */
async function besideVisibilityPolygon(level) {
  const { default: peer } = await import('visibility-polygon');
  const game = stealthGame({ Region, Scene }, level);
  const pillars = level.pillars.map(({ x, y, radius }) =>
    Array.from({ length: 16 }, (_, i) => [
      x + radius * Math.cos((i * Math.PI) / 8),
      y + radius * Math.sin((i * Math.PI) / 8),
    ]),
  );
  const walls = game.scene.edges(game.grid).map(({ x1, y1, x2, y2 }) => [
    [x1, y1],
    [x2, y2],
  ]);
  const segments = peer.breakIntersections([...walls, ...peer.convertToSegments(pillars)]);
  const { eyes, range } = level;
  const look = ({ x, y }) =>
    peer.computeViewport([x, y], segments, [x - range, y - range], [x + range, y + range]);

  const agreeing = eyes.slice(0, 100).filter(({ x, y }) => {
    const clip = { x: x - range, y: y - range, width: 2 * range, height: 2 * range };
    const area = areaOf(look({ x, y }).map(([x, y]) => ({ x, y })));
    return Math.abs(area / game.scene.visibility(x, y, { clip }).area - 1) < 0.02;
  });
  assert.ok(agreeing.length > 90, row.job);

  const frames = eyes.length / 21;
  const ours = () => {
    for (let frame = 0; frame < frames; frame++) game.frame(frame);
  };
  compare({ ...row, peer: 'visibility-polygon', target: 10 }, frames, ours, () =>
    eyes.forEach(look),
  );
}

async function besideRaycaster(input) {
  const [browser, server] = await Promise.all([launch(), serve(ROOT)]);
  try {
    const { page, errors } = await openPage(browser, `${server.url}bench/js/raycaster.html`);
    assert.deepEqual(errors, []);
    const [ours, plugin, theirs] = await page.evaluate(() => window.figures);
    report({ job: row.job, input, peer: 'phaser-raycaster' }, ours, theirs);
    report({ job: row.job, input: 'through the plugin', peer: 'phaser-raycaster' }, plugin, theirs);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

export async function stealthRows() {
  if (wanted(row.job, row.input)) await besideVisibilityPolygon(stealthLevel());
  const input = 'the same, in Chromium';
  if (wanted(row.job, input)) await besideRaycaster(input);
}
