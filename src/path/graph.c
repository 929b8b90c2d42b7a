#include "path/graph.h"

#include "path/arc.h"

#include <string.h>

// What may be kept, in bytes. Real maps take up to 1,000 an edge for each radius, and thousands of
// corners that all see each other would take no end.
enum { KEPT_AT_LEAST = 1 << 21, KEPT_PER_EDGE = 3072, RADII_PER_SITE = 4 };

// ---- Forgetting ----

static size_t adjacency_size(size_t edges, size_t stops) {
  return sizeof(sl_adjacency) + edges * sizeof(sl_path_edge) + stops * sizeof(double);
}

// Returns its size.
static size_t release_adjacency(sl_path_graph *graph, sl_adjacency *adjacency) {
  if (!adjacency) return 0;
  size_t size = adjacency_size(adjacency->counts[0] + adjacency->counts[1], adjacency->stop_count);
  sl_release(&graph->terrain.allocator, adjacency, size, 1);
  return size;
}

static void unlink_adjacency(sl_path_graph *graph, sl_adjacency **link) {
  sl_adjacency *adjacency = *link;
  *link = adjacency->next;
  graph->kept_size -= release_adjacency(graph, adjacency);
}

static void free_replaced(sl_path_graph *graph) {
  while (graph->replaced) unlink_adjacency(graph, &graph->replaced);
}

static void forget_cached(sl_path_graph *graph) {
  free_replaced(graph);
  for (size_t i = 0; i < graph->records.count; i++)
    while (graph->records.items[i].cached) unlink_adjacency(graph, &graph->records.items[i].cached);
  release_adjacency(graph, graph->spare);
  graph->spare = NULL;
}

// What was optimised stays allocated, since other threads may be reading it.
void sl_graph_forget(sl_path_graph *graph) {
  forget_cached(graph);
  sl_forget_mover_edges(graph);
  graph->records.count = graph->table.count = graph->view.sites.count = 0;
  graph->is_edited = graph->has_lost_walls = true;
}

void sl_graph_free(sl_path_graph *graph) {
  const sl_allocator *allocator = &graph->terrain.allocator;
  sl_graph_forget(graph);
  for (size_t i = 0; i < graph->optimized.count; i++)
    graph->kept_size -= release_adjacency(graph, graph->optimized.items[i]);
  SL_ASSERT(graph->kept_size == 0);
  SL_FREE_ARRAY(allocator, graph->optimized); // NOLINT(bugprone-sizeof-expression): of pointers.
  SL_FREE_ARRAY(allocator, graph->records);
  SL_FREE_ARRAY(allocator, graph->table);
  SL_FREE_ARRAY(allocator, graph->view.sites);
  SL_FREE_ARRAY(allocator, graph->edges);
  SL_FREE_ARRAY(allocator, graph->stops);
  SL_FREE_ARRAY(allocator, graph->sorting);
  SL_FREE_ARRAY(allocator, graph->open_headings);
  SL_FREE_ARRAY(allocator, graph->hidden_headings);
  SL_FREE_ARRAY(allocator, graph->vertices.points);
  SL_FREE_ARRAY(allocator, graph->vertices.circles);
}

void sl_graph_share(sl_path_graph *graph, const sl_path_graph *source) {
  graph->version = source->version;
  if (!source->records.count ||
      !SL_TERRAIN_RESERVE(&graph->terrain, graph->records, source->records.count) ||
      !SL_TERRAIN_RESERVE(&graph->terrain, graph->table, source->table.count))
    return;
  for (size_t i = 0; i < source->records.count; i++) {
    graph->records.items[i] = source->records.items[i];
    graph->records.items[i].cached = NULL;
  }
  memcpy(graph->table.items, source->table.items, source->table.count * sizeof(uint32_t));
  memcpy(graph->edits, source->edits, sizeof graph->edits);
  graph->records.count = source->records.count;
  graph->table.count = source->table.count;
  graph->edit_count = source->edit_count;
  graph->is_edited = source->is_edited;
  graph->has_lost_walls = source->has_lost_walls;
  graph->has_one_way = source->has_one_way;
}

