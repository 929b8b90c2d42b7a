import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Scene } from 'sightline';
import { refuses } from './support/near.js';

const looseIn = (scene) => scene.summarize().looseEdges;

function field(scene, count, options, left = 0) {
  return Array.from({ length: count }, (_, i) =>
    scene.addRectangle(left + 10 * (i % 20), 10 * Math.floor(i / 20), 4, 4, options),
  );
}

/** Plays frames of 100 rays, and returns how many edges the scene optimized in each. */
function play(scene, frames, edit = () => {}) {
  return Array.from({ length: frames }, (_, frame) => {
    edit(frame);
    const before = looseIn(scene);
    for (let i = 0; i < 100; i++) scene.cast(7, 7, 1 + i, 50);
    return before - looseIn(scene);
  });
}

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

test('each new level is optimized whole at its first query', () => {
  const scene = new Scene();
  for (let level = 0; level < 4; level++) {
    scene.ids().forEach((id) => scene.remove(id));
    const ids = field(scene, 200);
    assert.ok(looseIn(scene) >= 800);
    assert.equal(scene.cast(7, 2, 1, 0).id, ids[1]);
    assert.equal(looseIn(scene), 0);
    play(scene, 100);
  }
});

test('a scene that is refilled every frame is not optimized whole every frame', () => {
  const scene = new Scene();
  const steps = play(scene, 20, () => {
    scene.ids().forEach((id) => scene.remove(id));
    field(scene, 200);
  });
  assert.equal(steps[0], 800);
  assert.ok(Math.max(...steps.slice(1)) <= 64, `${steps}`);
});

function dig(scene) {
  const solid = Array.from({ length: 64 * 64 }, (_, i) => (i * i) % 7 < 2);
  const grid = scene.addTiles({ columns: 64, rows: 64, cellWidth: 10, solid });
  scene.optimize();
  return play(scene, 500, (frame) => {
    const cell = (frame * 389) % solid.length;
    scene.setCell(grid, cell % 64, cell >> 6, !solid[cell]);
  });
}

test('small steps keep up with digging, and are the same in a replay', () => {
  const scene = new Scene();
  const steps = dig(scene);
  assert.ok(sum(steps) > 1000 && Math.max(...steps) <= 128, `${steps}`);
  assert.ok(looseIn(scene) <= 64);
  assert.deepEqual(dig(new Scene()), steps);
});

for (const movers of [0, 20]) {
  test(`streamed chunks come in over many frames, beside ${movers} unflagged movers`, () => {
    const scene = new Scene();
    const crates = field(scene, movers);
    const chunks = [0, 1, 2].map((i) => field(scene, 40, {}, 200 * i));
    scene.optimize();
    const steps = play(scene, 1000, (frame) => {
      crates.forEach((id) => scene.setPose(id, 0, 500 + (frame % 7)));
      if (frame % 100) return;
      chunks.shift().forEach((id) => scene.remove(id));
      chunks.push(field(scene, 40, {}, 600 + 2 * frame));
    });
    assert.ok(Math.max(...steps) <= 64, `${steps}`);
    assert.ok(looseIn(scene) <= 8 * movers, `${looseIn(scene)} are loose`);
  });
}

test('a door that has come to rest is optimized again', () => {
  const scene = new Scene();
  const [door] = field(scene, 200);
  scene.optimize();
  play(scene, 30, (frame) => scene.setPose(door, 0, -frame));
  play(scene, 200);
  assert.equal(looseIn(scene), 0);
});

for (const [options, most] of [
  [{ moving: true }, 0],
  [{}, 2400], // A hundredth of the edges that move.
]) {
  test(`obstacles that keep moving, given ${JSON.stringify(options)}, cause no thrashing`, () => {
    const scene = new Scene();
    field(scene, 20);
    const movers = field(scene, 20, options);
    scene.optimize();
    const move = (frame) => movers.forEach((id) => scene.setPose(id, 0, 20 + (frame % 7)));
    const optimized = sum(play(scene, 3000, move));
    assert.ok(optimized <= most, `${optimized} edges`);
  });
}

test('it can be left to the caller, whole or in steps', () => {
  const scene = new Scene({ autoOptimize: false });
  field(scene, 200);
  const hit = scene.cast(7, 7, 3, 5);
  assert.equal(sum(play(scene, 100)), 0);
  scene.optimizeSome(0);
  assert.equal(looseIn(scene), 800);
  scene.optimizeSome(100);
  assert.equal(looseIn(scene), 700);
  assert.deepEqual(scene.cast(7, 7, 3, 5), hit);
  scene.optimizeSome(Infinity);
  assert.equal(looseIn(scene), 0);
  field(scene, 200, {}, 200);
  scene.optimize();
  assert.equal(looseIn(scene), 0);
  for (const edges of [-1, NaN, undefined]) refuses(() => scene.optimizeSome(edges), 'argument');
});
