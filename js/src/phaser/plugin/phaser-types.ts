// Phaser's types, for the plugin alone. The directive below survives into the declarations, so a
// project that uses `Intersects` without Phaser installed still compiles.

// eslint-disable-next-line @typescript-eslint/ban-ts-comment
/** @ts-ignore */
export type { default } from 'phaser';
