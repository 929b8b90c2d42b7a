// Pruned landmark labelling (Akiba, Iwata and Yoshida, 2013). Corners become hubs one by one. A
// search from each gives it to the corners that it reaches, and stops wherever earlier hubs already
// give as short a path. The next hubs are those that most paths pass, of a sample of the paths that
// have no hub yet (Delling, Goldberg, Pajor and Werneck, 2014).
#include "path/hubs.h"
#include "path/queue.h"
#include "scene/solid.h"
#include "sightline/overlap.h"

enum {
  ENTRIES_AT_LEAST = 1 << 19,
  ENTRIES_PER_EDGE = 64,
  SAMPLED_PER_SITE = 3,  // How often a round's sample reaches each corner.
  SLOTS_PER_CORNER = 16, // So that a look-up seldom goes on to a second.
  MOST_SOLIDS_AT_CORNER = 16
};

// Paths that differ by less than this share count as equally short.
#define HUB_LENGTH_ERROR 0x1p-46

typedef struct hub_entry {
  double distance;
  uint32_t hub, parent;
  uint32_t packed; // Its place in the finished labels.
} hub_entry;

typedef struct hub_site {
  SL_ARRAY(hub_entry) entries;
  double heading;  // On arrival, in the current search.
  uint32_t parent; // In the current search.
  uint32_t below;  // How many sites that search has reached through this one.
  double score;
  bool is_waiting; // To become a hub.
} hub_site;

typedef struct hub_builder {
  sl_path_graph *graph;
  SL_ARRAY(hub_site) sites;
  SL_ARRAY(double) distances; // Of each site in the current search. Infinite between searches.
  SL_ARRAY(double) from_root; // To each hub of the search's root. Infinite between searches.
  SL_ARRAY(uint32_t) reached; // By the current search and not pruned, nearest first.
  SL_ARRAY(uint32_t) touched; // All that it has given a distance.
  SL_ARRAY(uint32_t) waiting;
  sl_priority_queue queue, ranking;
  uint32_t hub_count;
  size_t entry_count;
  uint64_t random;
} hub_builder;

static bool has_hub_as_short(const hub_builder *builder, const hub_site *site, double distance) {
  distance *= 1 + HUB_LENGTH_ERROR;
  for (size_t i = site->entries.count; i-- > 0;) {
    const hub_entry *entry = &site->entries.items[i];
    if (builder->from_root.items[entry->hub] + entry->distance <= distance) return true;
  }
  return false;
}

// Only taut paths are shortest, so no other is followed.
static void relax_taut_edges(hub_builder *builder, uint32_t from, double distance) {
  const hub_site *site = &builder->sites.items[from];
  const sl_adjacency *adjacency = builder->graph->records.items[from].optimized;
  uint32_t count = adjacency->counts[0] + adjacency->counts[1];
  if (!SL_TERRAIN_RESERVE(&builder->graph->terrain, builder->queue, count)) return;
  for (const sl_path_edge *edge = adjacency->edges; edge < adjacency->edges + count; edge++) {
    double *known = &builder->distances.items[edge->to];
    if (distance + edge->length >= *known ||
        (site->parent != SL_NONE &&
         sl_wrap_turn(edge->from_side * (edge->heading - site->heading)) > 2 + SL_HEADING_ERROR))
      continue;
    if (*known == HUGE_VAL) builder->touched.items[builder->touched.count++] = edge->to;
    *known = distance + edge->length;
    builder->sites.items[edge->to].heading = edge->heading;
    builder->sites.items[edge->to].parent = from;
    sl_enqueue(&builder->queue, *known, edge->to);
  }
}

