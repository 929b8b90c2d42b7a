// Indexes for contours: kept by prepared shapes, or made for the length of one query.
#ifndef SL_SHAPE_PREPARE_H
#define SL_SHAPE_PREPARE_H

#include "shape/contour.h"

// A plain contour's tree follows the order of its rings, so holes listed in no order make every box
// as large as the shape, and each search reads every edge. An index sorts the rings. It repays its
// cost from about this many rings, and this many searches.
enum { SL_MANY_RINGS = 64, SL_MANY_SEARCHES = 64 };

// An indexed copy of the contour, or the contour itself if memory runs out. `*copy` is for
// sl_shape_destroy.
const sl_contour *sl_contour_indexed(const sl_contour *contour, const sl_allocator *allocator,
                                     sl_shape **copy);

// As sl_contour_indexed if an index would repay that many searches. If not, `*copy` is left alone.
SL_INLINE const sl_contour *sl_contour_for(const sl_contour *contour, uint32_t searches,
                                           sl_shape **copy) {
  bool repays = contour->ring_count >= SL_MANY_RINGS && searches >= SL_MANY_SEARCHES;
  return SL_UNLIKELY(repays) && !contour->index ? sl_contour_indexed(contour, NULL, copy) : contour;
}

// The contours of a query's two shapes.
typedef struct sl_contour_pair {
  const sl_contour *a, *b;
  sl_shape *copies[2];
  sl_contour_storage storage[2];
} sl_contour_pair;

// False if either shape is invalid.
SL_INLINE bool sl_contour_pair_of(const sl_shape *a, const sl_shape *b, sl_contour_pair *pair) {
  pair->a = sl_contour_of(a, &pair->storage[0]);
  pair->b = sl_contour_of(b, &pair->storage[1]);
  pair->copies[0] = pair->copies[1] = NULL;
  return pair->a && pair->b;
}

// Indexes each contour that would repay it, for a query that searches it about once for each edge
// of the other, and `more` times besides. sl_release_pair must follow.
SL_INLINE void sl_index_pair(sl_contour_pair *pair, uint32_t more) {
  pair->a = sl_contour_for(pair->a, pair->b->edge_count + more, &pair->copies[0]);
  pair->b = sl_contour_for(pair->b, pair->a->edge_count + more, &pair->copies[1]);
}

SL_INLINE void sl_release_pair(sl_contour_pair *pair) {
  for (unsigned i = 0; i < 2; i++)
    if (SL_UNLIKELY(pair->copies[i])) sl_shape_destroy(pair->copies[i]);
}

#endif
