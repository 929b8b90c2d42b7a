/**
 * The Phaser plugin, and the replacement for `Phaser.Geom.Intersects`.
 * @module sightline/phaser
 */
export type { CircleLike, LineLike, PointLike, PolygonLike } from './geometry.js';
export type { RectangleLike, TriangleLike, Vec3, Vec4 } from './geometry.js';
export { installIntersects, type PhaserLike } from './install.js';
export { Intersects } from './intersects.js';
export * from './plugin/index.js';
