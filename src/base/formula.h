// Polynomials written once and evaluated twice: in doubles with a running error bound, and then,
// only if that bound is too wide, without rounding.
//
// A formula is an SL_INLINE function from `sl_exact *` and its own arguments to sl_num:
//
//   SL_INLINE sl_num power(sl_exact *e, sl_vec2 p, sl_vec2 center, double radius) {
//     sl_num2 to = sl_num2_between(e, center, p);
//     return sl_num_sub(e, sl_num2_dot(e, to, to), sl_num_square(e, sl_num_of(e, radius)));
//   }
//   SL_DEFINE_SIGN(side_of_circle, power, (sl_vec2 p, sl_vec2 center, double r), p, center, r)
#ifndef SL_BASE_FORMULA_H
#define SL_BASE_FORMULA_H

#include "base/big.h"
#include "base/vec.h"

enum {
  SL_FORMULA_STEPS = 256,  // The most operations in one formula, counting each input as one.
  SL_FORMULA_WORDS = 10240 // Enough for any of ours over the whole exact range of coordinates.
};

// Scratch for an exact evaluation. NULL in its place selects the rounded one. Each step's number
// takes only the room that it fills.
typedef struct sl_exact {
  size_t steps, used;
  uint32_t words[SL_FORMULA_WORDS + sizeof(sl_big) / sizeof(uint32_t)];
} sl_exact;

typedef struct sl_num {
  double value, error; // When rounded.
  const sl_big *big;   // When exact.
} sl_num;

typedef struct sl_num2 {
  sl_num x, y;
} sl_num2;

const sl_big *sl_exact_set(sl_exact *e, double value);
const sl_big *sl_exact_add(sl_exact *e, const sl_big *a, const sl_big *b, int b_sign);
const sl_big *sl_exact_multiply(sl_exact *e, const sl_big *a, const sl_big *b);

SL_INLINE sl_num sl_num_of(sl_exact *e, double value) {
  return (sl_num){value, 0, e ? sl_exact_set(e, value) : NULL};
}

SL_INLINE sl_num sl_num_combine(sl_exact *e, sl_num a, sl_num b, int b_sign) {
  if (e) return (sl_num){0, 0, sl_exact_add(e, a.big, b.big, b_sign)};
  double value = b_sign > 0 ? a.value + b.value : a.value - b.value;
  return (sl_num){value, a.error + b.error + fabs(value) * SL_ROUNDOFF, NULL};
}
SL_INLINE sl_num sl_num_add(sl_exact *e, sl_num a, sl_num b) { return sl_num_combine(e, a, b, 1); }
SL_INLINE sl_num sl_num_sub(sl_exact *e, sl_num a, sl_num b) { return sl_num_combine(e, a, b, -1); }

SL_INLINE sl_num sl_num_mul(sl_exact *e, sl_num a, sl_num b) {
  if (e) return (sl_num){0, 0, sl_exact_multiply(e, a.big, b.big)};
  double value = a.value * b.value;
  double error = (fabs(a.value) + a.error) * b.error + fabs(b.value) * a.error;
  return (sl_num){value, error + (fabs(value) * SL_ROUNDOFF + SL_UNDERFLOW_ERROR), NULL};
}
SL_INLINE sl_num sl_num_square(sl_exact *e, sl_num a) { return sl_num_mul(e, a, a); }

SL_INLINE sl_num2 sl_num2_of(sl_exact *e, sl_vec2 v) {
  return (sl_num2){sl_num_of(e, v.x), sl_num_of(e, v.y)};
}
SL_INLINE sl_num2 sl_num2_add(sl_exact *e, sl_num2 a, sl_num2 b) {
  return (sl_num2){sl_num_add(e, a.x, b.x), sl_num_add(e, a.y, b.y)};
}
SL_INLINE sl_num2 sl_num2_sub(sl_exact *e, sl_num2 a, sl_num2 b) {
  return (sl_num2){sl_num_sub(e, a.x, b.x), sl_num_sub(e, a.y, b.y)};
}
// to - from
SL_INLINE sl_num2 sl_num2_between(sl_exact *e, sl_vec2 from, sl_vec2 to) {
  return sl_num2_sub(e, sl_num2_of(e, to), sl_num2_of(e, from));
}
SL_INLINE sl_num2 sl_num2_scale(sl_exact *e, sl_num2 v, sl_num by) {
  return (sl_num2){sl_num_mul(e, v.x, by), sl_num_mul(e, v.y, by)};
}
SL_INLINE sl_num sl_num2_dot(sl_exact *e, sl_num2 a, sl_num2 b) {
  return sl_num_add(e, sl_num_mul(e, a.x, b.x), sl_num_mul(e, a.y, b.y));
}
SL_INLINE sl_num sl_num2_cross(sl_exact *e, sl_num2 a, sl_num2 b) {
  return sl_num_sub(e, sl_num_mul(e, a.x, b.y), sl_num_mul(e, a.y, b.x));
}

