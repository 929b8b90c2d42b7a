export { angleOf, direction } from './angles.js';
export { SightlineError, type ErrorCode } from './errors.js';
export { Fan, type FanOptions } from './fan.js';
export { Side } from './obstacles.js';
export type {
  ObstacleInfo,
  ObstacleOptions,
  SceneOptions,
  SceneSummary,
  Tiles,
} from './obstacles.js';
export { Region, type RegionEdge, type VisibilityOptions } from './region.js';
export { createHit } from './results.js';
export type { Contact, Crossing, Gap, Hit, Impact, ShapeHit } from './results.js';
export { HIT_STRIDE, Scene, type BounceOptions, type CastAllOptions, type Ray } from './scene.js';
export { Shape, type ShapeKind } from './shape.js';
export type { Box, EyeOptions, Filter, Id, Points, RayOptions, Vec2, Wall } from './types.js';
