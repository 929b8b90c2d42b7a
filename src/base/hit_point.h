// From an exact intersection to the point, distance and normal that a caller sees.
#ifndef SL_BASE_HIT_POINT_H
#define SL_BASE_HIT_POINT_H

#include "base/isect.h"
#include "base/pair.h"

typedef struct sl_hit_point {
  sl_vec2 point; // On the outline or just short of it.
  double distance;
  sl_vec2 normal;
} sl_hit_point;

// Below this sine of the angle between a ray and an outline, backing along the ray far enough to
// clear the outline would move a point by more than docs/rules.md allows.
#define SL_SHALLOW_SINE 0.05

sl_hit_point sl_round_isect(const sl_exact_ray *ray, const sl_isect *isect);

// A step that gains a unit of distance from an outline with this normal. It is back along the ray,
// where no other wall can be, unless the angle is shallow.
sl_vec2 sl_way_off_outline(const sl_exact_ray *ray, sl_vec2 normal);

// sl_round_isect for an edge that the ray crosses, at t = gap / rate as in sl_certify_crossing. The
// gap is first shortened by a bound on all rounding, so the point is never beyond the edge. Bit 0
// of `stop_short` keeps the point off the edge if the ray comes from its left, and bit 1 if from
// its right. False if the crossing is too shallow or too near for this.
SL_INLINE bool sl_round_edge_crossing(const sl_exact_ray *ray, sl_vec2 from, sl_vec2 to,
                                      unsigned stop_short, sl_hit_point *rounded) {
  sl_pair origin = sl_pair_of(ray->origin);
  sl_pair d = sl_pair_of(ray->direction);
  sl_pair a = sl_pair_of(from);
  sl_pair b = sl_pair_of(to);
  sl_pair edge = sl_pair_sub(b, a);
  sl_pair across = sl_pair_swap(edge);
  sl_pair rates = sl_pair_mul(d, across);
  sl_pair gaps = sl_pair_mul(sl_pair_sub(a, origin), across);
  sl_pair crosses = sl_pair_sub(sl_pair_xs(rates, gaps), sl_pair_ys(rates, gaps));
  double rate = sl_pair_x(sl_pair_abs(crosses));
  double gap = sl_pair_y(sl_pair_abs(crosses));
  sl_pair squares = sl_pair_mul(edge, edge);
  double edge_length = sqrt(sl_pair_x(squares) + sl_pair_y(squares));
  double ray_length = sl_length(ray->direction);

  // The gap, the rate and the point's coordinates add under 24 roundings of the largest coordinate.
  sl_pair sizes = sl_pair_max(sl_pair_abs(origin), sl_pair_max(sl_pair_abs(a), sl_pair_abs(b)));
  sl_pair widths = sl_pair_abs(edge);
  double breadth = sl_pair_x(widths) + sl_pair_y(widths);
  double shortfall = 24 * SL_ROUNDOFF * sl_max(sl_pair_x(sizes), sl_pair_y(sizes)) * breadth;
  if (SL_UNLIKELY(!(rate > SL_SHALLOW_SINE * breadth * ray_length && gap > shortfall)))
    return false;

  // On a level or upright edge the point can be exactly on it.
  static const double offs[2] = {0, 1};
  unsigned from_right = signbit(sl_pair_x(crosses)) != 0;
  sl_pair slants = sl_pair_add(widths, sl_pair_all(offs[stop_short >> from_right & 1]));
  sl_pair short_by = sl_pair_if_zero(sl_pair_swap(slants), sl_pair_all(0), sl_pair_all(shortfall));
  double inverse = 1 / rate;
  sl_pair ts = sl_pair_mul(sl_pair_sub(sl_pair_all(gap), short_by), sl_pair_all(inverse));
  rounded->point =
      sl_pair_point(sl_pair_if_zero(slants, a, sl_pair_add(origin, sl_pair_mul(d, ts))));
  rounded->distance = gap * inverse * ray_length;
  double facing = copysign(edge_length, sl_pair_x(crosses));
  sl_pair normal = sl_pair_div(across, (sl_pair){-facing, facing});
  rounded->normal = sl_pair_point(sl_pair_add(normal, sl_pair_all(0)));
  return true;
}

#endif
