// Each public query and edit at three sizes, to show how it grows and to set beside the C rows.
import { Fan, HIT_STRIDE, Mask, Region, Scene, Shape, View, createHit } from '../../dist/index.js';
import { seeded, star } from '../../js/test/support/random.js';
import { compare, report, wanted } from '../harness/measure.js';
import { loop } from './loop.js';
import { nativeBaseline } from './native.js';
import { corners, town } from './worlds.js';

const SIZES = [100, 10000, 1000000];
const PASS_MS = 2;
const WARM_UP_MS = 400;

// In these, `e` is the next eye and `f` the one after it. Edits come last, as they loosen walls.
const SCENE_CALLS = {
  'scene.cast, no range': 'scene.cast(e.x, e.y, e.dx, e.dy, undefined, hit)',
  'scene.sees': 'scene.sees(e.x, e.y, f.x, f.y)',
  'scene.cast, range 100': 'scene.cast(e.x, e.y, e.dx, e.dy, near, hit)',
  'scene.castAll, 8 hits': 'scene.castAll(e.x, e.y, e.dx, e.dy, eight, hits)',
  'scene.bounce, 8 hits': 'scene.bounce(e.x, e.y, e.dx, e.dy, eight, hits)',
  'scene.castBatch of 4,096': 'scene.castBatch(rays, undefined, rayHits)',
  'scene.seesBatch of 4,096': 'scene.seesBatch(pairs, undefined, seen)',
  'scene.castFan of 1,080': 'scene.castFan(e.x, e.y, 1080, undefined, fan)',
  'scene.visibility': 'scene.visibility(e.x, e.y, undefined, region)',
  // A region is copied out of the module only when another takes its place.
  'scene.visibility, by turns': 'scene.visibility(e.x, e.y, undefined, i & 1 ? region : second)',
  'scene.visibility, points': 'scene.visibility(e.x, e.y).points',
  'region.contains': 'lit.contains(lit.eye.x + 60 * e.dx, lit.eye.y + 60 * f.dy)',
  'region.overlaps': 'lit.overlaps(bodies[i & 4095])',
  'region.sees': 'lit.sees(bodies[i & 4095])',
  'region.edges': 'lit.edges(edges)',
  'region.obstacles': 'lit.obstacles(ids)',
  'region.walls': 'lit.walls(walls)',
  'region.triangleFan': 'lit.triangleFan(vertices)',
  'mask.paintRegion': 'mask.paintRegion(lit)',
  'mask.paintLight': 'mask.paintLight(scene, lit.eye)',
  'view.render, 640x360': 'view.render(scene, e, image)',
  'scene.obstaclesAt': 'scene.obstaclesAt(e.x + 30, e.y, undefined, ids)',
  'scene.obstaclesOverlapping': 'scene.obstaclesOverlapping(bodies[i & 4095], undefined, ids)',
  'scene.overlappingPairs': 'scene.overlappingPairs()',
  'scene.nearestObstacle': 'scene.nearestObstacle(bodies[i & 4095])',
  'scene.sweep': 'scene.sweep(bodies[i & 4095], 50 * e.dx, 50 * e.dy)',
  'scene.moveAndSlide': 'scene.moveAndSlide(e.x, e.y, 5, 20 * e.dx, 20 * e.dy)',
  'scene.get': 'scene.get(some[i & 15])',
  'scene.edges': 'scene.edges(some[i & 15], walls)',
  'scene.ids': 'scene.ids(ids)',
  'scene.summarize': 'scene.summarize()',
  'scene.setLayers': 'scene.setLayers(some[i & 15], 1 + (i & 16))',
  'scene.setEnabled': 'scene.setEnabled(some[i & 15], i & 16)',
  'scene.setPose': 'scene.setPose(some[i & 15], e.dx, e.dy, 0)',
  'scene.setShape': 'scene.setShape(crate.id ??= scene.add(crates[0], crate), crates[i & 1])',
  'scene.add and remove': 'scene.remove(scene.add(bodies[i & 4095]))',
};

// `big` is a prepared outline with that many edges, and `small` a 32-cornered one on its rim.
const SHAPE_CALLS = {
  'shape.containsPoint': 'big.containsPoint(e.x, e.y)',
  'shape.cast': 'big.cast(e.x, e.y, e.dx, e.dy)',
  'shape.castSegment': 'big.castSegment(e.x, e.y, f.x, f.y)',
  'shape.overlaps': 'big.overlaps(small[i & 255])',
  'shape.covers': 'big.covers(small[i & 255])',
  'shape.crossings': 'big.crossings(small[i & 255], crossings)',
  'shape.distance': 'big.distance(small[i & 255])',
  'shape.separation': 'small[i & 255].separation(big)',
  'shape.sweep': 'small[i & 255].sweep(50 * e.dx, 50 * e.dy, big)',
  'shape.bounds': 'big.bounds()',
  'shape.area': 'plain.area()',
  'shape.centroid': 'plain.centroid()',
  'shape.posed': 'plain.posed(e.x, e.y, e.angle, spare)',
  'shape.prepare': 'plain.prepare().destroy()',
  'Shape.polygon': 'Shape.polygon(outline, spare)',
};

