// Finding paths: which trips need a search, and which can share one.
#include "path/trips.h"

// Writes the path from the pathfinder's start to its goal, or only to its start if `found` is
// SL_NONE. The points may still move, so the path does not point to them yet.
static sl_path write_path(sl_pathfinder *finder, sl_vec2 from, uint32_t found) {
  sl_terrain *terrain = &finder->graph.terrain;
  sl_polylines *lines = &finder->lines;
  lines->first = lines->points.count;
  sl_put_path_point(terrain, lines, from);
  sl_put_path_point(terrain, lines, finder->start.shown);
  bool has_arcs = found != SL_NONE && sl_put_path_turns(&finder->search, found, lines);
  if (found != SL_NONE) sl_put_path_point(terrain, lines, finder->goal.shown);
  sl_path path = {NULL, lines->points.count - lines->first, 0,
                  found != SL_NONE && finder->goal.is_asked};
  if (has_arcs)
    path.length =
        sl_length(sl_sub(finder->start.shown, from)) + finder->search.labels.items[found].distance;
  else if (path.count)
    path.length = sl_polyline_length(lines->points.items + lines->first, path.count);
  return path;
}

static sl_path write_points(sl_pathfinder *finder, const sl_vec2 *points, size_t count) {
  sl_polylines *lines = &finder->lines;
  lines->first = lines->points.count;
  for (size_t i = 0; i < count; i++) sl_put_path_point(&finder->graph.terrain, lines, points[i]);
  return (sl_path){NULL, lines->points.count - lines->first, sl_polyline_length(points, count),
                   true};
}

// For a trip whose start sees its goal.
static bool may_go_straight(const sl_terrain *terrain, const sl_trip *trip) {
  if (terrain->radius == 0) return sl_is_free(terrain, trip->from);
  sl_tangent line;
  return sl_tangent_between((sl_pivot){sl_flush_tiny_point(trip->from), 0, 0},
                            (sl_pivot){sl_flush_tiny_point(trip->to), 0, 0}, terrain->radius,
                            &line) &&
         sl_find_blocker(terrain, SL_BARRIER_ANY, &line) == SL_NO_ID &&
         sl_is_free(terrain, line.ends[0].center) && sl_is_free(terrain, line.ends[1].center);
}

// A straight path needs no search, nor does a point's if there are hub labels that hold.
static bool find_path_without_search(sl_pathfinder *finder, const sl_trip *trip, sl_path *path) {
  const sl_terrain *terrain = &finder->graph.terrain;
  const sl_vec2 ends[2] = {trip->from, trip->to};
  if (sl_sees(terrain->scene, trip->from, trip->to, &terrain->filter)) {
    if (!may_go_straight(terrain, trip)) return false;
    *path = write_points(finder, ends, 2);
    return true;
  }
  sl_hub_query *query = &finder->hub_query;
  if (terrain->radius > 0 || !finder->search.hubs) return false;
  // Hubs know neither the straight line through a mover or a one-way wall, nor a mover's inside.
  sl_tangent line;
  if ((finder->graph.has_one_way || sl_may_have_movers(terrain->scene)) &&
      (sl_is_in_obstacle(terrain, trip->from) ||
       !sl_tangent_between((sl_pivot){ends[0], 0, 0}, (sl_pivot){ends[1], 0, 0}, 0, &line) ||
       sl_clearance_of(terrain, &line) != SL_CLEARANCE_BLOCKED))
    return false;
  if (!sl_find_hub_path(&finder->graph, finder->hubs, query, trip->from, trip->to)) return false;
  *path = write_points(finder, query->points.items, query->points.count);
  return true;
}

static sl_path find_lone_path(sl_pathfinder *finder, const sl_trip *trip) {
  if (!sl_find_start(finder, trip->from)) {
    finder->start.shown = trip->from;
    return write_path(finder, trip->from, SL_NONE);
  }
  return write_path(finder, trip->from, sl_search_nearest(finder, trip->to));
}

// A walker in a one-way wall is in no place that tangents lead to from all sides, so a search from
// there and one towards there may differ.
static bool is_in_one_way_wall(const sl_terrain *terrain, const sl_path_end *end) {
  return terrain->radius > 0 && sl_is_crowded(terrain, end->shown, terrain->radius, true);
}

