// Takes a search through the scene's indexes.
#include "base/lanes.h"
#include "scene/glance.h"
#include "scene/search.h"

#include <stdlib.h>

// A beam's line, and a bound on the error of a cross product with its direction.
typedef struct rough_line {
  sl_vec2 origin, direction;
  double doubt;
} rough_line;

SL_INLINE rough_line line_of(sl_vec2 origin, sl_vec2 direction, double slack) {
  return (rough_line){origin, direction,
                      slack * sl_magnitude(direction) * sl_magnitude(direction) / 32};
}

// A bit for each wall of the run that the line may meet.
SL_INLINE unsigned walls_near_line(const rough_line *line, const sl_run *run) {
  if (run->tag & SL_WALL_ROUND) {
    double miss = fabs(sl_cross(line->direction, sl_sub(run->points[0], line->origin)));
    return miss - 4 * line->doubt <= run->points[1].x * sl_length(line->direction);
  }
  unsigned left = 0;
  unsigned right = 0;
  for (unsigned k = 0; k <= SL_RUN_EDGES; k++) {
    double side = sl_cross(line->direction, sl_sub(*sl_run_point(run, k), line->origin));
    left |= (unsigned)(side > line->doubt) << k;
    right |= (unsigned)(side < -line->doubt) << k;
  }
  return ~((left & left >> 1) | (right & right >> 1)) & ((1U << run->count) - 1);
}

SL_INLINE void offer_run(sl_search *search, const sl_run *run, const rough_line *line) {
  if (!sl_filter_admits(&search->filter, run->layers, run->id)) return;
  for (unsigned walls = walls_near_line(line, run); walls; walls &= walls - 1) {
    sl_wall wall = sl_run_wall(run, sl_lowest_bit(walls));
    if (sl_wall_is_round(&wall))
      sl_search_weigh(search, &(sl_wall){wall.a, wall.b, wall.id, wall.tag, wall.layers});
    else if (!sl_run_skips(run, &wall)) sl_search_offer(search, &wall);
  }
}

#define SL_KERNEL "scene/traverse_kernel.h"
#include "base/each_target.h"

void sl_search_run(sl_search *search, sl_glimpse glimpse) {
  const sl_scene *scene = search->scene;
  double limit = search->best.along;
  if (glimpse.found >= 0) sl_search_offer(search, &scene->settled.walls.items[glimpse.found]);
  if (search->reach >= 0) SL_DISPATCH(search_tree)(search, &scene->trees[SL_HOME_LOOSE]);
  // A clear glance vouches only up to the limit, and a wall just past that can crowd a hit near it.
  if (glimpse.found == SL_GLANCE_CLEAR && search->found && search->reach >= limit)
    glimpse = SL_NO_GLIMPSE;
  if (glimpse.found == SL_GLANCE_UNSURE && search->reach >= 0)
    SL_DISPATCH(search_settled)(search, glimpse.clear_steps);
}

bool sl_loose_may_matter(const sl_scene *scene, sl_vec2 origin, sl_vec2 direction,
                         const sl_filter *filter, const sl_wall *wall) {
  // Where most is loose, some of it will.
  if (scene->runs.count - scene->free_run_count > 2 * scene->settled.run_count + 16) return true;
  sl_beam beam = {sl_fresh(origin), {0, 0}, sl_fresh(direction), sl_fresh(direction)};
  sl_touch touch;
  if (sl_plain_crossing(&beam, wall->a, wall->b, &touch) <= 0) return true;
  double slack = sl_slack_of(scene, beam.origin, beam.direction);
  rough_line line = line_of(beam.origin, beam.direction, slack);
  return SL_DISPATCH(has_loose_wall_near)(scene, &line, sl_filter_or_default(filter),
                                          touch.along + touch.doubt + slack);
}

void sl_each_run_along(const sl_scene *scene, sl_home home, const sl_beam *beam,
                       void (*visit)(void *context, const sl_run *run), void *context) {
  SL_DISPATCH(visit_runs_along)(scene, home, beam, visit, context);
}
