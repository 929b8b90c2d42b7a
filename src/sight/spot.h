// Where a bearing meets a wall, to within 1e-13 of the largest coordinate involved.
#ifndef SL_SIGHT_SPOT_H
#define SL_SIGHT_SPOT_H

#include "sight/horizon.h"

sl_vec2 sl_spot_on_wall_with_care(const sl_horizon *horizon, const sl_wall *wall,
                                  const sl_bearing *bearing);

// For a straight wall, and a bearing whose direction is good to a few roundings.
SL_INLINE sl_vec2 sl_plain_spot_on_wall(const sl_horizon *horizon, const sl_wall *wall,
                                        const sl_bearing *bearing) {
  sl_vec2 d = bearing->direction;
  sl_vec2 edge = sl_sub(wall->b, wall->a);
  sl_vec2 to_a = sl_sub(wall->a, horizon->eye);
  double rate = sl_cross(d, edge);
  // Rounding moves the point along the wall by about its distance over the sine of the crossing.
  if (SL_UNLIKELY(!(rate * 48 > sl_magnitude(d) * sl_magnitude(edge))))
    return sl_spot_on_wall_with_care(horizon, wall, bearing);
  return sl_step(wall->a, edge, sl_clamp(sl_cross(to_a, d) / rate, 0, 1));
}

// For a straight wall. At one of its ends, the point is exactly that end.
sl_vec2 sl_spot_on_wall(const sl_horizon *horizon, const sl_wall *wall, const sl_bearing *bearing);

// For a circle, as an offset from the eye, which keeps bits that a far-off point would lose.
sl_vec2 sl_offset_on_circle(const sl_horizon *horizon, const sl_wall *circle,
                            const sl_bearing *bearing);

// For any of the horizon's walls.
sl_vec2 sl_spot_on_seen(const sl_horizon *horizon, uint32_t index, const sl_bearing *bearing);

#endif
