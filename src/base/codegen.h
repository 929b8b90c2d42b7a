// Ways to keep a compiler from turning hot arithmetic into branches or stalls. None of them changes
// a value, and each does nothing on a compiler that does not need it.
#ifndef SL_BASE_CODEGEN_H
#define SL_BASE_CODEGEN_H

#include "base/compiler.h"

#include <stdbool.h>

#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__)
#define SL_HIDE_ORIGIN(constraint, value) __asm__("" : constraint(value))
#define SL_HIDE_ORIGIN_HERE(constraint, value) __asm__ volatile("" : constraint(value))
#else
#define SL_HIDE_ORIGIN(constraint, value) ((void)0)
#define SL_HIDE_ORIGIN_HERE(constraint, value) ((void)0)
#endif

// The same value, but gcc no longer knows where it came from.
SL_INLINE double sl_opaque(double value) {
  SL_HIDE_ORIGIN("+x", value);
  return value;
}

// Keeps gcc from comparing a count with several numbers by a ladder of branches.
SL_INLINE unsigned sl_opaque_count(unsigned count) {
  SL_HIDE_ORIGIN_HERE("+r", count);
  return count;
}

// Keeps gcc from testing the parts of a condition in turn, each with a branch.
SL_INLINE bool sl_as_one_test(bool condition) {
  SL_HIDE_ORIGIN("+q", condition);
  return condition;
}

// Keeps gcc from making a branch of a minimum or maximum with a constant.
#ifdef __GNUC__
#define sl_not_constant(value) (__builtin_constant_p(value) ? sl_opaque(value) : (value))
#else
#define sl_not_constant(value) (value)
#endif

#endif
