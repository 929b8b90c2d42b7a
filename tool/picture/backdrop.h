// What a level has besides its walls: its own picture, and the shapes of its other objects.
#ifndef TOOL_BACKDROP_H
#define TOOL_BACKDROP_H

#include "../map.h"
#include "canvas.h"

/// Draws the level's picture, dimmed so that light shows on it. Nothing if it has none.
void draw_backdrop(canvas *c, const sl_level *level);

/// Outlines the objects that are not solid.
void draw_open_objects(canvas *c, const sl_level *level);

#endif
