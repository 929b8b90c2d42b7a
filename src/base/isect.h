// A ray against one edge or circle: whether they intersect, where, and which of two intersections
// comes first. "isect" is short for intersection.
#ifndef SL_BASE_ISECT_H
#define SL_BASE_ISECT_H

#include "base/predicates.h"

// A ray whose direction is exactly head - tail, so that one aimed at a point passes through it.
typedef struct sl_exact_ray {
  sl_vec2 origin, tail, head;
  sl_vec2 direction; // head - tail, rounded.
} sl_exact_ray;

SL_INLINE sl_exact_ray sl_exact_ray_between(sl_vec2 from, sl_vec2 to) {
  return (sl_exact_ray){from, from, to, sl_sub(to, from)};
}

// The power of two that brings a very long or short direction to an ordinary length, else 1.
double sl_direction_scale(sl_vec2 direction);

// Whether its products with valid coordinates, up to degree four, are far from overflow and
// underflow.
SL_INLINE bool sl_direction_is_ordinary(sl_vec2 direction) {
  const double longest = 0x1p60;
  double size = fabs(direction.x) + fabs(direction.y);
  return size >= 1 / longest && size <= longest;
}

// `direction` is finite and not zero. The ray's is that times sl_direction_scale.
SL_INLINE sl_exact_ray sl_exact_ray_along(sl_vec2 origin, sl_vec2 direction) {
  if (SL_UNLIKELY(!sl_direction_is_ordinary(direction)))
    direction = sl_scale(direction, sl_direction_scale(direction));
  return (sl_exact_ray){origin, {0, 0}, direction, direction};
}

// As sl_orient, for the ray's line.
SL_INLINE int sl_ray_side(const sl_exact_ray *ray, sl_vec2 p) {
  return sl_cross_sign(ray->tail, ray->head, ray->origin, p);
}

typedef enum sl_isect_kind {
  SL_ISECT_ORIGIN,  // The origin is on the outline, and the ray leaves it.
  SL_ISECT_ALONG,   // The origin is on the edge, and the ray sets off along it.
  SL_ISECT_CORNER,  // At the point a, past the origin.
  SL_ISECT_EDGE,    // Across the edge, between its ends and past the origin.
  SL_ISECT_ENTER,   // Into the circle around a, whose radius is b.x.
  SL_ISECT_LEAVE,   // Out of it.
  SL_ISECT_TANGENT, // At its one point.
  SL_ISECT_RANGE    // No outline, but the distance b.x: for comparing the others with.
} sl_isect_kind;

// An intersection. No double may hold its point, so it keeps the terms that fix that exactly.
typedef struct sl_isect {
  sl_vec2 a, b;
  double t;     // The ray's parameter, rounded: the point is origin + t * direction.
  double error; // Bounds the rounding of t.
  sl_isect_kind kind;
} sl_isect;

SL_INLINE bool sl_isect_is_at_origin(const sl_isect *isect) {
  return isect->kind <= SL_ISECT_ALONG;
}

// `point` is on the ray, past its origin. The terms of each dot product have one sign, so nothing
// cancels, and t has under 16 roundings.
SL_INLINE sl_isect sl_isect_at_point(const sl_exact_ray *ray, sl_vec2 point) {
  sl_vec2 d = ray->direction;
  double t = sl_dot(sl_sub(point, ray->origin), d) / sl_dot(d, d);
  return (sl_isect){point, point, t, t * (16 * SL_ROUNDOFF), SL_ISECT_CORNER};
}

// A range beyond this is as good as none, and its t is this other one. Both are far past any valid
// coordinate, but finite.
#define SL_ENDLESS_RANGE 1e100
#define SL_ENDLESS_T 1e200

// `range` may be infinite.
SL_INLINE sl_isect sl_isect_at_range(const sl_exact_ray *ray, double range) {
  if (range > SL_ENDLESS_RANGE)
    return (sl_isect){{0, 0}, {SL_ENDLESS_RANGE, 0}, SL_ENDLESS_T, 0, SL_ISECT_RANGE};
  double t = range / sl_length(ray->direction);
  return (sl_isect){{0, 0}, {range, 0}, t, t * (8 * SL_ROUNDOFF), SL_ISECT_RANGE};
}

// Each sl_certify_ function uses rounded arithmetic with error bounds. What it affirms is certain,
// and otherwise its caller must ask the exact function.

