// Obstacles that are shapes: copying, posing and cutting them into runs.
#include "scene/geometry.h"

#include <stdlib.h>
#include <string.h>

// A circle keeps its radius in a second point, which poses leave alone.
static uint32_t posed_point_count(const sl_obstacle *obstacle) {
  return obstacle->kind == SL_CIRCLE ? 1 : obstacle->outline.count;
}

static size_t placement_size(const sl_obstacle *obstacle) {
  return sizeof(sl_placement) + posed_point_count(obstacle) * sizeof(sl_vec2);
}

bool sl_geometry_begin_posing(const sl_allocator *allocator, sl_obstacle *obstacle) {
  sl_placement *placement = sl_allocate(allocator, placement_size(obstacle), 1);
  if (!placement) return false;
  *placement = (sl_placement){{0, 0}, 0};
  for (uint32_t i = 0, count = posed_point_count(obstacle); i < count; i++)
    placement->unposed[i] = obstacle->outline.points[i];
  obstacle->placement = placement;
  return true;
}

sl_shape sl_obstacle_shape(const sl_obstacle *obstacle) {
  const sl_vec2 *points = obstacle->outline.points;
  if (obstacle->kind == SL_CIRCLE) return sl_circle(points[0], points[1].x);
  if (obstacle->kind == SL_POINT) return sl_point(points[0]);
  if (obstacle->kind == SL_CHAIN) return sl_chain(points, obstacle->outline.count);
  sl_shape shape = obstacle->ring_ends
                       ? sl_polygon_rings(points, obstacle->ring_ends, obstacle->ring_count)
                       : sl_polygon(points, obstacle->outline.count);
  shape.kind = (sl_shape_kind)obstacle->kind;
  return shape;
}

void sl_geometry_free(const sl_allocator *allocator, sl_obstacle *obstacle) {
  sl_tile_grid_free(allocator, obstacle->tiles);
  sl_release(allocator, obstacle->outline.points, obstacle->outline.count, sizeof(sl_vec2));
  sl_release(allocator, obstacle->placement, placement_size(obstacle), 1);
  sl_release(allocator, obstacle->ring_ends, obstacle->ring_count, sizeof(size_t));
}

void sl_geometry_remove(sl_scene *scene, sl_obstacle *obstacle) {
  uint32_t count;
  sl_outline *outlines = sl_obstacle_outlines(obstacle, &count);
  sl_box before = sl_box_empty();
  for (uint32_t i = 0; i < count; i++)
    before = sl_box_union(before, sl_remove_runs(scene, outlines[i].first_run));
  sl_geometry_changed(scene, obstacle, before, sl_box_empty());
  sl_geometry_free(&scene->allocator, obstacle);
}

// Facts that must hold under every pose come from these, since a pose may round points together.
static const sl_vec2 *unposed_points(const sl_obstacle *obstacle) {
  return obstacle->placement ? obstacle->placement->unposed : obstacle->outline.points;
}

// A lone ring's winding gives its solid side. Of several rings any may be a hole, so either side
// may be solid.
static uint32_t guess_solid_side(const sl_obstacle *obstacle, size_t first, size_t end) {
  if (obstacle->kind == SL_CIRCLE)
    return obstacle->options.room ? SL_WALL_SOLID_RIGHT : SL_WALL_SOLID_LEFT;
  if (obstacle->kind != SL_POLYGON) return 0;
  if (obstacle->ring_count) return SL_WALL_SOLID_LEFT | SL_WALL_SOLID_RIGHT;
  const sl_vec2 *p = unposed_points(obstacle);
  double area = 0;
  for (size_t i = first + 2; i < end; i++)
    area += sl_cross(sl_sub(p[i - 1], p[first]), sl_sub(p[i], p[first]));
  return (area > 0) != obstacle->options.room ? SL_WALL_SOLID_LEFT : SL_WALL_SOLID_RIGHT;
}

static bool is_one_point(const sl_vec2 *points, size_t count) {
  for (size_t i = 1; i < count; i++)
    if (!sl_same(points[i], points[0])) return false;
  return true;
}

// Whether the ring goes round once, and turns the same way at every corner by so much that no
// likely pose can undo it. A pose within a million times its size changes a turn by under 2^-30 of
// the squared size.
static bool is_convex_ring(const sl_vec2 *points, size_t count) {
  double size = 0;
  for (size_t i = 1; i < count; i++)
    size = sl_max(size, sl_magnitude(sl_sub(points[i], points[0])));
  const double least_turn = 0x1p-20 * size * size;
  int turns = 0;
  unsigned reversals = 0;
  sl_vec2 before = sl_sub(points[0], points[count - 1]);
  for (size_t i = 0; i < count; i++) {
    sl_vec2 edge = sl_sub(points[i + 1 < count ? i + 1 : 0], points[i]);
    double turn = sl_cross(before, edge);
    turns += (turn > least_turn) - (turn < -least_turn);
    reversals += (before.y < 0) != (edge.y < 0);
    before = edge;
  }
  return (size_t)abs(turns) == count && reversals == 2;
}

