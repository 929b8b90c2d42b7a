// Takes a search through the scene's indexes.
#include "ray/glance.h"
#include "ray/search.h"

#include <stdlib.h>

// The grid offers a circle twice in each cell.
static void offer_circle(sl_search *search, const sl_wall *circle) {
  if (circle->id == search->last_circle) return;
  search->last_circle = circle->id;
  sl_isect entry;
  bool is_dealt_with =
      sl_certify_circle_entry(&search->ray, circle->a, circle->b.x, &entry)
          ? entry.t - entry.error > search->reach || sl_search_take_plain(search, circle, &entry)
          : sl_certify_circle_miss(&search->ray, circle->a, circle->b.x);
  if (!is_dealt_with) sl_search_weigh(search, circle);
}

// Offers the run's circle if it is one, and returns whether it has edges that the filter admits.
SL_INLINE bool offer_unless_straight(sl_search *search, const sl_run *run) {
  if (!sl_filter_admits(&search->filter, run->layers, run->id)) return false;
  if (!(run->tag & SL_WALL_ROUND)) return true;
  sl_wall circle = sl_run_wall(run, 0);
  offer_circle(search, &circle);
  return false;
}

SL_INLINE void offer_edges(sl_search *search, const sl_run *run, unsigned edges) {
  for (; edges; edges &= edges - 1) {
    sl_wall wall = sl_run_wall(run, sl_lowest_bit(edges));
    if (!sl_run_skips(run, &wall)) sl_search_offer(search, &wall);
  }
}

SL_INLINE void offer_piece(sl_search *search, uint32_t index) {
  const sl_wall *wall = &search->scene->statics.walls.items[index & ~SL_PIECE_ROUND];
  if (!sl_filter_admits(&search->filter, wall->layers, wall->id)) return;
  if (SL_UNLIKELY(index & SL_PIECE_ROUND)) offer_circle(search, wall);
  // What is still within reach of a corner is nearly always a tie with it.
  else if (search->found && search->best.kind == SL_ISECT_CORNER) sl_search_weigh(search, wall);
  else sl_search_offer(search, wall);
}

#define SL_KERNEL "ray/traverse_kernel.h"
#include "base/each_target.h"

void sl_search_run(sl_search *search, sl_glimpse glimpse) {
  const sl_scene *scene = search->scene;
  double limit = search->best.t;
  if (glimpse.found >= 0) {
    const sl_wall *wall = &scene->statics.walls.items[glimpse.found];
    if (sl_wall_is_round(wall)) offer_circle(search, wall);
    else sl_search_offer(search, wall);
  }
  if (search->reach >= 0) SL_DISPATCH(search_tree)(search, &scene->trees[SL_DYNAMIC]);
  // A clear glance vouches only up to the limit, and a wall just past that can crowd a hit near it.
  if (glimpse.found == SL_GLANCE_CLEAR && search->found && search->reach >= limit)
    glimpse = SL_NO_GLIMPSE;
  if (glimpse.found == SL_GLANCE_UNSURE && search->reach >= 0)
    SL_DISPATCH(search_settled)(search, glimpse.clear_steps);
}

bool sl_loose_may_matter(const sl_scene *scene, sl_vec2 origin, sl_vec2 direction,
                         const sl_filter *filter, const sl_wall *wall) {
  // Where most is loose, some of it will.
  if (scene->runs.count - scene->free_run_count >
      2 * (scene->statics.run_count + scene->statics.grid.circle_count) + 16)
    return true;
  sl_exact_ray ray = {
      sl_load_point(origin), {0, 0}, sl_load_point(direction), sl_load_point(direction)};
  sl_isect isect;
  if (sl_certify_crossing(&ray, wall->a, wall->b, &isect) <= 0) return true;
  return SL_DISPATCH(has_loose_wall_near)(scene, &ray, sl_filter_or_default(filter),
                                          isect.t + isect.error);
}

void sl_each_run_along(const sl_scene *scene, sl_partition partition, const sl_exact_ray *ray,
                       void (*visit)(void *context, const sl_run *run), void *context) {
  SL_DISPATCH(visit_runs_along)(scene, partition, ray, visit, context);
}
