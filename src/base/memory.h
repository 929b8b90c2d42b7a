// Allocation through the caller's allocator.
#ifndef SL_BASE_MEMORY_H
#define SL_BASE_MEMORY_H

#include "base/compiler.h"
#include "sightline/base.h"

// `allocator`, or one over malloc if it is NULL.
sl_allocator sl_allocator_or_default(const sl_allocator *allocator);

// Room for `count` items, not cleared; NULL if memory runs out or the size overflows.
void *sl_allocate(const sl_allocator *allocator, size_t count, size_t item_size);
// Frees a block from sl_allocate, given the same sizes. NULL is allowed.
void sl_release(const sl_allocator *allocator, void *block, size_t count, size_t item_size);

// A growable array. All zeros is an empty one.
#define SL_ARRAY(type)                                                                             \
  struct {                                                                                         \
    type *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }

// Gives the array whose item pointer is at `items` exactly this capacity. False if that fails.
bool sl_array_resize(const sl_allocator *allocator, void *items, size_t *capacity, size_t wanted,
                     size_t item_size);

// The same, with room to spare.
bool sl_array_enlarge(const sl_allocator *allocator, void *items, size_t *capacity, size_t needed,
                      size_t item_size);

SL_INLINE bool sl_array_grow(const sl_allocator *allocator, void *items, size_t *capacity,
                             size_t needed, size_t item_size) {
  return SL_LIKELY(needed <= *capacity) ||
         sl_array_enlarge(allocator, items, capacity, needed, item_size);
}

// Makes room for `needed` items in all. False, with the array unchanged, if memory runs out.
#define SL_RESERVE(allocator, array, needed)                                                       \
  sl_array_grow(allocator, &(array).items, &(array).capacity, needed, sizeof *(array).items)
// Gives back the room beyond the array's count, if the allocator will take it.
#define SL_TRIM(allocator, array)                                                                  \
  (void)sl_array_resize(allocator, &(array).items, &(array).capacity, (array).count,               \
                        sizeof *(array).items)
#define SL_FREE_ARRAY(allocator, array) ((array).count = 0, SL_TRIM(allocator, array))

#endif
