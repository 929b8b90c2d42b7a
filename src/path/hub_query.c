#include "base/meet.h"
#include "path/hubs.h"

enum { AT_START, AT_GOAL };

// False if memory runs out, or the place is on a wall.
static bool list_first_ramps(sl_path_graph *graph, const sl_hub_labels *labels, sl_vec2 p,
                             sl_hub_ramps *ramps) {
  const sl_vertices *seen = sl_view_vertices(graph, p, HUGE_VAL, false);
  if (!seen || (!seen->sure_count && sl_is_crowded(&graph->terrain, p, 0, true))) return false;
  ramps->count = 0;
  sl_add_hub_ramps(&graph->terrain, labels, p, seen->points.items, seen->points.count,
                   seen->sure_count, ramps);
  return true;
}

// The way from one end of a trip to a hub.
typedef struct hub_way {
  const sl_hub_ramp *ramp;
  uint32_t entry;
} hub_way;

// The way that is shortest once the rest of the trip from its hub is added. It has no ramp if all
// are infinite.
static hub_way shortest_way(const sl_hub_labels *labels, const sl_hub_ramps *ramps,
                            const double *rests) {
  double shortest = HUGE_VAL;
  const sl_hub_ramp *best = NULL;
  for (size_t i = 0; i < ramps->count; i++) {
    const sl_hub_entry *block = &labels->entries.items[ramps->items[i].first];
    double length = HUGE_VAL;
    for (int k = 0; k < SL_HUB_BLOCK; k++)
      length = sl_min(length, block[k].distance + rests[block[k].hub]);
    length += ramps->items[i].distance;
    best = length < shortest ? &ramps->items[i] : best;
    shortest = sl_min(length, shortest);
  }
  hub_way way = {best, 0};
  shortest = HUGE_VAL;
  for (uint32_t k = 0; best && k < SL_HUB_BLOCK; k++) {
    const sl_hub_entry *entry = &labels->entries.items[best->first + k];
    double length = entry->distance + rests[entry->hub];
    way.entry = length < shortest ? best->first + k : way.entry;
    shortest = sl_min(length, shortest);
  }
  return way;
}

// The shortest way to this hub, which is so long.
static hub_way way_to_hub(const sl_hub_labels *labels, const sl_hub_ramps *ramps, uint32_t hub,
                          double length) {
  for (const sl_hub_ramp *ramp = ramps->items;; ramp++) {
    SL_ASSERT(ramp < ramps->items + ramps->count);
    const sl_hub_entry *block = &labels->entries.items[ramp->first];
    for (uint32_t k = 0; k < SL_HUB_BLOCK; k++)
      if (SL_UNLIKELY(block[k].hub == hub) && ramp->distance + block[k].distance <= length)
        return (hub_way){ramp, ramp->first + k};
  }
}

// The shortest pair with the same hub. False if there is none.
static bool find_best_ways(const sl_hub_labels *labels, sl_hub_query *query, hub_way *ways) {
  double *to_goal = query->to_goal.items;
  sl_measure_to_hubs(labels, &query->ramps[AT_GOAL], to_goal);
  ways[AT_START] = shortest_way(labels, &query->ramps[AT_START], to_goal);
  if (ways[AT_START].ramp) {
    uint32_t hub = labels->entries.items[ways[AT_START].entry].hub;
    ways[AT_GOAL] = way_to_hub(labels, &query->ramps[AT_GOAL], hub, to_goal[hub]);
  }
  sl_clear_hub_distances(labels, &query->ramps[AT_GOAL], to_goal);
  return ways[AT_START].ramp;
}

// A view may list corners that are hidden.
static bool reaches_corner(const sl_terrain *terrain, sl_vec2 p, const sl_site *site,
                           bool is_sure) {
  if (sl_is_behind_site(site, p)) return false;
  if (is_sure || sl_sees(terrain->scene, p, site->center, &terrain->filter)) return true;
  for (int side = -1; side <= 1; side += 2) {
    sl_tangent tangent;
    if (sl_tangent_between((sl_pivot){p, 0, 0}, sl_pivot_of(site, side), 0, &tangent) &&
        sl_clearance_of(terrain, &tangent) != SL_CLEARANCE_BLOCKED)
      return true;
  }
  return false;
}

// Adds the corners from the entry's to its hub.
static void put_way_to_hub(sl_terrain *terrain, const sl_hub_labels *labels, sl_hub_query *query,
                           uint32_t entry) {
  const sl_hub_step *steps = labels->steps.items;
  for (; entry != SL_NONE; entry = steps[entry].entry)
    SL_TERRAIN_PUSH(terrain, query->points, labels->corners.items[steps[entry].corner].center);
}

