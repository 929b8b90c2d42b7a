// A small obstacle is simply a shape. A large one, a grid or a room is met through those of its
// runs that are near, so that the cost does not follow its size.
#include "overlap/obstacles.h"

#include "scene/solid.h"
#include "scene/wide.h"
#include "shape/distance.h"
#include "shape/overlaps.h"

enum { SMALL_OBSTACLE_POINTS = 128, RUNS_AT_ONCE = 64 };

typedef struct obstacle_visitor {
  const sl_scene *scene;
  const sl_filter *filter;
  sl_box box;
  bool (*visit)(void *context, const sl_obstacle *obstacle);
  void *context;
  // Runs wait here while they are loaded, so that the misses overlap.
  const sl_run *runs[RUNS_AT_ONCE];
  unsigned count;
} obstacle_visitor;

// Whether the search meets the first run of an obstacle that it has found.
static bool meets_first_run(const obstacle_visitor *visitor, const sl_obstacle *obstacle) {
  if (sl_box_covers(visitor->box, obstacle->bounds)) return true;
  const sl_scene *scene = visitor->scene;
  uint32_t first = obstacle->outline.first_run;
  const sl_tree *tree = &scene->trees[scene->runs.items[first].partition];
  return sl_boxes_meet(sl_tree_box_at(tree, scene->places.items[first]), visitor->box);
}

// An obstacle of two runs is visited from its first, or from its second if the first is not near.
static bool visit_narrow_obstacles(obstacle_visitor *visitor) {
  const sl_obstacle *found[RUNS_AT_ONCE];
  unsigned count = 0;
  for (unsigned i = 0; i < visitor->count; i++) {
    const sl_run *run = visitor->runs[i];
    const sl_obstacle *obstacle = found[count] = sl_obstacle_of(visitor->scene, run->id);
    visitor->runs[count] = run;
    count += sl_filter_admits(visitor->filter, run->layers, run->id) & !obstacle->is_wide;
    SL_PREFETCH(&obstacle->bounds);
  }
  visitor->count = 0;
  for (unsigned i = 0; i < count; i++)
    if ((sl_run_is_first(visitor->runs[i]) || !meets_first_run(visitor, found[i])) &&
        !visitor->visit(visitor->context, found[i]))
      return false;
  return true;
}

static bool queue_found_run(void *context, uint32_t index) {
  obstacle_visitor *visitor = context;
  const sl_run *run = visitor->runs[visitor->count++] = &visitor->scene->runs.items[index];
  SL_PREFETCH(&run->id);
  return visitor->count < RUNS_AT_ONCE || visit_narrow_obstacles(visitor);
}

static bool visit_wide_obstacle(void *context, uint32_t slot) {
  const obstacle_visitor *visitor = context;
  const sl_obstacle *obstacle = &visitor->scene->obstacles.items[slot];
  return !obstacle->enabled ||
         !sl_filter_admits(visitor->filter, obstacle->options.layers, obstacle->id) ||
         visitor->visit(visitor->context, obstacle);
}

bool sl_each_obstacle_in_box(const sl_scene *scene, sl_box box, const sl_filter *filter,
                             bool (*visit)(void *context, const sl_obstacle *obstacle),
                             void *context) {
  obstacle_visitor visitor; // Clearing its queue would cost a small search too much.
  visitor.scene = scene;
  visitor.filter = filter;
  visitor.box = box;
  visitor.visit = visit;
  visitor.context = context;
  visitor.count = 0;
  if (!sl_tree_each_in_box(&scene->wide_tree, box, visit_wide_obstacle, &visitor)) return false;
  for (unsigned partition = 0; partition < SL_PARTITIONS; partition++)
    if (!sl_tree_each_in_box(&scene->trees[partition], box, queue_found_run, &visitor))
      return false;
  return visit_narrow_obstacles(&visitor);
}

const sl_contour *sl_contour_of_run(const sl_run *run, sl_run_contour *room) {
  bool round = run->tag & SL_WALL_ROUND;
  uint32_t count = round ? 1 : run->count + 1U;
  for (uint32_t k = 0; k < count; k++) room->points[k] = *sl_run_point(run, k);
  room->contour = (sl_contour){.box = sl_run_bounds(run),
                               .points = room->points,
                               .ring_count = 1,
                               .point_count = count,
                               .edge_count = run->count,
                               .radius = round ? run->points[1].x : 0};
  return &room->contour;
}

