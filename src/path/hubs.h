// Hub labels (Abraham, Delling, Goldberg and Werneck, 2011; Du, Shen and Cheema, 2023). Each corner
// lists its distance to a few others, its hubs, so that the shortest path between any two passes a
// hub of both. A point's path among the fixed walls then needs no search.
#ifndef SL_PATH_HUBS_H
#define SL_PATH_HUBS_H

#include "path/graph.h"

// ---- hub_labels.c ----

// Entries are read this many at a time, which leaves few branches to mispredict.
enum { SL_HUB_BLOCK = 4 };

// One hub of a corner.
typedef struct sl_hub_entry {
  double distance;
  uint32_t hub;
  float cosine; // Of the angle between the way to the hub and the corner's wall on that side.
} sl_hub_entry;

// How the way to an entry's hub goes on.
typedef struct sl_hub_step {
  uint32_t corner; // The entry's own.
  uint32_t entry;  // The next corner's for the same hub, or SL_NONE at the hub.
} sl_hub_step;

// A corner has a list of entries for the ways that leave with it on their right, and one for its
// left. Each starts with the corner itself, and goes on by falling cosine, so a path that arrives
// is taut with the first few and no more. At least one infinite entry fills up the last block.
typedef struct sl_hub_corner {
  sl_vec2 center;
  sl_vec2 walls[2]; // For each list: the unit vector along the wall, or zeros if there is none.
  uint32_t firsts[2];
  uint32_t site;
} sl_hub_corner;

// The number of a blank corner, which stands for every vertex that has no label.
enum { SL_NO_HUB_CORNER };

typedef struct sl_hub_labels {
  SL_ARRAY(uint32_t) table; // Hashes a centre to a corner. It is empty if there are no labels.
  SL_ARRAY(sl_hub_corner) corners;
  SL_ARRAY(sl_hub_entry) entries;
  SL_ARRAY(sl_hub_step) steps; // One for each entry.
  uint32_t hub_count;
} sl_hub_labels;

// The slot that has this corner, or else the empty one where it belongs.
SL_INLINE uint32_t *sl_slot_of_hub_corner(const sl_hub_labels *labels, sl_vec2 center) {
  for (size_t at = sl_hash_of_site(center, 0);; at++) {
    uint32_t *slot = &labels->table.items[at & (labels->table.count - 1)];
    bool is_same = sl_same(labels->corners.items[*slot].center, center);
    if (SL_LIKELY(sl_as_one_test((*slot == SL_NO_HUB_CORNER) | is_same))) return slot;
  }
}

// For a graph whose every site is optimised. It makes none if the scene has circles, or if they
// would take more than linear memory.
void sl_build_hub_labels(sl_path_graph *graph, sl_hub_labels *labels);
void sl_free_hub_labels(sl_hub_labels *labels, const sl_allocator *allocator);

// ---- hub_ramps.c: from any place on to the labels ----

// The way from a place to a corner that it sees, and on by one block of that corner's entries.
typedef struct sl_hub_ramp {
  double distance;    // To the corner.
  float least_cosine; // Of an entry that keeps the way taut.
  uint32_t first;     // Entry.
  bool is_sure;       // If not, the corner may be hidden.
} sl_hub_ramp;

// All zeros is empty.
typedef SL_ARRAY(sl_hub_ramp) sl_hub_ramps;
// For each hub. All zeros is ready.
typedef SL_ARRAY(double) sl_hub_distances;

// Adds a ramp to the first block of each list that a taut path from p may go on by. So many of the
// first vertices are surely not hidden.
void sl_add_hub_ramps(sl_terrain *terrain, const sl_hub_labels *labels, sl_vec2 p,
                      const sl_vec2 *vertices, size_t count, size_t sure_count,
                      sl_hub_ramps *ramps);
// Adds ramps to the further blocks that have taut entries.
void sl_complete_hub_ramps(sl_terrain *terrain, const sl_hub_labels *labels, sl_hub_ramps *ramps);

// Gives each hub that has no distance an infinite one. False if memory runs out.
bool sl_cover_hubs(sl_terrain *terrain, const sl_hub_labels *labels, sl_hub_distances *distances);
// Lowers the distances to those by the ramps.
void sl_measure_to_hubs(const sl_hub_labels *labels, const sl_hub_ramps *ramps, double *distances);
// Makes those infinite again.
void sl_clear_hub_distances(const sl_hub_labels *labels, const sl_hub_ramps *ramps,
                            double *distances);

// ---- hub_query.c ----

// One thread's working space. All zeros is ready.
typedef struct sl_hub_query {
  sl_hub_distances to_goal; // Infinite between queries.
  sl_hub_ramps ramps[2];
  SL_ARRAY(sl_vec2) points; // The result, with both ends.
} sl_hub_query;

// Finds the path of a point between two places that some fixed wall is between. No fixed wall has
// changed since the labels were built. False if only a search can tell: there is no path, an end is
// on a wall, or a mover or a one-way wall touches the one that there was.
bool sl_find_hub_path(sl_path_graph *graph, const sl_hub_labels *labels, sl_hub_query *query,
                      sl_vec2 from, sl_vec2 to);
void sl_free_hub_query(sl_hub_query *query, const sl_allocator *allocator);

#endif
