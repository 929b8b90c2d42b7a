// Puts things that are near each other next to each other.
#ifndef SL_BASE_HILBERT_H
#define SL_BASE_HILBERT_H

#include "base/memory.h"
#include "base/vec.h"

// Fills `order` with the points' indices along a Hilbert curve, which is finer wherever they crowd.
// Equal points come together. False if memory runs out.
bool sl_hilbert_order(const sl_allocator *allocator, const sl_vec2 *points, size_t count,
                      uint32_t *order);

#endif
