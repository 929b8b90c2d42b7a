// sightline/levels on Node. The rules themselves are tested in C, in tests/levels.
import assert from 'node:assert/strict';
import { readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { deflateSync, gzipSync } from 'node:zlib';
import { encode } from 'fast-png';
import { Scene, SightlineError, traceImage } from 'sightline';
import { LevelError, openLevel } from 'sightline/levels';
import { ROOT, launch, openPage, serve } from './support/browser.js';
import { scratchFolder } from './support/consumer.js';
import { summaryOf } from './support/level-summary.js';

const MAPS = join(ROOT, 'tests/levels/maps');
const SAMPLES = [
  ...['cellar.tmx', 'cellar.tmj', 'old.json', 'encodings.tmx', 'caves.ldtk', 'caves/Hall.ldtkl'],
  ...['yard.geojson', 'yard.wkt', 'tiny.geojson', 'fences.csv', 'crypt.dd2vtt', 'plan.png'],
  ...['maze.txt', 'maze.csv', 'maze.map'],
];
const open = (name, options) => openLevel(join(MAPS, name), options);
const bytesOf = (text) => new TextEncoder().encode(text);
const packedMap = (compression, data) =>
  bytesOf(`<map width="2" height="1" tilewidth="8" tileheight="8"><layer name="Walls">
    <data encoding="base64" compression="${compression}">${data.toString('base64')}</data>
    </layer></map>`);

let server;
before(async () => (server = await serve(ROOT)));
after(() => server.close());
const urlOf = (name) => `${server.url}tests/levels/maps/${name}`;

/** @type {(opening: Promise<unknown>, fault: string, message: RegExp) => Promise<void>} */
const refuses = (opening, fault, message) =>
  assert.rejects(opening, (error) => {
    assert.ok(error instanceof LevelError && error instanceof SightlineError, error.stack);
    assert.match(error.message, message);
    return error.fault === fault;
  });

test('a level keeps its obstacles, objects, markers and tiles', async () => {
  const level = await open('cellar.tmx');
  const [grid, , barrel] = level.obstacles;
  assert.deepEqual([...grid.tiles.solid], [1, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 0]);
  assert.deepEqual([...level.layers[0].chunks[0].numbers], [1, 1, 1, 1, 1, 3, 4, 2, 1, 0, 0, 0]);
  assert.equal(level.layers[0].tiles.get(grid.tiles.numbers[0]).properties.collides, true);
  assert.deepEqual([barrel.shape.radius, barrel.object.id, barrel.object.width], [4, 1, 8]);
  assert.deepEqual(level.start.object.properties, {
    greeting: 'Bonjour, "café"',
    bag: { coins: 3 },
    keys: [true],
  });

  const scene = new Scene();
  const ids = level.addTo(scene, { x: 1000 });
  const hit = scene.cast(1104, -50, 0, 1);
  assert.deepEqual([hit.id, Math.round(hit.y), scene.user(hit.id)], [ids[2], 10, barrel]);
  assert.throws(() => level.addTo(scene, { x: NaN }), SightlineError);
  assert.equal(scene.summarize().obstacles, 5);
});

test('worlds, projects, degrees, tabletop maps and pictures', async () => {
  const town = await open('world/town.world');
  assert.deepEqual(town.levels[1], {
    ...{ name: 'field-2-1.tmx', x: 32, y: 0, width: 16, height: 8, depth: 0 },
  });
  assert.deepEqual(town.objects[0].properties.body, { solid: true, mass: 5 });
  assert.equal((await open('caves.ldtk', { level: 0 })).place.x, 512);

  const tiny = await open('tiny.geojson');
  assert.deepEqual(tiny.unproject(tiny.start.x, tiny.start.y), { x: 10.0002, y: 60.0003 });
  assert.ok(Math.abs(tiny.project(10, 60.0002).y + 22.28) < 0.01);
  assert.equal((await open('version1/tiny.geojson')).origin, null);

  const crypt = await open('crypt.dd2vtt');
  assert.deepEqual([crypt.picture.length, crypt.markers[1].color], [67, 0xeccd8b]);
  assert.equal((await open('plan.png')).obstacles[0].shape.area(), 42);
});

test('a picture of any colour type has the same walls', async () => {
  const dark = [0, 1, 1, 0, 0, 0];
  const forms = [
    { channels: 1, depth: 16, data: Uint16Array.from(dark, (it) => (it ? 0 : 65535)) },
    { channels: 2, data: Uint8Array.from(dark.flatMap((it) => [128, 255 * it])) },
    { channels: 3, data: Uint8Array.from(dark.flatMap((it) => Array(3).fill(it ? 9 : 250))) },
    { channels: 1, depth: 1, data: Uint8Array.of(0b10000000, 0b11100000) },
  ];
  for (const form of forms) {
    const [{ shape }] = (await openLevel(encode({ width: 3, height: 2, ...form }))).obstacles;
    assert.deepEqual(shape.bounds(), { x: 1, y: 0, width: 2, height: 1 });
  }
});

test('traceImage gives polygons with holes', () => {
  const data = new Uint8Array(4 * 5 * 3).fill(255);
  for (const pixel of [6, 3, 8, 13]) data[4 * pixel + 3] = 0;
  const shapes = traceImage({ width: 5, height: 3, data }, { tolerance: 0 });
  assert.deepEqual(
    shapes.map((it) => [it.area(), it.ringEnds.length]),
    [
      [8, 2],
      [3, 1],
    ],
  );
  assert.throws(() => traceImage({ width: 5, height: 3, data }, { tolerance: -1 }), /tolerance/);
});

test('a URL gives what its path does', async () => {
  for (const name of SAMPLES) {
    assert.deepEqual(summaryOf(await openLevel(urlOf(name))), summaryOf(await open(name)), name);
  }
  const project = urlOf('world/town.tiled-project');
  assert.equal((await openLevel(urlOf('world/inn.tmx'), { project })).obstacles[0].height, 3);
  assert.match((await openLevel(urlOf('world/inn.tmx'))).warnings.join(), /name it with `project`/);
  await refuses(openLevel(urlOf('world/town.world')), 'io', /cannot be listed/);
  await refuses(openLevel(urlOf('gone.tmx')), 'io', /gone.tmx: cannot open it: .* 404/);
});

test('so does a browser, which loads the readers only when they are imported', async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const { page, errors } = await openPage(browser, `${server.url}package.json`);
  const fetched = await page.evaluate(async () => {
    await import('/dist/phaser/index.js');
    return performance.getEntriesByType('resource').map(({ name }) => name);
  });
  assert.ok(fetched.some((url) => url.includes('shared')));
  assert.ok(!fetched.some((url) => url.includes('levels')));
  const summaries = await page.evaluate(async (names) => {
    const { openLevel } = await import('/dist/levels/index.js');
    const { summaryOf } = await import('/js/test/support/level-summary.js');
    const levels = names.map((name) => openLevel(`tests/levels/maps/${name}`));
    return (await Promise.all(levels)).map(summaryOf);
  }, SAMPLES);
  for (const [i, name] of SAMPLES.entries()) {
    assert.deepEqual(summaries[i], summaryOf(await open(name)), name);
  }
  await page.addScriptTag({ url: '/dist/sightline.min.js' });
  await page.addScriptTag({ url: '/dist/sightline-levels.min.js' });
  const count = await page.evaluate(async () => {
    const { openLevel, Scene } = globalThis.Sightline;
    return (await openLevel('/tests/levels/maps/cellar.tmx')).addTo(new Scene()).length;
  });
  assert.deepEqual([count, ...errors], [5]);
});