// The power of a point at this offset from a circle's centre: |offset|^2 - radius^2.
SL_INLINE sl_num sl_num_power(sl_exact *e, sl_num2 offset, double radius) {
  return sl_num_sub(e, sl_num2_dot(e, offset, offset), sl_num_square(e, sl_num_of(e, radius)));
}

// The squared distance between the centres, less (radius + other)^2.
SL_INLINE sl_num sl_num_gap(sl_exact *e, sl_vec2 from, sl_vec2 to, double radius, double other) {
  sl_num2 between = sl_num2_between(e, from, to);
  sl_num sum = sl_num_add(e, sl_num_of(e, radius), sl_num_of(e, other));
  return sl_num_sub(e, sl_num2_dot(e, between, between), sl_num_square(e, sum));
}

// The discriminant of a line and a circle: see sl_discriminant.
SL_INLINE sl_num sl_num_discriminant(sl_exact *e, sl_num2 direction, sl_num2 to_center,
                                     double radius) {
  sl_num widest =
      sl_num_mul(e, sl_num_square(e, sl_num_of(e, radius)), sl_num2_dot(e, direction, direction));
  return sl_num_sub(e, widest, sl_num_square(e, sl_num2_cross(e, direction, to_center)));
}

// whole + factor * sqrt(root), for some root that is not negative. Exact evaluations only.
typedef struct sl_surd {
  sl_num whole, factor;
} sl_surd;

int sl_surd_sign(sl_exact *e, sl_surd surd, sl_num root);
// The sign of first + second * sqrt(outer_root), where both are surds of `root`.
int sl_nested_surd_sign(sl_exact *e, sl_surd first, sl_surd second, sl_num root, sl_num outer_root);

// Whether rounding is known to have cost less than `share` of the value. The bound is itself
// rounded, hence the margin.
SL_INLINE bool sl_num_is_within(sl_num n, double share) {
  return n.error < fabs(n.value) * (share * 0.999);
}
SL_INLINE sl_exact *sl_exact_begin(sl_exact *e) {
  e->steps = e->used = 0;
  return e;
}

// Defines `int name parameters`: the exact sign of `formula`. The last arguments pass the
// parameters on. The exact half is a function of its own, to keep its scratch off the hot path.
#define SL_DEFINE_SIGN(name, formula, parameters, ...)                                             \
  static SL_NOINLINE int name##_exactly parameters {                                               \
    sl_exact scratch;                                                                              \
    return formula(sl_exact_begin(&scratch), __VA_ARGS__).big->sign;                               \
  }                                                                                                \
  static inline int name parameters {                                                              \
    sl_num rounded = formula(NULL, __VA_ARGS__);                                                   \
    if (SL_LIKELY(sl_num_is_within(rounded, 1))) return sl_sign(rounded.value);                    \
    return name##_exactly(__VA_ARGS__);                                                            \
  }

// Defines `double name parameters`: the value of `formula`, to within SL_VALUE_ERROR. Its sign is
// exact unless it underflows.
#define SL_DEFINE_VALUE(name, formula, parameters, ...)                                            \
  static SL_NOINLINE double name##_exactly parameters {                                            \
    sl_exact scratch;                                                                              \
    return sl_big_to_double(formula(sl_exact_begin(&scratch), __VA_ARGS__).big);                   \
  }                                                                                                \
  static inline double name parameters {                                                           \
    sl_num rounded = formula(NULL, __VA_ARGS__);                                                   \
    if (SL_LIKELY(sl_num_is_within(rounded, SL_VALUE_ERROR))) return rounded.value;                \
    return name##_exactly(__VA_ARGS__);                                                            \
  }

#endif
