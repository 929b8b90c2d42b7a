// The habits of Phaser's Intersects that games rely on, as docs/phaser-intersects.md lists them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Intersects as I } from 'sightline/phaser';
import { C, L, P, R, SQUARE, T } from './support/figures.js';
import { areaOf, near, xy } from './support/near.js';

const BOX = R(0, 0, 10, 10);
const WALL = L(5, -5, 5, 5);

test('z is a fraction of the line, above 1 for a ray', () => {
  assert.deepEqual(I.GetLineToLine(L(0, 0, 20, 0), WALL), { x: 5, y: 0, z: 0.25 });
  assert.deepEqual(I.GetLineToLine(L(0, 0, 1, 0), WALL, true), { x: 5, y: 0, z: 5 });
  assert.deepEqual(I.GetLineToLine(L(0, 0, 5, 0), WALL), { x: 5, y: 0, z: 1 });
});

test('a miss is null', () => {
  assert.equal(I.GetLineToLine(L(0, 0, 1, 0), WALL), null);
  assert.equal(I.GetLineToLine(L(0, 0, 0, 9), WALL, true), null);
  assert.equal(I.GetLineToPoints(L(0, 0, 1, 0), []), null);
  assert.equal(I.GetLineToPolygon(L(0, 0, 1, 0), []), null);
});

test('out comes back on a hit; a miss leaves it for a line and zeroes it for a loop', () => {
  const out = { x: 7, y: 7, z: 7, w: 7 };
  const miss = L(20, 20, 30, 30);
  assert.equal(I.GetLineToLine(miss, WALL, false, out), null);
  assert.deepEqual(out, { x: 7, y: 7, z: 7, w: 7 });
  assert.equal(I.GetLineToPoints(miss, SQUARE.points, false, out), null);
  assert.deepEqual(out, { x: 0, y: 0, z: 0, w: 7 });
  assert.equal(I.GetLineToLine(L(0, 1, 9, 1), WALL, false, out), out);
  assert.equal(I.GetLineToPolygon(miss, SQUARE, false, out), null);
  assert.deepEqual(out, { x: 0, y: 0, z: 0, w: 0 });
  assert.equal(I.GetLineToPoints(L(5, 5, 15, 5), SQUARE.points, false, out), out);
  assert.equal(I.GetLineToPolygon(L(5, 5, 15, 5), SQUARE, false, out), out);
});

test('polygons are outlines', () => {
  assert.equal(I.GetLineToPolygon(L(2, 5, 4, 5), SQUARE), null);
  assert.deepEqual(I.GetLineToPolygon(L(5, 5, 15, 5), SQUARE), { x: 10, y: 5, z: 0.5, w: 0 });
  assert.deepEqual(I.GetLineToPolygon(L(0, 5, -9, 5), SQUARE), { x: 0, y: 5, z: 0, w: 0 });
});

test('an out array is appended to', () => {
  const out = ['earlier'];
  assert.equal(I.GetLineToRectangle(L(-5, 5, 5, 5), BOX, out), out);
  assert.equal(I.GetPolygonToPolygon(SQUARE, P(10, 10, 20, 10, 20, 20), out), out);
  assert.deepEqual(out, ['earlier', ...xy(0, 5, 10, 10)]);
});

test('a shape inside another meets it and has no crossings', () => {
  assert.equal(I.LineToRectangle(L(2, 2, 3, 3), BOX), true);
  assert.deepEqual(I.GetLineToRectangle(L(2, 2, 3, 3), BOX), []);
  assert.equal(I.CircleToCircle(C(0, 0, 9), C(1, 1, 2)), true);
  assert.deepEqual(I.GetCircleToCircle(C(0, 0, 9), C(1, 1, 2)), []);
  assert.equal(I.TriangleToCircle(T(0, 0, 90, 0, 0, 90), C(9, 9, 1)), true);
  assert.deepEqual(I.GetTriangleToCircle(T(0, 0, 90, 0, 0, 90), C(9, 9, 1)), []);
});

test('a crossing at a corner comes once for each edge', () => {
  assert.deepEqual(I.GetLineToRectangle(L(-5, -5, 15, 15), BOX), xy(0, 0, 10, 10, 10, 10, 0, 0));
  assert.deepEqual(
    I.GetRectangleToRectangle(BOX, BOX),
    xy(10, 0, 0, 0, 10, 0, 10, 10, 10, 10, 0, 10, 0, 0, 0, 10),
  );
});

test("LineToLine's out is any object, or null", () => {
  const out = [];
  assert.equal(I.LineToLine(L(0, 1, 9, 1), WALL, out), true);
  assert.deepEqual({ ...out }, { x: 5, y: 1 });
  assert.equal(I.LineToLine(L(0, 1, 9, 1), WALL, null), true);
});

test('nearest is the start, else the end, else the foot; a miss writes it too', () => {
  const nearest = (line) => {
    const point = {};
    return [I.LineToCircle(line, C(0, 0, 5), point), point.x, point.y];
  };
  assert.deepEqual(nearest(L(-4, 1, 9, 1)), [true, -4, 1]);
  assert.deepEqual(nearest(L(-4, 1, 1, 1)), [true, -4, 1]);
  assert.deepEqual(nearest(L(9, 1, -4, 1)), [true, -4, 1]);
  assert.deepEqual(nearest(L(-8, 1, 8, 1)), [true, 0, 1]);
  assert.deepEqual(nearest(L(-8, 7, 8, 7)), [false, 0, 7]);
  assert.deepEqual(nearest(L(10, 1, 20, 1)), [false, 10, 1]);
});

