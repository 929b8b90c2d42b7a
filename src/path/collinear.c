// Where three sites of one size are in line, a tangent between the outer two is blocked by the one
// between them, or is a chain of two. Along a row of n posts, that leaves n edges of n * n.
#include "path/graph.h"

// With fewer repeats of a heading than this in a view, sorting costs more than it saves.
enum { LEAST_REPEATS = 32 };

static const sl_site *site_at(const sl_path_graph *graph, uint32_t index) {
  return &graph->records.items[index].site;
}

static double heading_to_site(const sl_site *from, const sl_site *to) {
  return sl_same(from->center, to->center) ? 0 : sl_heading_of(sl_sub(to->center, from->center), 0);
}

// It may miss some, since headings share the slots of a small hash table.
static size_t count_repeated_headings(const sl_path_graph *graph, const sl_site *from) {
  enum { SLOT_BITS = 7 };
  uint32_t last[1 << SLOT_BITS] = {0};
  size_t repeats = 0;
  for (size_t i = 0; i < graph->view.sites.count; i++) {
    double heading = heading_to_site(from, site_at(graph, graph->view.sites.items[i]));
    uint32_t hash = ((uint32_t)(heading * 0x1p29) + 1) * 0x9E3779B1U;
    repeats += last[hash >> (32 - SLOT_BITS)] == hash;
    last[hash >> (32 - SLOT_BITS)] = hash;
  }
  return repeats;
}

// The sites all have about the same heading. Returns how many are left.
static size_t drop_behind_nearest(const sl_path_graph *graph, const sl_site *from, uint32_t *sites,
                                  size_t count) {
  const sl_site *nearest = NULL;
  double least = HUGE_VAL;
  for (size_t i = 0; i < count; i++) {
    const sl_site *site = site_at(graph, sites[i]);
    double distance = sl_magnitude(sl_sub(site->center, from->center));
    if (site->radius != from->radius || distance == 0 || distance >= least) continue;
    nearest = site;
    least = distance;
  }
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    const sl_site *site = site_at(graph, sites[i]);
    if (!nearest || site == nearest || site->radius != from->radius ||
        !sl_on_segment(from->center, site->center, nearest->center))
      sites[kept++] = sites[i];
  }
  return kept;
}

void sl_drop_sites_in_line(sl_path_graph *graph, const sl_site *from) {
  sl_priority_queue *queue = &graph->sorting;
  uint32_t *sites = graph->view.sites.items;
  if (count_repeated_headings(graph, from) < LEAST_REPEATS ||
      !SL_TERRAIN_RESERVE(&graph->terrain, *queue, graph->view.sites.count))
    return;
  for (size_t i = 0; i < graph->view.sites.count; i++)
    sl_enqueue(queue, heading_to_site(from, site_at(graph, sites[i])), sites[i]);
  size_t kept = 0;
  while (queue->count) {
    size_t count = 0;
    double last = queue->items[0].key + SL_HEADING_ERROR;
    while (queue->count && queue->items[0].key <= last)
      sites[kept + count++] = sl_dequeue(queue).item;
    kept += drop_behind_nearest(graph, from, sites + kept, count);
  }
  graph->view.sites.count = kept;
}
