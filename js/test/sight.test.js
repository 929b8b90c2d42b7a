import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Fan, Mask, Region, Scene, Shape } from 'sightline';
import { areaOf, near, refuses } from './support/near.js';
import { seeded, star } from './support/random.js';

function hall() {
  const scene = new Scene();
  const room = scene.addRectangle(0, 0, 10, 10, { room: true });
  const crate = scene.addRectangle(6, 4, 2, 2);
  return { scene, room, crate };
}

test('a region has its outline, area and walls', () => {
  const { scene, room, crate } = hall();
  const region = scene.visibility(4, 5);
  near([region.area, areaOf(region.points)], [84, 84]);
  assert.equal(region.points.length, region.count);
  assert.deepEqual(
    Array.from(region.coordinates()),
    region.points.flatMap(({ x, y }) => [x, y]),
  );
  assert.deepEqual(new Set(region.obstacles()), new Set([room, crate]));
  assert.deepEqual(new Set(region.edges().map(({ id }) => id)), new Set([0, room, crate]));
  const lengths = region.walls().map(({ x1, y1, x2, y2 }) => Math.hypot(x2 - x1, y2 - y1));
  near(
    lengths.reduce((a, b) => a + b),
    40 - 6 + 2,
  );
  const vertices = new Float32Array(2 * region.count + 4);
  assert.ok(region.triangleFan(vertices) > region.count);
  near(vertices, { 0: 4, 1: 5 });
  refuses(() => region.triangleFan(new Float32Array(2)), 'argument');
  near(JSON.parse(JSON.stringify(region)), { area: 84, points: region.points });
});

test('range, cone, clip and filter cut it', () => {
  const { scene, crate } = hall();
  const area = (options) => scene.visibility(4, 5, options).area;
  near(area({ range: 1 }), Math.PI);
  near(area({ angle: Math.PI, fov: Math.PI / 2 }), 16);
  near(area({ clip: { x: 1, y: 2, width: 4, height: 5 } }), 20);
  near(area({ ignore: crate }), 100);
  const counts = [0.1, 0.001].map(
    (arcTolerance) => scene.visibility(4, 5, { range: 1, arcTolerance }).count,
  );
  assert.ok(counts[0] < counts[1] / 5);
});

test('an empty region holds nothing', () => {
  for (const region of [new Region(), hall().scene.visibility(4, 5, { range: 0 })]) {
    near(region, { area: 0, count: 0, points: [] });
    assert.deepEqual([region.contains(4, 5), region.walls(), region.obstacles()], [false, [], []]);
  }
});

test('regions keep their own answers, exact on arcs, after their scene has gone', () => {
  const { scene } = hall();
  const wide = scene.visibility(4, 5);
  const small = scene.visibility(2, 2, { range: 1, arcTolerance: 0.2 });
  scene.destroy();
  for (let angle = 0; angle < 6; angle += 0.1) {
    const at = (reach) => [2 + reach * Math.cos(angle), 2 + reach * Math.sin(angle)];
    assert.deepEqual([small.contains(...at(0.9999)), small.contains(...at(1.0001))], [true, false]);
    assert.deepEqual([wide.contains(...at(1.5)), wide.contains(9, 5)], [true, false]);
    assert.deepEqual(
      [0.5, 2.5].map((r) => wide.overlaps(Shape.circle(9, 5, r))),
      [false, true],
    );
  }
});

test('a shape flush behind a door overlaps the region, and is not seen', () => {
  const scene = new Scene();
  scene.addRectangle(0, 0, 200, 100, { room: true });
  scene.addSegment(100, 0, 100, 100);
  const region = scene.visibility(30, 50);
  const [before, behind] = [80, 100].map((x) => Shape.rectangle(x, 40, 20, 20));
  assert.deepEqual(
    [region.sees(before), region.sees(behind), region.overlaps(behind)],
    [true, false, true],
  );
});

