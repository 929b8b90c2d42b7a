// The half of a scene that is built, edited and read back. scene.ts adds the questions.
import { shown } from './blame.js';
import { SightlineError, onBehalfOf } from './errors.js';
import { Optimizer } from './optimizer.js';
import { Shape, stage } from './shape.js';
import { DEFAULTS } from './options.js';
import type { Box, Id, Points, Wall } from './types.js';
import { Handle } from './wasm/handle.js';
import { RECORD, bytes, check, counted, doubles, fail, wasm } from './wasm/instance.js';
import { BOX, WALL, readList, readNumbers } from './wasm/records.js';
import { input } from './wasm/scratch.js';

export interface SceneOptions {
  /** Whether the scene keeps itself optimized, in small steps before its queries. Default: true. */
  autoOptimize?: boolean;
}

export interface ObstacleOptions<User = unknown> {
  /** A bit for each layer that it is on. Default: the first layer alone. */
  layers?: number;
  /** A polygon or circle that is solid outside in place of inside: a border. */
  room?: boolean;
  /** A chain or loop whose edge from a to b stops only rays with cross(b - a, direction) > 0. */
  oneWay?: boolean;
  /** It will move often, so optimizing should pass it over. */
  moving?: boolean;
  /** Yours: any value. */
  user?: User;
}

/** One solid, the union of its solid cells. By default it starts at (0, 0). */
export interface Tiles {
  columns: number;
  rows: number;
  cellWidth: number;
  /** Default: `cellWidth`. */
  cellHeight?: number;
  /** An entry a cell in row order, truthy if solid. Default: all empty. */
  solid?: ArrayLike<number | boolean>;
  /**
   * Where the grid starts in a larger map, in whole cells. Grids placed in this way meet without a
   * gap. Calls and hits still count from the grid's own corner. Default: 0.
   */
  firstColumn?: number;
  firstRow?: number;
}

/** The `edge` of a tile grid: which side of a solid cell, with y down. */
export const Side = { top: 0, right: 1, bottom: 2, left: 3 } as const;

/** A copy of what a scene knows of an obstacle. It has either a shape or tiles. */
export interface ObstacleInfo<User = unknown> {
  layers: number;
  room: boolean;
  oneWay: boolean;
  moving: boolean;
  user: User | undefined;
  enabled: boolean;
  x: number;
  y: number;
  angle: number;
  /** As posed. For a grid, that of all its cells. */
  bounds: Box;
  /** As posed. */
  shape: Shape | null;
  tiles: (Required<Tiles> & { solid: Uint8Array }) | null;
}

export interface SceneSummary {
  obstacles: number;
  /** A circle counts as one; a grid's long edges count in pieces. */
  edges: number;
  /** Added, moved or removed, and not yet dealt with by optimizing. */
  looseEdges: number;
  /** Of all enabled obstacles; null if there are none. */
  bounds: Box | null;
}

const [ROOM, ONE_WAY, MOVING, ENABLED, IS_TILES] = [1, 2, 4, 8, 16];

function flagsOf({ room, oneWay, moving }: ObstacleOptions): number {
  return (room ? ROOM : 0) | (oneWay ? ONE_WAY : 0) | (moving ? MOVING : 0);
}

const SHAPE_CAUSES = {
  argument: 'room needs a polygon or circle, and oneWay needs a chain or loop',
  'too-large': 'the obstacle would reach beyond 1e15',
};
const GRID_CAUSES = {
  ...SHAPE_CAUSES,
  argument: 'columns and rows are whole numbers, and a grid can be neither room nor oneWay',
  limit: 'columns times rows is over 2^28, or the scene is full',
};

/** Carries the points of each add call to the scene, which copies them. */
const passing = Shape.point(0, 0);

export class Obstacles<User> {
  /** @internal */
  readonly handle = new Handle('Scene', wasm.scene_create(), wasm.scene_destroy);
  /** @internal */
  readonly optimizer: Optimizer;
  private readonly users = new Map<Id, User>();
  private edits = 0;

  constructor({ autoOptimize = true }: SceneOptions = DEFAULTS) {
    this.optimizer = new Optimizer(this.handle, autoOptimize);
  }

  /** Grows with every edit that could change an answer, so that you can tell when to ask again. */
  get revision(): number {
    return this.edits;
  }

  get destroyed(): boolean {
    return this.handle.destroyed;
  }

  /** Frees the scene now, and not when it is garbage-collected. Any later use throws. */
  destroy(): void {
    this.handle.destroy();
    this.users.clear();
  }

  /** Adds a copy of the shape. */
  add(shape: Shape, options?: ObstacleOptions<User>): Id {
    return this.addMade('Scene.add', () => shape, options);
  }

