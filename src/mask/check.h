// Checks on the numbers and buffers that masks and views are given.
#ifndef SL_MASK_CHECK_H
#define SL_MASK_CHECK_H

#include "base/vec.h"
#include "sightline/mask.h"

// Sizes below this are outside the range that the library answers for.
#define SL_LEAST_SIZE 1e-30

SL_INLINE sl_status sl_first_fault(sl_status first, sl_status second) {
  return first != SL_OK ? first : second;
}

SL_INLINE sl_status sl_number_check(double value) { return sl_point_check((sl_vec2){value, 0}); }

SL_INLINE sl_status sl_size_check(double size) {
  return sl_first_fault(sl_number_check(size), size < 0 ? SL_ERROR_NEGATIVE : SL_OK);
}

// As sl_size_check, but it may be SL_UNLIMITED.
SL_INLINE sl_status sl_reach_check(double reach) {
  return reach > SL_MAX_COORDINATE ? SL_OK : sl_size_check(reach);
}

// A value that a game may animate counts as 0 below 0. NaN and SL_AUTO stay as they are.
SL_INLINE double sl_at_least_zero(double value) {
  return value < 0 && value != SL_AUTO ? 0 : value;
}

// An option's size, or its default if that is 0.
SL_INLINE double sl_size_or(double size, double otherwise) {
  return sl_max(size > 0 ? size : otherwise, SL_LEAST_SIZE);
}

// Checks a buffer of the caller's, and turns a stride of 0 into the length of a row.
SL_INLINE sl_status sl_buffer_check(uint32_t width, uint32_t height, unsigned pixel_bytes,
                                    ptrdiff_t *stride) {
  if (width > SL_MAX_SIDE || height > SL_MAX_SIDE) return SL_ERROR_LIMIT;
  ptrdiff_t row_bytes = (ptrdiff_t)width * (ptrdiff_t)pixel_bytes;
  if (*stride == 0) *stride = row_bytes;
  return *stride >= row_bytes || *stride <= -row_bytes ? SL_OK : SL_ERROR_ARGUMENT;
}

#endif