// ---- Edits ----

static SL_NOINLINE void check_against_edits(sl_path_graph *graph, sl_site_record *record) {
  SL_ASSERT(graph->edit_count - record->edits_checked <= SL_GRAPH_EDITS);
  for (; record->edits_checked < graph->edit_count; record->edits_checked++) {
    sl_box box = graph->edits[record->edits_checked % SL_GRAPH_EDITS];
    record->is_examined &= !sl_box_holds(box, record->site.center);
    if (record->optimized && sl_boxes_meet(record->optimized->extent.box, box))
      record->optimized = NULL;
    for (sl_adjacency **link = &record->cached; *link;) {
      sl_adjacency *adjacency = *link;
      if (sl_boxes_meet(adjacency->extent.box, box))
        adjacency->stale |=
            sl_sectors_touched(&adjacency->extent, &record->site, adjacency->radius, box);
      // That includes any edit so near that it may have changed the stops.
      if (adjacency->stale == UINT64_MAX) unlink_adjacency(graph, link);
      else link = &adjacency->next;
    }
  }
}

SL_INLINE sl_site_record *checked_record(sl_path_graph *graph, uint32_t site) {
  sl_site_record *record = &graph->records.items[site];
  if (SL_UNLIKELY(record->edits_checked != graph->edit_count)) check_against_edits(graph, record);
  return record;
}

static bool may_have_in_view(const sl_site_record *record, sl_box box) {
  bool may = sl_box_holds(box, record->site.center) ||
             (record->optimized && sl_boxes_meet(box, record->optimized->extent.box));
  for (const sl_adjacency *adjacency = record->cached; adjacency; adjacency = adjacency->next)
    may |= sl_boxes_meet(box, adjacency->extent.box);
  return may;
}

// Before the ring of edits wraps, every record is checked against their union, and only those that
// it touches against each one.
static void check_all_records(sl_path_graph *graph) {
  sl_box all = sl_box_empty();
  for (size_t i = 0; i < SL_GRAPH_EDITS; i++) all = sl_box_union(all, graph->edits[i]);
  for (size_t i = 0; i < graph->records.count; i++) {
    sl_site_record *record = &graph->records.items[i];
    if (may_have_in_view(record, all)) check_against_edits(graph, record);
    record->edits_checked = graph->edit_count;
  }
}

void sl_graph_note_edit(sl_path_graph *graph, sl_box box) {
  if (box.min.x > box.max.x) return;
  graph->edits[graph->edit_count++ % SL_GRAPH_EDITS] = box;
  if (graph->edit_count % SL_GRAPH_EDITS == 0) check_all_records(graph);
}

static void note_scene_change(void *context, const sl_change *change) {
  sl_path_graph *graph = context;
  if (!sl_filter_admits(&graph->terrain.filter, UINT32_MAX, change->id)) return;
  graph->is_edited = true;
  graph->has_lost_walls |= change->went.min.x <= change->went.max.x;
  sl_graph_note_edit(graph, change->went);
  sl_graph_note_edit(graph, change->came);
}

void sl_graph_catch_up(sl_path_graph *graph) {
  const sl_scene *scene = graph->terrain.scene;
  free_replaced(graph);
  if (graph->spare) forget_cached(graph);
  if (graph->version == sl_scene_version(scene)) return;
  // A scene has at most two vertices an edge. The other records are of walls that have gone.
  bool is_littered = graph->records.count > 4 * scene->edge_count + 1024;
  if (is_littered ||
      !sl_scene_changes_since(scene, graph->version, false, note_scene_change, graph))
    sl_graph_forget(graph);
  graph->version = sl_scene_version(scene);
}

// ---- Sites ----

