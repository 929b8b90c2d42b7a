// Plain objects with the fields of Phaser's shapes.
import { xy } from './near.js';

export const L = (x1, y1, x2, y2) => ({ x1, y1, x2, y2 });
export const R = (x, y, width, height) => ({ x, y, width, height });
export const C = (x, y, radius) => ({ x, y, radius });
export const T = (x1, y1, x2, y2, x3, y3) => ({ x1, y1, x2, y2, x3, y3 });
export const P = (...numbers) => ({ points: xy(...numbers) });
export const SQUARE = P(0, 0, 10, 0, 10, 10, 0, 10);