// One search back from the goal, or the free place nearest to it, for the `left` walkers whose
// paths have no points yet. It skips any that it does not reach. `firsts` gets where the points
// start.
static void find_shared_paths(sl_pathfinder *finder, const sl_trip *trips, size_t count,
                              size_t left, sl_path *paths, size_t *firsts) {
  double distance = 0;
  for (size_t i = 0; i < count; i++)
    distance = sl_max(distance, sl_length(sl_sub(trips[i].to, trips[i].from)));
  const sl_terrain *terrain = &finder->graph.terrain;
  if (!sl_find_goal(finder, trips->to, true, distance) ||
      is_in_one_way_wall(terrain, &finder->goal))
    return;
  sl_begin_search(&finder->search, &finder->goal, true, sl_first_horizon(finder, distance));
  for (size_t i = 0; i < count; i++) {
    uint32_t found;
    if (paths[i].count || !sl_find_start(finder, trips[i].from) ||
        is_in_one_way_wall(terrain, &finder->start))
      continue;
    sl_aim_search(&finder->search, &finder->start, left <= SL_MOST_GUIDED_GOALS);
    if (sl_search_trip(finder, SIZE_MAX, &found) != SL_SEARCH_FOUND) continue;
    paths[i] = write_path(finder, trips[i].from, found);
    firsts[i] = finder->lines.first;
  }
}

static bool may_share_search(const sl_trip *one, const sl_trip *other) {
  bool is_alike = sl_same(one->to, other->to) && one->radius == other->radius &&
                  one->ignore_count == other->ignore_count;
  if (one->ignore_list == other->ignore_list) return is_alike;
  if (!one->ignore_list || !other->ignore_list) return is_alike && !one->ignore_count;
  for (size_t i = 0; is_alike && i < one->ignore_count; i++)
    is_alike = one->ignore_list[i] == other->ignore_list[i];
  return is_alike;
}

// The trips differ only in `from`.
static sl_status find_alike_paths(sl_pathfinder *finder, const sl_trip *trips, size_t count,
                                  sl_path *paths, size_t *firsts) {
  double size = sl_magnitude(trips->to);
  for (size_t i = 0; i < count; i++) {
    sl_status status = sl_trip_check(&trips[i]);
    if (status != SL_OK) return status;
    size = sl_max(size, sl_magnitude(trips[i].from));
    paths[i].count = 0;
  }
  sl_walker walker = sl_walker_of(trips);
  sl_status status = sl_prepare_for_walker(finder, &walker, size);
  if (status != SL_OK) return status;
  finder->search.movers.count = 0; // A follower reads them, also after a path with no search.
  size_t left = 0;
  for (size_t i = 0; i < count; i++) {
    if (find_path_without_search(finder, &trips[i], &paths[i])) firsts[i] = finder->lines.first;
    else left++;
  }
  if (left > 1) find_shared_paths(finder, trips, count, left, paths, firsts);
  for (size_t i = 0; i < count; i++) {
    if (paths[i].count || finder->graph.terrain.out_of_memory) continue;
    paths[i] = find_lone_path(finder, &trips[i]);
    firsts[i] = finder->lines.first;
  }
  return finder->graph.terrain.out_of_memory ? SL_ERROR_MEMORY : SL_OK;
}

sl_status sl_find_paths(sl_pathfinder *finder, const sl_trip *trips, size_t count, sl_path *paths) {
  if (!SL_RESERVE(&finder->graph.terrain.allocator, finder->firsts, count)) return SL_ERROR_MEMORY;
  size_t *firsts = finder->firsts.items;
  finder->lines.points.count = 0;
  for (size_t first = 0, end = 1; first < count; first = end++) {
    while (end < count && may_share_search(&trips[first], &trips[end])) end++;
    sl_status status =
        find_alike_paths(finder, trips + first, end - first, paths + first, firsts + first);
    if (status != SL_OK) return status;
  }
  for (size_t i = 0; i < count; i++) paths[i].points = finder->lines.points.items + firsts[i];
  return SL_OK;
}

sl_status sl_find_path(sl_pathfinder *finder, const sl_trip *trip, sl_path *path) {
  sl_path found;
  sl_status status = sl_find_paths(finder, trip, 1, &found);
  if (status == SL_OK) *path = found;
  return status;
}