const TILE_CALLS = {
  'scene.setCell': 'scene.setCell(grid, e.column, e.row, solid[e.cell] ^= 1)',
  'scene.addTiles and remove': 'scene.remove(scene.addTiles(tiles))',
};

function timed(job, input, action) {
  const start = performance.now();
  action();
  if (wanted(job, input)) report({ job, input }, (performance.now() - start) * 1e6);
}

function sceneScope(size, input) {
  const { rings, eyes } = town(size);
  const scene = new Scene({ autoOptimize: false });
  timed('scene.addPolygon, all', input, () => rings.forEach((ring) => scene.addPolygon(ring)));
  const crates = [8, 9].map((width) => Shape.polygon(corners(1, 1, width, 4)));
  // Its own row adds it, so that the queries see what the C rows see: a town with nothing loose.
  const crate = { moving: true, id: null };
  timed('scene.optimize', input, () => scene.optimize());
  const lit = scene.visibility(eyes[0].x, eyes[0].y, { range: 256 });
  const rays = Float64Array.from(eyes.flatMap(({ x, y, dx, dy }) => [x, y, dx, dy]));
  const pairs = Float64Array.from(
    eyes.flatMap(({ x, y }, i) => [x, y, eyes[i ^ 1].x, eyes[i ^ 1].y]),
  );
  return {
    ...{ scene, eyes, crate, crates, lit, rays, pairs, some: scene.ids().slice(1, 17) },
    ...{ near: { range: 100 }, eight: { limit: 8 }, hit: createHit(), region: new Region() },
    second: new Region(),
    ...{ hits: [], ids: [], edges: [], walls: [], fan: new Fan(), view: new View() },
    bodies: eyes.map(({ x, y, angle }) => Shape.turnedRectangle(x, y, 8, 6, angle)),
    rayHits: new Float64Array(HIT_STRIDE * eyes.length),
    seen: new Uint8Array(eyes.length),
    vertices: new Float32Array(2 * lit.count + 4),
    mask: new Mask(512, 512, { x: lit.eye.x - 256, y: lit.eye.y - 256 }),
    image: { width: 640, height: 360, data: new Uint8ClampedArray(640 * 360 * 4) },
  };
}

function shapeScope(size) {
  const random = seeded(size);
  const radius = 4 * size;
  const rim = (angle, reach) => ({ x: reach * Math.cos(angle), y: reach * Math.sin(angle) });
  const outline = Array.from({ length: size }, (_, i) =>
    rim((2 * Math.PI * i) / size, radius + 40 * random()),
  );
  const eyes = Array.from({ length: 4096 }, (_, angle) => {
    const at = rim(2 * Math.PI * random(), radius + 200 * random() - 80);
    return { ...at, angle, dx: Math.cos(angle), dy: Math.sin(angle) };
  });
  const small = eyes.slice(0, 256).map(({ x, y }) => Shape.polygon(star(random, x, y, 30, 32)));
  const plain = Shape.polygon(outline);
  const spare = Shape.point(0, 0);
  return { Shape, eyes, outline, small, plain, spare, big: plain.prepare(), crossings: [] };
}

function tileScope(size) {
  const random = seeded(size);
  const side = Math.round(Math.sqrt(2 * size));
  const solid = Uint8Array.from({ length: side * side }, () => random() < 0.2);
  const tiles = { columns: side, rows: side, cellWidth: 32, solid };
  const scene = new Scene({ autoOptimize: false });
  const eyes = Array.from({ length: 4096 }, () => {
    const cell = Math.floor(solid.length * random());
    return { cell, column: cell % side, row: Math.floor(cell / side) };
  });
  return { scene, eyes, solid, tiles, grid: scene.addTiles(tiles) };
}

function measure(row, call, scope) {
  const expression = `e = eyes[i & 4095], f = eyes[(i + 1) & 4095], ${call}`;
  const pass = (count) => loop(count, expression, { ...scope, e: null, f: null });
  if (row.peer) {
    // The engine optimises WebAssembly in the background, which outlasts a row's few short passes.
    const warm = pass(256);
    for (const end = performance.now() + WARM_UP_MS; performance.now() < end;) warm();
  }
  for (let count = 1; ; count *= 4) {
    const trial = pass(count);
    const start = performance.now();
    trial();
    const spent = performance.now() - start;
    if (spent > 100) return report(row, (spent * 1e6) / count);
    if (spent > PASS_MS && (count > 1 || spent > 20)) return compare(row, count, trial);
  }
}

export function callRows() {
  const groups = [
    ['town', SCENE_CALLS, sceneScope, ['scene.addPolygon, all', 'scene.optimize']],
    ['outline', SHAPE_CALLS, shapeScope, []],
    ['tiles', TILE_CALLS, tileScope, []],
  ];
  for (const [world, calls, makeScope, setup] of groups) {
    for (const size of SIZES) {
      const input = `${world}, ${size.toLocaleString('en')} edges`;
      const jobs = Object.keys(calls).filter((job) => wanted(job, input));
      if (jobs.length === 0 && !setup.some((job) => wanted(job, input))) continue;
      const scope = makeScope(size, input);
      for (const job of jobs)
        measure({ job, input, ...nativeBaseline(job, input) }, calls[job], scope);
      scope.scene?.destroy();
      scope.big?.destroy();
    }
  }
}
