// Asks regions about points from JavaScript, beside a plain loop over their coordinates.
import { Scene } from '../dist/index.js';
import { compare, wanted } from './harness/measure.js';
import { loop } from './js/loop.js';
import { town } from './js/worlds.js';

const QUESTIONS = 20000;

/** @type {(xy: Float64Array, x: number, y: number) => boolean} */
function crossingNumber(xy, x, y) {
  let inside = false;
  for (let i = 0, j = xy.length - 2; i < xy.length; j = i, i += 2) {
    if (xy[i + 1] > y === xy[j + 1] > y) continue;
    const crossing = xy[i] + ((y - xy[i + 1]) * (xy[j] - xy[i])) / (xy[j + 1] - xy[i + 1]);
    if (x < crossing) inside = !inside;
  }
  return inside;
}

const { rings, eyes } = town(10000);
const scene = new Scene();
for (const ring of rings) scene.addPolygon(ring);
scene.optimize();

const VIEWS = { 'all round': {}, 'cone of 70°': { range: 250, fov: 1.22 } };
for (const [view, options] of Object.entries(VIEWS)) {
  for (const count of [1, 32]) {
    const job = count > 1 ? `region.contains, ${count} by turns` : 'region.contains, one region';
    const input = `town, ${view}`;
    if (!wanted(job, input)) continue;
    const regions = eyes.slice(0, count).map(({ x, y }) => scene.visibility(x, y, options));
    const outlines = regions.map((region) => region.coordinates());
    const probes = Float64Array.from(
      eyes.flatMap(({ dx }, i) => [
        eyes[i % count].x + 150 * dx,
        eyes[i % count].y + 150 * eyes[i ^ 1].dy,
      ]),
    );
    const scope = { regions, outlines, probes, crossingNumber };
    const point = 'probes[(2 * i) & 8191], probes[(2 * i + 1) & 8191]';
    const ours = loop(QUESTIONS, `regions[i % ${count}].contains(${point})`, scope);
    const plain = loop(QUESTIONS, `crossingNumber(outlines[i % ${count}], ${point})`, scope);
    // The loop has chords for arcs.
    if (Math.abs(ours() - plain()) > QUESTIONS / 200) throw new Error(`${job}: the answers differ`);
    compare({ job, input, peer: 'crossing-number loop', target: 1 }, QUESTIONS, ours, plain);
  }
}
