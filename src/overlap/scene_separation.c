// The shortest push that takes a shape clear of a whole scene.
#include "overlap/obstacles.h"
#include "overlap/run_search.h"
#include "scene/solid.h"
#include "shape/least_push.h"
#include "shape/locate.h"
#include "sightline/overlap.h"

// There is no cheaper method to fall back on, so the search goes on for some hundreds of edges.
enum { SCENE_SEPARATION_STEPS = 2048 };

typedef struct scene_separation {
  sl_push_problem problem;
  const sl_scene *scene;
  sl_filter filter;
  const sl_contour *shape;
  sl_vec2 shift; // The one that is being tried.
} scene_separation;

typedef struct scene_pair_offers {
  sl_run_search runs;
  sl_push_probe *probe;
  sl_box shape_box;
} scene_pair_offers;

static void offer_scene_pair(sl_pair_search *search, const sl_edge *edge, const sl_edge *wall) {
  const scene_pair_offers *offers = (scene_pair_offers *)search;
  if (sl_is_room_rim(&offers->runs, wall)) return;
  double clearance = sl_push_clearance(sl_box_union(offers->shape_box, sl_edge_box(wall)));
  sl_push_offer_edges(offers->probe, search, edge, wall, false, clearance);
}

typedef struct rim_offers {
  const sl_contour *shape;
  sl_push_probe *probe;
} rim_offers;

// A round room's solid reaches beyond its run's box, so no search of the runs is sure to find it.
static bool offer_round_room(void *context, const sl_obstacle *obstacle) {
  const rim_offers *offers = context;
  if (!sl_is_round_room(obstacle)) return true;
  const sl_contour *shape = offers->shape;
  const sl_vec2 *circle = obstacle->outline.points;
  sl_edge rim = {.a = circle[0], .b = circle[0], .radius = circle[1].x};
  double clearance = sl_push_clearance(sl_box_union(shape->box, obstacle->bounds));
  sl_pair_search unused = {0};
  for (uint32_t i = 0; i < shape->point_count; i++) {
    sl_edge corner = {.a = shape->points[i], .b = shape->points[i], .radius = shape->radius};
    sl_push_offer_edges(offers->probe, &unused, &corner, &rim, true, clearance);
  }
  return true;
}

static void offer_scene_pairs(sl_push_problem *problem, sl_vec2 shift, double range,
                              sl_push_probe *probe) {
  const scene_separation *task = (scene_separation *)problem;
  const sl_contour *shape = task->shape;
  scene_pair_offers offers = {{sl_push_pair_search(shift, range), NULL}, probe, shape->box};
  offers.runs.pairs.visit = offer_scene_pair;
  offers.runs.pairs.margin = sl_push_clearance(sl_box_union(shape->box, task->scene->bounds));
  sl_search_runs(task->scene, &task->filter, shape, &offers.runs);
  if (task->scene->room_count)
    sl_each_obstacle_in_box(task->scene, (sl_box){shift, shift}, &task->filter, offer_round_room,
                            &(rim_offers){shape, probe});
}

static bool holds_no_ring(void *context, const sl_obstacle *obstacle) {
  const scene_separation *task = context;
  const sl_contour *shape = task->shape;
  if (!sl_has_edged_solid(obstacle)) return true;
  for (uint32_t ring = 0; ring < shape->ring_count; ring++) {
    sl_vec2 start = sl_add(shape->points[sl_contour_ring(shape, ring).start], task->shift);
    if (sl_obstacle_contains(task->scene, obstacle, start)) return false;
  }
  return true;
}

static bool run_is_outside_shape(void *context, const sl_run *run) {
  const scene_separation *task = context;
  return sl_is_round_room(sl_obstacle_of(task->scene, run->id)) ||
         !sl_contour_contains(task->shape, sl_sub(run->points[0], task->shift));
}

// No outlines touch at this shift, so the only overlap left is for a solid to hold a whole ring.
static bool leaves_scene_apart(sl_push_problem *problem, sl_vec2 shift) {
  scene_separation *task = (scene_separation *)problem;
  task->shift = shift;
  sl_box box = {sl_add(task->shape->box.min, shift), sl_add(task->shape->box.max, shift)};
  return sl_each_obstacle_in_box(task->scene, box, &task->filter, holds_no_ring, task) &&
         (!task->shape->filled ||
          sl_each_run_in_box(task->scene, box, &task->filter, run_is_outside_shape, task));
}

bool sl_separation_scene(const sl_scene *scene, const sl_shape *shape, const sl_filter *filter,
                         sl_vec2 *push) {
  sl_contour_storage storage;
  const sl_contour *contour = sl_contour_of(shape, &storage);
  if (!contour) return false;
  sl_filter admitted = sl_filter_or_default(filter);
  sl_vec2 shared;
  if (!sl_first_overlapping(scene, contour, &admitted, &shared)) return false;
  sl_box all = sl_box_union(contour->box, scene->bounds);
  double limit = 2 * (sl_box_extent(all) + sl_push_clearance(all));
  scene_separation task = {
      .problem = {offer_scene_pairs, leaves_scene_apart, {0, 0}, limit, SCENE_SEPARATION_STEPS},
      .scene = scene,
      .filter = admitted,
      .shape = contour};
  return sl_least_push(&task.problem, push);
}
