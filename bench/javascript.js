// The npm package on Node: beside its peers, and then a row for each of its calls.
import { callRows } from './js/calls.js';
import { importRows } from './js/import.js';
import { intersectsRows } from './js/intersects.js';
import { lightingRows } from './js/lighting.js';
import { movingRows } from './js/moving.js';
import { pathRows } from './js/paths.js';
import { rapierRows } from './js/rapier.js';
import { stealthRows } from './js/stealth.js';
import { upkeepRows } from './js/upkeep.js';
import { watchingRows } from './js/watching.js';

importRows();
await stealthRows();
await watchingRows();
await lightingRows();
await rapierRows();
await movingRows();
await pathRows();
await upkeepRows();
intersectsRows();
callRows();
