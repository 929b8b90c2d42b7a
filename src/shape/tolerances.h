// The error bounds that several shape queries share. A bound that only one formula needs stands
// beside that formula.
#ifndef SL_SHAPE_TOLERANCES_H
#define SL_SHAPE_TOLERANCES_H

#include "base/vec.h"

// Bounds the error of a computed length, over the largest coordinate involved. The worst such
// lengths are quotients of two sl_cross_value results, each good to 2^-48; this is twice their sum.
#define SL_LENGTH_ERROR 0x1p-46

// Added to a relative error bound for what underflow may lose. It is far above the least normal
// double, 2^-1022, and far below any product of four lengths in the exact range.
#define SL_UNDERFLOW_ERROR 0x1p-900

// A length below this counts as zero. Coordinates in the exact range that differ at all differ by
// 1e-30 * 2^-53 or more, and the square or inverse of this length is still a normal double.
#define SL_NEGLIGIBLE_LENGTH 1e-100

#endif
