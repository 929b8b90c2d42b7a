// Making and ordering exact directions. Rounded values decide where they clear their error bound,
// and exact arithmetic on the directions' definitions decides the rest.
#ifndef SL_SIGHT_ENVELOPE_DIRECTION_H
#define SL_SIGHT_ENVELOPE_DIRECTION_H

#include "sight/envelope/envelope.h"

// Pseudo-angles. They are exact at every quarter turn.
#define SL_QUARTER_TURN 1.0
#define SL_HALF_TURN 2.0
#define SL_FULL_TURN 4.0
// A pseudo-angle this close to 0 or a full turn may have been rounded across the first direction:
// it is four times the error of one pseudo-angle.
#define SL_FIRST_DIRECTION_ERROR (SL_PSEUDO_ANGLE_ERROR / 4)

// A number that grows with the angle from the first direction, from 0 to 4, and needs no
// trigonometry: the way round the unit diamond. The arguments are a vector's parts along and across
// that direction.
SL_INLINE double sl_pseudo_angle(double along, double across) {
  return SL_HALF_TURN - copysign(1 + along / (fabs(along) + fabs(across)), across);
}

// 0 or a full turn, by the side of the view's first direction that this one is exactly on.
double sl_pseudo_angle_at_first_direction(const sl_envelope *envelope,
                                          const sl_exact_direction *direction);

SL_INLINE void sl_set_pseudo_angle(const sl_envelope *envelope, sl_exact_direction *direction) {
  sl_vec2 v = direction->vector;
  direction->pseudo_angle =
      sl_pseudo_angle(sl_dot(envelope->first_direction, v), sl_cross(envelope->first_direction, v));
  if (SL_UNLIKELY(!(fabs(direction->pseudo_angle - SL_HALF_TURN) <
                    SL_HALF_TURN - SL_FIRST_DIRECTION_ERROR)))
    direction->pseudo_angle = sl_pseudo_angle_at_first_direction(envelope, direction);
}

// ---- Making ----

// `corner` is not the eye.
SL_INLINE sl_exact_direction sl_direction_to(const sl_envelope *envelope, sl_vec2 corner) {
  sl_exact_direction direction = {sl_sub(corner, envelope->eye), {corner}, 0, SL_TO_CORNER};
  sl_set_pseudo_angle(envelope, &direction);
  return direction;
}

SL_INLINE sl_exact_direction sl_direction_along(const sl_envelope *envelope, sl_vec2 vector) {
  sl_exact_direction direction = {vector, {{0, 0}}, 0, SL_ALONG_VECTOR};
  sl_set_pseudo_angle(envelope, &direction);
  return direction;
}

// Towards where two straight walls cross.
sl_exact_direction sl_direction_to_crossing(const sl_envelope *envelope, uint32_t wall,
                                            uint32_t other);

// Completes a direction to a point on a rim, whose vector was summed from terms of about `size`.
void sl_finish_direction(const sl_envelope *envelope, sl_exact_direction *direction, double size);

// The direction's vector, to within a few roundings.
sl_vec2 sl_precise_vector(const sl_envelope *envelope, const sl_exact_direction *direction);

// ---- Ordering ----

// The sign of cross(first, second), with no shortcut.
int sl_exact_turn(const sl_envelope *envelope, const sl_exact_direction *first,
                  const sl_exact_direction *second);

// The sign of cross(first, second). It orders directions that are less than a half turn apart.
SL_INLINE int sl_turn(const sl_envelope *envelope, const sl_exact_direction *first,
                      const sl_exact_direction *second) {
  double turn = sl_cross(first->vector, second->vector);
  double error = SL_PRODUCT_ERROR * sl_magnitude(first->vector) * sl_magnitude(second->vector);
  return fabs(turn) > error ? sl_sign(turn) : sl_exact_turn(envelope, first, second);
}

// The sign of one direction's angle less the other's, both measured from the view's start.
SL_INLINE int sl_compare_angles(const sl_envelope *envelope, const sl_exact_direction *first,
                                const sl_exact_direction *second) {
  double difference = first->pseudo_angle - second->pseudo_angle;
  if (fabs(difference) > SL_PSEUDO_ANGLE_ERROR) return difference > 0 ? 1 : -1;
  if (first->kind == SL_TO_CORNER && second->kind == SL_TO_CORNER &&
      sl_same(first->corner, second->corner))
    return 0;
  return -sl_exact_turn(envelope, first, second);
}

// Whether an interval of up to a half turn passes the first direction. If so its pseudo-angle falls
// by a half turn or more, and otherwise it rises, so the threshold between them needs no error
// bound.
SL_INLINE bool sl_interval_wraps(const sl_exact_direction *from, const sl_exact_direction *to) {
  return from->pseudo_angle - to->pseudo_angle > SL_QUARTER_TURN;
}

// Whether from <= direction < to, for an interval of less than a half turn.
SL_INLINE bool sl_direction_is_between(const sl_envelope *envelope, const sl_exact_direction *from,
                                       const sl_exact_direction *direction,
                                       const sl_exact_direction *to) {
  bool is_past = sl_compare_angles(envelope, from, direction) <= 0;
  bool is_before = sl_compare_angles(envelope, direction, to) < 0;
  return sl_interval_wraps(from, to) ? is_past || is_before : is_past && is_before;
}

// ---- Exact questions about walls at a direction ----

// For a direction whose vector ends on the circle: whether that is on the arc that faces the eye.
bool sl_is_on_seen_arc(const sl_envelope *envelope, const sl_wall *circle,
                       const sl_exact_direction *direction);

// 1 if the straight wall `one` is nearer at the direction than `other`, 0 if they meet, else -1.
int sl_compare_depth_at(const sl_envelope *envelope, const sl_wall *one, const sl_wall *other,
                        const sl_exact_direction *direction);

// How far from a straight wall's a to its b the direction meets it, to 2^-47.
double sl_fraction_at(const sl_envelope *envelope, const sl_wall *wall,
                      const sl_exact_direction *direction);

#endif