// 1 if the ray certainly crosses edge a-b, in which case it sets `isect`; -1 if the edge certainly
// crosses the ray's line behind it; otherwise 0. The crossing is at
//   t = gap / rate = cross(a - origin, b - a) / cross(direction, b - a)
SL_INLINE int sl_certify_crossing(const sl_exact_ray *ray, sl_vec2 a, sl_vec2 b, sl_isect *isect) {
  sl_vec2 d = ray->direction;
  sl_vec2 to_a = sl_sub(a, ray->origin);
  sl_vec2 edge = sl_sub(b, a);
  double rate = sl_cross(d, edge);
  double rate_error = SL_CROSS_ERROR * (fabs(d.x * edge.y) + fabs(d.y * edge.x));
  double gap = sl_cross(to_a, edge);
  double gap_error = SL_CROSS_ERROR * (fabs(to_a.x * edge.y) + fabs(to_a.y * edge.x));
  double side = sl_cross(d, to_a);
  double side_error = SL_CROSS_ERROR * (fabs(d.x * to_a.y) + fabs(d.y * to_a.x));

  // The ends are at `side` and `side + rate` across the ray, and must straddle it.
  double margin = fabs(rate) - fabs(2 * side + rate);
  double inverse = 1 / rate;
  double t = gap * inverse;
  double error = 2 * (gap_error + fabs(t) * rate_error) * fabs(inverse);
  if (SL_UNLIKELY(!((margin > 4 * (side_error + rate_error)) & (fabs(gap) > 4 * gap_error))))
    return 0;
  if (t < 0) return -1;
  *isect = (sl_isect){a, b, t, error, SL_ISECT_EDGE};
  return 1;
}

// The first point that the ray shares with edge a-b, which may be a single point.
bool sl_intersect_edge(const sl_exact_ray *ray, sl_vec2 a, sl_vec2 b, sl_isect *isect);

// Whether the ray certainly passes the circle by, or starts outside it and leads away: its squared
// distance from the centre, times |d|^2, is over that of a radius padded for all rounding here.
SL_INLINE bool sl_certify_circle_miss(const sl_exact_ray *ray, sl_vec2 center, double radius) {
  sl_vec2 d = ray->direction;
  sl_vec2 to_center = sl_sub(center, ray->origin);
  double behind = sl_min(sl_dot(d, to_center), 0);
  double aside = sl_cross(d, to_center);
  double padded =
      radius + 64 * SL_ROUNDOFF * (radius + sl_magnitude(to_center) + sl_magnitude(center));
  return behind * behind + aside * aside > padded * padded * sl_dot(d, d) + SL_UNDERFLOW_ERROR;
}

// Bounds the error of where a ray meets a circle, over the radius plus the distance to the centre.
// The ray's offset from the centre has a few roundings of that size. Half a chord of at least 1/16
// of the radius magnifies them 16 times, and sl_discriminant does as well for shorter chords.
#define SL_CIRCLE_ERROR (512 * SL_ROUNDOFF)

// Whether the ray certainly starts outside the circle and enters it, well away from a tangent. If
// so it sets `isect`, at t = (dot(d, center - origin) - sqrt(discriminant)) / |d|^2.
SL_INLINE bool sl_certify_circle_entry(const sl_exact_ray *ray, sl_vec2 center, double radius,
                                       sl_isect *isect) {
  sl_vec2 d = ray->direction;
  sl_vec2 to_center = sl_sub(center, ray->origin);
  double squared = sl_dot(d, d);
  double aside = sl_cross(d, to_center);
  double widest = radius * radius * squared;
  double discriminant = widest - aside * aside;
  double size = sl_magnitude(to_center) + radius;
  // From within this many radii, the offset's error is too small to fake a chord of that length.
  const double farthest = 0x1p20;
  if (!((discriminant * (16 * 16) > widest) & (size < farthest * radius))) return false;
  double t = (sl_dot(d, to_center) - sqrt(discriminant)) / squared;
  double error = SL_CIRCLE_ERROR * size * sl_magnitude(d) * 2 / squared;
  *isect = (sl_isect){center, {radius, 0}, t, error, SL_ISECT_ENTER};
  return t > 4 * error;
}

// How many points the ray shares with the circle's rim, and those intersections in order.
int sl_intersect_circle(const sl_exact_ray *ray, sl_vec2 center, double radius, sl_isect isects[2]);

// -1 if `first` comes before `second` on the ray, 0 if they are the same point, else 1.
int sl_isect_order(const sl_exact_ray *ray, const sl_isect *first, const sl_isect *second);

// The unit vector against the ray.
SL_INLINE sl_vec2 sl_ray_reverse(const sl_exact_ray *ray) {
  double length = sl_length(ray->direction);
  return sl_negate((sl_vec2){ray->direction.x / length, ray->direction.y / length});
}

#endif
