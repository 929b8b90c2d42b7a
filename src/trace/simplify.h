// Turns a ring of pixel edges into a polygon of few corners.
#ifndef SL_TRACE_SIMPLIFY_H
#define SL_TRACE_SIMPLIFY_H

#include "trace/patches.h"

// A point that the polygon may pass through.
typedef struct sl_ring_candidate {
  sl_vec2 point;
  bool pinned; // A true corner of the picture, which every tolerance keeps.
  bool kept;
} sl_ring_candidate;

// Scratch that is reused from ring to ring. All zeros is an empty one.
typedef SL_ARRAY(sl_ring_candidate) sl_ring_candidates;

// Adds a ring to `out` that is within `tolerance` of the given one, whose edges are level and
// upright by turns. False if memory runs out.
bool sl_simplify_ring(const sl_allocator *allocator, const sl_vec2 *corners, size_t count,
                      double tolerance, sl_ring_candidates *scratch, sl_ring_list *out);

#endif
