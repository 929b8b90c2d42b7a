// Compiles the header that SL_KERNEL names once for each instruction set. See base/lanes.h, which
// must be included first. No include guard: every kernel passes through here.

#define SL_TARGET(name) name##_base
#define SL_VECTOR_BYTES SL_BASE_BYTES
#include SL_KERNEL
#undef SL_TARGET
#undef SL_VECTOR_BYTES

#if SL_HAS_AVX2_KERNELS
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2")
#endif
#define SL_TARGET(name) name##_avx2
#define SL_VECTOR_BYTES 32
#include SL_KERNEL
#undef SL_TARGET
#undef SL_VECTOR_BYTES
#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#endif

#undef SL_KERNEL