static bool keeps_off_segment(void *context, const sl_barrier *barrier) {
  const sl_vec2 *ends = context;
  if (barrier->form == SL_FORM_ROOM) return false;
  if (barrier->form == SL_FORM_DISC)
    return !sl_segment_reaches_disc(ends[0], ends[1], barrier->a, barrier->radius);
  return sl_orient(ends[0], ends[1], barrier->a) * sl_orient(ends[0], ends[1], barrier->b) > 0 ||
         sl_orient(barrier->a, barrier->b, ends[0]) * sl_orient(barrier->a, barrier->b, ends[1]) >
             0;
}

static bool has_only_fixed_walls_near(const sl_path_graph *graph, const sl_hub_query *query) {
  unsigned kinds = (graph->has_one_way ? SL_BARRIER_ONE_WAY : 0) |
                   (sl_may_have_movers(graph->terrain.scene) ? SL_BARRIER_MOVING : 0);
  sl_vec2 *points = query->points.items;
  for (size_t i = 0; kinds && i + 1 < query->points.count; i++)
    if (!sl_each_barrier_near(&graph->terrain, kinds, points[i], points[i + 1], 0,
                              keeps_off_segment, &points[i]))
      return false;
  return true;
}

// False, with the ramps to its first corner closed, if that turns out to be hidden.
static bool check_way(const sl_path_graph *graph, const sl_hub_labels *labels, sl_vec2 p,
                      hub_way way, sl_hub_ramps *ramps) {
  const sl_hub_step *steps = labels->steps.items;
  uint32_t corner = steps[way.entry].corner;
  const sl_site *site = &graph->records.items[labels->corners.items[corner].site].site;
  if (reaches_corner(&graph->terrain, p, site, way.ramp->is_sure)) return true;
  for (size_t i = 0; i < ramps->count; i++)
    if (steps[ramps->items[i].first].corner == corner) ramps->items[i].distance = HUGE_VAL;
  return false;
}

static bool choose_ways(sl_path_graph *graph, const sl_hub_labels *labels, sl_hub_query *query,
                        const sl_vec2 *ends, hub_way *ways) {
  // Where views list many hidden corners, a search copes better.
  enum { MOST_ATTEMPTS = 6 };
  for (int end = AT_START; end <= AT_GOAL; end++)
    if (!list_first_ramps(graph, labels, ends[end], &query->ramps[end])) return false;
  // Only now, so that the first blocks have had time to arrive from memory.
  for (int end = AT_START; end <= AT_GOAL; end++)
    sl_complete_hub_ramps(&graph->terrain, labels, &query->ramps[end]);
  for (int attempt = 0; attempt < MOST_ATTEMPTS && find_best_ways(labels, query, ways); attempt++) {
    bool are_seen = true;
    for (int end = AT_START; end <= AT_GOAL; end++)
      are_seen &= check_way(graph, labels, ends[end], ways[end], &query->ramps[end]);
    if (are_seen) return true;
  }
  return false;
}

bool sl_find_hub_path(sl_path_graph *graph, const sl_hub_labels *labels, sl_hub_query *query,
                      sl_vec2 from, sl_vec2 to) {
  sl_terrain *terrain = &graph->terrain;
  hub_way ways[2] = {0};
  if (!sl_cover_hubs(terrain, labels, &query->to_goal) ||
      !choose_ways(graph, labels, query, (sl_vec2[]){from, to}, ways))
    return false;

  query->points.count = 0;
  SL_TERRAIN_PUSH(terrain, query->points, from);
  put_way_to_hub(terrain, labels, query, ways[AT_START].entry);
  size_t turn = query->points.count;
  SL_TERRAIN_PUSH(terrain, query->points, to);
  put_way_to_hub(terrain, labels, query, ways[AT_GOAL].entry);
  if (terrain->out_of_memory) return false;
  // The second half runs backwards, and ends with the hub again.
  sl_vec2 *points = query->points.items;
  for (size_t end = --query->points.count; turn + 1 < end; turn++) {
    sl_vec2 held = points[turn];
    points[turn] = points[--end];
    points[end] = held;
  }
  return has_only_fixed_walls_near(graph, query);
}

void sl_free_hub_query(sl_hub_query *query, const sl_allocator *allocator) {
  SL_FREE_ARRAY(allocator, query->to_goal);
  SL_FREE_ARRAY(allocator, query->ramps[AT_START]);
  SL_FREE_ARRAY(allocator, query->ramps[AT_GOAL]);
  SL_FREE_ARRAY(allocator, query->points);
}
