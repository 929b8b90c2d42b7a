/**
 * Shapes, scenes, rays, regions, movers, paths, light and first-person views.
 * @module sightline
 */
export { angleOf, direction } from './angles.js';
export { SightlineError, type ErrorCode } from './errors.js';
export { Fan, type FanOptions } from './fan.js';
export { Mover, type ContactKind, type MoverContact, type MoverOptions } from './mover.js';
export { Side } from './obstacles.js';
export type {
  ObstacleInfo,
  ObstacleOptions,
  SceneOptions,
  SceneSummary,
  Tiles,
} from './obstacles.js';
export { PathFollower } from './path-follower.js';
export type { Path, PathOptions, WalkingOptions } from './paths.js';
export { Region, type RegionEdge, type VisibilityOptions } from './region.js';
export { createHit } from './results.js';
export type { Contact, Crossing, Gap, Hit, Impact, ShapeHit } from './results.js';
export { HIT_STRIDE, Scene, type BounceOptions, type CastAllOptions, type Ray } from './scene.js';
export { Shape, type ShapeKind } from './shape.js';
export { Sightings, type TeamTarget, type Watcher } from './sightings.js';
export type { Box, EyeOptions, Filter, Id, Points, RayOptions, Vec2, Wall } from './types.js';
export type { NearestObstacle, Pair, SceneContact, Slide } from './results.js';
export type { VisibleCellsOptions } from './cells.js';
export { FogMap, type FogStyle } from './fog-map.js';
export { LightMesh } from './light-mesh.js';
export { drawLights, lightAt, type ColoredLight, type LightingOptions } from './lighting.js';
export type { Blend, Falloff, Light, LightShape, Paint } from './lights.js';
export { Mask, type MaskOptions } from './mask.js';
export type { Pixels } from './pixels.js';
export { View } from './view.js';
export type { Camera, Look, Material, Picked, Sprite, Surface } from './looks.js';
export type { Texture, TextureName } from './looks.js';
export { traceImage, type TraceOptions } from './trace.js';
