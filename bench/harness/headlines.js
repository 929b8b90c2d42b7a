// The rows that docs/performance.md and its chart show, out of all those in docs/performance.tsv.

/** @typedef {import('./table.js').Result} Result */
/** @typedef {{label: string, results: Result[]}} Headline */

const MAPS = /^(freedoom|ironharvest|starcraft)/;
const TOWN = /^town, 10,000 edges$/;
const ANY = /./;

/**
 * A label, a whole job, its interface, and the inputs to take together.
 * @type {[string, string, string, RegExp][]}
 */
const HEADLINES = [
  ['Region, living scene', 'region, living', 'C', MAPS],
  ['Region, frozen scene', 'region', 'C', MAPS],
  ['Ray, living scene', 'ray, living', 'C', MAPS],
  ['Ray, frozen scene', 'ray', 'C', MAPS],
  ['Line of sight, living scene', 'line of sight, living', 'C', MAPS],
  ['Line of sight, frozen scene', 'line of sight', 'C', MAPS],
  ['Region, never optimised', 'region, never optimised', 'C', MAPS],
  ['Fan of 1,080 rays', 'fan of 1,080', 'C', MAPS],
  ['1,000 moves, then 1,000 rays', 'moves, then 1,000 rays', 'C', /^1,000 of/],
  ['Move an obstacle', 'set pose', 'C', TOWN],
  ['Dig out a tile', 'set cell', 'C', /^140 x/],
  ['Build and optimise a scene', 'build', 'C', MAPS],
  ['Memory for an edge', 'memory, an edge', 'C', TOWN],
  ['Two prepared polygons overlap', 'overlaps', 'C', /corners, prepared/],
  ['Point in a prepared polygon', 'contains_point', 'C', /corners, prepared/],
  ['Overlapping pairs of 10,000 shapes', 'overlapping_pairs', 'C', /^10,000 shapes/],
  ['Shortest path of a point, optimised', 'path', 'C', MAPS],
  ['Shortest path of a point, not optimised', 'path, pathfinder not optimised', 'C', MAPS],
  ['Path with a radius, among 20 movers', 'path with a radius among 20 movers', 'C', MAPS],
  ['Open a door, then find a path', 'door, then a path', 'C', ANY],
  ['Dig a tile, then find a path', 'dig a tile, then a path', 'C', ANY],
  ['Light mask, 1,024 pixels a side', '1024px light mask', 'C', MAPS],
  ['Cells in sight, radius 20', 'visible cells, radius 20', 'C', ANY],
  ['Trace a soft light', 'soft light mesh', 'C', ANY],
  ['First person, 1080p', '1080p frame', 'C', MAPS],
  ['First person, 1080p, every feature', '1080p frame, every feature', 'C', MAPS],
  ['Open a Tiled map of 200 x 200', 'open level', 'tool', /^Tiled .* 200x200/],
  ['Open a level of a usual size', 'open level', 'JavaScript', /^[^,]*$/],
  ['Import the script', 'import', 'JavaScript', /script/],
  ['Size of the script, gzipped', 'import, size', 'JavaScript', ANY],
  ['Ray', 'scene.cast', 'JavaScript', TOWN],
  ['Move a character', 'scene.move', 'JavaScript', ANY],
  ['Path on tiles, optimised', 'scene.findPath, optimised', 'JavaScript', /easystarjs/],
  ['Path on tiles, not optimised', 'scene.findPath', 'JavaScript', /easystarjs/],
  ['21 regions', '21 regions in squares', 'JavaScript', ANY],
  ['20 cones and a torch in Phaser', 'stealth frame', 'JavaScript', /^through the plugin/],
  ['200 eyes watch 200 targets in Phaser', '200 eyes watch 200 targets', 'JavaScript', ANY],
  ['50 moving lamps in Phaser', 'lit frame', 'JavaScript', /^50 moving lamps/],
  ['Fog for 200 moving eyes in Phaser', 'lit frame', 'JavaScript', /200 eyes move/],
  ['GetRaysFromPointToPolygon', 'GetRaysFromPointToPolygon', 'JavaScript', /^1,000 edges/],
];

/**
 * Each headline with its results, which are none until it has been measured.
 * @type {(all: Result[]) => Headline[]}
 */
export const headlinesOf = (all) =>
  HEADLINES.map(([label, job, via, inputs]) => ({
    label: via === 'C' ? label : `${label} (${via})`,
    results: all.filter((row) => row.job === job && row.via === via && inputs.test(row.input)),
  }));
