// The exact questions that everything else is built on. Each accepts a rounded sign that clears
// its error bound, and otherwise computes without rounding (Shewchuk, Adaptive Precision
// Floating-Point Arithmetic and Fast Robust Geometric Predicates, 1997).
#ifndef SL_BASE_PREDICATES_H
#define SL_BASE_PREDICATES_H

#include "base/vec.h"

// cross(b - a, d - c) to within a few roundings of its own size, so with the exact sign.
double sl_cross_precisely(sl_vec2 a, sl_vec2 b, sl_vec2 c, sl_vec2 d);

// cross(b - a, d - c) to a relative error of SL_VALUE_ERROR.
SL_INLINE double sl_cross_value(sl_vec2 a, sl_vec2 b, sl_vec2 c, sl_vec2 d) {
  double left = (b.x - a.x) * (d.y - c.y);
  double right = (b.y - a.y) * (d.x - c.x);
  if (fabs(left - right) >= (fabs(left) + fabs(right)) / 8) return left - right;
  return sl_cross_precisely(a, b, c, d);
}

// The sign of cross(b - a, d - c).
SL_INLINE int sl_cross_sign(sl_vec2 a, sl_vec2 b, sl_vec2 c, sl_vec2 d) {
  double left = (b.x - a.x) * (d.y - c.y);
  double right = (b.y - a.y) * (d.x - c.x);
  if (SL_LIKELY(fabs(left - right) >= SL_CROSS_ERROR * (fabs(left) + fabs(right))))
    return sl_sign(left - right);
  return sl_sign(sl_cross_precisely(a, b, c, d));
}

// The sign of dot(b - a, d - c).
SL_INLINE int sl_dot_sign(sl_vec2 a, sl_vec2 b, sl_vec2 c, sl_vec2 d) {
  return sl_cross_sign(a, b, sl_perp(c), sl_perp(d));
}

// 1 if p is on the side of the line from a to b that angles grow towards ("left"), -1 if it is on
// the other, 0 if it is on the line.
SL_INLINE int sl_orient(sl_vec2 a, sl_vec2 b, sl_vec2 p) { return sl_cross_sign(a, b, a, p); }

SL_INLINE bool sl_on_segment(sl_vec2 a, sl_vec2 b, sl_vec2 p) {
  return sl_box_holds(sl_box_of(a, b), p) && sl_orient(a, b, p) == 0;
}

// -1 if p is inside the circle, 0 if it is on it, 1 if it is outside.
int sl_circle_side(sl_vec2 center, double radius, sl_vec2 p);

// The sign of the squared tangent from p to the first circle, less that to the second.
int sl_circle_power_order(sl_vec2 center, double radius, sl_vec2 other_center, double other_radius,
                          sl_vec2 p);

#endif