// Lists the sites whose paths from the root pass no hub yet. Their distances last until the next
// search.
static void search_past_no_hub(hub_builder *builder, uint32_t root) {
  hub_site *sites = builder->sites.items;
  const hub_entry *entries = sites[root].entries.items;
  while (builder->touched.count)
    builder->distances.items[builder->touched.items[--builder->touched.count]] = HUGE_VAL;
  for (size_t i = 0; i < sites[root].entries.count; i++)
    builder->from_root.items[entries[i].hub] = entries[i].distance;
  sites[root].parent = SL_NONE;
  builder->distances.items[root] = 0;
  builder->touched.items[builder->touched.count++] = builder->reached.items[0] = root;
  builder->reached.count = 1;
  relax_taut_edges(builder, root, 0);
  while (builder->queue.count) {
    sl_queued next = sl_dequeue(&builder->queue);
    if (next.key > builder->distances.items[next.item] || !sites[next.item].is_waiting ||
        has_hub_as_short(builder, &sites[next.item], next.key))
      continue;
    builder->reached.items[builder->reached.count++] = next.item;
    relax_taut_edges(builder, next.item, next.key);
  }
  for (size_t i = 0; i < sites[root].entries.count; i++)
    builder->from_root.items[entries[i].hub] = HUGE_VAL;
}

static void make_hub(hub_builder *builder, uint32_t hub) {
  search_past_no_hub(builder, hub);
  for (size_t i = 0; i < builder->reached.count; i++) {
    uint32_t at = builder->reached.items[i];
    hub_site *site = &builder->sites.items[at];
    SL_TERRAIN_PUSH(
        &builder->graph->terrain, site->entries,
        (hub_entry){builder->distances.items[at], builder->hub_count, site->parent, SL_NONE});
  }
  builder->sites.items[hub].is_waiting = false;
  builder->entry_count += builder->reached.count;
  builder->hub_count++;
}

// A site scores for the paths that it splits, so one that is merely near the root scores little.
static void score_sampled_paths(hub_builder *builder) {
  hub_site *sites = builder->sites.items;
  builder->random = builder->random * 6364136223846793005U + 1442695040888963407U;
  search_past_no_hub(builder,
                     builder->waiting.items[(builder->random >> 33) % builder->waiting.count]);
  const uint32_t *reached = builder->reached.items;
  size_t count = builder->reached.count;
  for (size_t i = 0; i < count; i++) sites[reached[i]].below = 1;
  for (size_t i = count; i-- > 1;) {
    hub_site *site = &sites[reached[i]];
    sites[site->parent].below += site->below;
    site->score += sl_min(site->below, (double)(count - site->below));
  }
}

// Makes hubs of the best few of the waiting sites. Returns false once there are too many entries.
static bool make_round_of_hubs(hub_builder *builder) {
  hub_site *sites = builder->sites.items;
  const sl_terrain *terrain = &builder->graph->terrain;
  size_t count = builder->waiting.count;
  for (size_t sampled = 0; sampled < SAMPLED_PER_SITE * count; sampled += builder->reached.count)
    score_sampled_paths(builder);
  for (size_t i = 0; i < count; i++) {
    hub_site *site = &sites[builder->waiting.items[i]];
    sl_enqueue(&builder->ranking, -site->score, builder->waiting.items[i]);
    site->score /= 2;
  }
  double most = ENTRIES_AT_LEAST + (double)terrain->scene->edge_count * ENTRIES_PER_EDGE;
  builder->waiting.count = 0;
  for (uint32_t left = 1 + builder->hub_count / 3; builder->ranking.count;) {
    uint32_t site = sl_dequeue(&builder->ranking).item;
    if ((double)builder->entry_count > most || terrain->out_of_memory) return false;
    if (left) make_hub(builder, site);
    else builder->waiting.items[builder->waiting.count++] = site;
    left -= left > 0;
  }
  return !terrain->out_of_memory;
}

// A corner within another solid gets no label, so a place that sees one with a label is free.
static bool is_buried_corner(const sl_terrain *terrain, const sl_site *site) {
  sl_id ids[MOST_SOLIDS_AT_CORNER];
  sl_exact_ray outwards = {site->center, site->cone[0], site->center,
                           sl_sub(site->center, site->cone[0])};
  if (sl_same(site->cone[0], site->center))
    outwards = sl_exact_ray_along(site->center, (sl_vec2){1, 0});
  size_t count =
      sl_obstacles_at(terrain->scene, site->center, &terrain->filter, ids, MOST_SOLIDS_AT_CORNER);
  for (size_t i = 0; i < count && i < MOST_SOLIDS_AT_CORNER; i++) {
    const sl_obstacle *obstacle = sl_obstacle_of(terrain->scene, ids[i]);
    if (!obstacle->options.moving && sl_enters_solid(terrain->scene, obstacle, &outwards))
      return true;
  }
  return false;
}