test('bytes read only the files that they are given, or those at their location', async () => {
  const path = join(MAPS, 'cellar.tmj');
  const expected = summaryOf(await openLevel(pathToFileURL(path)));
  const bytes = readFileSync(path);
  const files = Object.fromEntries(
    ['parts.tsx', 'ramp.tx'].map((name) => [`maps/${name}`, readFileSync(join(MAPS, name))]),
  );
  const ways = [
    openLevel(bytes, { location: path }),
    openLevel(new Blob([bytes]), { location: urlOf('cellar.tmj') }),
    openLevel(JSON.parse(bytes), { name: 'maps/cellar.tmj', files }),
  ];
  for (const level of await Promise.all(ways)) assert.deepEqual(summaryOf(level), expected);
  await refuses(openLevel(bytes, { name: path }), 'io', /template .* is missing/);
});

test('the level is found among chosen files, and its parts by their names', async () => {
  const chosen = (...paths) =>
    paths.map((path) => new File([readFileSync(join(MAPS, path))], path.split('/').pop()));
  const cellar = chosen('parts.tsx', 'plan.png', 'cellar.tmx', 'ramp.tx', 'maze.txt');
  assert.deepEqual(summaryOf(await openLevel(cellar)), summaryOf(await open('cellar.tmx')));
  assert.equal((await openLevel(cellar, { name: 'plan.png' })).format, 'PNG');
  await assert.rejects(openLevel(cellar, { name: 'attic.tmx' }), /attic\.tmx: /);
  await assert.rejects(openLevel(chosen('cellar.tmx')), /cellar\.tmx: .*ramp\.tx" is missing/);

  const hall = await openLevel(chosen('caves/Hall.ldtkl', 'caves.ldtk'), { level: 'Lower/Hall' });
  assert.deepEqual(summaryOf(hall), summaryOf(await open('caves.ldtk', { level: 'Lower/Hall' })));

  const [broken, worse] = ['a.json', 'b.json'].map((name) => new File(['{'], name));
  assert.equal((await openLevel([broken, ...chosen('old.json')])).format, 'Tiled');
  await assert.rejects(openLevel([broken, worse]), /a\.json: .*\nb\.json: /);
});

test('a level cannot lead out of its origin or its folder', async () => {
  const using = (source) =>
    `<map tilewidth="8" tileheight="8"><objectgroup><object template="${source}"/></objectgroup></map>`;
  const asked = [];
  const fetch = async (url) => (asked.push(url), new Response(null, { status: 404 }));
  for (const source of ['http://127.0.0.1:1/a.tx', '//127.0.0.1:1/a.tx', '\\\\127.0.0.1:1\\a.tx']) {
    const opening = openLevel(bytesOf(using(source)), { location: urlOf('a.tmx'), fetch });
    await refuses(opening, 'io', /is missing/);
  }
  assert.ok(asked.length === 3 && asked.every((url) => url.startsWith(server.url)), `${asked}`);

  const folder = scratchFolder({ 'a.tmx': using('link.tx') });
  symlinkSync(join(MAPS, 'ramp.tx'), join(folder, 'link.tx'));
  await refuses(openLevel(join(folder, 'a.tmx'), { folder }), 'io', /outside the allowed/);
  const options = { location: urlOf('caves/a.tmx'), folder: urlOf('caves') };
  await refuses(openLevel(bytesOf(using('../ramp.tx')), options), 'io', /outside the allowed/);
});

test('text reads the same in UTF-16, Latin-1 and any letter case', async () => {
  const map = (head) => `${head}<map tilewidth="8" tileheight="8"><objectgroup name="Décor">
    <object width="4" height="4"/></objectgroup></map>`;
  const declared = '<?xml version="1.0" encoding="ISO-8859-1"?>';
  for (const bytes of [
    Buffer.from(map('\ufeff'), 'utf16le'),
    Buffer.from(map(declared), 'latin1'),
  ]) {
    assert.equal((await openLevel(bytes, { layers: 'DÉCOR' })).obstacles[0].layer, 'Décor');
  }
  const feature = '{"type": "Feature", "properties": {"__proto__": {"x": 1}}, "geometry": null}';
  const { properties } = (await openLevel(bytesOf(feature))).objects[0];
  assert.deepEqual([properties.x, Object.keys(properties)], [undefined, ['__proto__']]);
});

test('a file that is cut anywhere is refused', async () => {
  for (const name of ['cellar.tmx', 'cellar.tmj', 'crypt.dd2vtt', 'plan.png']) {
    const bytes = readFileSync(join(MAPS, name));
    for (let size = 1; size < bytes.length - 12; size += 7) {
      await refuses(
        openLevel(bytes.subarray(0, size), { name }),
        'malformed',
        RegExp(`^${name}: `),
      );
    }
  }
});

test('broken and oversized files are named, with the cause', async () => {
  const cells = Buffer.from([1, 0, 0, 0, 0, 0, 0, 0]);
  const corrupt = deflateSync(cells);
  corrupt[corrupt.length - 1] ^= 1;
  const cases = [
    [bytesOf('<map>\n<layer></map>'), 'malformed', /line 2, column \d+: bad XML/],
    [bytesOf('<map>\n<layer>'), 'malformed', /line 2, column 8: the XML is cut off/],
    [bytesOf('<map>\n<a b="c & d"/></map>'), 'malformed', /line 2, column 9: bad XML: an & must/],
    [bytesOf('<!DOCTYPE map [<!ENTITY a "b">]><map/>'), 'malformed', /entities/],
    [bytesOf('{"type": "Feature",\n "geometry": {'), 'malformed', /line 2.* the JSON is cut off/],
    [
      bytesOf('{"type": "Feature",\n "id": NaN, "geometry": null}'),
      'malformed',
      /line 2, column 8: /,
    ],
    [bytesOf('{"id": NaN,\n"type": "Feature"}'), 'malformed', /line 1, column 8: bad JSON/],
    [bytesOf('{"coordinates": [1e999]}'), 'malformed', /too large/],
    [bytesOf('['.repeat(1e5)), 'limit', /nested too deeply/],
    [bytesOf('<a>'.repeat(1e5)), 'limit', /nested too deeply/],
    [bytesOf(`[${'{},'.repeat(5e6)}{}]`), 'limit', /MB of memory/],
    [packedMap('zlib', corrupt), 'malformed', /layer "Walls": the compressed data is broken/],
    [packedMap('zlib', deflateSync(cells).subarray(0, 6)), 'malformed', /cut off/],
    [packedMap('gzip', gzipSync(Buffer.alloc(1e7))), 'malformed', /found more/],
    [packedMap('zstd', Buffer.from('28b52ffd00f8', 'hex')), 'malformed', /window/],
    [bytesOf('1,2\n2,1'), 'choice', /Properties for `properties`: "1", "2"/],
  ];
  for (const [bytes, fault, message] of cases) await refuses(openLevel(bytes), fault, message);

  const huge = join(scratchFolder({ 'huge.tmx': '' }), 'huge.tmx');
  truncateSync(huge, 2 ** 33);
  await refuses(openLevel(huge), 'limit', /huge.tmx: too large/);
  const fetch = async () => new Response('', { headers: { 'content-length': `${2 ** 30}` } });
  await refuses(openLevel(urlOf('huge.tmx'), { fetch }), 'limit', /huge.tmx: too large/);
  await refuses(open('gone.tmx'), 'io', /gone.tmx: cannot open it/);
  await assert.rejects(open('maze.txt', { layer: 'a' }), /no option called layer/);
  assert.equal((await open('maze.txt')).obstacles.length, 1);
});
