// The right answers where Phaser's are wrong, as docs/phaser-intersects.md lists them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Intersects as I } from 'sightline/phaser';
import { C, L, P, R, SQUARE, T } from './support/figures.js';
import { areaOf, near, xy } from './support/near.js';
import { seeded, star } from './support/random.js';

const BOX = R(0, 0, 10, 10);

test('an almost upright ray keeps its precision', () => {
  const down = (x) => L(x, 100, x + Math.cos(Math.PI / 2) * 2000, 2100);
  near(I.GetLineToLine(down(400), L(0, 437, 1000, 437), true), { x: 400, y: 437, z: 337 / 2000 });
  for (let x = 1; x < 800; x++) {
    near(I.GetLineToLine(down(x), L(0, 300, 800, 700), true), { x, y: 300 + x / 2 });
  }
});

test('a ray aimed at a corner never slips out', () => {
  const random = seeded(2);
  for (let i = 0; i < 25000; i++) {
    const points = star(random, 400, 300, 250, 4);
    for (const { x, y } of points) {
      assert.ok(I.GetLineToPoints(L(400, 300, x, y), points, true));
      const angle = Math.atan2(y - 300, x - 400);
      const aimed = L(400, 300, 400 + Math.cos(angle), 300 + Math.sin(angle));
      assert.ok(I.GetLineToPolygon(aimed, { points }, true));
    }
  }
});

test('collinear segments meet at their first shared point', () => {
  const line = L(0, 0, 10, 0);
  for (const [other, x] of [
    [L(5, 0, 15, 0), 5],
    [L(15, 0, 5, 0), 5],
    [line, 0],
    [L(10, 0, 20, 0), 10],
  ]) {
    const out = {};
    assert.equal(I.LineToLine(line, other), true);
    assert.equal(I.LineToLine(line, other, out), true);
    assert.deepEqual(out, { x, y: 0 });
    assert.deepEqual(I.GetLineToLine(line, other), { x, y: 0, z: x / 10 });
  }
  assert.equal(I.LineToLine(line, L(11, 0, 20, 0)), false);
  assert.deepEqual(I.GetLineToLine(line, L(30, 0, 20, 0), true), { x: 20, y: 0, z: 2 });
  assert.deepEqual(I.GetLineToPolygon(L(2, 0, 8, 0), SQUARE), { x: 2, y: 0, z: 0, w: 0 });
  assert.deepEqual(I.GetLineToRectangle(L(2, 0, 8, 0), BOX), xy(2, 0));
});

test("a box's top edge and corner are met from either direction", () => {
  for (const line of [L(-5, 0, 15, 0), L(15, 0, -5, 0)]) {
    assert.equal(I.LineToRectangle(line, BOX), true);
    assert.deepEqual(I.GetLineToRectangle(line, BOX), xy(10, 0, 0, 0));
  }
  assert.equal(I.LineToRectangle(L(-5, 5, 5, -5), BOX), true);
  assert.equal(I.LineToRectangle(L(5, -5, -5, 5), BOX), true);
});

test('a flat triangle is a segment', () => {
  const flat = T(0, 0, 5, 5, 10, 10);
  assert.equal(I.TriangleToLine(flat, L(100, 0, 101, 0)), false);
  assert.equal(I.TriangleToCircle(flat, C(9, 1, 1)), false);
  assert.equal(I.RectangleToTriangle(R(8, 0, 2, 2), flat), false);
  assert.equal(I.TriangleToTriangle(flat, T(8, 0, 10, 0, 10, 2)), false);
  assert.equal(I.TriangleToLine(flat, L(0, 4, 4, 0)), true);
});

test("a triangle's second edge counts", () => {
  assert.equal(I.TriangleToLine(T(0, 0, 10, 0, 0, 10), L(6, 4, 4, 6)), true);
});

test('nearly level circles cross where they should', () => {
  const points = I.GetCircleToCircle(C(400, 300, 50), C(460, 300.000001, 50));
  near(points, xy(430, 260, 430, 340), 1e-5);
  near(I.GetCircleToCircle(C(400, 300, 50), C(460, 300, 50)), xy(430, 340, 430, 260));
});

test('tangent circles share one point wherever they are', () => {
  for (let x = 0; x < 30; x++) {
    for (let y = 0; y < 30; y++) {
      near(I.GetCircleToCircle(C(x, y, 4), C(x + 5, y + 12, 9)), xy(x + 20 / 13, y + 48 / 13));
    }
  }
});

test('light stops where walls cross', () => {
  const walls = [P(0, 0, 100, 0, 100, 100, 0, 100), P(40, 0, 70, 100), P(70, 0, 40, 100)];
  near(areaOf(I.GetRaysFromPointToPolygon(10, 50, walls)), 4750);
});

