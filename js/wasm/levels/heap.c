// Each growth of a module's memory may cost a garbage collection, and libc's sbrk grows it by only
// what malloc asks for. This one takes its place, and grows it by a share of its size.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __wasm__
enum { PAGE_SIZE = 1 << 16 };

static bool grow(size_t pages) { return __builtin_wasm_memory_grow(0, pages) != SIZE_MAX; }

// malloc asks for whole pages, and never gives any back.
void *sbrk(intptr_t increment) {
  static size_t used;
  size_t size = __builtin_wasm_memory_size(0), wanted = (size_t)increment / PAGE_SIZE;
  if (used == 0) used = size;
  size_t lacking = used + wanted > size ? used + wanted - size : 0;
  if (increment < 0 || (lacking && !grow(lacking + size / 2) && !grow(lacking))) return (void *)-1;
  used += wanted;
  return (void *)((used - wanted) * PAGE_SIZE);
}
#endif
