// Whether a room covers a shape. The library's shapes have no "outside", so it is put together here
// from exact questions about them.
#ifndef TOOL_ROOM_H
#define TOOL_ROOM_H

#include "map.h"

/// All that lies outside a room's wall, or on it.
typedef struct outside {
  const sl_shape *wall;
  sl_shape *solid; ///< For a polygon: a frame, with the room as its hole.
} outside;

/// It serves for shapes within `reach`. The wall must outlive it.
outside outside_of(const sl_shape *wall, sl_box reach);
void outside_free(outside *o);

/// Whether no part of this obstacle is strictly inside the wall.
bool outside_covers(const outside *o, const map *m, size_t index);

#endif
