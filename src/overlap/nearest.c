// The obstacle nearest to a shape.
#include "overlap/obstacles.h"
#include "overlap/run_search.h"
#include "sightline/overlap.h"

#include <float.h>

typedef struct nearest_search {
  sl_run_search runs;
  const sl_obstacle *nearest;
  sl_gap gap;
} nearest_search;

// The edge is inside the rim and does not touch it, so the distance is kept above zero.
static sl_gap gap_to_rim(const sl_edge *edge, const sl_edge *rim) {
  sl_vec2 furthest = sl_furthest_point(edge, rim->a);
  sl_vec2 offset = sl_sub(furthest, rim->a);
  sl_vec2 outwards = sl_magnitude(offset) > 0 ? sl_unit_or_zero(offset) : (sl_vec2){1, 0};
  return (sl_gap){sl_max(rim->radius - sl_length(offset), DBL_MIN), furthest,
                  sl_step(rim->a, outwards, rim->radius)};
}

static void measure_to_wall(sl_pair_search *search, const sl_edge *edge, const sl_edge *wall) {
  nearest_search *best = (nearest_search *)search;
  const sl_obstacle *obstacle = best->runs.obstacle;
  sl_gap gap =
      sl_is_room_rim(&best->runs, wall) ? gap_to_rim(edge, wall) : sl_edges_gap(edge, wall);
  if (gap.distance > search->limit) return;
  if (gap.distance == search->limit && best->nearest && best->nearest->order <= obstacle->order)
    return;
  best->nearest = obstacle;
  best->gap = gap;
  search->limit = gap.distance;
}

bool sl_nearest_obstacle(const sl_scene *scene, const sl_shape *shape, double range,
                         const sl_filter *filter, sl_id *id, sl_gap *gap) {
  sl_contour_storage storage;
  const sl_contour *contour = sl_contour_of(shape, &storage);
  if (!contour || !(range >= 0)) return false;
  sl_filter admitted = sl_filter_or_default(filter);
  nearest_search best = {.runs.pairs = {.visit = measure_to_wall, .limit = range}};
  best.nearest = sl_first_overlapping(scene, contour, &admitted, &best.gap.on_a);
  best.gap.on_b = best.gap.on_a;
  if (!best.nearest) sl_search_runs(scene, &admitted, contour, &best.runs);
  if (!best.nearest) return false;
  if (id) *id = best.nearest->id;
  if (gap) *gap = best.gap;
  return true;
}
