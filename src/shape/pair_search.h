// Branch and bound over the pairs of pieces of two outlines: for the nearest, or the first to meet.
#ifndef SL_SHAPE_PAIR_SEARCH_H
#define SL_SHAPE_PAIR_SEARCH_H

#include "shape/contour.h"

// A visitor's own state goes in a struct that starts with this one.
typedef struct sl_pair_search {
  // Lowers `limit` as it finds better pairs. A limit below zero ends the search.
  void (*visit)(struct sl_pair_search *search, const sl_piece *a, const sl_piece *b);
  // If the first outline is moving, pairs that may touch at a time from `start` to `limit` are
  // visited. If not, those that may be within the distance `limit`.
  bool moving;
  sl_vec2 motion;
  double start, limit;
  double margin; // Pieces count as this much fatter.
} sl_pair_search;

// Visits the likeliest pairs first.
void sl_search_pairs(const sl_contour *a, const sl_contour *b, sl_pair_search *search);

// When the first box, moving along `motion`, is within `margin` of the second. Rounded.
sl_interval sl_boxes_passage(sl_box a, sl_vec2 motion, sl_box b, double margin);

#endif
