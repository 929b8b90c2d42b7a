// Exact answers need each operation rounded to a double, just as it is written. A game's own
// compiler flags reach this file, so it refuses those that break that, and turns off fused
// multiply-adds for itself.
#include <float.h>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||     \
    defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Sightline cannot be exact under fast-math: give this file -fno-fast-math or /fp:precise"
#endif
#if FLT_EVAL_METHOD == 2
#error "Sightline cannot be exact on the x87 unit: give this file -msse2 -mfpmath=sse"
#endif

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#if __has_warning("-Wbitwise-instead-of-logical") // With one lane, the kernels' masks are booleans.
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"
#endif
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif
