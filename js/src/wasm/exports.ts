// What js/wasm/*.c exports. A `Status` is an sl_status; a `Count` is a count or a negated status.
import type { Id } from '../types.js';

export type Address = number;
export type Status = number;
export type Count = number;
type Bool = number;

type Point = [x: number, y: number];
type Noticing = [layers: number, ignore: Id];
type Ray = [...origin: Point, dx: number, dy: number, range: number];
type Eye = [...position: Point, range: number, angle: number, fov: number];

interface Glue {
  memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(bytes: number): Address;
  release(block: Address): void;
  record_address(): Address;
  list_address(): Address;
  status_text(status: Status): Address;
  direction(angle: number): void;
  angle_of(...vector: Point): number;
}

interface Shapes {
  shape_view(
    slot: number,
    kind: number,
    numbers: Address,
    count: number,
    rings: number,
    radius: number,
  ): Address;
  shape_check(shape: Address): Status;
  shape_prepare(shape: Address): Address;
  shape_destroy(shape: Address): void;
  shape_rectangle(...box: [...Point, ...Point]): Count;
  shape_turned_rectangle(...args: [...center: Point, ...size: Point, angle: number]): Count;
  shape_ellipse(...args: [...Point, ...radii: Point, angle: number, tolerance: number]): Count;
  shape_capsule(...args: [...Point, ...Point, radius: number, tolerance: number]): Count;
  shape_posed(shape: Address, ...pose: [...Point, angle: number]): Count;
  shape_bounds(shape: Address): void;
  shape_area(shape: Address): number;
  shape_centroid(shape: Address): void;
  shape_contains_point(shape: Address, ...point: Point): Bool;
  shape_cast(shape: Address, ...ray: Ray): Count;
  shape_cast_segment(shape: Address, ...ends: [...Point, ...Point]): Count;
  shape_overlaps(a: Address, b: Address): Bool;
  shape_covers(outer: Address, inner: Address): Bool;
  shape_crossings(a: Address, b: Address): Count;
  shape_distance(a: Address, b: Address): void;
  shape_separation(a: Address, b: Address): Bool;
  shape_sweep(moving: Address, fixed: Address, ...motion: Point): Count;
}

interface Scenes {
  scene_create(): Address;
  scene_destroy(scene: Address): void;
  scene_add(scene: Address, shape: Address, layers: number, flags: number): Id;
  scene_add_tiles(
    scene: Address,
    solid: Address,
    ...grid: [columns: number, rows: number, ...cell: Point, layers: number, flags: number]
  ): Id;
  scene_remove(scene: Address, id: Id): Status;
  scene_set_pose(scene: Address, id: Id, ...pose: [...Point, angle: number]): Status;
  scene_set_shape(scene: Address, id: Id, shape: Address): Status;
  scene_set_cell(scene: Address, id: Id, column: number, row: number, solid: Bool): Status;
  scene_set_enabled(scene: Address, id: Id, enabled: Bool): Status;
  scene_set_layers(scene: Address, id: Id, layers: number): Status;
  scene_optimize(scene: Address): Status;
  scene_get(scene: Address, id: Id): Status;
  scene_get_outline(scene: Address, id: Id): Count;
  scene_ids(scene: Address): Count;
  scene_edges(scene: Address, id: Id): Count;
  scene_summarize(scene: Address): void;
}

interface Rays {
  cast(scene: Address, ...args: [...Ray, ...Noticing]): Count;
  sees(scene: Address, ...args: [...Point, ...Point, ...Noticing]): Count;
  cast_all(scene: Address, ...args: [...Ray, ...Noticing, limit: number]): Count;
  bounce(scene: Address, ...args: [...Ray, ...Noticing, limit: number]): Count;
  cast_batch(scene: Address, rays: Address, count: number, range: number, ...f: Noticing): Count;
  sees_batch(scene: Address, pairs: Address, count: number, ...filter: Noticing): Count;
}

interface Sight {
  visibility(scene: Address, ...args: [...Eye, ...Noticing, arc: number, clipped: Bool]): Count;
  region_load(saved: Address): void;
  region_edges(): Count;
  region_obstacles(): Count;
  region_walls(): Count;
  region_triangle_fan(): Count;
  region_contains(...point: Point): Bool;
  region_overlaps(shape: Address): Bool;
  cast_fan(scene: Address, ...args: [...Eye, ...Noticing, spacing: number, count: number]): Count;
}

export interface Exports extends Glue, Shapes, Scenes, Rays, Sight {}
