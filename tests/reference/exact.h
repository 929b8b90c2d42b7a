// Rationals whose denominator is a power of two, on GMP's integers. Every double is one, and sums
// and products never round. They live on a stack, for one thread: see ex_mark.
#ifndef TESTS_REFERENCE_EXACT_H
#define TESTS_REFERENCE_EXACT_H

#include "sightline.h"

typedef const struct exact_cell *exact;

typedef struct exact2 {
  exact x, y;
} exact2;

// ex_release frees every number made since the mark.
size_t ex_mark(void);
void ex_release(size_t mark);

exact ex_of(double value);
exact ex_add(exact a, exact b);
exact ex_sub(exact a, exact b);
exact ex_mul(exact a, exact b);
exact ex_square(exact a);
// a * 2^power
exact ex_shift(exact a, long power);
int ex_sign(exact a);
// To 53 bits.
long double ex_value(exact a);

// The only two calls that round, each to 1,024 bits or more. The root of a negative is 0.
exact ex_root(exact a);
exact ex_divide(exact a, exact b);

exact2 ex2_of(sl_vec2 v);
// to - from
exact2 ex2_between(sl_vec2 from, sl_vec2 to);
exact2 ex2_add(exact2 a, exact2 b);
exact2 ex2_sub(exact2 a, exact2 b);
exact2 ex2_scale(exact2 v, exact by);
// A quarter turn, from +x towards +y.
exact2 ex2_perp(exact2 v);
exact ex2_dot(exact2 a, exact2 b);
exact ex2_cross(exact2 a, exact2 b);
bool ex2_is_zero(exact2 v);
// The same direction, scaled by a power of two to a length near 1.
exact2 ex2_near_unit(exact2 v);
// The rounded unit vector.
sl_vec2 ex2_unit(exact2 v);

// The sign of cross(b - a, p - a).
int ex_orient(sl_vec2 a, sl_vec2 b, sl_vec2 p);
// -1 inside the circle, 0 on it, 1 outside.
int ex_circle_side(sl_vec2 center, double radius, sl_vec2 p);

// (whole + sign * sqrt(square)) / over, where `over` is positive.
typedef struct surd {
  exact whole, square, over;
  int sign;
} surd;

surd surd_ratio(exact top, exact bottom);
surd surd_square(surd s);
// The exact sign of a - b.
int surd_compare(surd a, surd b);
// To about 50 bits, even where the two terms cancel.
long double surd_value(surd s);
// The numerator, rounded as by ex_root.
exact surd_top(surd s);

#endif
