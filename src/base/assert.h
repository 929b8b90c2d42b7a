// Invariants, which only test builds check: they define SL_CHECKED. Other builds compile the
// condition, so that it stays valid, but never evaluate it.
#ifndef SL_BASE_ASSERT_H
#define SL_BASE_ASSERT_H

#ifdef SL_CHECKED
#undef NDEBUG
#include <assert.h>
#define SL_IS_CHECKED 1
#define SL_ASSERT(condition) assert(condition)
#else
#define SL_IS_CHECKED 0
#define SL_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
