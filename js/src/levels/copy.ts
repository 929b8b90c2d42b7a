// Copies a level out of the module's memory, in the order that js/wasm/levels/level.c lists it.
import { Shape } from '../index.js';
import { withOptionNames } from './errors.js';
import { Level } from './level.js';
import type { Address, Memory } from './memory.js';
import type { LevelChunk, LevelLayer, LevelMarker, LevelObject, LevelObstacle } from './types.js';
import type { LevelPlace, LevelTile, Properties, PropertyValue } from './types.js';

/** The values of `sl_shape_kind`. */
const [POINT, CHAIN, LOOP, POLYGON] = [0, 1, 2, 3];
const NO_PROPERTIES: Properties = Object.freeze({});

function times<T>(count: number, make: (index: number) => T): T[] {
  const list: T[] = [];
  for (let i = 0; i < count; i++) list.push(make(i));
  return list;
}

/** Nothing here makes the module's memory grow, so its views stay good. */
export class LevelCopier {
  private readonly record: Float64Array;
  private readonly buffer: ArrayBuffer;
  private at = 0;
  // By address, so that what the level shares is shared here too.
  private readonly texts = new Map<Address, string>();
  private readonly lists = new Map<Address, Properties>();
  private readonly cells = new Map<Address, Uint32Array>();
  private objects: LevelObject[] = [];
  /** The address of each object's points. */
  private readonly objectPoints: Address[] = [];

  constructor(
    private readonly memory: Memory,
    private readonly level: Address,
  ) {
    this.record = memory.record();
    this.buffer = memory.bytes.buffer;
  }

  copy(): Level {
    const { wasm } = this.memory;
    this.start(wasm.get_level);
    const [format, rule, name] = [this.text(), this.text(), this.text()];
    const [cellSize, properties] = [this.number(), this.properties()];
    const [picture, pictureSize] = [this.number(), this.number()];
    const place = this.place(name);
    const [geographic, x, y, start, ...counts] = this.record.slice(this.at);
    this.objects = times(counts[0], (i) => this.object(i));
    const markers = times(counts[2], (i) => this.marker(i));
    return new Level({
      ...{ format, rule, name, cellSize, properties, place, markers },
      objects: this.objects,
      layers: times(counts[3], (i) => this.layer(i)),
      obstacles: times(counts[1], (i) => this.obstacle(i)),
      levels: times(counts[4], (i) => this.start(wasm.get_listed_level, i).place(this.text())),
      warnings: times(counts[5], (i) =>
        withOptionNames(this.memory.text(wasm.get_warning(this.level, i))),
      ),
      start: markers[start] ?? null,
      origin: geographic ? { x, y } : null,
      picture: picture ? this.memory.bytes.slice(picture, picture + pictureSize) : null,
    });
  }

  private start(get: (level: Address, i: number, k: number) => void, i = 0, k = 0): this {
    get(this.level, i, k);
    this.at = 0;
    return this;
  }

  private number(): number {
    return this.record[this.at++];
  }

  private flag(): boolean {
    return this.number() !== 0;
  }

  private color(): number | null {
    const argb = this.number();
    return argb ? argb & 0xffffff : null;
  }

  private text(address = this.number()): string {
    let text = this.texts.get(address);
    if (text === undefined) this.texts.set(address, (text = this.memory.text(address)));
    return text;
  }

  private properties(): Properties {
    const [items, count] = [this.number(), this.number()];
    let properties = count ? this.lists.get(items) : NO_PROPERTIES;
    if (properties) return properties;
    const { wasm } = this.memory;
    const entries = times(count, (i): [string, PropertyValue] => {
      const value = this.text(wasm.property_value(items, i));
      const name = this.text(wasm.property_name(items, i));
      return [name, wasm.property_is_json(items, i) ? JSON.parse(value) : value];
    });
    this.lists.set(items, (properties = Object.fromEntries(entries)));
    return properties;
  }

  private place(name: string): LevelPlace {
    const [x, y, width, height, depth] = times(5, () => this.number());
    return { name, x, y, width, height, depth };
  }

  private shape(): Shape | null {
    const [kind, address, count] = [this.number(), this.number(), this.number()];
    const [radius, ringEnds, rings] = [this.number(), this.number(), this.number()];
    if (count === 0) return null;
    const points = new Float64Array(this.buffer, address, 2 * count);
    if (kind === POINT) return Shape.point(points[0], points[1]);
    if (kind === CHAIN) return Shape.chain(points);
    if (kind === LOOP) return Shape.loop(points);
    if (kind !== POLYGON) return Shape.circle(points[0], points[1], radius);
    if (!ringEnds) return Shape.polygon(points);
    const ends = new Uint32Array(this.buffer, ringEnds, rings);
    return Shape.polygonRings(
      times(rings, (r) => points.subarray(2 * (ends[r - 1] ?? 0), 2 * ends[r])),
    );
  }

