// Level files of each format. At a scale of 1 they are of a usual size: 100 x 100 cells on three
// layers with 200 objects, 1,000 features, or a picture 1,000 pixels a side.
import { deflateSync } from 'node:zlib';
import { encode } from 'fast-png';

/** @type {<T>(count: number, make: (i: number) => T) => T[]} */
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
/** @type {(i: number) => number} From 0 to 1, with no pattern. */
const noise = (i) => Math.abs(Math.sin(i * 12.9898) * 43758.5453) % 1;
/** @type {(scale: number) => number} */
const sideOf = (scale) => Math.round(100 * Math.sqrt(scale));

/** @type {(side: number, name: string) => number[]} Rooms with gaps in their walls, or art. */
function cells(side, name) {
  return times(side * side, (i) => {
    if (name !== 'Walls') return 3 + Math.floor(20 * noise(i + name.length));
    const onWall = (i % side) % 12 === 0 || Math.floor(i / side) % 12 === 0;
    return noise(i) < (onWall ? 0.9 : 0.01) ? 1 : 0;
  });
}

const LAYERS = ['Floor', 'Walls', 'Decoration'];

/** @type {(scale: number) => {id: number, x: number, y: number, width: number, height: number}[]} */
function boxes(scale) {
  const at = (i) => Math.round(1600 * sideOf(scale) * noise(i)) / 100;
  return times(200 * scale, (i) => ({ id: i + 1, x: at(i), y: at(-i), width: 12, height: 9 }));
}

/** @type {(scale: number, dataOf: (gids: number[]) => string) => string} */
function tmx(scale, dataOf) {
  const side = sideOf(scale);
  const layers = LAYERS.map((name) => `<layer name="${name}">${dataOf(cells(side, name))}</layer>`);
  const objects = boxes(scale).map(
    ({ id, x, y }) => `<object id="${id}" type="chest" x="${x}" y="${y}" width="12" height="9">
      <properties><property name="gold" type="int" value="${id}"/></properties></object>`,
  );
  return `<map width="${side}" height="${side}" tilewidth="16" tileheight="16"><tileset firstgid="1"/>
    ${layers.join('\n')}<objectgroup name="Things">${objects.join('\n')}</objectgroup></map>`;
}

/** @type {(scale: number) => string} */
function tmj(scale) {
  const side = sideOf(scale);
  const gold = (value) => [{ name: 'gold', type: 'int', value }];
  const objects = boxes(scale).map((it) => ({ ...it, type: 'chest', properties: gold(it.id) }));
  const layers = [...LAYERS.map((name) => ({ name, data: cells(side, name) })), { objects }];
  const size = { width: side, height: side, tilewidth: 16, tileheight: 16 };
  return JSON.stringify({ ...size, tilesets: [{ firstgid: 1 }], layers });
}

/** @type {(scale: number) => string} */
function ldtk(scale) {
  const side = sideOf(scale);
  const grid = { __gridSize: 16, __cWid: side, __cHei: side };
  const tile = (t, i) => ({
    px: [16 * (i % side), 16 * Math.floor(i / side)],
    src: [0, 0],
    f: 0,
    t,
  });
  const entity = ({ x, y }) => ({ __identifier: 'Chest', px: [x, y], width: 12, height: 9 });
  const layerInstances = [
    { __identifier: 'Things', __type: 'Entities', entityInstances: boxes(scale).map(entity) },
    { __identifier: 'Walls', __type: 'IntGrid', ...grid, intGridCsv: cells(side, 'Walls') },
    { __identifier: 'Floor', __type: 'Tiles', ...grid, gridTiles: cells(side, 'Floor').map(tile) },
  ];
  return JSON.stringify({ defs: {}, levels: [{ layerInstances }] });
}

/** @type {(scale: number) => number[][][]} */
function rings(scale) {
  return times(1000 * scale, (i) => {
    const [x, y] = [noise(i), noise(-i)].map((it) => 40 * sideOf(scale) * it);
    const corner = (k) => [x + 9 * Math.cos(k % 7), y + 9 * Math.sin(k % 7)];
    return times(8, (k) => corner(k).map((it) => Number(it.toFixed(4))));
  });
}

/** @type {(ring: number[][], id: number) => object} */
function feature(ring, id) {
  const geometry = { type: 'Polygon', coordinates: [ring] };
  return { type: 'Feature', id, properties: { name: `house ${id}`, height: 9 }, geometry };
}

/** @type {(ring: number[][]) => string} */
const wkt = (ring) => `POLYGON ((${ring.map((it) => it.join(' ')).join(', ')}))`;

/** @type {(scale: number) => Uint8Array} A cave. */
function png(scale) {
  const side = 10 * sideOf(scale);
  const wave = times(2 * side, (i) => Math.sin(i / 23) + Math.sin(i / 61));
  const data = new Uint8Array(4 * side * side).fill(255);
  for (let y = 0, at = 0; y < side; y++) {
    for (let x = 0; x < side; x++, at += 4) {
      if (wave[x] + wave[y] + wave[x + y] / 2 > 0.8) data.fill(0, at, at + 3);
    }
  }
  return encode({ width: side, height: side, data });
}

/** @type {(scale: number) => string} Its picture, which is never decoded, is most of it. */
function vtt(scale) {
  const walls = rings(scale / 5).map((ring) => ring.map(([x, y]) => ({ x, y })));
  const image = Buffer.alloc(2e6 * scale, 'picture').toString('base64');
  return JSON.stringify({ resolution: { pixels_per_grid: 70 }, line_of_sight: walls, image });
}

/** @type {(gids: number[]) => string} */
const packed = (gids) => deflateSync(new Uint32Array(gids)).toString('base64');

/** @type {Record<string, (scale: number) => string | Uint8Array>} */
export const LEVEL_FORMS = {
  'Tiled CSV': (scale) => tmx(scale, (gids) => `<data encoding="csv">${gids}</data>`),
  'Tiled zlib': (scale) =>
    tmx(scale, (gids) => `<data encoding="base64" compression="zlib">${packed(gids)}</data>`),
  'Tiled JSON': tmj,
  LDtk: ldtk,
  GeoJSON: (scale) => JSON.stringify({ features: rings(scale).map(feature) }),
  WKT: (scale) => rings(scale).map(wkt).join('\n'),
  'Universal VTT': vtt,
  PNG: png,
};