// The slot that has the site, or else the empty one where it belongs. The table has slots.
SL_INLINE uint32_t *slot_of_site(const sl_path_graph *graph, sl_vec2 center, double radius) {
  for (size_t at = sl_hash_of_site(center, radius);; at++) {
    uint32_t *slot = &graph->table.items[at & (graph->table.count - 1)];
    if (*slot == SL_NONE) return slot;
    const sl_site *site = &graph->records.items[*slot].site;
    if (sl_same(site->center, center) & (site->radius == radius)) return slot;
  }
}

static bool grow_site_table(sl_path_graph *graph) {
  size_t count = graph->table.count ? 2 * graph->table.count : 256;
  if (!SL_TERRAIN_RESERVE(&graph->terrain, graph->table, count - graph->table.count)) return false;
  graph->table.count = count;
  memset(graph->table.items, 0xFF, count * sizeof(uint32_t));
  for (uint32_t i = 0; i < graph->records.count; i++) {
    const sl_site *site = &graph->records.items[i].site;
    *slot_of_site(graph, site->center, site->radius) = i;
  }
  return true;
}

uint32_t sl_graph_site(sl_path_graph *graph, sl_vec2 center, double radius) {
  if (SL_UNLIKELY(4 * graph->records.count >= graph->table.count) && !grow_site_table(graph))
    return SL_NONE;
  uint32_t *slot = slot_of_site(graph, center, radius);
  if (SL_UNLIKELY(*slot == SL_NONE)) {
    if (!SL_TERRAIN_RESERVE(&graph->terrain, graph->records, 1)) return SL_NONE;
    *slot = (uint32_t)graph->records.count++;
    graph->records.items[*slot] = (sl_site_record){
        sl_bare_site(center, radius), .edits_checked = graph->edit_count, .landmark_row = SL_NONE};
  }
  sl_site_record *record = checked_record(graph, *slot);
  if (SL_UNLIKELY(!record->is_examined)) {
    record->is_convex =
        radius > 0 || sl_find_corner(&graph->terrain, center, SL_NO_ID, &record->site);
    record->is_examined = true;
  }
  return *slot;
}

// ---- Adjacencies ----

// Copies the graph's edges of one side, by heading, and returns how many. The queue has room.
static uint32_t put_sorted_edges(sl_path_graph *graph, int side, sl_path_edge *out) {
  const sl_path_edge *edges = graph->edges.items;
  for (uint32_t i = 0; i < graph->edges.count; i++)
    if (edges[i].from_side == side) sl_enqueue(&graph->sorting, edges[i].heading, i);
  uint32_t count = (uint32_t)graph->sorting.count;
  while (graph->sorting.count) *out++ = edges[sl_dequeue(&graph->sorting).item];
  return count;
}

static void list_fixed_stop(void *context, const sl_arc_stop *stop) {
  sl_path_graph *graph = context;
  SL_TERRAIN_PUSH(&graph->terrain, graph->stops,
                  sl_heading_of(stop->direction, graph->terrain.radius));
}

// From the graph's view and edges, which are the site's. NULL if memory runs out, now or earlier.
static sl_adjacency *make_adjacency(sl_path_graph *graph, const sl_site *site, double reach) {
  sl_terrain *terrain = &graph->terrain;
  graph->stops.count = 0;
  bool is_near_one_way = sl_each_arc_stop(terrain, SL_BARRIER_FIXED, site->center, site->radius,
                                          list_fixed_stop, graph);
  size_t count = graph->edges.count;
  if (terrain->out_of_memory || !SL_TERRAIN_RESERVE(terrain, graph->sorting, count)) return NULL;
  sl_adjacency *made =
      sl_allocate(&terrain->allocator, adjacency_size(count, graph->stops.count), 1);
  terrain->out_of_memory = !made;
  if (!made) return NULL;

  *made = (sl_adjacency){.radius = terrain->radius,
                         .reach = graph->view.is_cut ? reach : HUGE_VAL,
                         .stop_count = (uint32_t)graph->stops.count,
                         .is_near_one_way = is_near_one_way};
  sl_set_extent(&made->extent, site, terrain->radius, graph->view.box,
                site->radius > 0 ? NULL : graph->vertices.depths);
  made->counts[0] = put_sorted_edges(graph, -1, made->edges);
  made->counts[1] = put_sorted_edges(graph, 1, made->edges + made->counts[0]);
  for (size_t i = 0; i < graph->stops.count; i++)
    sl_adjacency_stops(made)[i] = graph->stops.items[i];
  return made;
}

