// Vectors at each target's own width, so that a kernel is written once.
//
// A kernel is a header with no include guard. It names its functions SL_TARGET(name), and uses
// sl_f64v, sl_f32v and sl_i32v with C's operators and the operations below. Its .c file says:
//
//   #define SL_KERNEL "ray/cast_kernel.h"
//   #include "base/each_target.h"
//   ... SL_DISPATCH(name)(arguments) ...
//
// A comparison gives a mask, to be combined with & and | and passed to sl_*_bits or sl_*_select.
// Results must not depend on the width, nor on what min and max make of NaN or of 0 against -0.
// Define SL_ONE_LANE to build without vectors, or SL_NO_AVX2 to keep to SSE2.
#ifndef SL_BASE_LANES_H
#define SL_BASE_LANES_H

#include "base/vec.h"

#include <math.h>
#include <string.h>

#if defined(SL_ONE_LANE) || !defined(__GNUC__)
#define SL_BASE_BYTES 0
#elif defined(__SSE2__)
#include <immintrin.h>
#define SL_BASE_BYTES 16
#elif defined(__aarch64__)
#include <arm_neon.h>
#define SL_BASE_BYTES 16
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define SL_BASE_BYTES 16
#else
#define SL_BASE_BYTES 0
#endif

// gcc cannot align the stack for 32-byte vectors on Windows.
#if SL_BASE_BYTES && defined(__x86_64__) && !defined(SL_NO_AVX2) && !defined(_WIN32)
#define SL_HAS_AVX2_KERNELS 1
#define SL_DISPATCH(name)                                                                          \
  (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? name##_avx2 : name##_base)
#else
#define SL_HAS_AVX2_KERNELS 0
#define SL_DISPATCH(name) name##_base
#endif

#define sl_f64v SL_TARGET(sl_f64v)
#define sl_f32v SL_TARGET(sl_f32v)
#define sl_i32v SL_TARGET(sl_i32v)
#define sl_m64v SL_TARGET(sl_m64v) // The mask from comparing sl_f64v. For sl_f32v it is sl_i32v.
#define SL_F64_LANES ((unsigned)(sizeof(sl_f64v) / 8))
#define SL_F32_LANES ((unsigned)(sizeof(sl_f32v) / 4))

// For each of f64 and f32: every lane the same; from and to memory of any alignment; a bit for
// each true lane; mask ? a : b; and the lane-wise minimum, maximum and size.
#define sl_f64_all SL_TARGET(sl_f64_all)
#define sl_f64_load SL_TARGET(sl_f64_load)
#define sl_f64_store SL_TARGET(sl_f64_store)
#define sl_f64_bits SL_TARGET(sl_f64_bits)
#define sl_f64_select SL_TARGET(sl_f64_select)
#define sl_f64_min SL_TARGET(sl_f64_min)
#define sl_f64_max SL_TARGET(sl_f64_max)
#define sl_f64_abs SL_TARGET(sl_f64_abs)
#define sl_f32_all SL_TARGET(sl_f32_all)
#define sl_f32_load SL_TARGET(sl_f32_load)
#define sl_f32_store SL_TARGET(sl_f32_store)
#define sl_f32_bits SL_TARGET(sl_f32_bits)
#define sl_f32_select SL_TARGET(sl_f32_select)
#define sl_f32_min SL_TARGET(sl_f32_min)
#define sl_f32_max SL_TARGET(sl_f32_max)
#define sl_f32_abs SL_TARGET(sl_f32_abs)
#define sl_f32_sqrt SL_TARGET(sl_f32_sqrt)
#define sl_f32_least SL_TARGET(sl_f32_least) // The smallest lane, in every lane.

// (from[i] - less) * times for as many doubles as sl_f32v has lanes, rounded to floats.
#define sl_f32_narrow SL_TARGET(sl_f32_narrow)
#define sl_f32_first SL_TARGET(sl_f32_first) // Lane 0.

// The x (for axis 0) or the y of points[i] in each lane i; and the smallest lane.
#define sl_f64_of_points SL_TARGET(sl_f64_of_points)
#define sl_f64_least SL_TARGET(sl_f64_least)
// The lanes with tags[i] in place of their low 32 bits, which sl_tag_of reads back.
#define sl_f64_tagged SL_TARGET(sl_f64_tagged)

// For pixels: sl_u32v has as many lanes as sl_f32v. Besides all, load, store and select there are
// each lane's number; the four bytes at from + index * scale; conversions, which read a lane as
// signed and round towards zero; and, for the two 16-bit halves of each lane, the low 16 bits of
// their products and their high bytes.
#define sl_u32v SL_TARGET(sl_u32v)
#define sl_u32_all SL_TARGET(sl_u32_all)
#define sl_u32_load SL_TARGET(sl_u32_load)
#define sl_u32_store SL_TARGET(sl_u32_store)
#define sl_u32_select SL_TARGET(sl_u32_select)
#define sl_u32_ramp SL_TARGET(sl_u32_ramp)
#define sl_u32_gather SL_TARGET(sl_u32_gather)
#define sl_u32_to_f32 SL_TARGET(sl_u32_to_f32)
#define sl_f32_to_u32 SL_TARGET(sl_f32_to_u32)
#define sl_halves_multiply SL_TARGET(sl_halves_multiply)
#define sl_halves_high SL_TARGET(sl_halves_high)
#define sl_i32_signs SL_TARGET(sl_i32_signs)         // A bit for each lane below zero.
#define sl_i32_size SL_TARGET(sl_i32_size)           // The absolute value, as an sl_u32v.
#define sl_u32_lane_bits SL_TARGET(sl_u32_lane_bits) // 1, 2, 4 and so on.
// The sum of the two halves' signed products.
#define sl_halves_dot SL_TARGET(sl_halves_dot)

SL_INLINE uint32_t sl_tag_of(double tagged) {
  uint64_t bits;
  memcpy(&bits, &tagged, sizeof bits);
  return (uint32_t)bits;
}

#define SL_KERNEL "base/lanes_kernel.h"
#include "base/each_target.h"

#endif
