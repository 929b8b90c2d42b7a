/**
 * Light and fog on plain WebGL 1 or 2, from the polygons that the engine computes.
 * @module sightline/webgl
 */
export type { RenderStats } from './device.js';
export { FogRenderer, type FogDrawing } from './fog-renderer.js';
export { LightRenderer, type LightDrawing } from './light-renderer.js';
export type { Surface as NormalSurface } from './normals.js';
export type { Matrix, Viewport } from './viewport.js';
