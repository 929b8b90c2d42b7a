// The outline of a tile grid, for formats that know only polygons.
#ifndef SL_LOAD_OUTLINE_H
#define SL_LOAD_OUTLINE_H

#include "load/build.h"

// Calls `visit` with a polygon for each patch of cells that join side to side, until it returns
// false. A polygon's first ring is its outside. Returns whether every patch was visited.
bool sl_each_patch(const sl_tiles *tiles, sl_vec2 position,
                   bool (*visit)(void *context, const sl_shape *patch), void *context);

#endif
