// Whether an obstacle overlaps a shape or another obstacle. A small one is tested as a plain shape.
// A large one, a grid or a room is tested through its nearby runs, so the cost does not follow its
// size.
#include "overlap/obstacles.h"

#include "scene/solid.h"
#include "scene/wide.h"
#include "shape/distance.h"
#include "shape/overlaps.h"

// Up to this many points, reading a whole outline is quicker than looking up its runs.
enum { SMALL_OBSTACLE_POINTS = 128 };

const sl_contour *sl_contour_of_run(const sl_run *run, sl_run_contour *storage) {
  SL_ASSERT(run->count > 0 && run->count <= SL_RUN_EDGES);
  bool round = run->tag & SL_WALL_ROUND;
  uint32_t count = round ? 1 : run->count + 1U;
  for (uint32_t k = 0; k < count; k++) storage->points[k] = *sl_run_point(run, k);
  storage->contour = (sl_contour){.box = sl_run_bounds(run),
                                  .points = storage->points,
                                  .ring_count = 1,
                                  .point_count = count,
                                  .edge_count = run->count,
                                  .radius = round ? run->points[1].x : 0};
  return &storage->contour;
}

sl_vec2 sl_furthest_point(const sl_edge *edge, sl_vec2 center) {
  sl_vec2 to_a = sl_sub(edge->a, center);
  sl_vec2 to_b = sl_sub(edge->b, center);
  if (sl_dot(to_b, to_b) > sl_dot(to_a, to_a)) return edge->b;
  sl_vec2 outwards = sl_magnitude(to_a) > 0 ? sl_unit_or_zero(to_a) : (sl_vec2){1, 0};
  return sl_step(edge->a, outwards, edge->radius);
}

static bool is_small_shape(const sl_obstacle *obstacle) {
  return !obstacle->tiles && !obstacle->options.room &&
         obstacle->outline.count <= SMALL_OBSTACLE_POINTS;
}

static const sl_contour *contour_of_obstacle(const sl_obstacle *obstacle,
                                             sl_contour_storage *storage) {
  // Only the fields that a contour is made from, since this is the inner loop of all pairs.
  sl_shape shape;
  bool round = obstacle->kind == SL_CIRCLE;
  shape.kind = (sl_shape_kind)obstacle->kind;
  shape.points = obstacle->outline.points;
  shape.count = round ? 1 : obstacle->outline.count;
  shape.radius = round ? shape.points[1].x : 0;
  shape.ring_ends = obstacle->ring_ends;
  shape.ring_count = obstacle->ring_count;
  return sl_contour_within(&shape, obstacle->bounds, storage);
}

static bool contours_share(const sl_contour *a, const sl_contour *b, sl_vec2 *shared) {
  sl_gap gap;
  if (!sl_contours_overlap(a, b)) return false;
  if (shared && sl_contours_gap(a, b, 0, &gap)) *shared = gap.on_a;
  return true;
}

// A disc is convex, so a shape reaches its rim only if one of the corners does.
static bool leaves_round_room(const sl_obstacle *room, const sl_contour *shape, sl_vec2 *shared) {
  SL_ASSERT(sl_is_round_room(room));
  sl_vec2 center = room->outline.points[0];
  double radius = room->outline.points[1].x;
  for (uint32_t i = 0; i < shape->point_count; i++) {
    sl_edge corner = {.a = shape->points[i], .b = shape->points[i], .radius = shape->radius};
    if (corner.radius < radius && sl_compare_distance(center, corner.a, radius, -corner.radius) < 0)
      continue;
    if (shared) *shared = sl_furthest_point(&corner, center);
    return true;
  }
  return false;
}

// Looks among one obstacle's runs for one that passes a test.
typedef struct run_test {
  const sl_scene *scene;
  const sl_obstacle *obstacle;
  bool (*test)(const struct run_test *search, const sl_contour *run);
  const sl_contour *shape;  // Set if the test is against a shape.
  const sl_obstacle *other; // Set if the test is against another obstacle.
  sl_vec2 *shared;
} run_test;

static bool run_fails_test(void *context, const sl_run *run) {
  const run_test *search = context;
  sl_run_contour storage;
  return run->id != search->obstacle->id || !search->test(search, sl_contour_of_run(run, &storage));
}

static bool any_run_passes(run_test search, sl_box box) {
  const sl_obstacle *obstacle = search.obstacle;
  sl_box own = obstacle->bounds;
  if (!sl_boxes_meet(own, box)) return false;
  if (!obstacle->tiles && obstacle->outline.count <= SMALL_OBSTACLE_POINTS) {
    const sl_run *runs = search.scene->runs.items;
    for (uint32_t i = obstacle->outline.first_run; i != SL_NONE; i = runs[i].next)
      if (!run_fails_test(&search, &runs[i])) return true;
    return false;
  }
  sl_filter filter = {.layers = obstacle->options.layers};
  return !sl_each_run_in_box(search.scene, sl_box_shared(own, box), &filter, run_fails_test,
                             &search);
}

static bool run_meets_shape(const run_test *search, const sl_contour *run) {
  return contours_share(search->shape, run, search->shared);
}

// Whether the shape touches the obstacle's outline or, for a round room, any of its solid.
static bool outline_meets(const sl_scene *scene, const sl_obstacle *obstacle,
                          const sl_contour *shape, sl_vec2 *shared) {
  if (sl_is_round_room(obstacle)) return leaves_round_room(obstacle, shape, shared);
  return any_run_passes((run_test){scene, obstacle, run_meets_shape, shape, NULL, shared},
                        shape->box);
}

// Whether the obstacle's solid contains the first point of one of the shape's rings.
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
  sl_contour_storage storage;
  if (is_small_shape(obstacle))
    return contours_share(shape, contour_of_obstacle(obstacle, &storage), shared);
  bool is_lone_point =
      shape->point_count == 1 && shape->radius == 0 && sl_has_edged_solid(obstacle);
  return (!is_lone_point && outline_meets(scene, obstacle, shape, shared)) ||
         holds_a_ring(scene, obstacle, shape, shared);
}

static bool run_meets_other(const run_test *search, const sl_contour *run) {
  return outline_meets(search->scene, search->other, run, NULL);
}

static bool run_is_in_other(const run_test *search, const sl_contour *run) {
  return holds_a_ring(search->scene, search->other, run, NULL);
}

// Whether a ring of `inner` is in the solid of `outer`, given that their outlines do not touch.
static bool holds_part_of(const sl_scene *scene, const sl_obstacle *outer,
                          const sl_obstacle *inner) {
  sl_contour_storage storage;
  if (sl_is_round_room(inner))
    return false; // Its solid is unbounded, and two rooms never get here.
  if (!inner->tiles) return holds_a_ring(scene, outer, contour_of_obstacle(inner, &storage), NULL);
  return any_run_passes((run_test){scene, inner, run_is_in_other, NULL, outer, NULL},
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
  sl_contour_storage storage;
  if (is_small_shape(a))
    return sl_obstacle_overlaps(scene, b, contour_of_obstacle(a, &storage), NULL);
  return any_run_passes((run_test){scene, a, run_meets_other, NULL, b, NULL},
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
