// The searches of one trip: how far they look, and what they do when the goal cannot be reached.
#include "path/trips.h"

// Once a search has this many labels, and at each growth from there, a search back from the goal
// gets a share as many. If that runs out, the goal is shut in, and the world need not be searched.
enum { FIRST_PROBE_LABELS = 512, PROBE_GROWTH = 4, PROBE_SHARE = 8 };

// The distance between edges, if they were spread evenly.
static double edge_spacing(const sl_scene *scene) {
  return sl_reach_of_box(scene->bounds, scene->bounds.min) / sqrt((double)scene->edge_count + 1);
}

double sl_horizon_for(const sl_pathfinder *finder, double length) {
  const sl_scene *scene = finder->graph.terrain.scene;
  double needed = sl_max(length, 4 * edge_spacing(scene));
  if (8 * needed >= sl_reach_of_box(scene->bounds, scene->bounds.min)) return HUGE_VAL;
  return sl_power_of_two_above(needed);
}

// Landmarks need all that the goal sees.
double sl_first_horizon(const sl_pathfinder *finder, double distance) {
  if (finder->search.landmarks) return HUGE_VAL;
  return sl_horizon_for(finder, 4 * (distance + finder->graph.terrain.radius));
}

void sl_begin_search(sl_path_search *search, const sl_path_end *origin, bool is_reversed,
                     double horizon) {
  search->is_reversed = is_reversed;
  search->horizon = horizon;
  sl_search_from(search, origin->places.items, origin->places.count);
}

void sl_aim_search(sl_path_search *search, const sl_path_end *goal, bool is_guided) {
  sl_search_towards(search, goal->places.items, goal->places.count, is_guided);
}

sl_search_result sl_search_trip(sl_pathfinder *finder, size_t most_labels, uint32_t *found) {
  sl_path_search *search = &finder->search;
  for (;;) {
    sl_search_result result = sl_search_on(search, most_labels, HUGE_VAL, found);
    if (result != SL_SEARCH_BEYOND) return result;
    bool back = search->is_reversed;
    bool is_guided = search->is_guided;
    sl_begin_search(search, back ? &finder->goal : &finder->start, back,
                    sl_horizon_for(finder, 4 * search->horizon));
    sl_aim_search(search, back ? &finder->start : &finder->goal, is_guided);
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
    if (known && known->stale) known = NULL;
    if (!known)
      sl_view_sites(graph, sl_bare_site(node->center, node->radius), SL_VIEWER_FIXED, HUGE_VAL);
    bounds = sl_box_union(bounds, known ? known->extent.box : graph->view.box);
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
  if (state->is_shut_in) {
    sl_aim_search(probe, &finder->goal, false);
    if (sl_search_on(probe, SIZE_MAX, HUGE_VAL, found) == SL_SEARCH_FOUND) return false;
  }
  sl_aim_search(&finder->search, &finder->goal, !state->misses);
  for (;; state->most_labels *= PROBE_GROWTH) {
    sl_search_result result = sl_search_trip(finder, state->most_labels, found);
    if (result == SL_SEARCH_EXHAUSTED) note_missed_goal(finder, state);
    if (result != SL_SEARCH_PAUSED) return result == SL_SEARCH_FOUND;
    sl_begin_search(probe, &finder->goal, true, finder->search.horizon);
    sl_aim_search(probe, &finder->start, true);
    result = sl_search_on(probe, state->most_labels / PROBE_SHARE, HUGE_VAL, found);
    state->is_shut_in = result == SL_SEARCH_EXHAUSTED;
    if (state->is_shut_in) return false;
  }
}

uint32_t sl_search_nearest(sl_pathfinder *finder, sl_vec2 to) {
  double distance = sl_length(sl_sub(to, finder->start.shown));
  sl_begin_search(&finder->search, &finder->start, false, sl_first_horizon(finder, distance));
  trip_state state = {FIRST_PROBE_LABELS, false, 0};
  // The start can be reached, so no place that is further from the goal matters.
  double limit = distance + finder->graph.terrain.margin;
  for (bool is_first = true; sl_find_goal(finder, to, is_first, limit); is_first = false) {
    uint32_t found;
    if (reach_goal(finder, &state, &found)) return found;
  }
  return SL_NONE;
}
