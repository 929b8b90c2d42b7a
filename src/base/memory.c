#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *resize_with_libc(void *context, void *block, size_t old_size, size_t new_size) {
  (void)context;
  (void)old_size;
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

sl_allocator sl_allocator_or_default(const sl_allocator *allocator) {
  return allocator ? *allocator : (sl_allocator){resize_with_libc, NULL};
}

// An allocator reads a size of 0 as "free", so an empty block takes one item.
static size_t block_size(size_t count, size_t item_size) { return (count ? count : 1) * item_size; }

void *sl_allocate(const sl_allocator *allocator, size_t count, size_t item_size) {
  if (count > PTRDIFF_MAX / item_size) return NULL;
  return allocator->resize(allocator->context, NULL, 0, block_size(count, item_size));
}

void sl_release(const sl_allocator *allocator, void *block, size_t count, size_t item_size) {
  if (block) allocator->resize(allocator->context, block, block_size(count, item_size), 0);
}

bool sl_array_resize(const sl_allocator *allocator, void *items, size_t *capacity, size_t wanted,
                     size_t item_size) {
  if (wanted == *capacity) return true;
  if (wanted > PTRDIFF_MAX / item_size) return false;
  void *block;
  memcpy(&block, items, sizeof block);
  block = allocator->resize(allocator->context, block, *capacity * item_size, wanted * item_size);
  if (wanted == 0) block = NULL;
  else if (!block) return false;
  memcpy(items, &block, sizeof block);
  *capacity = wanted;
  return true;
}

bool sl_array_enlarge(const sl_allocator *allocator, void *items, size_t *capacity, size_t needed,
                      size_t item_size) {
  size_t roomy = *capacity + *capacity / 2 + 4;
  return sl_array_resize(allocator, items, capacity, needed > roomy ? needed : roomy, item_size);
}
