// Trips: from the points that were asked for to free places, and through searches to paths.
#include "path/pathfinder.h"

// Once a search has this many labels, and at each growth from there, a search back from the goal
// gets a share as many. If that runs out, the goal is shut in, and the world need not be searched.
enum { FIRST_PROBE_LABELS = 512, PROBE_GROWTH = 4, PROBE_SHARE = 8 };

// For more goals than this, spreading evenly costs less than sorting the queue for each.
enum { MOST_GUIDED_GOALS = 24 };

// ---- The ends ----

static void set_path_end(sl_pathfinder *finder, sl_path_end *end, sl_vec2 place, sl_vec2 shown,
                         bool is_asked) {
  end->places.count = 0;
  end->shown = shown;
  end->is_asked = is_asked;
  SL_TERRAIN_PUSH(&finder->graph.terrain, end->places, place);
}

// Beside a very long wall, rounding may put a place well away from the target, and behind another.
static bool is_beside_target(const sl_pathfinder *finder, const sl_free_place *place) {
  return sl_may_step(&finder->graph.terrain, finder->places.target, place->point, true);
}

// A point on an outline has a free place on each of its free sides, and may use any.
static void set_end_at_place(sl_pathfinder *finder, sl_path_end *end, sl_free_place place) {
  sl_terrain *terrain = &finder->graph.terrain;
  sl_vec2 target = finder->places.target;
  bool touches = terrain->radius == 0 && place.distance <= place.error &&
                 sl_is_crowded(terrain, target, 0, true) && is_beside_target(finder, &place);
  set_path_end(finder, end, place.point, touches ? target : place.shown, touches);
  for (double limit = place.error; touches && sl_next_place(&finder->places, limit, &place);) {
    bool is_new = is_beside_target(finder, &place);
    for (size_t i = 0; i < end->places.count; i++)
      is_new &= !sl_same(end->places.items[i], place.point);
    if (is_new) SL_TERRAIN_PUSH(terrain, end->places, place.point);
  }
}

// A step from outside the solids goes no further than can be seen.
static double longest_step_from(sl_pathfinder *finder, sl_vec2 from) {
  const sl_vertices *seen = sl_view_vertices(&finder->graph, from, HUGE_VAL, true);
  return seen ? sl_reach_of_box(seen->box, from) : 0;
}

// False if there is no free place to step to.
static bool find_start(sl_pathfinder *finder, sl_vec2 from) {
  sl_terrain *terrain = &finder->graph.terrain;
  from = sl_flush_tiny_point(from);
  if (sl_is_free(terrain, from)) {
    set_path_end(finder, &finder->start, from, from, true);
    return !terrain->out_of_memory;
  }
  bool is_in_solid = sl_is_in_obstacle(terrain, from);
  sl_begin_places(&finder->places, terrain, from);
  for (int round = 0; round < 2; round++) {
    double limit = is_in_solid ? HUGE_VAL : 2 * terrain->radius + terrain->margin;
    if (round && !is_in_solid) limit = longest_step_from(finder, from);
    for (sl_free_place place; sl_next_place(&finder->places, limit, &place);) {
      if (!sl_may_step(terrain, from, place.point, is_in_solid)) continue;
      set_end_at_place(finder, &finder->start, place);
      return !terrain->out_of_memory;
    }
  }
  return false;
}

// The goal if it is free. Otherwise, and from then on, the next free place within `limit` of it.
static bool find_goal(sl_pathfinder *finder, sl_vec2 to, bool is_first, double limit) {
  sl_terrain *terrain = &finder->graph.terrain;
  to = sl_flush_tiny_point(to);
  if (is_first) sl_begin_places(&finder->places, terrain, to);
  sl_free_place place;
  if (is_first && sl_is_free(terrain, to)) set_path_end(finder, &finder->goal, to, to, true);
  else if (sl_next_place(&finder->places, limit, &place))
    set_end_at_place(finder, &finder->goal, place);
  else return false;
  return !terrain->out_of_memory;
}

// ---- Searches ----

// The distance between edges, if they were spread evenly.
static double edge_spacing(const sl_scene *scene) {
  return sl_reach_of_box(scene->bounds, scene->bounds.min) / sqrt((double)scene->edge_count + 1);
}

