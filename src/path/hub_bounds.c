#include "path/hub_bounds.h"

// Past this many distances for each edge of the scene, no more corners are learned.
enum { LEARNED_AT_LEAST = 1 << 16, LEARNED_PER_EDGE = 128 };

// For the ways from a place past the corners in the graph's view. Leaves those in `centers`.
static void add_ramps_in_view(sl_hub_bounds *bounds, const sl_hub_labels *labels,
                              sl_path_graph *graph, const sl_site *from, sl_hub_ramps *ramps) {
  bounds->centers.count = 0;
  if (!SL_TERRAIN_RESERVE(&graph->terrain, bounds->centers, graph->view.sites.count)) return;
  for (size_t i = 0; i < graph->view.sites.count; i++) {
    const sl_site *site = &graph->records.items[graph->view.sites.items[i]].site;
    if (!sl_same(site->center, from->center) && !sl_is_behind_site(from, site->center) &&
        !sl_is_behind_site(site, from->center))
      bounds->centers.items[bounds->centers.count++] = site->center;
  }
  sl_add_hub_ramps(&graph->terrain, labels, from->center, bounds->centers.items,
                   bounds->centers.count, 0, ramps);
  sl_complete_hub_ramps(&graph->terrain, labels, ramps);
}

// For the way from p that ends at a corner, and so need not be taut there.
static void add_ramp_to_corner(sl_terrain *terrain, const sl_hub_labels *labels, sl_vec2 p,
                               sl_vec2 center, sl_hub_ramps *ramps) {
  uint32_t corner = *sl_slot_of_hub_corner(labels, center);
  if (corner == SL_NO_HUB_CORNER) return;
  SL_TERRAIN_PUSH(terrain, *ramps,
                  (sl_hub_ramp){sl_length(sl_sub(center, p)), HUGE_VALF,
                                labels->corners.items[corner].firsts[0], false});
}

void sl_aim_hub_bounds(sl_hub_bounds *bounds, const sl_hub_labels *labels, sl_path_graph *graph,
                       sl_vec2 goal, bool is_first) {
  sl_hub_ramps *ramps = &bounds->goal_ramps;
  if (!sl_cover_hubs(&graph->terrain, labels, &bounds->to_goal)) return;
  if (is_first) {
    sl_clear_hub_distances(labels, ramps, bounds->to_goal.items);
    ramps->count = 0;
  }
  sl_site site = sl_bare_site(goal, 0);
  add_ramps_in_view(bounds, labels, graph, &site, ramps);
  for (size_t i = 0; i < bounds->centers.count; i++)
    add_ramp_to_corner(&graph->terrain, labels, goal, bounds->centers.items[i], ramps);
  sl_measure_to_hubs(labels, ramps, bounds->to_goal.items);
}

// Moves the distances that the corner's ramps lead to into `learned`, which has room.
static sl_hub_range keep_hub_distances(sl_hub_bounds *bounds, const sl_hub_labels *labels) {
  size_t first = bounds->learned.count;
  for (size_t i = 0; i < bounds->corner_ramps.count * SL_HUB_BLOCK; i++) {
    const sl_hub_ramp *ramp = &bounds->corner_ramps.items[i / SL_HUB_BLOCK];
    uint32_t hub = labels->entries.items[ramp->first + i % SL_HUB_BLOCK].hub;
    double *distance = &bounds->to_corner.items[hub];
    if (*distance == HUGE_VAL) continue;
    bounds->learned.items[bounds->learned.count++] =
        (sl_hub_distance){sl_float_below(*distance), hub};
    *distance = HUGE_VAL;
  }
  return (sl_hub_range){(uint32_t)first, (uint32_t)(bounds->learned.count - first)};
}

static SL_NOINLINE void learn_hub_distances(sl_hub_bounds *bounds, const sl_hub_labels *labels,
                                            sl_path_graph *graph, uint32_t index) {
  sl_terrain *terrain = &graph->terrain;
  sl_hub_ramps *ramps = &bounds->corner_ramps;
  sl_site site = graph->records.items[index].site;
  double most = LEARNED_AT_LEAST + (double)terrain->scene->edge_count * LEARNED_PER_EDGE;
  ramps->count = 0;
  add_ramp_to_corner(terrain, labels, site.center, site.center, ramps);
  if (!ramps->count || (double)bounds->learned.count > sl_min(most, INT32_MAX)) return;
  sl_view_sites(graph, site, SL_VIEWER_FIXED, HUGE_VAL);
  add_ramps_in_view(bounds, labels, graph, &site, ramps);
  if (terrain->out_of_memory || !sl_cover_hubs(terrain, labels, &bounds->to_corner) ||
      !SL_TERRAIN_RESERVE(terrain, bounds->learned, ramps->count * SL_HUB_BLOCK))
    return;
  sl_measure_to_hubs(labels, ramps, bounds->to_corner.items);
  bounds->range_of_site.items[index] = keep_hub_distances(bounds, labels);
}

double sl_hub_bound(sl_hub_bounds *bounds, const sl_hub_labels *labels, sl_path_graph *graph,
                    uint32_t site) {
  while (bounds->range_of_site.count <= site && !graph->terrain.out_of_memory)
    SL_TERRAIN_PUSH(&graph->terrain, bounds->range_of_site, (sl_hub_range){0, 0});
  if (graph->terrain.out_of_memory) return 0;
  if (!bounds->range_of_site.items[site].count) learn_hub_distances(bounds, labels, graph, site);
  sl_hub_range range = bounds->range_of_site.items[site];
  const sl_hub_distance *learned = bounds->learned.items;
  const double *to_goal = bounds->to_goal.items;
  // From both ends at once, since each minimum waits for the one before.
  double least[2] = {HUGE_VAL, HUGE_VAL};
  for (uint32_t low = range.first, high = low + range.count; low < high--; low++) {
    least[0] = sl_min(least[0], learned[low].distance + to_goal[learned[low].hub]);
    least[1] = sl_min(least[1], learned[high].distance + to_goal[learned[high].hub]);
  }
  double bound = sl_min(least[0], least[1]);
  return bound < HUGE_VAL ? bound * (1 - SL_PLACE_ERROR) : 0;
}

void sl_free_hub_bounds(sl_hub_bounds *bounds, const sl_allocator *allocator) {
  SL_FREE_ARRAY(allocator, bounds->goal_ramps);
  SL_FREE_ARRAY(allocator, bounds->to_goal);
  SL_FREE_ARRAY(allocator, bounds->range_of_site);
  SL_FREE_ARRAY(allocator, bounds->learned);
  SL_FREE_ARRAY(allocator, bounds->corner_ramps);
  SL_FREE_ARRAY(allocator, bounds->to_corner);
  SL_FREE_ARRAY(allocator, bounds->centers);
}
