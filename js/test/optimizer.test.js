import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Scene } from 'sightline';

function field(scene, count, options) {
  return Array.from({ length: count }, (_, i) =>
    scene.addRectangle(10 * (i % 20), 10 * Math.floor(i / 20), 4, 4, options),
  );
}

/** Plays frames of 100 rays, and counts those in which the scene optimized itself. */
function play(scene, frames, edit = () => {}) {
  let optimized = 0;
  for (let frame = 0; frame < frames; frame++) {
    edit(frame);
    const { looseEdges } = scene.summarize();
    for (let i = 0; i < 100; i++) scene.cast(7, 7, 1 + i, 50);
    if (scene.summarize().looseEdges < looseEdges) optimized++;
  }
  return optimized;
}

test('a scene optimizes itself after many queries, not a few, and again for the next level', () => {
  const scene = new Scene();
  for (let level = 0; level < 4; level++) {
    scene.ids().forEach((id) => scene.remove(id));
    field(scene, 200);
    const hit = scene.cast(7, 7, 3, 5);
    assert.deepEqual([play(scene, 5), play(scene, 300)], [0, 1]);
    assert.deepEqual(scene.cast(7, 7, 3, 5), hit);
  }
});

test('it can be told not to', () => {
  const scene = new Scene({ autoOptimize: false });
  field(scene, 20);
  assert.equal(play(scene, 300), 0);
  scene.optimize();
  assert.equal(scene.summarize().looseEdges, 0);
});

for (const [options, most] of [
  [{ moving: true }, 1],
  [{}, 3],
]) {
  test(`obstacles that keep moving, given ${JSON.stringify(options)}, cause no thrashing`, () => {
    const scene = new Scene();
    field(scene, 20);
    const movers = field(scene, 20, options);
    const move = (frame) => movers.forEach((id) => scene.setPose(id, 0, 20 + (frame % 7)));
    const optimized = play(scene, 3000, move);
    assert.ok(optimized >= 1 && optimized <= most, `${optimized} times`);
  });
}
