// Takes a search through the scene's indexes.
#include "base/lanes.h"
#include "scene/glance.h"
#include "scene/search.h"

// A bit for each edge of the run that the beam's line may meet.
SL_INLINE unsigned edges_near_line(const sl_beam *beam, const sl_run *run, double tolerance) {
  unsigned left = 0;
  unsigned right = 0;
  for (unsigned k = 0; k <= SL_RUN_EDGES; k++) {
    double side = sl_cross(beam->direction, sl_sub(*sl_run_point(run, k), beam->origin));
    left |= (unsigned)(side > tolerance) << k;
    right |= (unsigned)(side < -tolerance) << k;
  }
  return ~((left & left >> 1) | (right & right >> 1)) & ((1U << run->count) - 1);
}

SL_INLINE void offer_run(sl_search *search, const sl_run *run, double tolerance) {
  if (!sl_filter_admits(&search->filter, run->layers, run->id)) return;
  if (run->tag & SL_WALL_ROUND) {
    sl_vec2 d = search->beam.direction;
    double miss = fabs(sl_cross(d, sl_sub(run->points[0], search->beam.origin))) - 4 * tolerance;
    sl_wall circle = sl_run_wall(run, 0);
    if (miss <= circle.b.x * sl_length(d)) sl_search_weigh(search, &circle);
    return;
  }
  for (unsigned edges = edges_near_line(&search->beam, run, tolerance); edges; edges &= edges - 1) {
    sl_wall wall = sl_run_wall(run, sl_lowest_bit(edges));
    if (!sl_run_skips(run, &wall)) sl_search_offer(search, &wall);
  }
}

#define SL_KERNEL "scene/traverse_kernel.h"
#include "base/each_target.h"

void sl_search_run(sl_search *search, int32_t glanced) {
  const sl_scene *scene = search->scene;
  if (glanced >= 0) sl_search_offer(search, &scene->settled.walls.items[glanced]);
  if (search->reach >= 0) SL_DISPATCH(search_tree)(search, &scene->trees[SL_HOME_LOOSE]);
  if (glanced == SL_GLANCE_UNSURE && search->reach >= 0) SL_DISPATCH(search_settled)(search);
}

void sl_each_run_along(const sl_scene *scene, sl_home home, const sl_beam *beam,
                       void (*visit)(void *context, const sl_run *run), void *context) {
  SL_DISPATCH(visit_runs_along)(scene, home, beam, visit, context);
}
