/**
 * Readers for Tiled, LDtk and the other level formats.
 * @module sightline/levels
 */
export { LevelError, type LevelFault } from './errors.js';
export type { AddLevelOptions, Level } from './level.js';
export { openLevel, type LevelSource } from './open.js';
export type { LevelOptions } from './options.js';
export { TILE_BITS } from './types.js';
export type { LevelArt, LevelChunk, LevelLayer, LevelMarker, LevelObject } from './types.js';
export type { LevelObstacle, LevelPlace, LevelTile, Properties, PropertyValue } from './types.js';
