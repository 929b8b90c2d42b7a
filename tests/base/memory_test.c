// Allocation helpers and the names of errors.
#include "base/memory.h"
#include "support/allocator.h"
#include "support/test.h"

#include <string.h>

TEST(memory, sizes_that_overflow_never_reach_the_allocator) {
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  SL_ARRAY(double) array = {0};
  CHECK(!sl_allocate(&allocator, SIZE_MAX / 4, 8));
  CHECK(!SL_RESERVE(&allocator, array, SIZE_MAX / 4));
  CHECK(book.requests == 0);
}

TEST(memory, an_empty_block_is_still_a_block) {
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  void *block = sl_allocate(&allocator, 0, 8);
  CHECK(block);
  sl_release(&allocator, block, 0, 8);
  sl_release(&allocator, NULL, 0, 8);
  CHECK(book.blocks == 0);
}

TEST(memory, an_array_grows_rarely_and_survives_refusal) {
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  SL_ARRAY(size_t) array = {0};
  for (; array.count < 1000; array.count++) {
    CHECK(SL_RESERVE(&allocator, array, array.count + 1));
    array.items[array.count] = array.count;
  }
  CHECK(book.requests < 20);
  ledger_fail_after(&book, 1);
  CHECK(!SL_RESERVE(&allocator, array, 100000));
  CHECK(array.items[999] == 999);
  SL_FREE_ARRAY(&allocator, array);
  CHECK(book.blocks == 0);
}

TEST(status, each_has_its_own_text) {
  for (int a = SL_OK; a <= SL_ERROR_LIMIT + 1; a++)
    for (int b = SL_OK; b < a; b++)
      CHECK(strcmp(sl_status_text((sl_status)a), sl_status_text((sl_status)b)) != 0);
}
