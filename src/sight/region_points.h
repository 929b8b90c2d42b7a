// Where directions and points are in a region. These ask the envelope and not the rounded outline,
// so their answers are exact.
#ifndef SL_SIGHT_REGION_POINTS_H
#define SL_SIGHT_REGION_POINTS_H

#include "sight/region.h"

// A span's rank is its place in the order.
SL_INLINE const sl_span *sl_ranked_span(const sl_region_arrays *arrays, size_t rank) {
  SL_ASSERT(rank < arrays->order_count);
  return &arrays->envelope.spans.items[arrays->order[rank]];
}

// The rank of the last span, the end span included, that starts at or before the direction.
size_t sl_rank_at(const sl_region_arrays *arrays, const sl_exact_direction *direction);

// The spans just before and just after the direction. The end span, which is blocked, stands for
// all that is outside a cone.
void sl_spans_around(const sl_region_arrays *arrays, const sl_exact_direction *direction,
                     const sl_span *around[2]);

// For a point in one of the span's directions: 1 if it is before the span's wall, 0 if it is on it,
// and -1 if the wall hides it.
int sl_side_of_span(const sl_envelope *envelope, const sl_span *span, sl_vec2 p);

#endif