// How far views need to reach for a path of this length. There is no limit if one would save
// little.
static double horizon_for(const sl_pathfinder *finder, double length) {
  const sl_scene *scene = finder->graph.terrain.scene;
  double needed = sl_max(length, 4 * edge_spacing(scene));
  if (8 * needed >= sl_reach_of_box(scene->bounds, scene->bounds.min)) return HUGE_VAL;
  return sl_power_of_two_above(needed);
}

// Landmarks need all that the goal sees.
static double first_horizon(const sl_pathfinder *finder, double distance) {
  if (finder->search.landmarks) return HUGE_VAL;
  return horizon_for(finder, 4 * (distance + finder->graph.terrain.radius));
}

static void begin_search(sl_path_search *search, const sl_path_end *origin, bool is_reversed,
                         double horizon) {
  search->is_reversed = is_reversed;
  search->horizon = horizon;
  sl_search_from(search, origin->places.items, origin->places.count);
}

static void aim_search(sl_path_search *search, const sl_path_end *goal, bool is_guided) {
  sl_search_towards(search, goal->places.items, goal->places.count, is_guided);
}

// Runs the pathfinder's search between two ends, and starts it again whenever it needs a further
// horizon.
static sl_search_result run_search(sl_pathfinder *finder, size_t most_labels, uint32_t *found) {
  sl_path_search *search = &finder->search;
  for (;;) {
    sl_search_result result = sl_search_on(search, most_labels, HUGE_VAL, found);
    if (result != SL_SEARCH_BEYOND) return result;
    bool back = search->is_reversed;
    bool is_guided = search->is_guided;
    begin_search(search, back ? &finder->goal : &finder->start, back,
                 horizon_for(finder, 4 * search->horizon));
    aim_search(search, back ? &finder->start : &finder->goal, is_guided);
  }
}

typedef struct trip_state {
  size_t most_labels; // Until the next probe.
  bool is_shut_in;    // The probe has found all that leads to an earlier goal, but not the start.
  size_t misses;      // Goals that the search has not reached, with every site that it can.
} trip_state;

// Around all that an exhausted search has reached. The last stretch of a path is in the view of the
// node that it leaves.
static sl_box bounds_of_search(sl_path_search *search) {
  sl_path_graph *graph = search->graph;
  sl_box bounds = sl_box_empty();
  for (size_t i = 0; i < search->nodes.count; i++) {
    const sl_search_node *node = &search->nodes.items[i];
    if (node->first_label == SL_NONE) continue;
    const sl_adjacency *known =
        node->role == SL_ROLE_FIXED ? sl_known_adjacency(graph, node->site) : NULL;
    if (!known)
      sl_view_sites(graph, sl_bare_site(node->center, node->radius), SL_VIEWER_FIXED, HUGE_VAL);
    bounds = sl_box_union(bounds, known ? known->box : graph->view.box);
  }
  return sl_box_padded(bounds, 2 * graph->terrain.radius * SL_SAFETY_FACTOR);
}

// The same, without what is seen through gaps that are too narrow. It costs far more.
static sl_box tight_bounds_of_search(sl_path_search *search) {
  sl_box bounds = sl_box_empty();
  for (size_t i = 0; i < search->labels.count; i++) {
    sl_pivot pivot = sl_pivot_of_label(search, &search->labels.items[i]);
    bounds = sl_box_union(bounds, sl_bounds_of_tangents(search->graph, pivot));
  }
  return bounds;
}

// A walker that is shut in need not try the places that lie far from it. The tight bounds wait
// until misses have cost about as much.
static void note_missed_goal(sl_pathfinder *finder, trip_state *state) {
  sl_path_search *search = &finder->search;
  if (++state->misses == 1) finder->places.bounds = bounds_of_search(search);
  if (state->misses == 2 + search->labels.count && finder->graph.terrain.radius > 0)
    finder->places.bounds = tight_bounds_of_search(search);
}

