// Binary numbers wide enough to hold any of our formulas without rounding.
#ifndef SL_BASE_BIG_H
#define SL_BASE_BIG_H

#include "sightline/base.h"

// Valid coordinates span 204 bits, so this holds a formula of degree 24. Anything wider, which
// takes coordinates below 1e-30, loses its lowest bits.
enum { SL_BIG_LIMBS = 160 };

// sign * (sum of limbs[i] * 2^(32 * (exponent + i))). Neither end limb is zero.
typedef struct sl_big {
  int sign, exponent, count;
  uint32_t limbs[SL_BIG_LIMBS];
} sl_big;

// A result must not be one of the operands.
void sl_big_set(sl_big *result, double value);
// a + b_sign * b
void sl_big_add(sl_big *result, const sl_big *a, const sl_big *b, int b_sign);
void sl_big_multiply(sl_big *result, const sl_big *a, const sl_big *b);
// To within two roundings.
double sl_big_to_double(const sl_big *big);

#endif
