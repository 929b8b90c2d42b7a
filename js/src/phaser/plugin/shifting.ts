// Moves game objects by distances in the world, whatever containers they are in.
import type Phaser from './phaser-types.js';
import type { Vec2 } from '../../index.js';
import { Watch } from './follow/watch.js';
import { placementOf } from './read/placement.js';
import type { GameObject } from './read/sources.js';

type Body = Phaser.Physics.Arcade.Body;

const awaited = new WeakSet<Body>();

/** Moves the object so that its point `from` goes to (x, y). */
export function shiftInWorld(object: GameObject, from: Vec2, x: number, y: number): void {
  const place = object as Vec2;
  if (!object.parentContainer) {
    // In this order, an object whose origin is that point gets the mover's very numbers.
    [place.x, place.y] = [x + (place.x - from.x), y + (place.y - from.y)];
    return;
  }
  const { a, b, c, d, determinant } = placementOf(object.parentContainer);
  if (determinant === 0) return;
  place.x += (d * (x - from.x) - c * (y - from.y)) / determinant;
  place.y += (a * (y - from.y) - b * (x - from.x)) / determinant;
}

/**
 * Makes the object end this frame where its body does. Arcade adds the body's motion in the world
 * to the object's own x and y, which a scaled or turned container takes somewhere else.
 */
export function keepWithBody(object: GameObject, body: Body): void {
  if (!object.parentContainer || awaited.has(body)) return;
  const { a, b, c, d } = placementOf(object.parentContainer);
  if (a === 1 && b === 0 && c === 0 && d === 1) return;
  const watch = new Watch();
  awaited.add(body);
  watch.calls(body, ['postUpdate'], () => {
    watch.end();
    awaited.delete(body);
    if (body.moves) redoInWorld(object, body.deltaXFinal(), body.deltaYFinal());
  });
}

function redoInWorld(object: GameObject, dx: number, dy: number): void {
  if (!object.parentContainer) return;
  const { a, b, c, d } = placementOf(object.parentContainer);
  shiftInWorld(object, { x: a * dx + c * dy, y: b * dx + d * dy }, dx, dy);
}
