// A ray against one edge or circle: whether they touch, which touch comes first, and where it is.
#ifndef SL_BASE_RAY_H
#define SL_BASE_RAY_H

#include "base/predicates.h"

// A ray whose direction is exactly head - tail, so that one aimed at a point passes through it.
typedef struct sl_beam {
  sl_vec2 origin, tail, head;
  sl_vec2 direction; // head - tail, rounded.
} sl_beam;

SL_INLINE sl_beam sl_beam_between(sl_vec2 from, sl_vec2 to) {
  return (sl_beam){from, from, to, sl_sub(to, from)};
}

// The power of two that brings a very long or short direction to an ordinary length, else 1.
double sl_direction_scale(sl_vec2 direction);

SL_INLINE bool sl_direction_is_ordinary(sl_vec2 direction) {
  double size = fabs(direction.x) + fabs(direction.y);
  return size >= 0x1p-60 && size <= 0x1p60;
}

// `direction` is finite and not zero. The beam's is that times sl_direction_scale.
SL_INLINE sl_beam sl_beam_along(sl_vec2 origin, sl_vec2 direction) {
  if (SL_UNLIKELY(!sl_direction_is_ordinary(direction)))
    direction = sl_scale(direction, sl_direction_scale(direction));
  return (sl_beam){origin, {0, 0}, direction, direction};
}

// As sl_orient, for the beam's line.
SL_INLINE int sl_beam_side(const sl_beam *beam, sl_vec2 p) {
  return sl_cross_sign(beam->tail, beam->head, beam->origin, p);
}

typedef enum sl_touch_kind {
  SL_TOUCH_ORIGIN,  // The origin is on the outline, and the beam leaves it.
  SL_TOUCH_ALONG,   // The origin is on the edge, and the beam sets off along it.
  SL_TOUCH_CORNER,  // At the point a, past the origin.
  SL_TOUCH_EDGE,    // Across the edge, between its ends and past the origin.
  SL_TOUCH_ENTER,   // Into the circle around a, whose radius is b.x.
  SL_TOUCH_LEAVE,   // Out of it.
  SL_TOUCH_TANGENT, // At its one point.
  SL_TOUCH_RANGE    // No outline, but the distance b.x: for comparing the others with.
} sl_touch_kind;

// A place on a beam, kept in the terms that fix it exactly.
typedef struct sl_touch {
  sl_vec2 a, b;
  double along; // In lengths of the beam's direction,
  double doubt; // give or take this.
  sl_touch_kind kind;
} sl_touch;

SL_INLINE bool sl_touch_is_at_origin(const sl_touch *touch) {
  return touch->kind <= SL_TOUCH_ALONG;
}

// `point` is on the beam, past its origin.
SL_INLINE sl_touch sl_touch_at_point(const sl_beam *beam, sl_vec2 point) {
  sl_vec2 d = beam->direction;
  double along = sl_dot(sl_sub(point, beam->origin), d) / sl_dot(d, d);
  return (sl_touch){point, point, along, along * (16 * SL_ROUNDOFF), SL_TOUCH_CORNER};
}

// `range` may be infinite.
SL_INLINE sl_touch sl_touch_at_range(const sl_beam *beam, double range) {
  if (range > 1e100) return (sl_touch){{0, 0}, {1e100, 0}, 1e200, 0, SL_TOUCH_RANGE};
  double along = range / sl_length(beam->direction);
  return (sl_touch){{0, 0}, {range, 0}, along, along * (8 * SL_ROUNDOFF), SL_TOUCH_RANGE};
}

// What rounded arithmetic alone shows of the beam and edge a-b: 1 if they cross, in which case it
// sets `touch`; -1 if the edge crosses the beam's line behind it; otherwise 0.
SL_INLINE int sl_plain_crossing(const sl_beam *beam, sl_vec2 a, sl_vec2 b, sl_touch *touch) {
  sl_vec2 d = beam->direction;
  sl_vec2 to_a = sl_sub(a, beam->origin);
  sl_vec2 edge = sl_sub(b, a);
  double rate = sl_cross(d, edge);
  double rate_error = SL_CROSS_ERROR * (fabs(d.x * edge.y) + fabs(d.y * edge.x));
  double gap = sl_cross(to_a, edge);
  double gap_error = SL_CROSS_ERROR * (fabs(to_a.x * edge.y) + fabs(to_a.y * edge.x));
  double side = sl_cross(d, to_a);
  double side_error = SL_CROSS_ERROR * (fabs(d.x * to_a.y) + fabs(d.y * to_a.x));

  // The ends are at `side` and `side + rate` across the beam, and must straddle it.
  double margin = fabs(rate) - fabs(2 * side + rate);
  double inverse = 1 / rate;
  double along = gap * inverse;
  double doubt = 2 * (gap_error + fabs(along) * rate_error) * fabs(inverse);
  if (SL_UNLIKELY(!((margin > 4 * (side_error + rate_error)) & (fabs(gap) > 4 * gap_error))))
    return 0;
  if (along < 0) return -1;
  *touch = (sl_touch){a, b, along, doubt, SL_TOUCH_EDGE};
  return 1;
}

// The first point that the beam shares with edge a-b, which may be a single point.
bool sl_touch_edge(const sl_beam *beam, sl_vec2 a, sl_vec2 b, sl_touch *touch);

// What rounded arithmetic alone shows: that the beam passes the circle by, or starts outside it and
// leads away.
SL_BULKY bool sl_plainly_misses_circle(const sl_beam *beam, sl_vec2 center, double radius) {
  sl_vec2 d = beam->direction;
  sl_vec2 to_center = sl_sub(center, beam->origin);
  double behind = sl_min(sl_dot(d, to_center), 0);
  double aside = sl_cross(d, to_center);
  double padded =
      radius + 64 * SL_ROUNDOFF * (radius + sl_magnitude(to_center) + sl_magnitude(center));
  return behind * behind + aside * aside > padded * padded * sl_dot(d, d) + 1e-280;
}

// What rounded arithmetic alone shows: that the beam starts outside the circle and enters it well
// away from a tangent. If so it sets `touch`.
SL_BULKY bool sl_plainly_enters_circle(const sl_beam *beam, sl_vec2 center, double radius,
                                       sl_touch *touch) {
  sl_vec2 d = beam->direction;
  sl_vec2 to_center = sl_sub(center, beam->origin);
  double squared = sl_dot(d, d);
  double aside = sl_cross(d, to_center);
  double widest = radius * radius * squared;
  double chord = widest - aside * aside;
  double size = sl_magnitude(to_center) + radius;
  if (!((chord * 256 > widest) & (size < 0x1p20 * radius))) return false;
  double along = (sl_dot(d, to_center) - sqrt(chord)) / squared;
  double doubt = 0x1p-44 * size * sl_magnitude(d) * 2 / squared;
  *touch = (sl_touch){center, {radius, 0}, along, doubt, SL_TOUCH_ENTER};
  return along > 4 * doubt;
}

// How many points the beam shares with the circle's rim, and those touches in order.
int sl_touch_circle(const sl_beam *beam, sl_vec2 center, double radius, sl_touch touches[2]);

// -1 if `first` comes before `second` on the beam, 0 if they are the same place, else 1.
int sl_touch_order(const sl_beam *beam, const sl_touch *first, const sl_touch *second);

// The unit vector against the beam.
SL_INLINE sl_vec2 sl_beam_reverse(const sl_beam *beam) {
  double length = sl_length(beam->direction);
  return sl_negate((sl_vec2){beam->direction.x / length, beam->direction.y / length});
}

#endif
