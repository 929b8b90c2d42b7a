// Turns game objects, eyes and lamps towards a direction in the world.
import type Phaser from './phaser-types.js';
import { angleOf, direction } from '../../index.js';
import { Viewpoint } from './eyes/viewpoint.js';
import { frameOf, isNowhere } from './read/center.js';
import { placementOf } from './read/placement.js';
import { isOfScene, type GameObject, type Thing } from './read/sources.js';

/** A game object whose picture faces +x, or an eye, lamp or view. */
export type Turnable = Phaser.GameObjects.GameObject | Viewpoint;

/** @internal */
export function isTurnable(it: unknown): boolean {
  return it instanceof Viewpoint || ('rotation' in Object(it) && isOfScene(it as Thing));
}

/** @internal Turns it the shorter way towards (dx, dy), by no more than `most` radians. */
export function turnTowards(it: Turnable, dx: number, dy: number, most: number): void {
  function turnFrom(x: number, y: number): number {
    return Math.max(-most, Math.min(angleOf(x * dx + y * dy, x * dy - y * dx), most));
  }
  if (it instanceof Viewpoint) {
    const { angle } = it.pose;
    const { x, y } = direction(angle);
    const turned = direction(angle + turnFrom(x, y));
    it.angle = angleOf(turned.x, turned.y);
    it.followRotation = false;
  } else if (!isNowhere(it)) {
    const object = it as Thing as GameObject & { rotation: number };
    const { a, b } = frameOf(object);
    const isMirrored =
      object.parentContainer && placementOf(object.parentContainer).determinant < 0;
    object.rotation += isMirrored ? -turnFrom(a, b) : turnFrom(a, b);
  }
}