// Whether the search reaches the pathfinder's goal.
static bool reach_goal(sl_pathfinder *finder, trip_state *state, uint32_t *found) {
  sl_path_search *probe = &finder->probe;
  // A further horizon replaces adjacencies, which the probe's offers may point into.
  if (state->is_shut_in && probe->horizon == finder->search.horizon) {
    aim_search(probe, &finder->goal, false);
    if (sl_search_on(probe, SIZE_MAX, HUGE_VAL, found) == SL_SEARCH_FOUND) return false;
  }
  aim_search(&finder->search, &finder->goal, !state->misses);
  for (;; state->most_labels *= PROBE_GROWTH) {
    sl_search_result result = run_search(finder, state->most_labels, found);
    if (result == SL_SEARCH_EXHAUSTED) note_missed_goal(finder, state);
    if (result != SL_SEARCH_PAUSED) return result == SL_SEARCH_FOUND;
    begin_search(probe, &finder->goal, true, finder->search.horizon);
    aim_search(probe, &finder->start, true);
    result = sl_search_on(probe, state->most_labels / PROBE_SHARE, HUGE_VAL, found);
    state->is_shut_in = result == SL_SEARCH_EXHAUSTED;
    if (state->is_shut_in) return false;
  }
}

// ---- Paths ----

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
  if (!find_start(finder, trip->from)) {
    finder->start.shown = trip->from;
    return write_path(finder, trip->from, SL_NONE);
  }
  double distance = sl_length(sl_sub(trip->to, finder->start.shown));
  begin_search(&finder->search, &finder->start, false, first_horizon(finder, distance));
  trip_state state = {FIRST_PROBE_LABELS, false, 0};
  // The start can be reached, so no place that is further from the goal matters.
  double limit = distance + finder->graph.terrain.margin;
  for (bool is_first = true; find_goal(finder, trip->to, is_first, limit); is_first = false) {
    uint32_t found;
    if (reach_goal(finder, &state, &found)) return write_path(finder, trip->from, found);
  }
  return write_path(finder, trip->from, SL_NONE);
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
  if (!find_goal(finder, trips->to, true, distance) || is_in_one_way_wall(terrain, &finder->goal))
    return;
  begin_search(&finder->search, &finder->goal, true, first_horizon(finder, distance));
  for (size_t i = 0; i < count; i++) {
    uint32_t found;
    if (paths[i].count || !find_start(finder, trips[i].from) ||
        is_in_one_way_wall(terrain, &finder->start))
      continue;
    aim_search(&finder->search, &finder->start, left <= MOST_GUIDED_GOALS);
    if (run_search(finder, SIZE_MAX, &found) != SL_SEARCH_FOUND) continue;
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

// ---- Distances ----

static double distance_within(sl_pathfinder *finder, sl_vec2 to, double limit, bool is_guided) {
  const sl_terrain *terrain = &finder->graph.terrain;
  uint32_t found;
  if (sl_length(sl_sub(to, finder->start.shown)) > limit) return SL_UNLIMITED;
  // Only a point can be on an outline, so nothing else needs the places around one.
  if (terrain->radius > 0 ? !sl_is_free(terrain, to)
                          : !sl_is_crowded(terrain, to, 0, true) && sl_is_in_obstacle(terrain, to))
    return SL_UNLIMITED;
  if (!find_goal(finder, to, true, HUGE_VAL) || !finder->goal.is_asked) return SL_UNLIMITED;
  aim_search(&finder->search, &finder->goal, is_guided);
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

  bool has_start = find_start(finder, from);
  double step = has_start ? sl_length(sl_sub(finder->start.shown, from)) : 0;
  // The margin lets in a distance of exactly the limit that is measured from beside an outline.
  double rest = limit - step + finder->graph.terrain.margin;
  if (has_start) begin_search(&finder->search, &finder->start, false, horizon_for(finder, rest));
  for (size_t i = 0; i < count; i++) {
    distances[i] = SL_UNLIMITED;
    if (has_start)
      distances[i] = step + distance_within(finder, to[i], rest, count <= MOST_GUIDED_GOALS);
    if (distances[i] < SL_UNLIMITED) distances[i] = sl_min(distances[i], limit);
  }
  return finder->graph.terrain.out_of_memory ? SL_ERROR_MEMORY : SL_OK;
}
