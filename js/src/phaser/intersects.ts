import * as crossings from './intersects/crossings.js';
import * as hits from './intersects/hits.js';
import * as polygons from './intersects/polygons.js';
import * as tests from './intersects/tests.js';

/** `Phaser.Geom.Intersects`, exact, and with polygons added. It takes plain objects too. */
export const Intersects = { ...tests, ...crossings, ...hits, ...polygons };