  /** Adds a solid, which may be concave or cross itself. */
  addPolygon(points: Points, options?: ObstacleOptions<User>): Id {
    return this.addMade('Scene.addPolygon', () => Shape.polygon(points, passing), options);
  }

  /** Adds an open thin wall through the points. */
  addChain(points: Points, options?: ObstacleOptions<User>): Id {
    return this.addMade('Scene.addChain', () => Shape.chain(points, passing), options);
  }

  /** Adds a closed thin wall through the points. */
  addLoop(points: Points, options?: ObstacleOptions<User>): Id {
    return this.addMade('Scene.addLoop', () => Shape.loop(points, passing), options);
  }

  /** Adds a straight thin wall. */
  addSegment(x1: number, y1: number, x2: number, y2: number, options?: ObstacleOptions<User>): Id {
    return this.addMade('Scene.addSegment', () => Shape.segment(x1, y1, x2, y2, passing), options);
  }

  /** Adds a solid, true circle. */
  addCircle(x: number, y: number, radius: number, options?: ObstacleOptions<User>): Id {
    return this.addMade('Scene.addCircle', () => Shape.circle(x, y, radius, passing), options);
  }

  /** Adds a solid, upright rectangle whose least corner is (x, y). */
  addRectangle(
    x: number,
    y: number,
    width: number,
    height: number,
    options?: ObstacleOptions<User>,
  ): Id {
    return this.addMade(
      'Scene.addRectangle',
      () => Shape.rectangle(x, y, width, height, passing),
      options,
    );
  }

  /** Adds a copy of the grid. It cannot be a room or one-way. */
  addTiles(tiles: Tiles, options: ObstacleOptions<User> = DEFAULTS): Id {
    const { columns, rows, cellWidth, cellHeight = cellWidth, solid } = tiles;
    const { firstColumn = 0, firstRow = 0 } = tiles;
    const { layers = 0 } = options;
    const cells = solid ? stageCells(solid, columns, rows) : 0;
    const grid = [columns, rows, cellWidth, cellHeight, firstColumn, firstRow] as const;
    const { looseEdges } = this.optimizer;
    const id = wasm.scene_add_tiles(this.handle.live, cells, ...grid, layers, flagsOf(options));
    if (id < 0) {
      const fields = { columns, rows, cellWidth, cellHeight, firstColumn, firstRow };
      fail(-id, 'Scene.addTiles', fields, GRID_CAUSES);
    }
    return this.added(id, options, looseEdges);
  }

  /** Takes the obstacle out. Its id is stale from then on. */
  remove(id: Id): void {
    const { looseEdges } = this.optimizer;
    const status = wasm.scene_remove(this.handle.live, id);
    if (status) fail(status, 'Scene.remove', { id });
    this.users.delete(id);
    this.optimizer.edited(looseEdges);
    this.edits++;
  }

  /** Turns the obstacle, as it was added, by `angle` about its (0, 0), which goes to (x, y). */
  setPose(id: Id, x: number, y: number, angle = 0): void {
    const status = wasm.scene_set_pose(this.handle.live, id, x, y, angle);
    if (status) fail(status, 'Scene.setPose', { id, x, y, angle }, SHAPE_CAUSES);
    this.edits++;
  }

  /** Gives the obstacle another shape. It keeps its id, pose, options and place in ties. */
  setShape(id: Id, shape: Shape): void {
    const status = wasm.scene_set_shape(this.handle.live, id, stage(shape, 0, 'Scene.setShape'));
    if (status) fail(status, 'Scene.setShape', { id }, SHAPE_CAUSES);
    this.edits++;
  }

  /** Makes one cell of a grid solid or empty. */
  setCell(id: Id, column: number, row: number, solid: boolean): void {
    const { looseEdges } = this.optimizer;
    const status = wasm.scene_set_cell(this.handle.live, id, column, row, solid ? 1 : 0);
    if (status)
      fail(
        status,
        'Scene.setCell',
        { id, column, row },
        { argument: `id ${id} is no grid that has column ${column} and row ${row}` },
      );
    this.optimizer.edited(looseEdges);
    this.edits++;
  }

  /** No query notices a disabled obstacle. */
  setEnabled(id: Id, enabled: boolean): void {
    const status = wasm.scene_set_enabled(this.handle.live, id, enabled ? 1 : 0);
    if (status) fail(status, 'Scene.setEnabled', { id });
    this.edits++;
  }

  /** Puts the obstacle on these layers, a bit for each. */
  setLayers(id: Id, layers: number): void {
    const status = wasm.scene_set_layers(this.handle.live, id, layers);
    if (status) fail(status, 'Scene.setLayers', { id });
    this.edits++;
  }

  /** Replaces the value that `user(id)` returns. */
  setUser(id: Id, user: User): void {
    const status = wasm.scene_get(this.handle.live, id);
    if (status) fail(status, 'Scene.setUser', { id });
    this.users.set(id, user);
  }

