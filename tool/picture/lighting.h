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
  double softness;   ///< The radius of the glowing disc.
  double wall_depth; ///< As in sl_light, but SL_AUTO suits the map.
  bool lists_cells;
  bool has_probe;
  sl_vec2 probe; ///< A point whose share of the light is wanted.
} lamp;

/// Leaves what the lamp lights in the map's region.
sl_status shine(map *m, const lamp *l);

/// The lamp as the library paints it, with no fall-off. It points into the lamp.
sl_light light_of(const map *m, const lamp *l);

/// The box round the lamps and all that they light.
sl_box lit_bounds(map *m, const lamp *lamps, size_t count);

void draw_lit_map(canvas *c, map *m, const lamp *lamps, size_t count);

/// Blacks out all that none of the lamps reaches.
void draw_fog(canvas *c, const map *m, const lamp *lamps, size_t count);

#endif
