// Where a thing is, as one point.
import type { Vec2 } from '../../../index.js';
import { boxOf } from './bodies.js';
import { Placement, pictureOf, placementOf } from './placement.js';
import { bodyOf, isActive, isDestroyed, isMatterBody, isOfScene } from './sources.js';
import { isPointer, isTile, isTiledObject } from './sources.js';
import type { GameObject, Thing } from './sources.js';
import { footShift } from './tile-outlines.js';
import { anchorOf } from './tiled-objects.js';

/** The centre of its body if it has one, the middle of a tile's cell, or else its x and y. */
export function centerOf(thing: Thing): Vec2 {
  const { x, y } = frameOf(thing);
  return { x, y };
}

/** Whether it is destroyed, or is or rides on a Matter body that was scaled to nothing. */
export function isNowhere(thing: Thing): boolean {
  return isDestroyed(thing) || (!isActive(thing) && Number.isNaN(frameOf(thing).x));
}

/** The coordinates about `centerOf`. They turn, scale and flip as the thing is drawn. */
export function frameOf(thing: Thing): Placement {
  const frame = isOfScene(thing) ? flippedFrameOf(thing) : plainFrameOf(thing);
  const body = bodyOf(thing);
  if (!body) return frame;
  if (isMatterBody(body)) return frame.moveTo(body.position.x, body.position.y);
  const { x, y, width, height } = boxOf(body);
  return frame.moveTo(x + width / 2, y + height / 2);
}

function flippedFrameOf(object: GameObject): Placement {
  if (!object.flipX && !object.flipY) return placementOf(object);
  return pictureOf(object).enter(object.displayOriginX ?? 0, object.displayOriginY ?? 0);
}

function plainFrameOf(thing: Thing): Placement {
  if (isMatterBody(thing)) return new Placement().enter(0, 0, thing.angle);
  if (bodyOf(thing)) return new Placement();
  if (isTiledObject(thing)) return anchorOf(thing);
  if (isPointer(thing)) {
    const { x, y } = thing.camera?.getWorldPoint(thing.x, thing.y) ?? thing;
    return new Placement().enter(x, y);
  }
  if (!isTile(thing)) return placementOf(thing);
  const { baseTileWidth, baseTileHeight, tilemapLayer } = thing.layer;
  const shift = footShift(thing);
  return (tilemapLayer ? placementOf(tilemapLayer) : new Placement())
    .enter(thing.pixelX + shift.x, thing.pixelY + shift.y)
    .enter(baseTileWidth / 2, baseTileHeight / 2);
}
