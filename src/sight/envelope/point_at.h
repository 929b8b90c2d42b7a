// The point at which an exact direction meets a wall, to within SL_POINT_ERROR.
#ifndef SL_SIGHT_ENVELOPE_POINT_AT_H
#define SL_SIGHT_ENVELOPE_POINT_AT_H

#include "base/pair.h"
#include "sight/envelope/direction.h"

// Rounding moves a crossing along the wall by about 16 * SL_ROUNDOFF of its distance, over the sine
// of the angle between ray and wall. At this sine, that is 3/4 of SL_POINT_ERROR.
#define SL_LEAST_SINE (1.0 / 48)

// For a straight wall, however flatly the direction meets it.
sl_vec2 sl_precise_point_on_wall(const sl_envelope *envelope, const sl_wall *wall,
                                 const sl_exact_direction *direction);

// For a straight wall, and a direction whose vector is good to a few roundings.
SL_INLINE sl_pair sl_quick_point_on_wall(const sl_envelope *envelope, const sl_wall *wall,
                                         const sl_exact_direction *direction) {
  sl_pair a = sl_pair_of(wall->a);
  sl_pair edge = sl_pair_sub(sl_pair_of(wall->b), a);
  sl_pair swapped = sl_pair_swap(sl_pair_of(direction->vector));
  sl_pair rate_terms = sl_pair_mul(edge, swapped);
  sl_pair side_terms = sl_pair_mul(sl_pair_sub(sl_pair_of(envelope->eye), a), swapped);
  // The fraction of the way from a to b is cross(v, eye - a) / cross(v, edge).
  sl_pair crosses =
      sl_pair_sub(sl_pair_ys(rate_terms, side_terms), sl_pair_xs(rate_terms, side_terms));
  sl_pair sizes =
      sl_pair_max(sl_pair_abs(sl_pair_xs(edge, swapped)), sl_pair_abs(sl_pair_ys(edge, swapped)));
  if (SL_UNLIKELY(
          !(sl_pair_x(crosses) * (1 / SL_LEAST_SINE) > sl_pair_x(sizes) * sl_pair_y(sizes))))
    return sl_pair_of(sl_precise_point_on_wall(envelope, wall, direction));
  return sl_pair_add(
      a, sl_pair_mul(edge, sl_pair_all(sl_clamp(sl_pair_y(crosses) / sl_pair_x(crosses), 0, 1))));
}

// For a straight wall. At one of its ends, the point is exactly that end.
sl_vec2 sl_point_on_wall(const sl_envelope *envelope, const sl_wall *wall,
                         const sl_exact_direction *direction);

// For a circle, as an offset from the eye, which keeps bits that a far-off point would lose.
sl_vec2 sl_offset_on_circle(const sl_envelope *envelope, const sl_wall *circle,
                            const sl_exact_direction *direction);

// For any of the envelope's walls.
sl_vec2 sl_point_at(const sl_envelope *envelope, uint32_t index,
                    const sl_exact_direction *direction);

#endif
