#include "shape/distance.h"

#include "shape/overlaps.h"
#include "shape/pair_search.h"
#include "shape/prepare.h"

typedef struct gap_search {
  sl_pair_search search;
  sl_gap gap;
  uint64_t edges; // Those that make the gap. The lowest win a tie, in whatever order they come.
} gap_search;

static void measure_pair(sl_pair_search *search, const sl_edge *a, const sl_edge *b) {
  gap_search *best = (gap_search *)search;
  sl_gap gap = sl_edges_gap(a, b);
  uint64_t edges = (uint64_t)a->index << 32 | b->index;
  if (gap.distance > search->limit || (gap.distance == search->limit && edges > best->edges))
    return;
  best->gap = gap;
  best->edges = edges;
  search->limit = gap.distance > 0 ? gap.distance : -1;
}

bool sl_nearest_edges(const sl_contour *a, const sl_contour *b, double range, sl_gap *gap) {
  gap_search best = {.search = {.visit = measure_pair, .limit = range}, .edges = UINT64_MAX};
  sl_search_pairs(a, b, &best.search);
  if (best.edges != UINT64_MAX) *gap = best.gap;
  return best.edges != UINT64_MAX;
}

bool sl_contours_gap(const sl_contour *a, const sl_contour *b, double range, sl_gap *gap) {
  sl_vec2 still = {0, 0};
  sl_vec2 start;
  if (!sl_ring_inside(a, still, b, &start) && !sl_ring_inside(b, still, a, &start))
    return sl_nearest_edges(a, b, range, gap);
  *gap = (sl_gap){0, start, start};
  return true;
}

bool sl_distance(const sl_shape *a, const sl_shape *b, sl_gap *gap) {
  sl_contour_pair pair;
  if (!sl_contour_pair_of(a, b, &pair)) return false;
  sl_index_pair(&pair, 0);
  bool found = sl_contours_gap(pair.a, pair.b, SL_UNLIMITED, gap);
  sl_release_pair(&pair);
  return found;
}
