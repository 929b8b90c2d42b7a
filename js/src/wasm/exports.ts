// What js/wasm/*.c exports. A `Status` is an sl_status; a `Count` is a count or a negated status.
import type { Id } from '../types.js';
import type { LightExports } from './light-exports.js';

export type Address = number;
export type Status = number;
export type Count = number;
type Bool = number;

type Point = [x: number, y: number];
type Line = [...Point, ...Point];
type Triangle = [...Line, ...Point];
type Rect = [...Point, width: number, height: number];
type Circle = [...Point, radius: number];
type Noticing = [layers: number, ignore: Id];
type Ray = [...origin: Point, dx: number, dy: number, range: number];
type Eye = [...position: Point, range: number, angle: number, fov: number];

interface Glue {
  memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(bytes: number): Address;
  release(block: Address): void;
  ignore_list_reserve(count: number): Address;
  ignore_list_commit(count: number): number;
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
    ...grid: [
      columns: number,
      rows: number,
      ...cell: Point,
      ...first: Point,
      layers: number,
      flags: number,
    ]
  ): Id;
  scene_remove(scene: Address, id: Id): Status;
  scene_set_pose(scene: Address, id: Id, ...pose: [...Point, angle: number]): Status;
  scene_set_shape(scene: Address, id: Id, shape: Address): Status;
  scene_set_cell(scene: Address, id: Id, column: number, row: number, solid: Bool): Status;
  scene_cell_at(scene: Address, id: Id, ...point: Point): number;
  scene_set_enabled(scene: Address, id: Id, enabled: Bool): Status;
  scene_set_layers(scene: Address, id: Id, layers: number): Status;
  scene_optimize(scene: Address): Status;
  scene_optimize_some(scene: Address, edges: number): Status;
  scene_loose_edges(scene: Address): number;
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
  visibility(scene: Address, ...args: [...Eye, ...Noticing, arc: number, clipped: Bool]): Status;
  region_save(): Count;
  region_load(copy: Address): void;
  region_edges(): Count;
  region_obstacles(): Count;
  region_walls(): Count;
  region_triangle_fan(): Count;
  region_contains(...point: Point): Bool;
  region_overlaps(shape: Address): Bool;
  region_sees(shape: Address): Bool;
  sightings_begin(): void;
  sightings_watcher(...args: [...Eye, ...Noticing, teams: number, clipped: Bool]): Status;
  sightings_target(shape: Address, teams: number): Status;
  sightings_find(scene: Address): Count;
  cast_fan(scene: Address, ...args: [...Eye, ...Noticing, spacing: number, count: number]): Count;
}

interface Overlaps {
  obstacles_at(scene: Address, ...args: [...Point, ...Noticing]): Count;
  obstacles_overlapping(scene: Address, shape: Address, ...filter: Noticing): Count;
  overlapping_pairs(scene: Address, ...filter: Noticing): Count;
  nearest_obstacle(scene: Address, shape: Address, range: number, ...filter: Noticing): Count;
  sweep_scene(scene: Address, shape: Address, ...args: [...motion: Point, ...Noticing]): Count;
  separation_scene(scene: Address, shape: Address, ...filter: Noticing): Bool;
  mover_layout(): void;
  move(scene: Address, shape: Address, ...args: [...motion: Point, ...Noticing]): Count;
  move_and_slide(scene: Address, ...args: [...Circle, ...motion: Point, ...Noticing]): Status;
}

interface Pictures {
  paint_region(pixels: Address): Status;
  paint_light(pixels: Address, scene: Address): Status;
  mask_to_rgba(mask: Address, rgba: Address, count: number, color: number, flip: number): void;
  texture_name(texture: number): Address;
  view_create(): Address;
  view_destroy(view: Address): void;
  view_add_texture(view: Address, pixels: Address, width: number, height: number): Count;
  view_update_texture(
    view: Address,
    texture: number,
    pixels: Address,
    width: number,
    height: number,
  ): Status;
  view_fill_texture(view: Address, texture: number): Status;
  view_remove_texture(view: Address, texture: number): Status;
  view_set_tiles(view: Address, id: Id, firstCell: number, tiles: Address, count: number): Status;
  view_set_tile_material(view: Address, tile: number, given: Bool): Status;
  view_pick(view: Address, column: number, row: number): number;
  view_set_look(view: Address, scene: Address): Status;
  view_look(view: Address): void;
  view_set_material(view: Address, id: Id, given: Bool): Status;
  view_set_light(view: Address, index: number, scene: Address): Status;
  view_prepare(view: Address, scene: Address, sprites: Address, count: number): Status;
  view_draw_band(
    view: Address,
    pixels: Address,
    ...args: [...size: Point, firstRow: number, rows: number]
  ): Status;
  view_columns(view: Address): Count;
}

