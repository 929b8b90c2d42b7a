import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Shape, angleOf, direction } from 'sightline';
import { near, refuses, xy } from './support/near.js';

const square = Shape.rectangle(0, 0, 10, 10);
const ring = Shape.polygonRings([square.points, [2, 2, 8, 2, 8, 8, 2, 8]]);

test('points may be flat, typed, objects or pairs, and are copied', () => {
  const flat = [0, 0, 4, 0, 0, 3];
  const forms = [
    flat,
    Float32Array.from(flat),
    Int16Array.from(flat),
    xy(...flat),
    [
      [0, 0],
      [4, 0],
      [0, 3],
    ],
  ];
  const shapes = forms.map((points) => Shape.polygon(points));
  flat.fill(9);
  for (const shape of shapes) assert.deepEqual(shape.points, xy(0, 0, 4, 0, 0, 3));
});

test('each constructor makes its shape', () => {
  near(Shape.point(1, 2), { kind: 'point', count: 1, points: xy(1, 2) });
  near(Shape.segment(1, 2, 3, 4), { kind: 'chain', points: xy(1, 2, 3, 4) });
  near(Shape.circle(1, 2, 3), { kind: 'circle', points: xy(1, 2), radius: 3 });
  near(Shape.triangle(0, 0, 4, 0, 0, 3).area(), 6);
  near(square.points, xy(0, 0, 10, 0, 10, 10, 0, 10));
  near(Shape.turnedRectangle(5, 5, 4, 2, Math.PI / 2).bounds(), {
    x: 4,
    y: 3,
    width: 2,
    height: 4,
  });
  near(Shape.ellipse(0, 0, 20, 10).area() / (200 * Math.PI), 1, 0.005);
  near(Shape.capsule(0, 0, 10, 0, 2).area() / (40 + 4 * Math.PI), 1, 0.005);
  near(Shape.loop(square.points).area(), 0);
  near(ring, { count: 8, ringEnds: [4, 8] });
  near(ring.area(), 64);
});

test('invalid shapes are refused by cause', () => {
  refuses(() => Shape.polygon([0, 0, 1]), 'argument');
  refuses(() => Shape.polygon(undefined), 'argument');
  refuses(() => Shape.polygon('0 0 1 1 '), 'argument');
  refuses(() => Shape.polygon([]), 'empty');
  refuses(() => Shape.polygonRings([[0, 0, 1, 1], []]), 'empty');
  refuses(() => Shape.chain([{ x: 1 }]), 'not-finite');
  refuses(() => Shape.chain([{ x: 1, y: 1 }, null]), 'not-finite');
  refuses(() => Shape.point(1e16, 0), 'too-large');
  refuses(() => Shape.circle(0, 0, -1), 'negative');
  refuses(() => Shape.circle(0, 0), 'not-finite');
  refuses(() => Shape.rectangle(0, 0, -1, 1), 'negative');
  refuses(() => Shape.turnedRectangle(0, 0, 1, 1, NaN), 'not-finite');
  refuses(() => Shape.ellipse(0, 0, -1, 1), 'negative');
  refuses(() => Shape.capsule(0, 0, 1, 1, NaN), 'not-finite');
  refuses(() => square.posed(Infinity, 0), 'not-finite');
  refuses(() => square.cast(0, 0, 0, 0), 'zero-direction');
  refuses(() => square.sweep(NaN, 0, ring), 'not-finite');
  refuses(() => square.overlaps([0, 0, 1, 1]), 'argument');
});

for (const [name, shape] of [
  ['plain', ring],
  ['prepared', ring.prepare()],
]) {
  test(`a ${name} shape answers every question`, () => {
    const disc = Shape.circle(15, 5, 2);
    assert.deepEqual(
      [1, 2, 5].map((x) => shape.containsPoint(x, 5)),
      [true, true, false],
    );
    assert.deepEqual(
      [disc, Shape.circle(12, 5, 2)].map((c) => shape.overlaps(c)),
      [false, true],
    );
    assert.deepEqual([square.covers(shape), shape.covers(square)], [true, false]);
    near(shape.centroid(), { x: 5, y: 5 });
    near(shape.cast(5, 5, 2, 0), {
      x: 8,
      y: 5,
      distance: 3,
      along: 1.5,
      normalX: -1,
      normalY: 0,
      edge: 5,
    });
    assert.equal(shape.cast(5, 5, 2, 0, 2.9), null);
    near(shape.castSegment(-4, 5, 4, 5), { x: 0, along: 0.5, edge: 3 });
    near(shape.crossings(Shape.segment(9, 5, 20, 5)), [{ x: 10, y: 5, edgeA: 1, edgeB: 0 }]);
    near(shape.distance(disc), { distance: 3, ax: 10, ay: 5, bx: 13, by: 5 });
    near(disc.sweep(-6, 0, shape), { fraction: 0.5, x: 10, y: 5, normalX: 1, normalY: 0 });
    assert.equal(disc.sweep(6, 0, shape), null);
    assert.equal(disc.separation(shape), null);
    near(Shape.circle(11, 5, 2).separation(square), { x: 1, y: 0 });
    near(shape.posed(1, 2, Math.PI / 2), { ringEnds: [4, 8], points: { 1: { x: 1, y: 12 } } });
  });
}

test('there may be more crossings than there was room for', () => {
  const zigzag = Shape.chain(Array.from({ length: 5001 }, (_, i) => [i, i % 2 ? 1 : -1]));
  assert.equal(zigzag.crossings(Shape.segment(0, 0, 5000, 0)).length, 5000);
});

test('a shape passed as out is overwritten, even by its own pose', () => {
  const shape = ring.prepare();
  assert.equal(Shape.circle(1, 0, 2, shape), shape);
  assert.equal(shape.posed(5, 5, 0, shape), shape);
  near(shape.bounds(), { x: 4, y: 3, width: 4, height: 4 });
  assert.equal(ring.count, 8);
});

test('angles are exact at quarter turns', () => {
  assert.deepEqual(direction(Math.PI / 2), { x: 0, y: 1 });
  assert.equal(angleOf(-1, 0), Math.PI);
});

test('a polygon with many holes in no order is measured and met like any other', () => {
  const square = (x, y, side) => [x, y, x + side, y, x + side, y + side, x, y + side];
  const cells = Array.from({ length: 400 }, (_, i) => (i * 173) % 400);
  const squares = (inset, side) =>
    cells.map((cell) => square(10 * (cell % 20) + inset, 10 * Math.floor(cell / 20) + inset, side));
  const sieve = Shape.polygonRings([square(0, 0, 200), ...squares(2, 6)]);
  const [grains, dust, plugs] = [squares(3, 4), squares(0.5, 1), squares(1, 2)].map((rings) =>
    Shape.polygonRings(rings),
  );
  assert.equal(sieve.area(), 200 * 200 - 400 * 36);
  assert.ok(Math.hypot(sieve.centroid().x - 100, sieve.centroid().y - 100) < 1e-9);
  assert.deepEqual([sieve.overlaps(grains), sieve.overlaps(plugs)], [false, true]);
  assert.deepEqual([sieve.covers(dust), sieve.covers(plugs)], [true, false]);
  assert.equal(sieve.crossings(plugs).length, 800);
});
