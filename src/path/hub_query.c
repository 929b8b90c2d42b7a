#include "base/meet.h"
#include "path/hubs.h"

enum { AT_START, AT_GOAL };
enum { VERTICES_AT_ONCE = 16 };

// For up to 16 of the vertices, from `first` on. Each step picks by bits, which takes no branch,
// and keeps no store waiting for its address. Returns the end of what it has written.
static sl_first_corner *put_first_corners(const sl_hub_labels *labels, const sl_vertices *seen,
                                          size_t first, sl_vec2 p, sl_first_corner *out) {
  const sl_hub_corner *corners = labels->corners.items;
  size_t count = seen->points.count - first;
  uint32_t slots[VERTICES_AT_ONCE];
  uint32_t lists = 0;
  for (unsigned i = 0; i < VERTICES_AT_ONCE && i < count; i++) {
    const sl_hub_corner *corner =
        &corners[slots[i] = sl_slot_of_hub_corner(labels, seen->points.items[first + i])];
    uint32_t is_corner = 0U - (corner->site != SL_NONE);
    lists |= (sl_hub_lists_for_line(corner, sl_sub(corner->center, p)) & is_corner) << 2 * i;
  }
  for (; lists; lists &= lists - 1) {
    unsigned list = sl_lowest_bit(lists) % 2;
    unsigned i = sl_lowest_bit(lists) / 2;
    const sl_hub_corner *corner = &corners[slots[i]];
    sl_vec2 line = sl_sub(corner->center, p);
    double distance = sl_length(line);
    SL_PREFETCH(&labels->entries.items[corner->firsts[list]]);
    *out++ = (sl_first_corner){distance, sl_least_taut_cosine(corner, list, line, distance),
                               corner->firsts[list], slots[i], first + i < seen->sure_count};
  }
  return out;
}

// False if memory runs out, or the place is on a wall.
static bool list_first_corners(sl_path_graph *graph, const sl_hub_labels *labels,
                               sl_hub_query *query, int end, sl_vec2 p) {
  sl_terrain *terrain = &graph->terrain;
  const sl_vertices *seen = sl_view_vertices(graph, p, HUGE_VAL, false);
  query->corners[end].count = 0;
  if (!seen || (!seen->sure_count && sl_is_crowded(terrain, p, 0, true)) ||
      !SL_TERRAIN_RESERVE(terrain, query->corners[end], 2 * seen->points.count))
    return false;
  sl_first_corner *out = query->corners[end].items;
  for (size_t first = 0; first < seen->points.count; first += VERTICES_AT_ONCE)
    out = put_first_corners(labels, seen, first, p, out);
  if (out) query->corners[end].count = (size_t)(out - query->corners[end].items);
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
      const sl_first_corner *seen = ramps[end].corner;
      uint32_t site = labels->corners.items[seen->slot].site;
      if (reaches_corner(&graph->terrain, ends[end], &graph->records.items[site].site,
                         seen->is_sure))
        continue;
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
