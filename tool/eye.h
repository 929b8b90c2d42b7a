// Where to look from when the user does not say, and whether a place is any good for that.
#ifndef TOOL_EYE_H
#define TOOL_EYE_H

#include "map.h"

/// Whether the point is within a solid that passes the filter, and not just on its outline.
bool is_inside_solid(const map *m, sl_vec2 point, const sl_filter *filter);

/// A place with a wide view, walled in if the map has such a place. `angle` gets the way in which
/// it sees farthest.
sl_vec2 find_open_place(const map *m, double *angle);

#endif
