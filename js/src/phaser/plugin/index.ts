export type { DebugStyle } from './debug.js';
export type { Eye, EyeConfig, EyeEvent, EyeListener } from './eyes/eye.js';
export type { Fog, FogConfig } from './fog.js';
export type { Lamp, LampConfig } from './lamp.js';
export type { Lighting, LightingConfig } from './lighting.js';
export type { Ignoring, SightHit } from './sight-queries.js';
export { Sight, SightlinePlugin, type SightStats } from './sight.js';
export type { Source, SourceOptions, Sources, TileRule } from './read/sources.js';
