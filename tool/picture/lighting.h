// Draws a map lit by lamps.
#ifndef TOOL_LIGHTING_H
#define TOOL_LIGHTING_H

#include "scenery.h"

typedef struct lamp {
  sl_eye eye; ///< Its `clip` is not used.
  bool is_clipped;
  sl_box clip;
  sl_filter filter;
  rgb color;
  double softness; ///< The radius of the glowing disc.
} lamp;

/// Leaves what the lamp lights in the map's region.
sl_status shine(map *m, const lamp *l);

/// The box round the lamps and all that they light.
sl_box lit_bounds(map *m, const lamp *lamps, size_t count);

void draw_lit_map(canvas *c, map *m, const lamp *lamps, size_t count);

#endif