// Adds the ring's runs from last to first, which leaves the outline's list in the order of its
// edges.
static void add_ring_runs(sl_run_builder *builder, const sl_obstacle *obstacle, size_t first,
                          size_t end) {
  const sl_vec2 *points = obstacle->outline.points;
  sl_run run = {.points = points + first, .id = obstacle->id, .count = 1};
  run.layers = sl_active_layers(obstacle);
  uint32_t flags = guess_solid_side(obstacle, first, end);
  if (obstacle->options.one_way) flags |= SL_WALL_ONE_WAY;
  if (obstacle->kind == SL_CIRCLE) flags |= SL_WALL_ROUND;

  bool is_open = obstacle->kind == SL_CHAIN || obstacle->kind == SL_CIRCLE;
  const sl_vec2 *given = unposed_points(obstacle);
  size_t edges = end - first - (is_open || sl_same(given[first], given[end - 1]));
  run.is_point = obstacle->kind != SL_CIRCLE && is_one_point(points + first, end - first);
  if (run.is_point && is_one_point(given + first, end - first)) edges = 1;
  run.is_convex = obstacle->kind == SL_POLYGON && !obstacle->ring_count &&
                  !obstacle->options.room && edges <= SL_RUN_EDGES && is_convex_ring(given, edges);
  size_t at = first + edges;
  for (size_t left = sl_runs_for(edges); left > 0; left--) {
    size_t count = (at - first) / left;
    at -= count;
    run.points = points + at;
    run.count = (uint8_t)count;
    run.last = at + count < end ? (int32_t)count : -(int32_t)(at - first);
    run.tag = flags | (uint32_t)at;
    sl_replace_run(builder, &run);
  }
}

static bool options_suit(const sl_obstacle_options *options, sl_shape_kind kind) {
  return (!options->room || kind == SL_POLYGON || kind == SL_CIRCLE) &&
         (!options->one_way || kind == SL_CHAIN || kind == SL_LOOP);
}

static bool pose_stays_valid(const sl_obstacle *obstacle, sl_vec2 position, sl_vec2 turn) {
  for (uint32_t i = 0; i < posed_point_count(obstacle); i++)
    if (!sl_point_is_valid(sl_place(obstacle->placement->unposed[i], position, turn))) return false;
  return true;
}

static void place_points(sl_obstacle *obstacle, sl_vec2 position, sl_vec2 turn) {
  const sl_vec2 *unposed = obstacle->placement->unposed;
  sl_vec2 *points = obstacle->outline.points;
  for (uint32_t i = 0, count = posed_point_count(obstacle); i < count; i++)
    points[i] = sl_flush_tiny_point(sl_place(unposed[i], position, turn));
}

static sl_vec2 *copy_points(const sl_allocator *allocator, const sl_vec2 *points, size_t count) {
  sl_vec2 *copy = sl_allocate(allocator, count, sizeof *copy);
  for (size_t i = 0; copy && i < count; i++) copy[i] = sl_flush_tiny_point(points[i]);
  return copy;
}

static size_t *copy_ring_ends(const sl_allocator *allocator, const size_t *ends, size_t count) {
  size_t *copy = sl_allocate(allocator, count, sizeof *copy);
  return copy ? memcpy(copy, ends, count * sizeof *copy) : NULL;
}

// Gives `copy` its own memory for the shape, and no runs yet. False if memory runs out.
static bool copy_shape(const sl_allocator *allocator, sl_obstacle *copy, const sl_shape *shape) {
  const sl_vec2 *points = sl_shape_points(shape);
  const sl_vec2 circle[2] = {points[0], {shape->radius, 0}};
  bool is_round = shape->kind == SL_CIRCLE;
  copy->placement = NULL;
  copy->tiles = NULL;
  copy->kind = (uint8_t)shape->kind;
  copy->outline = (sl_outline){NULL, is_round ? 2 : (uint32_t)shape->count, SL_NONE};
  copy->outline.points = copy_points(allocator, is_round ? circle : points, copy->outline.count);
  copy->ring_count = shape->ring_ends && shape->ring_count > 1 ? (uint32_t)shape->ring_count : 0;
  copy->ring_ends =
      copy->ring_count ? copy_ring_ends(allocator, shape->ring_ends, copy->ring_count) : NULL;
  return copy->outline.points && (copy->ring_ends || !copy->ring_count);
}

