// The scene's walls near a light, as straight edges measured from it.
#include "light/tracer.h"
#include "overlap/obstacles.h"
#include "scene/solid.h"

// Of a circle. They stray from it by 1 - cos(pi / 32), or 0.5%, of its radius.
enum { LIGHT_CIRCLE_CHORDS = 32 };

typedef struct edge_gathering {
  sl_tracer *tracer;
  sl_box box;
  sl_obstacle_test *wanted;
  const void *context;
} edge_gathering;

// Adds chords along an arc that turns by `sweep`, from `first` to `last`.
static void gather_arc(sl_tracer *tracer, sl_id id, sl_vec2 center, sl_vec2 first, sl_vec2 last,
                       double sweep) {
  uint32_t count = 1 + (uint32_t)(sweep * (LIGHT_CIRCLE_CHORDS / (2 * SL_PI)));
  sl_vec2 turn = sl_direction(sweep / count), spoke = sl_sub(first, center), a = first;
  for (uint32_t i = 1; i <= count; i++) {
    spoke = sl_rotate(spoke, turn);
    sl_vec2 b = i == count ? last : sl_add(center, spoke);
    SL_TRACER_PUSH(tracer, edges, (sl_light_edge){a, b, id});
    a = b;
  }
}

// The two points where the light grazes the circle are corners, so that penumbras start exactly on
// the edges of the region's shadow.
static void gather_circle(sl_tracer *tracer, sl_id id, sl_vec2 center, double radius) {
  double distance = sl_length(center);
  if (distance <= radius) {
    sl_vec2 start = {center.x + radius, center.y};
    gather_arc(tracer, id, center, start, start, 2 * SL_PI);
    return;
  }
  double cosine = radius / distance;
  sl_vec2 turn = {cosine, sqrt(1 - cosine * cosine)}, nearest = sl_scale(center, -cosine);
  sl_vec2 first = sl_add(center, sl_rotate(nearest, (sl_vec2){turn.x, -turn.y}));
  sl_vec2 last = sl_add(center, sl_rotate(nearest, turn));
  double lit = 2 * sl_angle_of(turn);
  gather_arc(tracer, id, center, first, last, lit);
  gather_arc(tracer, id, center, last, first, 2 * SL_PI - lit);
}

static bool gather_light_run(void *context, const sl_run *run) {
  const edge_gathering *gathering = context;
  sl_tracer *tracer = gathering->tracer;
  const sl_obstacle *obstacle = sl_obstacle_of(tracer->scene, run->id);
  if (gathering->wanted && !gathering->wanted(gathering->context, obstacle)) return true;
  sl_vec2 position = tracer->light.eye.position, a = sl_sub(run->points[0], position);
  if (sl_obstacle_is_round(obstacle)) {
    if (run->points[1].x > 0) gather_circle(tracer, run->id, a, run->points[1].x);
    return !tracer->failed;
  }
  if (!SL_TRACER_RESERVE(tracer, edges, tracer->edges.count + run->count)) return false;
  for (unsigned k = 0; k < run->count; k++) {
    sl_vec2 b = sl_sub(*sl_run_point(run, k + 1), position);
    bool passes = obstacle->options.one_way && sl_cross(sl_sub(b, a), a) <= 0;
    if (sl_boxes_meet(sl_box_of(a, b), gathering->box) && !sl_same(a, b) && !passes)
      tracer->edges.items[tracer->edges.count++] = (sl_light_edge){a, b, run->id};
    a = b;
  }
  return true;
}

void sl_tracer_gather_more(sl_tracer *tracer, sl_box box, sl_obstacle_test *wanted,
                           const void *context) {
  edge_gathering gathering = {tracer, box, wanted, context};
  sl_each_run_in_box(tracer->scene, sl_box_moved(box, tracer->light.eye.position),
                     &tracer->light.filter, gather_light_run, &gathering);
}

void sl_tracer_gather(sl_tracer *tracer, sl_box box, sl_obstacle_test *wanted,
                      const void *context) {
  tracer->edges.count = 0;
  sl_tracer_gather_more(tracer, box, wanted, context);
}

static bool gather_light_grid(void *context, const sl_obstacle *obstacle) {
  sl_tracer *tracer = context;
  if (obstacle->tiles) SL_TRACER_PUSH(tracer, grids, obstacle->id);
  return !tracer->failed;
}

void sl_tracer_gather_grids(sl_tracer *tracer) {
  tracer->grids.count = 0;
  sl_each_wide_obstacle_in_box(tracer->scene, sl_box_moved(tracer->box, tracer->light.eye.position),
                               &tracer->light.filter, gather_light_grid, tracer);
  // A tree's order depends on its history, and the mesh must not.
  sl_id *ids = tracer->grids.items;
  for (size_t i = 1; i < tracer->grids.count; i++) {
    sl_id id = ids[i];
    size_t k = i;
    for (; k > 0 && ids[k - 1] > id; k--) ids[k] = ids[k - 1];
    ids[k] = id;
  }
}
