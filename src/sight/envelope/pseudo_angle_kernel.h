// Pseudo-angles, a vector of them at a time. Part of each kernel that includes it.
#include "base/lanes.h"
#include "sight/envelope/direction.h"

// As sl_set_pseudo_angle, for the vectors (x, y). Returns a bit for each that is too near the first
// edge for this.
SL_INLINE unsigned SL_TARGET(sl_store_pseudo_angles)(sl_vec2 first_direction, sl_f64v x, sl_f64v y,
                                                     double *pseudo_angles) {
  sl_f64v along = x * first_direction.x + y * first_direction.y;
  sl_f64v across = y * first_direction.x - x * first_direction.y;
  sl_f64v half = 1 + along / (sl_f64_abs(along) + sl_f64_abs(across));
  sl_f64_store(pseudo_angles, SL_HALF_TURN - sl_f64_select(across < 0, -half, half));
  return sl_f64_bits(half < SL_HALF_TURN - SL_FIRST_DIRECTION_ERROR) ^ ((1U << SL_F64_LANES) - 1);
}