test('PointToLine is a capsule whose radius is the thickness', () => {
  assert.equal(I.PointToLine({ x: 11, y: 0 }, L(0, 0, 10, 0)), true);
  assert.equal(I.PointToLine({ x: 12, y: 0 }, L(0, 0, 10, 0)), false);
  assert.equal(I.PointToLine({ x: 5, y: 2 }, L(0, 0, 10, 0), 2), true);
});

test('PointToLineSegment allows 1 on a slant and nothing on the level', () => {
  assert.equal(I.PointToLineSegment({ x: 5, y: 6 }, L(0, 0, 10, 10)), true);
  assert.equal(I.PointToLineSegment({ x: 5, y: 0.001 }, L(0, 0, 10, 0)), false);
});

test('touching rectangles meet, and empty ones never do', () => {
  assert.equal(I.RectangleToRectangle(BOX, R(10, 10, 5, 5)), true);
  assert.deepEqual(I.GetRectangleIntersection(BOX, R(10, 2, 5, 5)), R(10, 2, 0, 5));
  for (const empty of [R(5, 5, 0, 9), R(5, 5, 9, 0), R(5, 5, -1, 9)]) {
    assert.equal(I.RectangleToRectangle(BOX, empty), false);
    assert.deepEqual(I.GetRectangleToRectangle(empty, BOX), []);
  }
  assert.equal(I.RectangleToValues(R(5, 5, 0, 0), 0, 9, 0, 9), true);
});

test('the loop closes itself, and a repeated first point is harmless', () => {
  for (const points of [SQUARE.points, [...SQUARE.points, SQUARE.points[0]]]) {
    assert.deepEqual(I.GetLineToPoints(L(-5, 5, 5, 5), points), { x: 0, y: 5, z: 0.5 });
  }
});

test('rays come by rising angle, name their polygon, and can be filled', () => {
  const crate = P(6, 4, 8, 4, 8, 6, 6, 6);
  const ends = I.GetRaysFromPointToPolygon(4, 5, [SQUARE, crate]);
  near(areaOf(ends), 100 - (18 - 2));
  near(
    ends.map(({ z }) => z),
    ends.map(({ x, y }) => Math.atan2(y - 5, x - 4)),
  );
  assert.ok(ends.every((end, i) => i === 0 || end.z >= ends[i - 1].z));
  assert.ok(ends.every(({ x, w }) => w === (x === 6 ? 1 : 0)));
});

test('rays that miss are dropped', () => {
  near(I.GetRaysFromPointToPolygon(-5, -5, SQUARE), xy(10, 0, 0, 0, 0, 10));
  assert.deepEqual(I.GetRaysFromPointToPolygon(0, 0, []), []);
});

test('GetRectangleIntersection is never null, and leaves a stale output', () => {
  assert.deepEqual(I.GetRectangleIntersection(BOX, R(20, 20, 1, 1)), R(0, 0, 0, 0));
  assert.deepEqual(I.GetRectangleIntersection(BOX, R(20, 20, 1, 1), R(1, 2, 3, 4)), R(1, 2, 3, 4));
});

test('the lowest polygon wins a tie', () => {
  const others = [P(50, 50, 60, 50, 60, 60), P(0, 5, 3, 4, 3, 6), SQUARE];
  assert.equal(I.GetLineToPolygon(L(-3, 5, -2, 5), others, true).w, 1);
  assert.equal(I.GetLineToPolygon(L(-3, 5, -2, 5), others.toReversed(), true).w, 0);
});

test('endless lines and rectangles work', () => {
  const out = {};
  assert.equal(I.LineToLine(L(0, 1, Number.MAX_SAFE_INTEGER, 1), L(4, 0, 6, 2), out), true);
  near(out, { x: 5, y: 1 });
  assert.equal(I.RectangleToRectangle(R(0, 0, Infinity, Infinity), R(50, 50, 1, 1)), true);
  assert.equal(I.CircleToRectangle(C(-3, -4, 5), R(0, 0, Infinity, Infinity)), true);
  assert.equal(I.CircleToRectangle(C(-3, -4, 4.9), R(0, 0, Infinity, Infinity)), false);
  const diagonal = L(-Number.MAX_SAFE_INTEGER, -Number.MAX_SAFE_INTEGER, 1e20, 1e20);
  for (const [gap, touches] of [
    [0, true],
    [2 ** -40, false],
  ]) {
    assert.equal(I.LineToLine(diagonal, L(1 + gap, 1, 5, 1)), touches);
    assert.equal(I.LineToRectangle(diagonal, R(1 + gap, 0, 1, 1)), touches);
    assert.equal(I.TriangleToLine(T(1 + gap, 1, 5, 1, 5, 0), diagonal), touches);
    assert.equal(I.PointToLine({ x: 1 + gap, y: 1 }, diagonal, 0), touches);
  }
});

test("Phaser 3.55's argument order is refused by name", () => {
  const change = { name: 'TypeError', message: /3\.60.*isRay/ };
  assert.throws(() => I.GetLineToLine(WALL, WALL, {}), change);
  assert.throws(() => I.GetLineToPoints(WALL, SQUARE.points, {}), change);
  assert.throws(() => I.GetLineToPolygon(WALL, SQUARE, {}), change);
});
