// What an eye looks for.
import { Shape } from '../../../index.js';
import { shapeOf } from '../read/outline.js';
import { readOutlines } from '../read/read-outlines.js';
import { isActive, isDestroyed, isGroup, isTileLayer } from '../read/sources.js';
import { membersOf, refuse, typeOf, type Source } from '../read/sources.js';

const AS_DRAWN = {};

/** Each member of a group or layer is a target; a container or composite is one as a whole. */
export function eachTarget(source: Source, visit: (target: Source) => unknown): void {
  if (typeof source !== 'object' || source === null) refuse('look for', source, 'it is no object');
  if (isDestroyed(source)) return;
  if (!isGroup(source) && typeOf(source) !== 'Layer') visit(source);
  else for (const member of membersOf(source, AS_DRAWN) ?? []) eachTarget(member, visit);
}

/** The target's shapes as they are now. A tilemap layer can be seen only as an obstacle. */
export function shapesOf(target: Source): Shape[] {
  return readShapes(target) ?? refuse('look for', target, 'it has no size');
}

function readShapes(target: Source): Shape[] | null {
  if (target instanceof Shape) return [target];
  if (isDestroyed(target) || !isActive(target) || isTileLayer(target)) return [];
  const members = membersOf(target, AS_DRAWN);
  if (members) return members.flatMap((member) => readShapes(member) ?? []);
  return readOutlines(target, AS_DRAWN)?.map((outline) => shapeOf(outline)) ?? null;
}
