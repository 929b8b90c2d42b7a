// The round parts of a path. The ends of an arc are ends of tangents, which are known to be free.
// So it is enough to know one direction, a stop, within each part of the circle that is blocked.
// Whether a barrier blocks any part is decided exactly.
#ifndef SL_PATH_ARC_H
#define SL_PATH_ARC_H

#include "path/terrain.h"

typedef struct sl_arc_stop {
  sl_vec2 direction; // From the circle's centre, of any length but zero.
  int side;          // If not 0, it stops only a walker who has the centre on this side.
  const sl_barrier *barrier;
} sl_arc_stop;

// Calls `visit` with the stops that barriers of these kinds put on the way around a corner, or a
// circle of this radius. Returns whether a one-way wall is near, whether or not it is of the kinds.
bool sl_each_arc_stop(const sl_terrain *terrain, unsigned kinds, sl_vec2 center, double radius,
                      void (*visit)(void *context, const sl_arc_stop *stop), void *context);

// The offset from p to the nearest point of the edge. It is accurate however small it is.
sl_vec2 sl_offset_to_edge(sl_vec2 p, sl_vec2 a, sl_vec2 b);

#endif