interface Intersects {
  circle_to_circle(...shapes: [...Circle, ...Circle]): Bool;
  circle_to_rectangle(...shapes: [...Circle, ...Rect]): Bool;
  line_to_circle(...shapes: [...Line, ...Circle]): Bool;
  line_to_line(...shapes: [...Line, ...Line]): Bool;
  line_to_rectangle(...shapes: [...Line, ...Rect]): Bool;
  rectangle_to_rectangle(...shapes: [...Rect, ...Rect]): Bool;
  rectangle_to_triangle(...shapes: [...Rect, ...Triangle]): Bool;
  triangle_to_circle(...shapes: [...Triangle, ...Circle]): Bool;
  triangle_to_line(...shapes: [...Triangle, ...Line]): Bool;
  triangle_to_triangle(...shapes: [...Triangle, ...Triangle]): Bool;
  get_circle_to_circle(...shapes: [...Circle, ...Circle]): Count;
  get_circle_to_rectangle(...shapes: [...Circle, ...Rect]): Count;
  get_line_to_circle(...shapes: [...Line, ...Circle]): Count;
  get_line_to_rectangle(...shapes: [...Line, ...Rect]): Count;
  get_rectangle_to_rectangle(...shapes: [...Rect, ...Rect]): Count;
  get_rectangle_to_triangle(...shapes: [...Rect, ...Triangle]): Count;
  get_triangle_to_circle(...shapes: [...Triangle, ...Circle]): Count;
  get_triangle_to_line(...shapes: [...Triangle, ...Line]): Count;
  get_triangle_to_triangle(...shapes: [...Triangle, ...Triangle]): Count;
  line_to_circle_nearest(...shapes: [...Line, ...Circle]): Bool;
  point_to_line_segment(...shapes: [...Point, ...Line]): Bool;
  rectangle_to_values(...args: [...Rect, ...xs: Point, ...ys: Point, tolerance: number]): Bool;
  get_rectangle_intersection(...shapes: [...Rect, ...Rect]): Bool;
  get_line_to_line(...args: [...Line, ...Line, isRay: Bool]): Bool;
  get_line_to_polygons(...args: [...Line, isRay: Bool, numbers: Address, count: number]): number;
  get_rays_from_point(...args: [...Point, numbers: Address, count: number]): Count;
  line_shape(...line: Line): Address;
  circle_shape(...circle: Circle): Address;
  rectangle_shape(...rectangle: Rect): Address;
  triangle_shape(...triangle: Triangle): Address;
}

type Walker = [radius: number, ignore: Id];

interface Paths {
  pathfinder_create(scene: Address, layers: number): Address;
  pathfinder_destroy(finder: Address): void;
  pathfinder_optimize(finder: Address): Status;
  find_path(finder: Address, ...args: [...Line, ...Walker]): Status;
  find_paths(
    finder: Address,
    starts: Address,
    count: number,
    ...args: [...Point, ...Walker]
  ): Status;
  walking_distances(
    finder: Address,
    ...args: [...Point, targets: Address, count: number, limit: number, ...Walker]
  ): Status;
  follower_create(finder: Address): Address;
  follower_destroy(follower: Address): void;
  follow(follower: Address, ...args: [...Line, distance: number, ...Walker]): Status;
}

interface Tracing {
  trace_image(pixels: Address, width: number, height: number, ...options: number[]): Count;
}

export interface Exports
  extends
    Tracing,
    Glue,
    Shapes,
    Scenes,
    Rays,
    Sight,
    Overlaps,
    Paths,
    Pictures,
    LightExports,
    Intersects {}
