#include "path/hub_bounds.h"

// Past this many distances for each edge of the scene, no more corners are learned.
enum { LEARNED_AT_LEAST = 1 << 16, LEARNED_PER_EDGE = 128 };

static void clear_hub_distances(sl_hub_distances *distances) {
  while (distances->known.count)
    distances->to_hub.items[distances->known.items[--distances->known.count]] = HUGE_VAL;
}

static bool cover_all_hubs(sl_hub_distances *distances, const sl_hub_labels *labels,
                           sl_terrain *terrain) {
  if (distances->to_hub.count == labels->hub_count) return true;
  if (!SL_TERRAIN_RESERVE(terrain, distances->to_hub, labels->hub_count) ||
      !SL_TERRAIN_RESERVE(terrain, distances->known, labels->hub_count + 1))
    return false;
  while (distances->to_hub.count < labels->hub_count)
    distances->to_hub.items[distances->to_hub.count++] = HUGE_VAL;
  return true;
}

SL_INLINE void lower_hub_distance(sl_hub_distances *distances, uint32_t hub, double distance) {
  double known = distances->to_hub.items[hub];
  distances->to_hub.items[hub] = sl_min(known, distance);
  distances->known.items[distances->known.count] = hub;
  distances->known.count += known == HUGE_VAL;
}

// By the taut ways past each corner in the graph's view. A goal is also reached straight from one.
static void measure_to_hubs(sl_hub_distances *distances, const sl_hub_labels *labels,
                            const sl_path_graph *graph, const sl_site *from, bool is_goal) {
  sl_hub_distances own = *distances; // So that no store makes the loop read its fields again.
  for (size_t i = 0; i < graph->view.sites.count; i++) {
    const sl_site *site = &graph->records.items[graph->view.sites.items[i]].site;
    const sl_hub_corner *corner =
        &labels->corners.items[sl_slot_of_hub_corner(labels, site->center)];
    sl_vec2 line = sl_sub(site->center, from->center);
    double distance = sl_length(line);
    if (corner->site == SL_NONE || distance == 0 || sl_is_behind_site(site, from->center) ||
        (!is_goal && sl_is_behind_site(from, site->center)))
      continue;
    if (is_goal) lower_hub_distance(&own, corner->hub, distance);
    for (uint32_t lists = sl_hub_lists_for_line(corner, line); lists; lists &= lists - 1) {
      unsigned list = sl_lowest_bit(lists);
      float least = sl_least_taut_cosine(corner, list, line, distance);
      for (const sl_hub_entry *e = labels->entries.items + corner->firsts[list]; e->cosine >= least;
           e++)
        lower_hub_distance(&own, e->hub, distance + e->distance);
    }
  }
  *distances = own;
}

void sl_clear_hub_goal(sl_hub_bounds *bounds) { clear_hub_distances(&bounds->goal); }

void sl_widen_hub_goal(sl_hub_bounds *bounds, const sl_hub_labels *labels, sl_path_graph *graph,
                       sl_vec2 goal) {
  sl_site site = sl_bare_site(goal, 0);
  if (cover_all_hubs(&bounds->goal, labels, &graph->terrain))
    measure_to_hubs(&bounds->goal, labels, graph, &site, true);
}

static SL_NOINLINE void learn_hub_distances(sl_hub_bounds *bounds, const sl_hub_labels *labels,
                                            sl_path_graph *graph, uint32_t index) {
  sl_terrain *terrain = &graph->terrain;
  sl_hub_distances *corner = &bounds->corner;
  sl_site site = graph->records.items[index].site;
  const sl_hub_corner *own = &labels->corners.items[sl_slot_of_hub_corner(labels, site.center)];
  double most = LEARNED_AT_LEAST + (double)terrain->scene->edge_count * LEARNED_PER_EDGE;
  if (own->site == SL_NONE || (double)bounds->learned.count > sl_min(most, INT32_MAX) ||
      !cover_all_hubs(corner, labels, terrain))
    return;
  sl_view_sites(graph, site, SL_VIEWER_FIXED, HUGE_VAL);
  clear_hub_distances(corner);
  lower_hub_distance(corner, own->hub, 0);
  measure_to_hubs(corner, labels, graph, &site, false);
  if (terrain->out_of_memory || !SL_TERRAIN_RESERVE(terrain, bounds->learned, corner->known.count))
    return;
  bounds->range_of_site.items[index] =
      (sl_hub_range){(uint32_t)bounds->learned.count, (uint32_t)corner->known.count};
  for (size_t i = 0; i < corner->known.count; i++) {
    uint32_t hub = corner->known.items[i];
    bounds->learned.items[bounds->learned.count++] =
        (sl_hub_distance){sl_float_below(corner->to_hub.items[hub]), hub};
  }
}

double sl_hub_bound(sl_hub_bounds *bounds, const sl_hub_labels *labels, sl_path_graph *graph,
                    uint32_t site) {
  while (bounds->range_of_site.count <= site && !graph->terrain.out_of_memory)
    SL_TERRAIN_PUSH(&graph->terrain, bounds->range_of_site, (sl_hub_range){0, 0});
  if (graph->terrain.out_of_memory) return 0;
  if (!bounds->range_of_site.items[site].count) learn_hub_distances(bounds, labels, graph, site);
  sl_hub_range range = bounds->range_of_site.items[site];
  const sl_hub_distance *learned = bounds->learned.items;
  const double *to_goal = bounds->goal.to_hub.items;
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
  SL_FREE_ARRAY(allocator, bounds->goal.to_hub);
  SL_FREE_ARRAY(allocator, bounds->goal.known);
  SL_FREE_ARRAY(allocator, bounds->corner.to_hub);
  SL_FREE_ARRAY(allocator, bounds->corner.known);
  SL_FREE_ARRAY(allocator, bounds->range_of_site);
  SL_FREE_ARRAY(allocator, bounds->learned);
}