// False if there is a circle, or no memory.
static bool begin_hub_labels(hub_builder *builder) {
  sl_terrain *terrain = &builder->graph->terrain;
  const sl_site_record *records = builder->graph->records.items;
  size_t count = builder->graph->records.count;
  for (size_t i = 0; i < count; i++)
    if (records[i].site.radius > 0) return false;
  if (!SL_TERRAIN_RESERVE(terrain, builder->sites, count) ||
      !SL_TERRAIN_RESERVE(terrain, builder->distances, count) ||
      !SL_TERRAIN_RESERVE(terrain, builder->from_root, count) ||
      !SL_TERRAIN_RESERVE(terrain, builder->reached, count) ||
      !SL_TERRAIN_RESERVE(terrain, builder->touched, count) ||
      !SL_TERRAIN_RESERVE(terrain, builder->waiting, count) ||
      !SL_TERRAIN_RESERVE(terrain, builder->ranking, count))
    return false;
  for (uint32_t i = 0; i < count; i++) {
    bool is_waiting = records[i].is_convex && !is_buried_corner(terrain, &records[i].site);
    builder->sites.items[builder->sites.count++] = (hub_site){.is_waiting = is_waiting};
    builder->distances.items[i] = builder->from_root.items[i] = HUGE_VAL;
    if (is_waiting) builder->waiting.items[builder->waiting.count++] = i;
  }
  return true;
}

// ---- The finished labels ----

static sl_vec2 unit_towards(sl_vec2 from, sl_vec2 to) {
  sl_vec2 offset = sl_sub(to, from);
  return sl_same(from, to) ? offset : sl_scale(offset, 1 / sl_length(offset));
}

// One list of a corner. Until all are packed, each step names the builder's entry. There is room.
static void pack_hub_list(hub_builder *builder, sl_hub_labels *labels, uint32_t number, int list) {
  // Beyond any true cosine.
  enum { OWN_COSINE = 2, FILLING_COSINE = -2 };
  sl_hub_corner *corner = &labels->corners.items[number];
  const sl_site_record *records = builder->graph->records.items;
  const sl_site *site = &records[corner->site].site;
  hub_site *own = &builder->sites.items[corner->site];
  // A walker with the corner on its left turns towards the first wall of its cone.
  corner->walls[list] = unit_towards(site->center, site->cone[!list]);
  corner->firsts[list] = (uint32_t)labels->entries.count;
  for (uint32_t i = 0; i < own->entries.count; i++) {
    uint32_t parent = own->entries.items[i].parent;
    if (parent == SL_NONE) {
      sl_enqueue(&builder->ranking, -OWN_COSINE, i);
      continue;
    }
    sl_vec2 way = unit_towards(site->center, records[parent].site.center);
    if (sl_may_pass_site(site, 2 * list - 1, way))
      sl_enqueue(&builder->ranking, -sl_dot(way, corner->walls[list]), i);
  }
  while (builder->ranking.count) {
    sl_queued next = sl_dequeue(&builder->ranking);
    hub_entry *entry = &own->entries.items[next.item];
    entry->packed = (uint32_t)labels->entries.count++;
    labels->entries.items[entry->packed] =
        (sl_hub_entry){entry->distance, entry->hub, (float)-next.key};
    labels->steps.items[entry->packed] = (sl_hub_step){number, next.item};
  }
  uint32_t own_hub = labels->entries.items[corner->firsts[list]].hub;
  do {
    labels->steps.items[labels->entries.count] = (sl_hub_step){number, SL_NONE};
    labels->entries.items[labels->entries.count++] =
        (sl_hub_entry){HUGE_VAL, own_hub, FILLING_COSINE};
  } while (labels->entries.count % SL_HUB_BLOCK);
}

// The site has an entry for the hub. They are by rising hub.
static uint32_t packed_entry_for(const hub_site *site, uint32_t hub) {
  const hub_entry *at = site->entries.items;
  for (size_t count = site->entries.count; count > 1; count -= count / 2)
    at += at[count / 2].hub <= hub ? count / 2 : 0;
  SL_ASSERT(at->hub == hub && at->packed != SL_NONE);
  return at->packed;
}

