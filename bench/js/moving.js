// A character's move, beside Rapier's character controller on the same level. Each side is asked for
// the same motions, and moves its own characters by its own answers.
import assert from 'node:assert/strict';
import { Mover, Scene, Shape } from '../../dist/index.js';
import { seeded } from '../../js/test/support/random.js';
import { compare, wanted } from '../harness/measure.js';
import { corners, town } from './worlds.js';

const [WALKERS, FRAMES] = [32, 120];
/** Rapier's controller needs a gap to the walls. This is 1/100 of the characters' width. */
const GAP = 0.1;
const STEP_HEIGHT = 4;

/** @typedef {{x: number, y: number}} Vec2 */
/** @typedef {{rings: Vec2[][], starts: (Vec2 & {dx: number, dy: number})[], up?: Vec2}} Level */

/** @type {() => Level} */
function streets() {
  const { rings, eyes } = town(10000);
  const scene = new Scene();
  for (const ring of rings) scene.addLoop(ring);
  const clear = eyes.filter(({ x, y }) => !scene.nearestObstacle(Shape.point(x, y), { range: 10 }));
  const starts = clear.slice(0, WALKERS).map((it) => ({ ...it, dx: 3 * it.dx, dy: 3 * it.dy }));
  return { rings, starts };
}

/**
 * Ground of 1,000 flats, slopes and low steps, with a crate here and there.
 * @type {() => Level}
 */
function hills() {
  const random = seeded(2);
  const ground = [{ x: 0, y: 0 }];
  const crates = [];
  for (let [x, y] = [0, 0]; x < 32000; ground.push({ x, y })) {
    const kind = Math.floor(6 * random());
    if (kind === 0) ground.push({ x, y: (y += random() < 0.5 ? 3 : -3) });
    if (kind === 1 && random() < 0.2) crates.push(corners(x + 8, y - 16, 16, 16));
    [x, y] = [x + 32, kind > 3 ? y + 48 * random() - 24 : y];
  }
  const starts = Array.from({ length: WALKERS }, (_, i) => {
    const { x, y } = ground[20 + 30 * i];
    return { x, y: y - 30, dx: i % 2 ? 3 : -3, dy: 3 };
  });
  const rings = [[...ground, { x: 32000, y: 5000 }, { x: 0, y: 5000 }], ...crates];
  return { rings, starts, up: { x: 0, y: -1 } };
}

/** @type {(level: Level, kind: string) => () => number} */
function ourPass({ rings, starts, up }, kind) {
  const scene = new Scene();
  rings.forEach((ring, i) => scene.addPolygon(ring, { room: !up && i === 0 }));
  scene.optimize();
  const shape = {
    circle: Shape.circle(0, 0, 5),
    box: Shape.rectangle(-5, -8, 10, 16),
    capsule: Shape.segment(0, -3, 0, 3),
  }[kind];
  const settings = { up, radius: kind === 'capsule' ? 5 : 0, stepHeight: STEP_HEIGHT };
  const mover = new Mover(shape, settings);
  return () => {
    let travel = 0;
    for (const { x, y, dx, dy } of starts) {
      [mover.x, mover.y] = [x, y];
      for (let frame = 0; frame < FRAMES; frame++) scene.move(mover, dx, dy);
      travel += Math.hypot(mover.x - x, mover.y - y);
    }
    return travel;
  };
}

/**
 * The level is one polyline, or a collider for each edge. No step of the world is timed.
 * @type {(rapier: object, level: Level, kind: string, asOne: boolean) => () => number}
 */
function rapierPass(rapier, { rings, starts, up }, kind, asOne) {
  const { ColliderDesc } = rapier;
  const world = new rapier.World({ x: 0, y: 0 });
  const edges = rings.flatMap((ring) => ring.map((a, i) => [a, ring[(i + 1) % ring.length]]));
  const vertices = Float32Array.from(edges.flat().flatMap(({ x, y }) => [x, y]));
  const indices = Uint32Array.from(edges.flat().keys());
  if (asOne) world.createCollider(ColliderDesc.polyline(vertices, indices));
  else for (const [a, b] of edges) world.createCollider(ColliderDesc.segment(a, b));
  const shape = {
    circle: ColliderDesc.ball(5),
    box: ColliderDesc.cuboid(5, 8),
    capsule: ColliderDesc.capsule(3, 5),
  }[kind];
  const collider = world.createCollider(shape);
  const controller = world.createCharacterController(GAP);
  if (up) {
    controller.setUp(up);
    controller.enableAutostep(STEP_HEIGHT, 1, false);
    controller.enableSnapToGround(STEP_HEIGHT);
  } else {
    controller.disableSnapToGround();
    controller.setMaxSlopeClimbAngle(Math.PI);
    controller.setMinSlopeSlideAngle(0);
  }
  world.step();
  return () => {
    let travel = 0;
    for (const { x, y, dx, dy } of starts) {
      const [at, motion] = [
        { x, y },
        { x: dx, y: dy },
      ];
      for (let frame = 0; frame < FRAMES; frame++) {
        collider.setTranslation(at);
        controller.computeColliderMovement(collider, motion);
        const moved = controller.computedMovement();
        at.x += moved.x;
        at.y += moved.y;
      }
      travel += Math.hypot(at.x - x, at.y - y);
    }
    return travel;
  };
}

/** @type {(pass: () => number) => number} */
function timeOf(pass) {
  const start = performance.now();
  pass();
  return performance.now() - start;
}

export async function movingRows() {
  for (const [name, build] of [
    ['top-down in a town', streets],
    ['over hills and steps', hills],
  ]) {
    for (const kind of ['circle', 'box', 'capsule']) {
      const row = { job: 'scene.move', input: `${kind}, ${name}`, target: 5 };
      if (!wanted(row.job, row.input)) continue;
      const { default: rapier } = await import('@dimforge/rapier2d-simd-compat');
      await rapier.init();
      const level = build();
      const ours = ourPass(level, kind);
      const peers = [true, false].map((asOne) => rapierPass(rapier, level, kind, asOne));
      const travel = ours();
      for (const peer of peers) assert.ok(Math.abs(peer() / travel - 1) < 0.5, row.input);
      row.peer = `Rapier ${rapier.version()}, SIMD`;
      compare(
        row,
        WALKERS * FRAMES,
        ours,
        timeOf(peers[0]) < timeOf(peers[1]) ? peers[0] : peers[1],
      );
    }
  }
}
