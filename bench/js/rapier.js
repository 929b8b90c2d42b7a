// One ray a call, beside Rapier's quickest route: a single collider, and no normal.
import assert from 'node:assert/strict';
import { Scene, createHit } from '../../dist/index.js';
import { compare, wanted } from '../harness/measure.js';
import { loop } from './loop.js';
import { town } from './worlds.js';

function polylineOf(rapier, rings) {
  const vertices = rings.flat().flatMap(({ x, y }) => [x, y]);
  const indices = [];
  for (const ring of rings) {
    const first = indices.length / 2;
    ring.forEach((_, i) => indices.push(first + i, first + ((i + 1) % ring.length)));
  }
  const shape = rapier.ColliderDesc.polyline(new Float32Array(vertices), new Uint32Array(indices));
  return new rapier.World({ x: 0, y: 0 }).createCollider(shape);
}

export async function rapierRows() {
  for (const edges of [100, 10000]) {
    const row = {
      job: 'scene.cast',
      input: `town, ${edges.toLocaleString('en')} edges`,
      target: 5,
    };
    if (!wanted(row.job, row.input)) continue;
    const { default: rapier } = await import('@dimforge/rapier2d-simd-compat');
    await rapier.init();
    const { rings, eyes } = town(edges);
    const scene = new Scene();
    for (const ring of rings) scene.addPolygon(ring);
    scene.optimize();
    const collider = polylineOf(rapier, rings);
    const rays = eyes.map(({ x, y, dx, dy }) => new rapier.Ray({ x, y }, { x: dx, y: dy }));
    const agreeing = eyes.filter(({ x, y, dx, dy }, i) => {
      return (
        Math.abs(scene.cast(x, y, dx, dy).distance - collider.castRay(rays[i], 1e9, true)) < 0.1
      );
    });
    assert.ok(agreeing.length > 0.99 * eyes.length, row.job);

    const count = 4 * eyes.length;
    const scope = { scene, collider, eyes, rays, hit: createHit(), eye: null };
    const cast = `eye = eyes[i % ${eyes.length}], scene.cast(eye.x, eye.y, eye.dx, eye.dy`;
    const peer = loop(count, `collider.castRay(rays[i % ${eyes.length}], 1e9, true)`, scope);
    row.peer = `Rapier ${rapier.version()}, SIMD`;
    compare(row, count, loop(count, `${cast})`, scope), peer);
    row.job = 'scene.cast with out';
    compare(row, count, loop(count, `${cast}, undefined, hit)`, scope), peer);
  }
}
