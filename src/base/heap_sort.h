// Sorting in place. Unlike qsort it takes a context and never allocates.
#ifndef SL_BASE_HEAP_SORT_H
#define SL_BASE_HEAP_SORT_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct sl_sortable {
  void *context;
  bool (*precedes)(void *context, size_t i, size_t j);
  void (*swap)(void *context, size_t i, size_t j);
} sl_sortable;

SL_INLINE void sl_sift_down(sl_sortable items, size_t parent, size_t count) {
  for (size_t child = 2 * parent + 1; child < count; parent = child, child = 2 * parent + 1) {
    child += child + 1 < count && items.precedes(items.context, child, child + 1);
    if (!items.precedes(items.context, parent, child)) return;
    items.swap(items.context, parent, child);
  }
}

SL_INLINE void sl_heap_sort(sl_sortable items, size_t count) {
  for (size_t parent = count / 2; parent-- > 0;) sl_sift_down(items, parent, count);
  while (count-- > 1) {
    items.swap(items.context, 0, count);
    sl_sift_down(items, 0, count);
  }
}

#endif
