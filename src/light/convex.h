// Small convex polygons, cut by half-planes in rounded arithmetic. They serve pictures only.
#ifndef SL_LIGHT_CONVEX_H
#define SL_LIGHT_CONVEX_H

#include "base/vec.h"

// The function dot(gradient, p) + constant.
typedef struct sl_affine {
  sl_vec2 gradient;
  double constant;
} sl_affine;

SL_INLINE double sl_affine_at(sl_affine f, sl_vec2 p) { return sl_dot(f.gradient, p) + f.constant; }
SL_INLINE sl_affine sl_affine_constant(double value) { return (sl_affine){{0, 0}, value}; }
// The function with this gradient that is 0 at `zero`.
SL_INLINE sl_affine sl_affine_from(sl_vec2 zero, sl_vec2 gradient) {
  return (sl_affine){gradient, -sl_dot(gradient, zero)};
}
// times * f + plus.
SL_INLINE sl_affine sl_affine_scaled(sl_affine f, double times, double plus) {
  return (sl_affine){sl_scale(f.gradient, times), f.constant * times + plus};
}
// f + times * g.
SL_INLINE sl_affine sl_affine_sum(sl_affine f, sl_affine g, double times) {
  return (sl_affine){sl_step(f.gradient, g.gradient, times), f.constant + g.constant * times};
}

// Keeps the part of a segment where an affine function is at least 0, given its values at the two
// ends. False if there is none.
SL_INLINE bool sl_clip_segment(sl_vec2 *a, sl_vec2 *b, double at_a, double at_b) {
  if (at_a >= 0 && at_b >= 0) return true;
  if (at_a <= 0 && at_b <= 0) return false;
  *(at_a < 0 ? a : b) = sl_step(*a, sl_sub(*b, *a), at_a / (at_a - at_b));
  return true;
}

// A cut that would add a point beyond these leaves one out, which only makes the polygon smaller.
enum { SL_CONVEX_POINTS = 10 };

// Its inside is on the left of each edge.
typedef struct sl_convex {
  uint32_t count;
  sl_vec2 points[SL_CONVEX_POINTS];
} sl_convex;

typedef struct sl_value_range {
  double low, high;
} sl_value_range;

// The least and greatest of f over the polygon.
SL_INLINE sl_value_range sl_convex_range(const sl_convex *polygon, sl_affine f) {
  double first = sl_dot(f.gradient, polygon->points[0]), low = first, high = first;
  for (uint32_t i = 1; i < polygon->count; i++) {
    double value = sl_dot(f.gradient, polygon->points[i]);
    low = sl_min(low, value);
    high = sl_max(high, value);
  }
  return (sl_value_range){low + f.constant, high + f.constant};
}

// Writes the parts where f is at least 0, and at most 0. Neither may be `whole`. A corner where f
// is within `slack` of 0 goes to both.
void sl_convex_split(const sl_convex *whole, sl_affine f, double slack, sl_convex *inside,
                     sl_convex *outside);
// Writes the part of `from` where f is at least 0. False if there is none. `to` may be `from`.
bool sl_convex_clip(const sl_convex *from, sl_affine f, sl_convex *to);
bool sl_convex_clip_to_box(sl_convex *polygon, sl_box box);

// Positive on the inner side of the edge that starts at point i.
SL_INLINE sl_affine sl_convex_side(const sl_convex *polygon, uint32_t i) {
  sl_vec2 a = polygon->points[i], b = polygon->points[i + 1 < polygon->count ? i + 1 : 0];
  return sl_affine_from(a, sl_perp(sl_sub(b, a)));
}

SL_INLINE sl_box sl_bounds_of_points(const sl_vec2 *points, size_t count) {
  sl_box box = sl_box_empty();
  for (size_t i = 0; i < count; i++) box = sl_box_with(box, points[i]);
  return box;
}

#endif
