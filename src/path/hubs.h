// Hub labels (Abraham, Delling, Goldberg and Werneck, 2011; Du, Shen and Cheema, 2023). Each corner
// lists its distance to a few others, its hubs, so that the shortest path between any two passes a
// hub of both. A point's path among the fixed walls then needs no search.
#ifndef SL_PATH_HUBS_H
#define SL_PATH_HUBS_H

#include "path/graph.h"

// One hub of a corner.
typedef struct sl_hub_entry {
  double distance;
  uint32_t hub;
  float cosine; // Of the angle between the way to the hub and the corner's wall on that side.
} sl_hub_entry;

// How the way to an entry's hub goes on.
typedef struct sl_hub_step {
  uint32_t slot;  // Of the entry's own corner.
  uint32_t entry; // The next corner's for the same hub, or SL_NONE at the hub.
} sl_hub_step;

// A corner has a list of entries for the ways that leave with it on their right, and one for its
// left. Each is by falling cosine, so a path that arrives is taut with the first few and no more. A
// cosine below -1 ends it.
typedef struct sl_hub_corner {
  sl_vec2 center;
  float walls[2][2]; // For each list: the unit vector along the wall, or zeros if there is none.
  uint32_t firsts[2];
  uint32_t site; // SL_NONE in an empty slot.
  uint32_t hub;  // Its own number as one.
} sl_hub_corner;

typedef struct sl_hub_labels {
  SL_ARRAY(sl_hub_corner) corners; // A hash table, or nothing if there are no labels.
  SL_ARRAY(sl_hub_entry) entries;
  SL_ARRAY(sl_hub_step) steps; // One for each entry.
  uint32_t hub_count;
} sl_hub_labels;

// The slot that has this corner, or else the empty one where it belongs.
SL_INLINE uint32_t sl_slot_of_hub_corner(const sl_hub_labels *labels, sl_vec2 center) {
  for (size_t at = sl_hash_of_site(center, 0);; at++) {
    at &= labels->corners.count - 1;
    const sl_hub_corner *corner = &labels->corners.items[at];
    if (SL_LIKELY(sl_as_one_test((corner->site == SL_NONE) | sl_same(corner->center, center))))
      return (uint32_t)at;
  }
}

// Covers the rounding of a float's cosine or sine, and of the unit vectors that it is between.
#define SL_FLOAT_ANGLE_ERROR 0x1p-20F

// A bit for each of the corner's lists that a path along `line` may go on by.
SL_INLINE uint32_t sl_hub_lists_for_line(const sl_hub_corner *corner, sl_vec2 line) {
  double one = line.x * corner->walls[0][1] - line.y * corner->walls[0][0];
  double other = line.x * corner->walls[1][1] - line.y * corner->walls[1][0];
  double error = SL_FLOAT_ANGLE_ERROR * (fabs(line.x) + fabs(line.y));
  return (uint32_t)(sl_max(one, other) <= error) | (uint32_t)(sl_min(one, other) >= -error) << 1;
}

// The entries of the list that have at least this cosine are taut with a path along `line`.
SL_INLINE float sl_least_taut_cosine(const sl_hub_corner *corner, unsigned list, sl_vec2 line,
                                     double length) {
  double cosine = (line.x * corner->walls[list][0] + line.y * corner->walls[list][1]) / length;
  return (float)cosine - SL_FLOAT_ANGLE_ERROR;
}

// For a graph whose every site is optimised. It makes none if the scene has circles, or if they
// would take more than linear memory.
void sl_build_hub_labels(sl_path_graph *graph, sl_hub_labels *labels);
void sl_free_hub_labels(sl_hub_labels *labels, const sl_allocator *allocator);

// A corner that a path from one end of a trip may turn around first, with one of its lists.
typedef struct sl_first_corner {
  double distance;
  float least_cosine; // Of a taut entry.
  uint32_t first;     // Entry.
  uint32_t slot;
  bool is_sure; // If not, it may be hidden.
} sl_first_corner;

// One thread's working space. All zeros is ready.
typedef struct sl_hub_query {
  SL_ARRAY(double) to_goal; // For each hub. Infinite between queries.
  SL_ARRAY(sl_first_corner) corners[2];
  SL_ARRAY(sl_vec2) points; // The result, with both ends.
} sl_hub_query;

// Finds the path of a point between two places that some fixed wall is between. No
// fixed wall has changed since the labels were built. False if only a search can tell: there is no
// path, an end is on a wall, or a mover or a one-way wall touches the one that there was.
bool sl_find_hub_path(sl_path_graph *graph, const sl_hub_labels *labels, sl_hub_query *query,
                      sl_vec2 from, sl_vec2 to);
void sl_free_hub_query(sl_hub_query *query, const sl_allocator *allocator);

#endif
