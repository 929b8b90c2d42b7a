// The error bounds and limits that the exact predicates share, each with its derivation. A bound
// that only one algorithm needs is named beside that algorithm.
#ifndef SL_BASE_ERROR_BOUNDS_H
#define SL_BASE_ERROR_BOUNDS_H

// The relative error of one rounded operation, written u below.
#define SL_ROUNDOFF 0x1p-53

// Bounds the error of l - r, over |l| + |r|, where each is a product of two rounded differences.
// Each product has 3u, and the subtraction adds one.
#define SL_CROSS_ERROR (4 * SL_ROUNDOFF)

// The relative error of a value that is used for its size, and not only for its sign. It is that of
// a cross product which has lost no more than a factor of 8 to cancellation.
#define SL_VALUE_ERROR (8 * SL_CROSS_ERROR)

// The relative error of a quotient of two such values: their two, and u, rounded up.
#define SL_QUOTIENT_ERROR (4 * SL_VALUE_ERROR)

// docs/rules.md allows a computed point an error of 1e-13 of the largest coordinate involved. This
// is the next power of two above that.
#define SL_POINT_ERROR 0x1p-43

// Scenes and eyes take smaller numbers as 0. A product of five that are not so small is still a
// normal double, so underflow cannot make two predicates contradict each other.
#define SL_TINY 1e-60

// Added to an error bound, this covers all that underflow may lose, which is 2^-1074 for each
// operation. It is large enough to be multiplied again without becoming subnormal, which is slow.
#define SL_UNDERFLOW_ERROR 0x1p-900

#endif
