// What `openLevel` gives, told by its fields, so that the plugin never loads the level readers.
import type { Level, LevelObject, LevelObstacle } from '../../../levels/index.js';

export type LevelPart = LevelObject | LevelObstacle;

export function isLevel(thing: object): thing is Level {
  return 'addTo' in thing && 'obstacles' in thing;
}

export function isLevelPart(thing: object): thing is LevelPart {
  return 'class' in thing && 'properties' in thing && 'shape' in thing && 'layer' in thing;
}

export function isLevelObstacle(thing: object): thing is LevelObstacle {
  return 'tiles' in thing && isLevelPart(thing);
}

const listed = new WeakSet<Level>();
const obstaclesOf = new WeakMap<object, LevelObstacle[]>();

/** A level's obstacles, or those of one of its solid objects. Null for anything else. */
export function obstaclesIn(thing: object): readonly LevelObstacle[] | null {
  if (!isLevel(thing)) return obstaclesOf.get(thing) ?? null;
  if (!listed.has(thing)) {
    for (const obstacle of thing.obstacles) {
      const { object } = obstacle;
      if (object) obstaclesOf.set(object, [...(obstaclesOf.get(object) ?? []), obstacle]);
    }
    listed.add(thing);
  }
  return thing.obstacles;
}