test('a viewer on a wall sees the free side, and the outermost polygon is a room', () => {
  for (const [x, y] of [
    [5, 0],
    [10, 5],
    [5, 10],
    [0, 5],
    [0, 0],
    [10, 0],
    [10, 10],
    [0, 10],
  ]) {
    near(areaOf(I.GetRaysFromPointToPolygon(x, y, SQUARE)), 100);
  }
  const crate = P(4, 4, 6, 4, 6, 6, 4, 6);
  for (const polygons of [
    [SQUARE, crate],
    [crate, SQUARE],
  ]) {
    for (const [x, y] of [
      [5, 4],
      [6, 5],
      [5, 6],
      [4, 5],
    ]) {
      near(areaOf(I.GetRaysFromPointToPolygon(x, y, polygons)), 40);
    }
    for (const [x, y] of [
      [4, 4],
      [6, 4],
      [6, 6],
      [4, 6],
    ]) {
      near(areaOf(I.GetRaysFromPointToPolygon(x, y, polygons)), 64);
    }
    near(areaOf(I.GetRaysFromPointToPolygon(5, 0, polygons)), 100 - (25 - 4));
  }
});

test('zero lengths and radii are points', () => {
  const dot = L(5, 0, 5, 0);
  assert.equal(I.LineToLine(dot, L(0, 0, 10, 0)), true);
  assert.equal(I.LineToLine(L(0, 0, 10, 0), dot, {}), true);
  assert.equal(I.LineToLine(dot, L(0, -1, 10, 2), {}), false);
  assert.deepEqual(I.GetLineToLine(dot, dot, true), { x: 5, y: 0, z: 0 });
  assert.equal(I.PointToLine({ x: 5, y: 0 }, dot), true);
  assert.equal(I.CircleToRectangle(C(5, 5, 0), BOX), true);
  assert.equal(I.LineToCircle(L(0, 0, 10, 10), C(5, 5, 0)), true);
  assert.equal(I.TriangleToCircle(T(0, 0, 10, 10, 10, 0), C(5, 5, 0)), true);
  assert.deepEqual(I.GetLineToCircle(L(0, 0, 10, 10), C(5, 5, 0)), xy(5, 5));
  assert.deepEqual(I.GetLineToCircle(dot, C(0, 0, 5)), xy(5, 0));
});

test('NaN in any field meets nothing', () => {
  const meeting = {
    Line: [L(-1, 4, 12, 6), L(4, -1, 6, 12)],
    Rectangle: [R(0, 0, 10, 10), R(4, 4, 10, 10)],
    Circle: [C(5, 5, 6), C(9, 5, 6)],
    Triangle: [T(-2, 0, 12, 1, 5, 12), T(0, 10, 10, 9, 5, -2)],
    Point: [{ x: 5, y: 5 }],
  };
  const hit = (result) => (Array.isArray(result) ? result.length > 0 : Boolean(result));
  for (const name of Object.keys(I)) {
    const [, a, b] = /^(?:Get)?(\w+)To(\w+?)(?:Segment)?$/.exec(name) ?? [];
    if (!meeting[a] || !meeting[b]) continue;
    const shapes = [meeting[a][0], meeting[b][a === b ? 1 : 0]];
    assert.equal(hit(I[name](...shapes)), true, name);
    shapes.forEach((shape, i) => {
      for (const field of Object.keys(shape)) {
        const spoilt = shapes.with(i, { ...shape, [field]: NaN });
        assert.equal(hit(I[name](...spoilt)), false, `${name} ${i} ${field}`);
      }
    });
  }
  for (let i = 0; i < 5; i++) {
    assert.equal(I.RectangleToValues(BOX, ...[0, 9, 0, 9, 0].with(i, NaN)), false);
  }
  assert.equal(I.GetLineToPolygon(L(NaN, 5, 20, 5), SQUARE, true), null);
  assert.equal(I.PolygonToPolygon(SQUARE, P(1, 1, 5, NaN, 5, 5)), false);
  assert.deepEqual(I.GetRaysFromPointToPolygon(NaN, 5, SQUARE), []);
  near(areaOf(I.GetRaysFromPointToPolygon(5, 5, [P(1, 1, 2, NaN, 2, 2), P(), SQUARE])), 100);
});

test('plain rectangles work', () => {
  assert.equal(I.RectangleToRectangle(BOX, R(90, 90, 5, 5)), false);
  assert.equal(I.LineToRectangle(L(2, 2, 3, 3), BOX), true);
  assert.deepEqual(I.GetLineToRectangle(L(5, 5, 15, 5), BOX), xy(10, 5));
});

test('out may be plain or null', () => {
  const line = L(5, 5, 15, 5);
  const hit = { x: 10, y: 5, z: 0.5 };
  for (const out of [() => ({}), () => null]) {
    assert.deepEqual(I.GetLineToLine(line, L(10, 0, 10, 10), false, out()), hit);
    assert.deepEqual(I.GetLineToPoints(line, SQUARE.points, false, out()), hit);
    assert.deepEqual(I.GetLineToPolygon(line, SQUARE, null, out()), { ...hit, w: 0 });
  }
  assert.deepEqual(I.GetLineToRectangle(line, BOX, null), xy(10, 5));
  assert.deepEqual(I.GetRectangleIntersection(BOX, BOX, null), BOX);
});

test('the output may be one of the inputs', () => {
  const first = R(0, 0, 10, 10);
  assert.deepEqual(I.GetRectangleIntersection(first, R(5, 5, 10, 10), first), R(5, 5, 5, 5));
});
