// Walking distances: one search from the start goes on to each goal in turn.
#include "path/trips.h"

static double distance_within(sl_pathfinder *finder, sl_vec2 to, double limit, bool is_guided) {
  const sl_terrain *terrain = &finder->graph.terrain;
  uint32_t found;
  if (sl_length(sl_sub(to, finder->start.shown)) > limit) return SL_UNLIMITED;
  // Only a point can be on an outline, so nothing else needs the places around one.
  if (terrain->radius > 0 ? !sl_is_free(terrain, to)
                          : !sl_is_crowded(terrain, to, 0, true) && sl_is_in_obstacle(terrain, to))
    return SL_UNLIMITED;
  if (!sl_find_goal(finder, to, true, HUGE_VAL) || !finder->goal.is_asked) return SL_UNLIMITED;
  sl_aim_search(&finder->search, &finder->goal, is_guided);
  if (sl_search_on(&finder->search, SIZE_MAX, limit, &found) != SL_SEARCH_FOUND)
    return SL_UNLIMITED;
  return finder->search.labels.items[found].distance;
}

sl_status sl_walking_distances(sl_pathfinder *finder, sl_vec2 from, const sl_vec2 *to, size_t count,
                               double limit, const sl_walker *walker, double *distances) {
  sl_status status = limit == SL_UNLIMITED ? SL_OK : sl_length_check(limit);
  if (status == SL_OK) status = sl_point_check(from);
  double size = sl_magnitude(from);
  for (size_t i = 0; i < count && status == SL_OK; i++) {
    status = sl_point_check(to[i]);
    size = sl_max(size, sl_magnitude(to[i]));
  }
  if (status == SL_OK)
    status = sl_prepare_for_walker(finder, walker ? walker : &(sl_walker){0}, size);
  if (status != SL_OK) return status;

  bool has_start = sl_find_start(finder, from);
  double step = has_start ? sl_length(sl_sub(finder->start.shown, from)) : 0;
  // The margin lets in a distance of exactly the limit that is measured from beside an outline.
  double rest = limit - step + finder->graph.terrain.margin;
  if (has_start)
    sl_begin_search(&finder->search, &finder->start, false, sl_horizon_for(finder, rest));
  for (size_t i = 0; i < count; i++) {
    distances[i] = SL_UNLIMITED;
    if (has_start)
      distances[i] = step + distance_within(finder, to[i], rest, count <= SL_MOST_GUIDED_GOALS);
    if (distances[i] < SL_UNLIMITED) distances[i] = sl_min(distances[i], limit);
  }
  return finder->graph.terrain.out_of_memory ? SL_ERROR_MEMORY : SL_OK;
}
