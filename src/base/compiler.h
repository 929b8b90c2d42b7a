// Hints to the compiler, which mean nothing where it does not know them.
#ifndef SL_BASE_COMPILER_H
#define SL_BASE_COMPILER_H

#include <stdint.h>

#ifdef __GNUC__
#define SL_INLINE static inline __attribute__((always_inline))
#define SL_NOINLINE __attribute__((noinline))
#define SL_LIKELY(condition) __builtin_expect(!!(condition), 1)
// So rare that no register should be given up for it.
#define SL_UNLIKELY(condition) __builtin_expect_with_probability(!!(condition), 0, 0.995)
#define SL_PREFETCH(address) __builtin_prefetch(address)
#else
#define SL_INLINE static inline
#define SL_NOINLINE
#define SL_LIKELY(condition) (condition)
#define SL_UNLIKELY(condition) (condition)
#define SL_PREFETCH(address) ((void)(address))
#endif

// Before version 16, clang may move a load that fills a WebAssembly vector past a store to the same
// place.
#if defined(__wasm_simd128__) && __clang_major__ < 16
#error "WebAssembly vectors need clang 16 or later; or leave out -msimd128"
#endif

// The index of the lowest set bit. `bits` is not 0.
SL_INLINE unsigned sl_lowest_bit(uint32_t bits) {
#ifdef __GNUC__
  return (unsigned)__builtin_ctz(bits);
#else
  unsigned index = 0;
  while (!(bits >> index & 1)) index++;
  return index;
#endif
}

#endif