sl_vec2 sl_furthest_point(const sl_edge *piece, sl_vec2 center) {
  sl_vec2 to_a = sl_sub(piece->a, center);
  sl_vec2 to_b = sl_sub(piece->b, center);
  if (sl_dot(to_b, to_b) > sl_dot(to_a, to_a)) return piece->b;
  sl_vec2 outwards = sl_magnitude(to_a) > 0 ? sl_unit_or_zero(to_a) : (sl_vec2){1, 0};
  return sl_step(piece->a, outwards, piece->radius);
}

static bool is_small_shape(const sl_obstacle *obstacle) {
  return !obstacle->grid && !obstacle->options.room &&
         obstacle->outline.count <= SMALL_OBSTACLE_POINTS;
}

static const sl_contour *contour_of_obstacle(const sl_obstacle *obstacle,
                                             sl_contour_storage *room) {
  // Only the fields that a contour is made from, since this is the inner loop of all pairs.
  sl_shape shape;
  bool round = obstacle->kind == SL_CIRCLE;
  shape.kind = (sl_shape_kind)obstacle->kind;
  shape.points = obstacle->outline.points;
  shape.count = round ? 1 : obstacle->outline.count;
  shape.radius = round ? shape.points[1].x : 0;
  shape.ring_ends = obstacle->ring_ends;
  shape.ring_count = obstacle->ring_count;
  return sl_contour_within(&shape, obstacle->bounds, room);
}

static bool contours_share(const sl_contour *a, const sl_contour *b, sl_vec2 *shared) {
  sl_gap gap;
  if (!sl_contours_overlap(a, b)) return false;
  if (shared && sl_contours_gap(a, b, 0, &gap)) *shared = gap.on_a;
  return true;
}

static bool leaves_round_room(const sl_obstacle *room, const sl_contour *shape, sl_vec2 *shared) {
  sl_vec2 center = room->outline.points[0];
  double radius = room->outline.points[1].x;
  for (uint32_t i = 0; i < shape->point_count; i++) {
    sl_edge spot = {.a = shape->points[i], .b = shape->points[i], .radius = shape->radius};
    if (spot.radius < radius && sl_compare_distance(center, spot.a, radius, -spot.radius) < 0)
      continue;
    if (shared) *shared = sl_furthest_point(&spot, center);
    return true;
  }
  return false;
}

// Looks among one obstacle's runs for one that passes a test.
typedef struct run_hunt {
  const sl_scene *scene;
  const sl_obstacle *obstacle;
  bool (*test)(const struct run_hunt *hunt, const sl_contour *run);
  const sl_contour *shape;  // What the test is against: a shape,
  const sl_obstacle *other; // or another obstacle.
  sl_vec2 *shared;
} run_hunt;

static bool run_fails_test(void *context, const sl_run *run) {
  const run_hunt *hunt = context;
  sl_run_contour room;
  return run->id != hunt->obstacle->id || !hunt->test(hunt, sl_contour_of_run(run, &room));
}

static bool hunt_runs_in(run_hunt hunt, sl_box box) {
  const sl_obstacle *obstacle = hunt.obstacle;
  sl_box own = obstacle->bounds;
  if (!sl_boxes_meet(own, box)) return false;
  if (!obstacle->grid && obstacle->outline.count <= SMALL_OBSTACLE_POINTS) {
    const sl_run *runs = hunt.scene->runs.items;
    for (uint32_t i = obstacle->outline.first_run; i != SL_NONE; i = runs[i].next)
      if (!run_fails_test(&hunt, &runs[i])) return true;
    return false;
  }
  sl_filter filter = {.layers = obstacle->options.layers};
  return !sl_each_run_in_box(hunt.scene, sl_box_shared(own, box), &filter, run_fails_test, &hunt);
}

static bool run_meets_shape(const run_hunt *hunt, const sl_contour *run) {
  return contours_share(hunt->shape, run, hunt->shared);
}

// For an obstacle that is not a small shape. A round room's whole solid counts.
static bool outline_meets(const sl_scene *scene, const sl_obstacle *obstacle,
                          const sl_contour *shape, sl_vec2 *shared) {
  if (sl_is_round_room(obstacle)) return leaves_round_room(obstacle, shape, shared);
  return hunt_runs_in((run_hunt){scene, obstacle, run_meets_shape, shape, NULL, shared},
                      shape->box);
}

static bool holds_a_ring(const sl_scene *scene, const sl_obstacle *obstacle,
                         const sl_contour *shape, sl_vec2 *shared) {
  if (!sl_has_edged_solid(obstacle)) return false;
  for (uint32_t ring = 0; ring < shape->ring_count; ring++) {
    sl_vec2 start = shape->points[sl_contour_ring(shape, ring).start];
    if (!sl_obstacle_contains(scene, obstacle, start)) continue;
    if (shared) *shared = start;
    return true;
  }
  return false;
}

bool sl_obstacle_overlaps(const sl_scene *scene, const sl_obstacle *obstacle,
                          const sl_contour *shape, sl_vec2 *shared) {
  if (!sl_boxes_meet(sl_obstacle_extent(obstacle), shape->box)) return false;
  sl_contour_storage room;
  if (is_small_shape(obstacle))
    return contours_share(shape, contour_of_obstacle(obstacle, &room), shared);
  bool is_lone_point =
      shape->point_count == 1 && shape->radius == 0 && sl_has_edged_solid(obstacle);
  return (!is_lone_point && outline_meets(scene, obstacle, shape, shared)) ||
         holds_a_ring(scene, obstacle, shape, shared);
}

static bool run_meets_other(const run_hunt *hunt, const sl_contour *run) {
  return outline_meets(hunt->scene, hunt->other, run, NULL);
}

static bool run_is_in_other(const run_hunt *hunt, const sl_contour *run) {
  return holds_a_ring(hunt->scene, hunt->other, run, NULL);
}

// Whether a ring of `inner` is in the solid of `outer`, given that their outlines do not touch.
static bool holds_part_of(const sl_scene *scene, const sl_obstacle *outer,
                          const sl_obstacle *inner) {
  sl_contour_storage room;
  if (sl_is_round_room(inner)) return false; // Then `outer` would have left it.
  if (!inner->grid) return holds_a_ring(scene, outer, contour_of_obstacle(inner, &room), NULL);
  return hunt_runs_in((run_hunt){scene, inner, run_is_in_other, NULL, outer, NULL},
                      sl_obstacle_extent(outer));
}

bool sl_obstacles_overlap(const sl_scene *scene, const sl_obstacle *a, const sl_obstacle *b) {
  if (!sl_boxes_meet(sl_obstacle_extent(a), sl_obstacle_extent(b))) return false;
  if (a->options.room && b->options.room) return true;
  if (a->options.room || is_small_shape(b)) {
    const sl_obstacle *held = a;
    a = b;
    b = held;
  }
  sl_contour_storage room;
  if (is_small_shape(a)) return sl_obstacle_overlaps(scene, b, contour_of_obstacle(a, &room), NULL);
  return hunt_runs_in((run_hunt){scene, a, run_meets_other, NULL, b, NULL},
                      sl_obstacle_extent(b)) ||
         holds_part_of(scene, a, b) || holds_part_of(scene, b, a);
}

typedef struct first_overlap {
  const sl_scene *scene;
  const sl_contour *shape;
  const sl_obstacle *found;
  sl_vec2 shared;
} first_overlap;

static bool keep_first_overlap(void *context, const sl_obstacle *obstacle) {
  first_overlap *first = context;
  if ((!first->found || obstacle->order < first->found->order) &&
      sl_obstacle_overlaps(first->scene, obstacle, first->shape, &first->shared))
    first->found = obstacle;
  return true;
}

const sl_obstacle *sl_first_overlapping(const sl_scene *scene, const sl_contour *shape,
                                        const sl_filter *filter, sl_vec2 *shared) {
  first_overlap first = {scene, shape, NULL, {0, 0}};
  sl_each_obstacle_in_box(scene, shape->box, filter, keep_first_overlap, &first);
  *shared = first.shared;
  return first.found;
}
