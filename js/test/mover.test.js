import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Mover, Scene, Shape } from '../../dist/index.js';
import { near, refuses } from './support/near.js';

const UP = { x: 0, y: -1 };

/** @type {(options?: import('../../dist/index.js').MoverOptions) => Mover} */
const heroWith = (options) => new Mover(Shape.rectangle(-8, -24, 16, 24), { up: UP, ...options });

test('a mover reports its place, its flags and its contacts', () => {
  const scene = new Scene();
  const floor = scene.addRectangle(-100, 0, 200, 10);
  const wall = scene.addRectangle(50, -100, 10, 100, { layers: 2 });
  const hero = heroWith();
  assert.equal(scene.move(hero, 60, 2), hero);
  near(hero, { x: 42, y: 0, onFloor: true, onWall: true, onCeiling: false, crushed: false }, 0);
  assert.deepEqual(hero.contacts, [
    { x: 42, y: 0, normalX: 0, normalY: -1, id: floor, kind: 'floor' },
    { x: 50, y: -12, normalX: -1, normalY: 0, id: wall, kind: 'wall' },
  ]);
  near(scene.move(hero.clone(), 30, 2, { layers: 1 }), { x: 72, y: 0, onWall: false });
  near(scene.move(hero, 30, 2, { ignore: [floor, wall] }), { x: 72, y: 2, contacts: [] });
});

test('each setting reaches the engine', () => {
  const scene = new Scene();
  scene.addSegment(-100, 0, 100, 0, { oneWay: true });
  scene.addRectangle(20, -5, 20, 5);
  scene.addPolygon([-20, 0, -60, -60, -60, 0]);
  near(scene.move(heroWith({ stepHeight: 5 }), 20, 1), { x: 20, y: -5 });
  near(scene.move(heroWith({ maxSlope: 1 }), -22, 1), { x: -22, y: -15 });
  near(scene.move(heroWith({ dropThrough: true }), 0, 1), { y: 1, onFloor: false });
  near(scene.move(heroWith({ radius: 2, y: -9 }), 0, 9), { y: -2, onFloor: true });
  near(scene.move(heroWith({ x: 30, maxPush: 4 }), 0, 0), { y: 0, crushed: true });
  near(scene.move(heroWith({ up: null }), 0, 1), { onFloor: false, onWall: true });
});

test('each mover has a memory of its own, which a clone copies', () => {
  const scene = new Scene();
  const lifts = [0, 200].map((x) => scene.addRectangle(x - 50, 0, 100, 10, { moving: true }));
  const movers = [0, 200].map((x) => scene.move(heroWith({ x }), 0, 1));
  movers.push(movers[0].clone());
  scene.setPose(lifts[0], 7, 3);
  scene.setPose(lifts[1], -5, 0);
  for (const mover of movers) scene.move(mover, 0, 1);
  near(movers, [
    { x: 7, y: 3 },
    { x: 195, y: 0 },
    { x: 7, y: 3 },
  ]);
});

test('a scene gives the shortest push out of a grid', () => {
  const scene = new Scene();
  const grid = scene.addTiles({ columns: 2, rows: 2, cellWidth: 32, solid: [0, 1, 1, 1] });
  near(scene.separation(Shape.circle(30, 29, 5)), { x: -3, y: -2 });
  assert.equal(scene.separation(Shape.circle(30, 29, 5), { ignore: grid }), null);
  assert.equal(scene.separation(Shape.circle(10, 10, 5)), null);
});

test('a bad mover is refused by name, and left as it was', () => {
  const scene = new Scene();
  const hero = heroWith({ x: 5 });
  assert.throws(() => scene.move(hero, NaN, 0), /Scene.move: dx must be a finite number/);
  assert.equal(hero.x, 5);
  assert.throws(() => scene.move(heroWith({ maxSlope: 45 }), 0, 0), /maxSlope must be in radians/);
  assert.throws(() => scene.move(heroWith({ maxPush: -1 }), 0, 0), /mover.maxPush must not be neg/);
  assert.throws(() => scene.move(heroWith({ up: [0, -1] }), 0, 0), /mover.up.x/);
  assert.throws(() => heroWith({ stepheight: 4 }), /no setting called stepheight/);
  hero.shape = Shape.polygon([0, 0, 4, 2, 0, 4, 1, 2]);
  assert.throws(() => scene.move(hero, 0, 0), /mover.shape must be convex/);
  hero.shape = Shape.ellipse(0, 0, 9, 9, 0, 1e-6);
  refuses(() => scene.move(hero, 0, 0), 'limit');
  refuses(() => scene.move({ x: 0, y: 0 }, 0, 0), 'argument');
  refuses(() => new Mover(8), 'argument');
});
