// What the library says of two sets of shapes, gathered over their pairs.
#ifndef TOOL_COMPARISON_H
#define TOOL_COMPARISON_H

#include "map.h"

/// Two shapes that overlap, by their places in their files.
typedef struct shape_pair {
  size_t a, b;
  bool has_push;
  sl_vec2 push; ///< Moves `a` clear of `b`.
} shape_pair;

typedef struct pair_crossing {
  sl_crossing at;
  size_t a, b;
  double slack; ///< Another pair's crossing that is this near is the same point.
} pair_crossing;

typedef struct comparison {
  shape_pair *pairs; ///< In order.
  size_t pair_count, pair_capacity;
  size_t push_count;        ///< How many pairs, from the first, find_pushes has looked at.
  pair_crossing *crossings; ///< Each point once, by x and then y.
  size_t crossing_count, crossing_capacity;
  bool a_covers_b, b_covers_a; ///< Each shape of the one lies in a single shape of the other.
  bool has_gap;                ///< False if either side is empty.
  sl_gap gap;
  bool has_contact; ///< Whether the sweep touched anything.
  sl_contact contact;
  size_t swept, struck;
} comparison;

/// `motion`, which may be NULL, sweeps all of `a` until it first touches `b`. Neither map may hold
/// tile grids. Ends the program if both hold rooms.
comparison compare_maps(const map *a, const map *b, const sl_vec2 *motion);

/// Adds the pushes of the first `most` pairs. A push costs far more than all else about a pair.
void find_pushes(const map *a, const map *b, size_t most, comparison *c);

/// The overlapping pairs within one map; their crossings too, if wanted.
comparison compare_within(const map *m, bool with_crossings);

void comparison_free(comparison *c);

/// Only then does one pair's push part the two sides.
static inline bool are_lone_shapes(const map *a, const map *b) {
  return a->level->obstacle_count == 1 && b->level->obstacle_count == 1;
}

#endif
