// Intersects beside real Phaser on ordinary input, and beside the core on input full of ties.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Shape } from 'sightline';
import { Intersects, installIntersects } from 'sightline/phaser';
import { argumentMakers } from './support/arguments.js';
import { C, L, P, R, T } from './support/figures.js';
import { areaOf, near } from './support/near.js';
import { loadPhaser } from './support/phaser.js';
import { seeded, star } from './support/random.js';

for (const phaser of [loadPhaser('phaser3'), loadPhaser('phaser')]) {
  describe(`Phaser ${phaser.VERSION}`, () => {
    const theirs = { ...phaser.Geom.Intersects };
    const random = seeded(7);
    const makers = argumentMakers(phaser, random);

    test('every function is there, and installing can be undone', () => {
      assert.equal(Object.keys(theirs).length, 27);
      assert.deepEqual(
        Object.keys(theirs).filter((name) => !makers[name]),
        ['GetRaysFromPointToPolygon'],
      );
      const undo = installIntersects(phaser);
      assert.deepEqual(phaser.Geom.Intersects, Intersects);
      undo();
      assert.deepEqual(phaser.Geom.Intersects, theirs);
      assert.equal(Intersects.GetLineToLine(L(0, 0, 2, 2), L(0, 2, 2, 0)).constructor, Object);
    });

    for (const [name, makeArguments] of Object.entries(makers)) {
      test(`${name} gives the same answers, order and classes`, (t) => {
        t.after(installIntersects(phaser));
        const outcomes = new Set();
        for (let i = 0; i < 3000; i++) {
          const given = makeArguments();
          const [expected, actual] = [theirs, Intersects].map((all) => all[name](...given));
          near(actual, expected, 1e-6, `${name}(${JSON.stringify(given)})`);
          assert.equal(
            (actual?.[0] ?? actual)?.constructor,
            (expected?.[0] ?? expected)?.constructor,
          );
          outcomes.add(Boolean(expected?.length ?? expected?.width ?? expected));
        }
        assert.equal(outcomes.size, 2);
      });
    }

    for (const name of ['LineToLine', 'LineToCircle']) {
      test(`${name} writes the same point on a hit`, () => {
        for (let i = 0; i < 3000; i++) {
          const [given, expected, actual] = [makers[name](), {}, {}];
          const hit = theirs[name](...given, expected);
          assert.equal(Intersects[name](...given, actual), hit);
          if (hit) near(actual, expected, 1e-7);
        }
      });
    }

    test('GetRaysFromPointToPolygon lights the same area as polygons move, come and go', (t) => {
      t.after(installIntersects(phaser));
      const crate = (i) => ({
        points: star(random, 20 + 30 * (i % 3), 20 + 30 * (i >> 2), 12, 3 + (i % 4)),
      });
      const crates = [0, 1, 2, 4, 5, 6, 8, 9, 10].map(crate);
      for (let i = 0; i < 150; i++) {
        for (const point of crates[i % 9].points) point.x += 0.2 * random() - 0.1;
        const polygons = [P(0, 0, 100, 0, 100, 100, 0, 100), ...crates.slice((i >> 3) % 3)];
        const given = [100 * random(), 100 * random(), polygons];
        const ends = Intersects.GetRaysFromPointToPolygon(...given);
        near(areaOf(ends), areaOf(theirs.GetRaysFromPointToPolygon(...given)), 0.5);
        for (const end of ends) {
          assert.ok(end instanceof phaser.Math.Vector4);
          const outline = Shape.loop(polygons[end.w].points);
          near(outline.distance(Shape.point(end.x, end.y)).distance, 0);
        }
      }
    });
  });
}

describe('on a small grid, where most cases tie', () => {
  const random = seeded(11);
  const at = () => Math.floor(6 * random());
  const several = (count) => Array.from({ length: count }, at);
  const figures = {
    Line: (n = several(4)) => [L(...n), Shape.segment(...n)],
    Circle: (n = several(3)) => [C(...n), Shape.circle(...n)],
    Triangle: (n = several(6)) => [T(...n), Shape.triangle(...n)],
    Rectangle: (n = [at(), at(), 1 + at(), 1 + at()]) => [R(...n), Shape.rectangle(...n)],
    Polygon: (n = several(10)) => [P(...n), Shape.polygon(n)],
  };

  for (const name of Object.keys(Intersects)) {
    const [, a, b] = /^(\w+)To(\w+)$/.exec(name) ?? [];
    if (!figures[a] || !figures[b]) continue;
    test(`${name} and its points agree with the shapes of the core`, () => {
      for (let i = 0; i < 3000; i++) {
        const [[first, shapeA], [second, shapeB]] = [figures[a](), figures[b]()];
        const label = JSON.stringify([first, second]);
        assert.equal(Intersects[name](first, second), shapeA.overlaps(shapeB), label);
        if (a === 'Circle' && b === a && first.x === second.x && first.y === second.y) continue;
        const points = [Intersects[`Get${name}`](first, second) ?? []].flat();
        const crossings = shapeA.crossings(shapeB);
        assert.equal(points.length > 0, crossings.length > 0, label);
        for (const { x, y } of points) {
          for (const shape of [shapeA, shapeB])
            near(distanceToOutline(shape, x, y), 0, 1e-12, label);
        }
      }
    });
  }
});

function distanceToOutline(shape, x, y) {
  const [center] = shape.points;
  if (shape.kind === 'circle') return Math.hypot(x - center.x, y - center.y) - shape.radius;
  return Shape.loop(shape.points).distance(Shape.point(x, y)).distance;
}
