// Allocation helpers and the names of errors.
#include "base/memory.h"
#include "support/allocator.h"

#include <criterion/criterion.h>
#include <string.h>

Test(memory, sizes_that_overflow_never_reach_the_allocator) {
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  SL_ARRAY(double) array = {0};
  cr_assert_null(sl_allocate(&allocator, SIZE_MAX / 4, 8));
  cr_assert_not(SL_RESERVE(&allocator, array, SIZE_MAX / 4));
  cr_assert_eq(book.requests, 0);
}

Test(memory, an_empty_block_is_still_a_block) {
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  void *block = sl_allocate(&allocator, 0, 8);
  cr_assert_not_null(block);
  sl_release(&allocator, block, 0, 8);
  sl_release(&allocator, NULL, 0, 8);
  cr_assert_eq(book.blocks, 0);
}

Test(memory, an_array_grows_rarely_and_survives_refusal) {
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  SL_ARRAY(size_t) array = {0};
  for (; array.count < 1000; array.count++) {
    cr_assert(SL_RESERVE(&allocator, array, array.count + 1));
    array.items[array.count] = array.count;
  }
  cr_assert_lt(book.requests, 20);
  ledger_fail_after(&book, 1);
  cr_assert_not(SL_RESERVE(&allocator, array, 100000));
  cr_assert_eq(array.items[999], 999);
  SL_FREE_ARRAY(&allocator, array);
  cr_assert_eq(book.blocks, 0);
}

Test(status, each_has_its_own_text) {
  for (int a = SL_OK; a <= SL_ERROR_LIMIT + 1; a++)
    for (int b = SL_OK; b < a; b++)
      cr_assert_str_neq(sl_status_text((sl_status)a), sl_status_text((sl_status)b));
}