  /** The address of the points of the shape that is next in the record. */
  private get nextPoints(): Address {
    return this.record[this.at + 1];
  }

  private object(index: number): LevelObject {
    const id = this.start(this.memory.wasm.get_object, index).text();
    return {
      id: this.flag() ? Number(id) : id || null,
      name: this.text(),
      class: this.text(),
      layer: this.text(),
      solid: this.flag(),
      x: this.number(),
      y: this.number(),
      width: this.number(),
      height: this.number(),
      angle: this.number(),
      tile: this.number(),
      properties: this.properties(),
      shape: (this.objectPoints.push(this.nextPoints), this.shape()),
    };
  }

  private obstacle(index: number): LevelObstacle {
    const owner = this.start(this.memory.wasm.get_obstacle, index).number();
    const obstacle: { -readonly [Key in keyof LevelObstacle]: LevelObstacle[Key] } = {
      object: owner < 0 ? null : this.objects[owner],
      name: this.text(),
      class: this.text(),
      layer: this.text(),
      properties: this.properties(),
      layers: this.number(),
      room: this.flag(),
      oneWay: this.flag(),
      moving: this.flag(),
      texture: this.text(),
      base: this.number(),
      height: this.number(),
      color: this.color(),
      x: this.number(),
      y: this.number(),
      tiles: this.flag() ? this.tiles() : null,
      tile: 0,
      shape: null,
    };
    if (obstacle.tiles) return obstacle;
    obstacle.tile = this.number();
    const { object } = obstacle;
    const isShared = object && this.nextPoints === this.objectPoints[owner];
    obstacle.shape = isShared ? object.shape : this.shape();
    return obstacle;
  }

  private tiles(): LevelObstacle['tiles'] {
    const [columns, rows, cellWidth, cellHeight, cells, address, stride] = this.record.slice(
      this.at,
    );
    const solid = this.memory.bytes.slice(cells, cells + columns * rows);
    const numbers = address ? this.numbers(address, columns, rows, stride) : null;
    return { columns, rows, cellWidth, cellHeight, solid, numbers };
  }

  private numbers(address: Address, columns: number, rows: number, stride: number): Uint32Array {
    const known = this.cells.get(address);
    if (known?.length === columns * rows && stride === columns) return known;
    const numbers = new Uint32Array(columns * rows);
    for (let row = 0; row < rows; row++) {
      numbers.set(new Uint32Array(this.buffer, address + 4 * row * stride, columns), row * columns);
    }
    if (stride === columns) this.cells.set(address, numbers);
    return numbers;
  }

  private marker(index: number): LevelMarker {
    return {
      object: this.objects[this.start(this.memory.wasm.get_marker, index).number()],
      name: this.text(),
      x: this.number(),
      y: this.number(),
      angle: this.number(),
      light: this.flag(),
      range: this.number(),
      color: this.color(),
    };
  }

  private layer(index: number): LevelLayer {
    const layer = {
      name: this.start(this.memory.wasm.get_layer, index).text(),
      kind: this.text(),
      class: this.text(),
      properties: this.properties(),
      count: this.number(),
      solidCount: this.number(),
      x: this.number(),
      y: this.number(),
      cellWidth: this.number(),
      cellHeight: this.number(),
    };
    const [chunkCount, tileCount] = [this.number(), this.number()];
    const chunks = times(chunkCount, (k) => this.chunk(index, k));
    return { ...layer, chunks, tiles: new Map(times(tileCount, (k) => this.tile(index, k))) };
  }

  private chunk(layer: number, index: number): LevelChunk {
    this.start(this.memory.wasm.get_chunk, layer, index);
    const [column, row, columns, rows, address] = this.record;
    return { column, row, columns, rows, numbers: this.numbers(address, columns, rows, columns) };
  }

  private tile(layer: number, index: number): [number, LevelTile] {
    const number = this.start(this.memory.wasm.get_tile, layer, index).number();
    const tile = { solid: this.flag(), class: this.text(), properties: this.properties() };
    const path = this.text();
    const [x, y, width, height] = times(4, () => this.number());
    return [number, { ...tile, art: path ? { path, x, y, width, height } : null }];
  }
}
