// Draws a map from above: its floor, solids and walls.
#ifndef TOOL_SCENERY_H
#define TOOL_SCENERY_H

#include "../map.h"
#include "canvas.h"

/// An empty floor with a faint grid.
void draw_floor(canvas *c, double cell_size);

/// The floor, what lies outside the map's border, and the solids. Light goes on top of this. A
/// polygon that holds all else and also `eye`, which may be NULL, is taken for the border.
void draw_ground(canvas *c, const map *m, const sl_vec2 *eye);

/// Every outline.
void draw_walls(canvas *c, const map *m);

/// Adds the obstacle's solid to the path, if it has one.
void path_solid(canvas *c, const sl_level_obstacle *obstacle);
/// Adds its outline.
void path_outline(canvas *c, const map *m, size_t index);

#endif