// Counts the adjacency as kept, if that leaves them all within this share of the budget.
static bool find_room_for(sl_path_graph *graph, const sl_adjacency *adjacency, double share) {
  size_t size = adjacency_size(adjacency->counts[0] + adjacency->counts[1], adjacency->stop_count);
  double budget = KEPT_AT_LEAST + (double)graph->terrain.scene->edge_count * KEPT_PER_EDGE;
  if ((double)(graph->kept_size + size) > share * budget) return false;
  graph->kept_size += size;
  return true;
}

sl_adjacency *sl_known_adjacency(sl_path_graph *graph, uint32_t site) {
  const sl_site_record *record = checked_record(graph, site);
  if (graph->terrain.radius == 0 && record->optimized) return record->optimized;
  sl_adjacency *adjacency = record->cached;
  while (adjacency && adjacency->radius != graph->terrain.radius) adjacency = adjacency->next;
  return adjacency;
}

// Puts it first, in place of the one for the same radius or else of the oldest.
static void cache_adjacency(sl_path_graph *graph, uint32_t site, sl_adjacency *adjacency) {
  adjacency->next = graph->records.items[site].cached;
  graph->records.items[site].cached = adjacency;
  int count = 1;
  for (sl_adjacency **link = &adjacency->next; *link; link = &(*link)->next) {
    if ((*link)->radius != adjacency->radius && ++count <= RADII_PER_SITE) continue;
    sl_adjacency *old = *link;
    *link = old->next;
    old->next = graph->replaced;
    graph->replaced = old;
    return;
  }
}

sl_adjacency *sl_adjacency_of(sl_path_graph *graph, uint32_t site, double reach, uint64_t sectors) {
  sl_adjacency *adjacency = sl_known_adjacency(graph, site);
  if (SL_LIKELY(adjacency && adjacency->reach >= reach && !(adjacency->stale & sectors)))
    return adjacency;
  sl_site from = graph->records.items[site].site;
  SL_ASSERT(graph->records.items[site].is_examined || from.radius > 0);
  sl_view_sites(graph, from, SL_VIEWER_FIXED, reach);
  sl_list_edges(graph, &from, SL_VIEWER_FIXED);
  adjacency = make_adjacency(graph, &from, reach);
  if (!adjacency) return NULL;
  if (find_room_for(graph, adjacency, 1)) {
    cache_adjacency(graph, site, adjacency);
  } else {
    release_adjacency(graph, graph->spare);
    graph->spare = adjacency;
  }
  return adjacency;
}

bool sl_keep_optimized(sl_path_graph *graph, uint32_t site) {
  SL_ASSERT(graph->terrain.radius == 0 && !graph->view.is_cut);
  // NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers.
  if (!SL_TERRAIN_RESERVE(&graph->terrain, graph->optimized, 1)) return false;
  sl_adjacency *adjacency = make_adjacency(graph, &graph->records.items[site].site, HUGE_VAL);
  if (!adjacency || !find_room_for(graph, adjacency, 0.5)) {
    release_adjacency(graph, adjacency);
    return false;
  }
  graph->records.items[site].optimized = adjacency;
  graph->optimized.items[graph->optimized.count++] = adjacency;
  return true;
}
