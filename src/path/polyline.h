// From a search's labels to the points of a path.
#ifndef SL_PATH_POLYLINE_H
#define SL_PATH_POLYLINE_H

#include "path/search.h"

typedef struct sl_polylines {
  SL_ARRAY(sl_vec2) points; // Of one path after another.
  size_t first;             // Of the path being written.
  SL_ARRAY(sl_pivot) pivots;
  sl_priority_queue pinches; // Angles on the arc being written.
} sl_polylines;

// Adds a point to the path being written. It replaces the one before, if that is on the way.
void sl_put_path_point(sl_terrain *terrain, sl_polylines *lines, sl_vec2 point);

// Adds the points between the ends of the path that the search has found, in the walker's order.
// Returns whether it has arcs.
bool sl_put_path_turns(const sl_path_search *search, uint32_t found, sl_polylines *lines);

double sl_polyline_length(const sl_vec2 *points, size_t count);

#endif