static void link_hub_steps(const hub_builder *builder, sl_hub_labels *labels) {
  const hub_site *sites = builder->sites.items;
  SL_ASSERT(sites || !labels->entries.count);
  for (size_t i = 0; i < labels->entries.count; i++) {
    sl_hub_step *step = &labels->steps.items[i];
    if (step->entry == SL_NONE) continue;
    const hub_entry *entry =
        &sites[labels->corners.items[step->corner].site].entries.items[step->entry];
    step->entry =
        entry->parent == SL_NONE ? SL_NONE : packed_entry_for(&sites[entry->parent], entry->hub);
  }
}

// False if memory runs out.
static bool pack_hub_corner(hub_builder *builder, sl_hub_labels *labels, uint32_t site) {
  sl_terrain *terrain = &builder->graph->terrain;
  size_t most = 2 * (builder->sites.items[site].entries.count + SL_HUB_BLOCK);
  if (!SL_TERRAIN_RESERVE(terrain, labels->entries, most) ||
      !SL_TERRAIN_RESERVE(terrain, labels->steps, most))
    return false;
  sl_vec2 center = builder->graph->records.items[site].site.center;
  uint32_t number = (uint32_t)labels->corners.count++;
  labels->corners.items[number] = (sl_hub_corner){center, .site = site};
  *sl_slot_of_hub_corner(labels, center) = number;
  for (int list = 0; list < 2; list++) pack_hub_list(builder, labels, number, list);
  labels->steps.count = labels->entries.count;
  return true;
}

static bool pack_hub_labels(hub_builder *builder, sl_hub_labels *labels) {
  sl_terrain *terrain = &builder->graph->terrain;
  size_t slots = 1;
  while (slots < SLOTS_PER_CORNER * (size_t)builder->hub_count) slots *= 2;
  if (!SL_TERRAIN_RESERVE(terrain, labels->table, slots) ||
      !SL_TERRAIN_RESERVE(terrain, labels->corners, builder->hub_count + 1))
    return false;
  while (labels->table.count < slots) labels->table.items[labels->table.count++] = SL_NO_HUB_CORNER;
  labels->corners.items[labels->corners.count++] = (sl_hub_corner){.site = SL_NONE};
  for (uint32_t i = 0; i < builder->sites.count; i++)
    if (builder->sites.items[i].entries.count && !pack_hub_corner(builder, labels, i)) return false;
  labels->hub_count = builder->hub_count;
  link_hub_steps(builder, labels);
  SL_TRIM(&terrain->allocator, labels->entries);
  SL_TRIM(&terrain->allocator, labels->steps);
  return true;
}

void sl_build_hub_labels(sl_path_graph *graph, sl_hub_labels *labels) {
  const sl_allocator *allocator = &graph->terrain.allocator;
  hub_builder builder = {.graph = graph};
  bool fits = begin_hub_labels(&builder);
  while (fits && builder.waiting.count) fits = make_round_of_hubs(&builder);
  if (fits && !pack_hub_labels(&builder, labels)) sl_free_hub_labels(labels, allocator);
  for (size_t i = 0; i < builder.sites.count; i++)
    SL_FREE_ARRAY(allocator, builder.sites.items[i].entries);
  SL_FREE_ARRAY(allocator, builder.sites);
  SL_FREE_ARRAY(allocator, builder.distances);
  SL_FREE_ARRAY(allocator, builder.from_root);
  SL_FREE_ARRAY(allocator, builder.reached);
  SL_FREE_ARRAY(allocator, builder.touched);
  SL_FREE_ARRAY(allocator, builder.waiting);
  SL_FREE_ARRAY(allocator, builder.queue);
  SL_FREE_ARRAY(allocator, builder.ranking);
}

void sl_free_hub_labels(sl_hub_labels *labels, const sl_allocator *allocator) {
  SL_FREE_ARRAY(allocator, labels->table);
  SL_FREE_ARRAY(allocator, labels->corners);
  SL_FREE_ARRAY(allocator, labels->entries);
  SL_FREE_ARRAY(allocator, labels->steps);
}
