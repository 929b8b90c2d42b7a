// Puts things that are near each other next to each other.
#ifndef SL_BASE_ORDER_H
#define SL_BASE_ORDER_H

#include "base/vec.h"

typedef struct sl_keyed {
  sl_vec2 point;
  uint32_t index;
} sl_keyed;

// Orders the items along a Hilbert curve that is cut at medians, so uneven density does no harm.
void sl_order_by_place(sl_keyed *items, size_t count);

#endif
