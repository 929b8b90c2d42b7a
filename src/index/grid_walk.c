#include "index/grid_walk.h"

// Narrows `span` to where start + t * speed is between low and high.
static void narrow_to_slab(double start, double speed, double low, double high, double span[2]) {
  speed = copysign(sl_max(fabs(speed), 1e-200), speed);
  double first = (low - start) / speed;
  double second = (high - start) / speed;
  span[0] = sl_max(span[0], sl_min(first, second));
  span[1] = sl_min(span[1], sl_max(first, second));
}

bool sl_enter_level(const sl_grid_level *level, sl_vec2 direction, sl_vec2 *at, double *from) {
  // No wall comes this close to the border.
  const double inset = 1.0625;
  sl_vec2 velocity = sl_scale(direction, level->cells_per_unit);
  double span[2] = {*from, HUGE_VAL};
  narrow_to_slab(at->x, velocity.x, inset, level->columns - inset, span);
  narrow_to_slab(at->y, velocity.y, inset, level->rows - inset, span);
  *from = span[0];
  *at = sl_step(*at, velocity, span[0]);
  return span[0] <= span[1] && at->x >= 1 && at->x < level->columns - 1 && at->y >= 1 &&
         at->y < level->rows - 1;
}
