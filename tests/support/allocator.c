#include "support/allocator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Stands before each block.
typedef union block_header {
  size_t size;
  max_align_t alignment;
} block_header;

static bool refuses(ledger *book) {
  book->requests++;
  bool due = book->keep_failing ? book->requests >= book->fail_at : book->requests == book->fail_at;
  if (!book->fail_at || !due) return false;
  book->failures++;
  return true;
}

static void *grant(ledger *book, size_t size) {
  if (refuses(book) || size > SIZE_MAX / 2) return NULL;
  block_header *header = malloc(sizeof *header + size);
  if (!header) return NULL;
  header->size = size;
  book->blocks++;
  book->bytes += size;
  if (book->bytes > book->peak_bytes) book->peak_bytes = book->bytes;
  return memset(header + 1, 0xA5, size);
}

static void *ledger_resize(void *context, void *block, size_t old_size, size_t new_size) {
  ledger *book = context;
  block_header *old = block ? (block_header *)block - 1 : NULL;
  if (old && old->size != old_size) {
    (void)fprintf(stderr, "a block of %zu bytes came back as %zu\n", old->size, old_size);
    abort();
  }
  void *moved = new_size ? grant(book, new_size) : NULL;
  if (!old || (new_size && !moved)) return moved;
  if (moved) memcpy(moved, block, old_size < new_size ? old_size : new_size);
  book->blocks--;
  book->bytes -= old_size;
  free(old);
  return moved;
}

sl_allocator ledger_allocator(ledger *book) { return (sl_allocator){ledger_resize, book}; }

void ledger_fail_after(ledger *book, size_t nth) {
  book->fail_at = book->requests + nth;
  book->failures = 0;
}
