// A frame of a stealth game: a door slides, 20 guards look along their cones, and a torch shines.
import assert from 'node:assert/strict';
import { Region, Scene } from '../../dist/index.js';
import { ROOT, launch, openPage, serve } from '../../js/test/support/browser.js';
import { areaOf } from '../../js/test/support/near.js';
import { compare, report, wanted } from '../harness/measure.js';
import { stealthLevel } from './worlds.js';

const JOB = 'stealth frame';
const SQUARES = { job: '21 regions in squares', input: 'stealth level' };

/**
 * The peer has no cones, circles or edits. So both sides get the level with 16-sided pillars and no
 * door, and give the points of all that each eye sees within a square.
 */
async function besideVisibilityPolygon({ side, cell, solid, pillars, eyes, range }) {
  const { default: peer } = await import('visibility-polygon');
  const scene = new Scene();
  scene.addTiles({ columns: side, rows: side, cellWidth: cell, solid });
  for (const { x, y, radius } of pillars) {
    const angles = Array.from({ length: 16 }, (_, i) => (i * Math.PI) / 8);
    scene.addPolygon(
      angles.map((a) => ({ x: x + radius * Math.cos(a), y: y + radius * Math.sin(a) })),
    );
  }
  scene.optimize();
  const edges = [...scene.ids()].flatMap((id) => scene.edges(id));
  const segments = peer.breakIntersections(
    edges.map(({ x1, y1, x2, y2 }) => [
      [x1, y1],
      [x2, y2],
    ]),
  );

  const region = new Region();
  const ours = ({ x, y }) => {
    const clip = { x: x - range, y: y - range, width: 2 * range, height: 2 * range };
    return scene.visibility(x, y, { clip }, region).points;
  };
  const theirs = ({ x, y }) =>
    peer.computeViewport([x, y], segments, [x - range, y - range], [x + range, y + range]);
  const agreeing = eyes.slice(0, 100).filter((eye) => {
    const area = areaOf(theirs(eye).map(([x, y]) => ({ x, y })));
    return Math.abs(area / areaOf(ours(eye)) - 1) < 0.02;
  });
  assert.ok(agreeing.length > 90, SQUARES.job);

  const row = { ...SQUARES, peer: 'visibility-polygon', target: 10 };
  compare(
    row,
    eyes.length / 21,
    () => eyes.forEach(ours),
    () => eyes.forEach(theirs),
  );
}

async function besideRaycaster(input) {
  const [browser, server] = await Promise.all([launch(), serve(ROOT)]);
  try {
    const { page, errors } = await openPage(browser, `${server.url}bench/js/raycaster.html`);
    assert.deepEqual(errors, []);
    const [ours, plugin, theirs] = await page.evaluate(() => window.figures);
    report({ job: JOB, input, peer: 'phaser-raycaster' }, ours, theirs);
    report({ job: JOB, input: 'through the plugin', peer: 'phaser-raycaster' }, plugin, theirs);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

export async function stealthRows() {
  if (wanted(SQUARES.job, SQUARES.input)) await besideVisibilityPolygon(stealthLevel());
  const input = 'in Chromium';
  if (wanted(JOB, input) || wanted(JOB, 'through the plugin')) await besideRaycaster(input);
}