// Gives a fresh copy of a shape the pose of the obstacle that it is for.
static sl_status keep_pose(const sl_allocator *allocator, sl_obstacle *copy,
                           const sl_obstacle *obstacle) {
  sl_vec2 position = sl_obstacle_position(obstacle);
  double angle = sl_obstacle_angle(obstacle);
  if (position.x == 0 && position.y == 0 && angle == 0) return SL_OK;
  if (!sl_geometry_begin_posing(allocator, copy)) return SL_ERROR_MEMORY;
  *copy->placement = *obstacle->placement;
  sl_vec2 turn = sl_turn_of(angle);
  if (!pose_stays_valid(copy, position, turn)) return SL_ERROR_TOO_LARGE;
  place_points(copy, position, turn);
  return SL_OK;
}

// Replaces the obstacle with a copy that has another shape, and no runs yet.
static void take_shape(sl_scene *scene, sl_obstacle *obstacle, const sl_obstacle *next) {
  bool had_shape = obstacle->order && !obstacle->tiles;
  if (obstacle->tiles) sl_geometry_remove(scene, obstacle);
  sl_obstacle old = *obstacle;
  *obstacle = *next;
  sl_run_builder builder =
      sl_begin_runs(scene, &obstacle->outline, had_shape ? old.outline.first_run : SL_NONE);
  if (!next->ring_count) add_ring_runs(&builder, obstacle, 0, next->outline.count);
  for (uint32_t r = next->ring_count; r-- > 0;)
    add_ring_runs(&builder, obstacle, r ? next->ring_ends[r - 1] : 0, next->ring_ends[r]);
  sl_remove_runs(scene, builder.old_runs);
  obstacle->bounds = builder.bounds;
  sl_geometry_changed(scene, obstacle, had_shape ? old.bounds : sl_box_empty(), builder.bounds);
  if (had_shape) sl_geometry_free(&scene->allocator, &old);
}

sl_status sl_geometry_set_shape(sl_scene *scene, sl_obstacle *obstacle, const sl_shape *shape) {
  sl_status status = sl_shape_check(shape);
  if (status != SL_OK) return status;
  if (!options_suit(&obstacle->options, shape->kind)) return SL_ERROR_ARGUMENT;
  sl_obstacle next = *obstacle;
  bool has_room = copy_shape(&scene->allocator, &next, shape) &&
                  sl_reserve_runs(scene, sl_runs_for(shape->count) + next.ring_count, 0);
  status = has_room ? keep_pose(&scene->allocator, &next, obstacle) : SL_ERROR_MEMORY;
  if (status != SL_OK) {
    sl_geometry_free(&scene->allocator, &next);
    return status;
  }

  take_shape(scene, obstacle, &next);
  return SL_OK;
}

// A run whose corners have all come together is a point only if the rest of its ring is there too.
static void confirm_point_runs(sl_scene *scene, const sl_obstacle *obstacle) {
  sl_run *runs = scene->runs.items;
  uint32_t end = obstacle->outline.first_run;
  for (uint32_t ring = 0; end != SL_NONE; ring++) {
    size_t ring_end = obstacle->ring_count ? obstacle->ring_ends[ring] : obstacle->outline.count;
    uint32_t first = end;
    bool is_point = true;
    for (; end != SL_NONE && (runs[end].tag & SL_WALL_EDGE) < ring_end; end = runs[end].next)
      is_point &= runs[end].is_point;
    for (uint32_t i = first; i != end; i = runs[i].next) runs[i].is_point = is_point;
  }
}

sl_status sl_geometry_pose_shape(sl_scene *scene, sl_obstacle *obstacle, sl_vec2 position,
                                 sl_vec2 turn) {
  uint32_t count = posed_point_count(obstacle);
  if (!sl_reserve_runs(scene, 0, sl_runs_for(count) + obstacle->ring_count)) return SL_ERROR_MEMORY;

  // Only a pose that might come near the limit needs each point checked.
  sl_box before = obstacle->bounds;
  double size = sl_max(sl_magnitude(before.min), sl_magnitude(before.max)) +
                sl_magnitude(obstacle->placement->position) + sl_magnitude(position);
  if (size > SL_MAX_COORDINATE / 4 && !pose_stays_valid(obstacle, position, turn))
    return SL_ERROR_TOO_LARGE;
  place_points(obstacle, position, turn);
  obstacle->bounds =
      sl_runs_moved(scene, &obstacle->outline, sl_sub(position, obstacle->placement->position));
  if (count > SL_RUN_EDGES) confirm_point_runs(scene, obstacle);
  sl_geometry_changed(scene, obstacle, before, obstacle->bounds);
  return SL_OK;
}
