#include "base/meet.h"
#include "path/hubs.h"

enum { AT_START, AT_GOAL };

// Covers the rounding of a float's cosine or sine, and of the unit vectors that it is between.
#define FLOAT_ANGLE_ERROR 0x1p-20F

// False if memory runs out, or the place is on a wall.
static bool list_first_corners(sl_path_graph *graph, const sl_hub_labels *labels,
                               sl_hub_query *query, int end, sl_vec2 p) {
  const sl_vertices *seen = sl_view_vertices(graph, p, HUGE_VAL, false);
  query->corners[end].count = 0;
  if (!seen || sl_is_crowded(&graph->terrain, p, 0, true) ||
      !SL_TERRAIN_RESERVE(&graph->terrain, query->corners[end], 2 * seen->points.count + 1))
    return false;
  sl_first_corner *first = query->corners[end].items;
  for (size_t i = 0; i < seen->points.count; i++) {
    uint32_t slot = sl_slot_of_hub_corner(labels, seen->points.items[i]);
    const sl_hub_corner *corner = &labels->corners.items[slot];
    sl_vec2 line = sl_sub(seen->points.items[i], p);
    double distance = sl_length(line);
    float x = (float)(line.x / distance);
    float y = (float)(line.y / distance);
    float one = x * corner->walls[0][1] - y * corner->walls[0][0];
    float other = x * corner->walls[1][1] - y * corner->walls[1][0];
    for (int list = 0; list < 2; list++) {
      float side = list ? 1 : -1;
      float cosine = x * corner->walls[list][0] + y * corner->walls[list][1];
      *first = (sl_first_corner){distance, cosine - FLOAT_ANGLE_ERROR, slot, corner->firsts[list]};
      first += (corner->site != SL_NONE) & (side * one >= -FLOAT_ANGLE_ERROR) &
               (side * other >= -FLOAT_ANGLE_ERROR);
    }
  }
  query->corners[end].count = (size_t)(first - query->corners[end].items);
  for (const sl_first_corner *at = query->corners[end].items; at < first; at++)
    SL_PREFETCH(&labels->entries.items[at->first]);
  return true;
}

// Where a path from one end joins the way to a hub.
typedef struct hub_ramp {
  sl_first_corner *corner;
  const sl_hub_entry *entry;
} hub_ramp;

// The shortest pair with the same hub. False if there is none.
static bool find_best_ramps(const sl_hub_labels *labels, sl_hub_query *query, hub_ramp *ramps) {
  const sl_hub_entry *entries = labels->entries.items;
  double *to_goal = query->to_goal.items;
  sl_first_corner *lasts = query->corners[AT_GOAL].items;
  sl_first_corner *firsts = query->corners[AT_START].items;
  for (const sl_first_corner *at = lasts; at < lasts + query->corners[AT_GOAL].count; at++) {
    const sl_first_corner last = *at;
    for (const sl_hub_entry *e = entries + last.first; e->cosine >= last.least_cosine; e++)
      to_goal[e->hub] = sl_min(to_goal[e->hub], last.distance + e->distance);
  }
  double shortest = HUGE_VAL;
  for (sl_first_corner *at = firsts; at < firsts + query->corners[AT_START].count; at++)
    for (const sl_hub_entry *e = entries + at->first; e->cosine >= at->least_cosine; e++) {
      double length = at->distance + e->distance + to_goal[e->hub];
      if (SL_LIKELY(length >= shortest)) continue;
      shortest = length;
      ramps[AT_START] = (hub_ramp){at, e};
    }
  uint32_t hub = shortest < HUGE_VAL ? ramps[AT_START].entry->hub : SL_NONE;
  double rest = shortest < HUGE_VAL ? to_goal[hub] : 0;
  for (sl_first_corner *at = lasts; at < lasts + query->corners[AT_GOAL].count; at++) {
    const sl_first_corner last = *at;
    for (const sl_hub_entry *e = entries + last.first; e->cosine >= last.least_cosine; e++) {
      to_goal[e->hub] = HUGE_VAL;
      if (SL_UNLIKELY((e->hub == hub) & (last.distance + e->distance == rest)))
        ramps[AT_GOAL] = (hub_ramp){at, e};
    }
  }
  return shortest < HUGE_VAL;
}

// A view may list corners that are hidden.
static bool reaches_corner(const sl_terrain *terrain, sl_vec2 p, const sl_site *site) {
  if (sl_is_behind_site(site, p)) return false;
  if (sl_sees(terrain->scene, p, site->center, &terrain->filter)) return true;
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
                           const sl_hub_entry *entry) {
  const sl_hub_step *steps = labels->steps.items;
  for (uint32_t at = (uint32_t)(entry - labels->entries.items); at != SL_NONE; at = steps[at].entry)
    SL_TERRAIN_PUSH(terrain, query->points, labels->corners.items[steps[at].slot].center);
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

// Drops the corners that turn out to be hidden, and tries again.
static bool choose_ramps(const sl_path_graph *graph, const sl_hub_labels *labels,
                         sl_hub_query *query, const sl_vec2 *ends, hub_ramp *ramps) {
  // Where views list many hidden corners, a search copes better.
  enum { MOST_ATTEMPTS = 6 };
  for (int attempt = 0; attempt < MOST_ATTEMPTS && find_best_ramps(labels, query, ramps);
       attempt++) {
    bool are_seen = true;
    for (int end = AT_START; end <= AT_GOAL; end++) {
      uint32_t site = labels->corners.items[ramps[end].corner->slot].site;
      if (reaches_corner(&graph->terrain, ends[end], &graph->records.items[site].site)) continue;
      *ramps[end].corner = query->corners[end].items[--query->corners[end].count];
      are_seen = false;
    }
    if (are_seen) return true;
  }
  return false;
}

bool sl_find_hub_path(sl_path_graph *graph, const sl_hub_labels *labels, sl_hub_query *query,
                      sl_vec2 from, sl_vec2 to) {
  sl_terrain *terrain = &graph->terrain;
  while (query->to_goal.count < labels->hub_count && !terrain->out_of_memory)
    SL_TERRAIN_PUSH(terrain, query->to_goal, HUGE_VAL);
  hub_ramp ramps[2] = {0};
  if (!list_first_corners(graph, labels, query, AT_START, from) ||
      !list_first_corners(graph, labels, query, AT_GOAL, to) ||
      !choose_ramps(graph, labels, query, (sl_vec2[]){from, to}, ramps))
    return false;

  query->points.count = 0;
  SL_TERRAIN_PUSH(terrain, query->points, from);
  put_way_to_hub(terrain, labels, query, ramps[AT_START].entry);
  size_t turn = query->points.count;
  SL_TERRAIN_PUSH(terrain, query->points, to);
  put_way_to_hub(terrain, labels, query, ramps[AT_GOAL].entry);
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
  SL_FREE_ARRAY(allocator, query->corners[AT_START]);
  SL_FREE_ARRAY(allocator, query->corners[AT_GOAL]);
  SL_FREE_ARRAY(allocator, query->points);
}
