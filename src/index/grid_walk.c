#include "index/grid_walk.h"

bool sl_enter_grid(const sl_grid_layout *layout, sl_vec2 direction, sl_vec2 *at, double *t) {
  // Whatever comes within twice this of the border counts as reaching beyond it.
  const double inset = 1.0625;
  sl_vec2 velocity = sl_scale(direction, layout->cells_per_unit);
  sl_box inside = {{inset, inset}, {layout->columns - inset, layout->rows - inset}};
  double span[2] = {*t, HUGE_VAL};
  if (!sl_clip_line(*at, velocity, inside, span)) return false;
  *t = span[0];
  *at = sl_step(*at, velocity, span[0]);
  return sl_is_inside_border(sl_pair_of(*at), (sl_vec2){layout->columns - 1, layout->rows - 1});
}
