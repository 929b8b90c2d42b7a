#include "shape/distance.h"

#include "shape/overlaps.h"
#include "shape/pair_search.h"

typedef struct gap_search {
  sl_pair_search search;
  sl_gap gap;
  uint64_t edges; // Those that make the gap. The lowest win a tie, in whatever order they come.
} gap_search;

static void measure_pair(sl_pair_search *search, const sl_piece *a, const sl_piece *b) {
  gap_search *best = (gap_search *)search;
  sl_gap gap = sl_pieces_gap(a, b);
  uint64_t edges = (uint64_t)a->edge << 32 | b->edge;
  if (gap.distance > search->limit || (gap.distance == search->limit && edges > best->edges))
    return;
  best->gap = gap;
  best->edges = edges;
  search->limit = gap.distance > 0 ? gap.distance : -1;
}

bool sl_nearest_pieces(const sl_contour *a, const sl_contour *b, double range, sl_gap *gap) {
  gap_search best = {.search = {.visit = measure_pair, .limit = range}, .edges = UINT64_MAX};
  sl_search_pairs(a, b, &best.search);
  if (best.edges != UINT64_MAX) *gap = best.gap;
  return best.edges != UINT64_MAX;
}

bool sl_contours_gap(const sl_contour *a, const sl_contour *b, double range, sl_gap *gap) {
  sl_vec2 still = {0, 0};
  sl_vec2 start;
  if (!sl_ring_inside(a, still, b, &start) && !sl_ring_inside(b, still, a, &start))
    return sl_nearest_pieces(a, b, range, gap);
  *gap = (sl_gap){0, start, start};
  return true;
}

bool sl_distance(const sl_shape *a, const sl_shape *b, sl_gap *gap) {
  sl_contour_room rooms[2];
  const sl_contour *first = sl_contour_of(a, &rooms[0]);
  const sl_contour *second = sl_contour_of(b, &rooms[1]);
  return first && second && sl_contours_gap(first, second, SL_UNLIMITED, gap);
}