  /** The obstacle's `user` value, if it has one. */
  user(id: Id): User | undefined {
    void this.handle.live;
    return this.users.get(id);
  }

  /**
   * Builds faster structures over the walls that are there now, and changes no answer. Call it
   * while a level loads, or else the level's first query will.
   */
  optimize(): void {
    check(this.optimizer.optimizeWhole(), 'Scene.optimize');
  }

  /**
   * `optimize` for about this many loose edges, at a cost that follows that number and not the
   * scene. With `autoOptimize` off, call it every frame in a game that digs, builds or streams.
   */
  optimizeSome(edges: number): void {
    const status = wasm.scene_optimize_some(this.handle.live, edges);
    if (!status) return;
    const argument = `edges must be a number from 0 up, but is ${shown(edges)}`;
    fail(status, 'Scene.optimizeSome', {}, { argument });
  }

  /** Whether the id is that of an obstacle now in this scene. */
  has(id: Id): boolean {
    return wasm.scene_get(this.handle.live, id) === 0;
  }

  /**
   * The solid cell of a grid that is nearest to a point, numbered as in a hit: the tile that a
   * contact is on. -1 if the id is not a grid's, or no solid cell is within half a cell.
   */
  cellAt(id: Id, x: number, y: number): number {
    return wasm.scene_cell_at(this.handle.live, id, x, y);
  }

  /** The obstacle as it is now: its options, pose and outline. */
  get(id: Id): ObstacleInfo<User> {
    const status = wasm.scene_get(this.handle.live, id);
    if (status) fail(status, 'Scene.get', { id });
    const [layers, flags, x, y, angle] = doubles().subarray(RECORD);
    const bounds = BOX.read(doubles(), RECORD + 5);
    counted(wasm.scene_get_outline(this.handle.live, id), 'Scene.get');
    const [a, b, c, d, cells, firstColumn, firstRow] = doubles().subarray(RECORD);
    const solid = flags & IS_TILES ? bytes().slice(cells, cells + a * b) : null;
    return {
      layers,
      room: (flags & ROOM) !== 0,
      oneWay: (flags & ONE_WAY) !== 0,
      moving: (flags & MOVING) !== 0,
      user: this.users.get(id),
      enabled: (flags & ENABLED) !== 0,
      x,
      y,
      angle,
      bounds,
      shape: solid ? null : Shape.fromList(a, b, c, d),
      tiles: solid && {
        columns: a,
        rows: b,
        cellWidth: c,
        cellHeight: d,
        solid,
        firstColumn,
        firstRow,
      },
    };
  }

  /** Every obstacle, in no set order. */
  ids(out?: Id[]): Id[] {
    return readNumbers(counted(wasm.scene_ids(this.handle.live), 'Scene.ids'), out);
  }

  /** The obstacle's straight edges, as posed. A grid's are merged; a circle has none. */
  edges(id: Id, out?: Wall[]): Wall[] {
    const count = wasm.scene_edges(this.handle.live, id);
    if (count < 0) fail(-count, 'Scene.edges', { id });
    return readList(WALL, count, out);
  }

  /** The counts and bounds of the scene as it is now. */
  summarize(): SceneSummary {
    wasm.scene_summarize(this.handle.live);
    const [obstacles, edges, looseEdges] = doubles().subarray(RECORD);
    const bounds = BOX.read(doubles(), RECORD + 3);
    return { obstacles, edges, looseEdges, bounds: bounds.width >= 0 ? bounds : null };
  }

  /** Adds the shape that `make` gives. Whatever is wrong with it is blamed on `call`. */
  private addMade(call: string, make: () => Shape, options: ObstacleOptions<User> = DEFAULTS): Id {
    const { layers = 0 } = options;
    const shape = stage(onBehalfOf(call, make), 0, call);
    const { looseEdges } = this.optimizer;
    const id = wasm.scene_add(this.handle.live, shape, layers, flagsOf(options));
    if (id < 0) fail(-id, call, {}, SHAPE_CAUSES);
    return this.added(id, options, looseEdges);
  }

  private added(id: Id, { user }: ObstacleOptions<User>, looseBefore: number): Id {
    this.optimizer.edited(looseBefore);
    if (user !== undefined) this.users.set(id, user);
    this.edits++;
    return id;
  }
}

function stageCells(solid: ArrayLike<number | boolean>, columns: number, rows: number): number {
  if (solid.length !== columns * rows) {
    const message = `Scene.addTiles: ${columns} by ${rows} cells, but solid has ${solid.length}`;
    throw new SightlineError('argument', message);
  }
  const start = input.reserve(Math.ceil(solid.length / 8)) >>> 0;
  const memory = bytes();
  for (let i = 0; i < solid.length; i++) memory[start + i] = solid[i] ? 1 : 0;
  return start;
}
