// The outlines of physics bodies.
import type { Box, Vec2 } from '../../../index.js';
import { ellipse, flatten, polygon, rectangle, shapeOf, type Outline } from './outline.js';
import { Placement, placementOf } from './placement.js';
import { hasCollapsed, isMatterBody } from './sources.js';
import type { ArcadeBody, GameObject, MatterBody } from './sources.js';

const WORLD = new Placement();
const NO_LEAD = { x: 0, y: 0 };
/**
 * Phaser places a container's child with 32-bit floats, so its body may differ by this share of its
 * coordinates, a few roundings of 2^-24, from what is worked out here.
 */
const FLOAT_ERROR = 2 ** -21;

/** With a `skin`, each side is moved in by that much, but no further than half way to the middle. */
export function readBody(body: ArcadeBody | MatterBody, skin = 0): Outline[] {
  if (isMatterBody(body)) return solidParts(body).map((part) => readPart(part, skin));
  const { x, y, width, height } = boxOf(body);
  const by = Math.min(skin, Math.abs(width) / 4, Math.abs(height) / 4);
  if (body.isCircle) return [ellipse(WORLD, x + width / 2, y + height / 2, width / 2 - by)];
  return [rectangle(WORLD, x + by, y + by, width - 2 * by, height - 2 * by)];
}

/**
 * Where the body is now. A dynamic one catches up with its object only at the next step, so after
 * `setPosition`, `setScale` or `setOffset` this is what `Body.updateFromGameObject` will make it.
 */
export function boxOf(body: ArcadeBody): Readonly<Box> {
  const object = body.gameObject as GameObject | undefined;
  if (!object || !body.prevFrame) return body;
  const { position, offset } = body;
  const at = placementOf(object);
  const { scaleX = 1, scaleY = 1 } = object.parentContainer ? at : object;
  const lead = leadOf(body);
  const { displayOriginX = 0, displayOriginY = 0 } = object;
  const x = at.x + scaleX * (offset.x - displayOriginX) + lead.x;
  const y = at.y + scaleY * (offset.y - displayOriginY) + lead.y;
  const [across, down] = [Math.abs(scaleX), Math.abs(scaleY)];
  const sized = body.syncBounds || (agree(across, body._sx) && agree(down, body._sy));
  return {
    x: agree(x, position.x) ? position.x : x,
    y: agree(y, position.y) ? position.y : y,
    width: sized ? body.width : body.sourceWidth * across,
    height: sized ? body.height : body.sourceHeight * down,
  };
}

/** How far the body is ahead of its object, as it is from a step to the end of the scene's update. */
export function leadOf({ enable, moves, world, position, prevFrame }: ArcadeBody): Readonly<Vec2> {
  if (!enable || !moves || !prevFrame || !world?.stepsLastFrame) return NO_LEAD;
  return { x: position.x - prevFrame.x, y: position.y - prevFrame.y };
}

function agree(ours: number, phasers: number): boolean {
  return Math.abs(ours - phasers) <= FLOAT_ERROR * (1 + Math.abs(ours));
}

/** The first part of a compound body is its hull. Sensors on a solid body are not part of it. */
function solidParts(body: MatterBody): MatterBody[] {
  if (hasCollapsed(body)) return [];
  const parts = body.parts.length > 1 ? body.parts.slice(1) : body.parts;
  const solid = parts.filter((part) => !part.isSensor);
  return solid.length ? solid : parts;
}

function readPart(part: MatterBody, skin: number): Outline {
  const { position, circleRadius: radius } = part;
  if (radius && staysRound(part, radius)) {
    return ellipse(WORLD, position.x, position.y, Math.max(radius - skin, radius / 2));
  }
  const whole = polygon(WORLD, flatten(part.vertices));
  if (skin === 0) return whole;
  const { x, y, width, height } = shapeOf(whole).bounds();
  const [middleX, middleY] = [x + width / 2, y + height / 2];
  const scale = (size: number): number => Math.max(0.5, 1 - (2 * skin) / size);
  const smaller = new Placement().enter(middleX, middleY, 0, scale(width), scale(height));
  return polygon(smaller.enter(-middleX, -middleY), whole.numbers);
}

/** Matter leaves `circleRadius` as it was when it scales a part or moves a body's centre. */
function staysRound({ vertices, position }: MatterBody, radius: number): boolean {
  return vertices.every(
    ({ x, y }) =>
      Math.abs(((x - position.x) ** 2 + (y - position.y) ** 2) / radius ** 2 - 1) < 0.01,
  );
}
