// Every Intersects call beside Phaser's own, with Phaser's classes going in and coming out.
import assert from 'node:assert/strict';
import { Intersects, installIntersects } from '../../dist/phaser/index.js';
import { argumentMakers } from '../../js/test/support/arguments.js';
import { areaOf } from '../../js/test/support/near.js';
import { loadPhaser } from '../../js/test/support/phaser.js';
import { seeded, star } from '../../js/test/support/random.js';
import { compare, wanted } from '../harness/measure.js';
import { loop } from './loop.js';
import { town } from './worlds.js';

const CASES = 1024;
const phaser = loadPhaser('phaser');
const { Line, Polygon } = phaser.Geom;
const theirs = { ...phaser.Geom.Intersects };
const peer = `Phaser ${phaser.VERSION}`;
const random = seeded(5);

function callRow(name, makeArguments, input = 'random shapes') {
  if (!wanted(name, input)) return;
  const cases = Array.from({ length: CASES }, makeArguments);
  // A column for each argument, so that neither side pays for unpacking.
  const columns = Object.fromEntries(cases[0].map((_, k) => [`c${k}`, cases.map((c) => c[k])]));
  const given = Object.keys(columns).map((column) => `${column}[i & ${CASES - 1}]`);
  const count = 16 * CASES;
  const [ours, phasers] = [Intersects, theirs].map((all) =>
    loop(count, `all.${name}(${given})`, { all, ...columns }),
  );
  assert.equal(ours(), phasers(), name);
  compare({ job: name, input, peer }, count, ours, phasers);
}

function meeting(name, makeArguments) {
  for (;;) {
    const given = makeArguments();
    const answer = theirs[name](...given);
    if (answer?.length ?? answer?.width ?? answer) return given;
  }
}

function lightRow(edges, moving, target) {
  const job = 'GetRaysFromPointToPolygon';
  const input = `${edges.toLocaleString('en')} edges, ${moving ? 'all moving' : 'still'}`;
  if (!wanted(job, input)) return;
  const { rings, eyes } = town(edges);
  const polygons = rings.map((ring) => new Polygon(ring));
  let shift = 0.01;
  const light = (all, { x, y }) => {
    if (moving) {
      shift = -shift;
      for (const { points } of polygons) for (const point of points) point.x += shift;
    }
    return all[job](x, y, polygons);
  };
  const areas = [Intersects, theirs].map((all) => areaOf(light(all, eyes[0])));
  assert.ok(Math.abs(areas[0] / areas[1] - 1) < 0.01, job);
  const count = Math.ceil(4e6 / edges ** 2 / 10) * 4;
  const pass = (all) => loop(count, 'light(all, eyes[i % eyes.length])', { light, all, eyes });
  compare({ job, input, peer, target }, count, pass(Intersects), pass(theirs));
}

const [edgeA, edgeB] = [new Line(), new Line()];

/** What a Phaser game writes today: every edge against every edge, and then containment. */
function edgeByEdge(a, b) {
  const [p, q] = [a.points, b.points];
  for (let i = 0, h = p.length - 1; i < p.length; h = i++) {
    edgeA.setTo(p[h].x, p[h].y, p[i].x, p[i].y);
    for (let j = 0, k = q.length - 1; j < q.length; k = j++) {
      if (theirs.LineToLine(edgeA, edgeB.setTo(q[k].x, q[k].y, q[j].x, q[j].y))) return true;
    }
  }
  return a.contains(q[0].x, q[0].y) || b.contains(p[0].x, p[0].y);
}

function polygonRow() {
  const row = { job: 'PolygonToPolygon', input: '32 corners, half touching', target: 10 };
  if (!wanted(row.job, row.input)) return;
  const a = Array.from({ length: 256 }, () => new Polygon(star(random, 0, 0, 50, 32)));
  const b = a.map(() => {
    const [angle, apart] = [2 * Math.PI * random(), 60 + 50 * random()];
    return new Polygon(star(random, apart * Math.cos(angle), apart * Math.sin(angle), 50, 32));
  });
  const [ours, loops] = [Intersects.PolygonToPolygon, edgeByEdge].map((meet) =>
    loop(2048, 'meet(a[i & 255], b[i & 255])', { meet, a, b }),
  );
  assert.equal(ours(), loops(), row.job);
  compare({ ...row, peer: "a loop on Phaser's LineToLine" }, 2048, ours, loops);
}

export function intersectsRows() {
  installIntersects(phaser);
  lightRow(1000, false, 100);
  lightRow(1000, true, 100);
  lightRow(10, false, 1);
  lightRow(10, true, 1);
  polygonRow();
  const makers = argumentMakers(phaser, random);
  for (const name of Object.keys(makers).sort()) {
    callRow(name, makers[name]);
    callRow(name, () => meeting(name, makers[name]), 'shapes that meet');
  }
  for (const name of ['LineToLine', 'LineToCircle']) {
    const out = new phaser.Math.Vector2();
    callRow(name, () => [...makers[name](), out], 'random shapes, with out');
  }
}