test('a region answers the same after others have been computed', () => {
  const random = seeded(9);
  const at = () => 100 * random();
  const scene = new Scene();
  for (let i = 0; i < 12; i++) {
    scene.addPolygon(star(random, at(), at(), 10, 5));
    scene.addCircle(at(), at(), 6);
  }
  const probes = Array.from({ length: 60 }, (_, i) =>
    i % 2 ? Shape.circle(at(), at(), 3) : Shape.polygon(star(random, at(), at(), 4, 3)),
  );
  const mask = new Mask(25, 25, { pixelWidth: 4 });
  const answers = (region) => {
    mask.clear();
    mask.paintRegion(region);
    const seen = probes.map((probe) => [
      region.overlaps(probe),
      region.contains(probe.points[0].x, probe.points[0].y),
    ]);
    return [seen, region.walls(), region.obstacles(), mask.read()];
  };
  const kept = Array.from({ length: 200 }, (_, i) => {
    const clip = i & 4 ? { x: at(), y: at() / 2, width: 30, height: 50 } : null;
    const options = { range: i & 1 ? at() : Infinity, angle: i, fov: i & 2 ? 2 : 7, clip };
    const region = scene.visibility(at(), at(), options);
    return [region, answers(region)];
  });
  for (const [region, first] of kept) assert.deepEqual(answers(region), first);
});

test('thousands of regions are asked by turns, and recomputed between questions', () => {
  const { scene } = hall();
  const eyeOf = (i, round) => [1 + ((i + round) % 4), 1 + (i % 80) / 10];
  const regions = Array.from({ length: 3000 }, (_, i) =>
    scene.visibility(...eyeOf(i, 0), { range: 0.5 }),
  );
  const eyes = regions.map((_, i) => eyeOf(i, 0));
  for (let round = 1; round < 5; round++) {
    regions.forEach((region, i) => {
      if (i % 3 === round % 3)
        scene.visibility(...(eyes[i] = eyeOf(i, round)), { range: 0.5 }, region);
    });
    regions.forEach((region, i) => {
      const [x, y] = eyes[i];
      assert.ok(region.contains(x, y + 0.49) && !region.contains(x, y + 0.51), `region ${i}`);
    });
  }
});

test('a reused region forgets the last, but survives a refused call', () => {
  const { scene } = hall();
  const region = scene.visibility(4, 5);
  const { points } = region;
  assert.equal(region.contains(9, 5), false);
  assert.equal(scene.visibility(9, 9, {}, region), region);
  refuses(() => scene.visibility(NaN, 9, {}, region), 'not-finite');
  assert.equal(region.contains(9, 5), true);
  assert.equal(region.points, points);
  assert.deepEqual(points, scene.visibility(9, 9).points);
  near(region.eye, { x: 9, y: 9 });
});

test('a fan is its rays', () => {
  const { scene, room, crate } = hall();
  const fan = new Fan();
  assert.equal(scene.castFan(4, 5, 4, { range: 4.5 }, fan), fan);
  near(fan, {
    count: 4,
    directions: [1, 0, 0, 1, -1, 0, 0, -1],
    depths: [2, Infinity, 4, Infinity],
    ids: [crate, 0, room, 0],
    edges: { 0: 3, 2: 3 },
  });
  scene.castFan(4, 5, 3, { spacing: 'screen', angle: Math.PI, fov: 1 }, fan);
  near(fan.depths, [4, 4, 4]);
});

test('a region keeps its answers through later regions and refused calls', () => {
  const scene = new Scene();
  scene.addRectangle(0, 0, 100, 100, { room: true });
  scene.addSegment(50, 0, 50, 100);
  const answers = (region) => [
    region.contains(10, 10),
    region.contains(90, 10),
    region.coordinates(),
    region.walls(),
  ];
  const left = scene.visibility(20, 50);
  const before = answers(left);
  assert.deepEqual(before.slice(0, 2), [true, false]);
  assert.throws(() => scene.visibility(NaN, 50, null, left), { code: 'not-finite' });
  assert.deepEqual(answers(left), before);
  const right = scene.visibility(80, 50);
  assert.deepEqual(answers(left), before);
  assert.throws(() => scene.visibility(NaN, 50, null, left), { code: 'not-finite' });
  assert.deepEqual(answers(left), before);
  assert.deepEqual(answers(right).slice(0, 2), [false, true]);
  scene.visibility(20, 50, null, right);
  scene.destroy();
  assert.deepEqual(answers(right), before);
});
