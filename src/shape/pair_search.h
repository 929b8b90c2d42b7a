// Branch and bound over the pairs of edges of two contours: for the nearest, or the first to meet.
#ifndef SL_SHAPE_PAIR_SEARCH_H
#define SL_SHAPE_PAIR_SEARCH_H

#include "shape/contour.h"

// A visitor's own state goes in a struct that starts with this one.
typedef struct sl_pair_search {
  // Lowers `limit` as it finds better pairs.
  void (*visit)(struct sl_pair_search *search, const sl_edge *a, const sl_edge *b);
  // If the first contour is moving, pairs that may touch at a time from `start` to `limit` are
  // visited. If not, those that may be within the distance `limit`. None is within a negative one.
  bool moving;
  sl_vec2 motion;
  double start, limit;
  double margin; // Edges count as this much fatter.
} sl_pair_search;

// Visits the likeliest pairs first.
void sl_search_pairs(const sl_contour *a, const sl_contour *b, sl_pair_search *search);

// When the first box, moving along `motion`, is within `margin` of the second. Rounded.
sl_interval sl_boxes_overlap_times(sl_box a, sl_vec2 motion, sl_box b, double margin);

// ---- For searches through other hierarchies ----

// Ranks boxes against one other: by when they first meet it, or by their squared distance from it.
typedef struct sl_ranking {
  sl_pair_search *search;
  sl_vec2 inverse_motion;
  double margin; // The search's, the radii, and more than rounding can cost.
} sl_ranking;

// `all` holds every box that will be ranked.
sl_ranking sl_ranking_for(sl_pair_search *search, sl_box all, double radii);

// The highest rank that can still matter. It is finite, so that an empty box is never within it.
SL_INLINE double sl_rank_limit(const sl_ranking *ranking) {
  double limit = sl_min(ranking->search->limit, 1 / SL_NEGLIGIBLE_LENGTH);
  if (ranking->search->moving || limit < 0) return limit;
  return (limit + ranking->margin) * (limit + ranking->margin);
}

// A bit for each of `boxes` that is within the limit. `sign` is 1 if `box` belongs to the first
// contour, and -1 if to the second.
unsigned sl_rank_boxes(const sl_ranking *ranking, const sl_node_boxes *boxes, const sl_box *box,
                       double sign, double ranks[SL_TREE_WIDTH]);

// Takes the lane of the lowest rank out of `lanes`.
SL_INLINE unsigned sl_take_lowest_rank(const double *ranks, unsigned *lanes) {
  unsigned best = sl_lowest_bit(*lanes);
  for (unsigned rest = *lanes & (*lanes - 1); rest; rest &= rest - 1)
    best = ranks[sl_lowest_bit(rest)] < ranks[best] ? sl_lowest_bit(rest) : best;
  *lanes ^= 1U << best;
  return best;
}

// The contour's box, less a circle's radius.
SL_INLINE sl_box sl_contour_points_box(const sl_contour *contour) {
  return contour->radius > 0 ? (sl_box){contour->points[0], contour->points[0]} : contour->box;
}

#endif
