// The point at which an exact direction meets a wall.
#ifndef SL_SIGHT_ENVELOPE_POINT_AT_H
#define SL_SIGHT_ENVELOPE_POINT_AT_H

#include "sight/envelope/direction.h"

// Bounds the error of these points, over the largest coordinate involved. It is the 1e-13 of
// docs/rules.md, rounded up to a power of two.
#define SL_POINT_ERROR 0x1p-43
// Rounding moves a crossing along the wall by about 16 * SL_ROUNDOFF of its distance, over the sine
// of the angle between ray and wall. At this sine, that is 3/4 of SL_POINT_ERROR.
#define SL_LEAST_SINE (1.0 / 48)

// For a straight wall, however flatly the direction meets it.
sl_vec2 sl_precise_point_on_wall(const sl_envelope *envelope, const sl_wall *wall,
                                 const sl_exact_direction *direction);

// For a straight wall, and a direction whose vector is good to a few roundings.
SL_INLINE sl_vec2 sl_quick_point_on_wall(const sl_envelope *envelope, const sl_wall *wall,
                                         const sl_exact_direction *direction) {
  sl_vec2 v = direction->vector;
  sl_vec2 edge = sl_sub(wall->b, wall->a);
  sl_vec2 to_a = sl_sub(wall->a, envelope->eye);
  double rate = sl_cross(v, edge);
  if (SL_UNLIKELY(!(rate * (1 / SL_LEAST_SINE) > sl_magnitude(v) * sl_magnitude(edge))))
    return sl_precise_point_on_wall(envelope, wall, direction);
  return sl_step(wall->a, edge, sl_clamp(sl_cross(to_a, v) / rate, 0, 1));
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
