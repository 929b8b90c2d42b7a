// Whether the walker has room at a place or along a tangent. Every answer is exact.
#ifndef SL_PATH_CLEARANCE_H
#define SL_PATH_CLEARANCE_H

#include "path/tangent.h"
#include "path/terrain.h"

// The sign of the distance from p to the barrier's solid or edge, less (first + second). The
// distance is below zero within a disc or outside a room.
int sl_compare_clearance(const sl_barrier *barrier, sl_vec2 p, double first, double second);

// Whether some outline leaves no room at p for a disc of this radius. A point must not even touch
// one, since it has to be on one side.
bool sl_is_crowded(const sl_terrain *terrain, sl_vec2 p, double radius, bool counts_one_way);
// Whether p is in a solid or on an outline, other than a one-way wall.
bool sl_is_in_obstacle(const sl_terrain *terrain, sl_vec2 p);

// A walker with a radius may be on its way through a one-way wall.
SL_INLINE bool sl_is_free(const sl_terrain *terrain, sl_vec2 p) {
  return !sl_is_crowded(terrain, p, terrain->radius, terrain->radius == 0) &&
         !sl_is_in_obstacle(terrain, p);
}

typedef enum sl_clearance {
  SL_CLEARANCE_UNKNOWN,
  SL_CLEARANCE_CLEAR,
  SL_CLEARANCE_NEAR_ONE_WAY, // Clear but for one-way walls, which have not been tested.
  SL_CLEARANCE_BLOCKED
} sl_clearance;

// What the fixed barriers make of a tangent, in either direction. The trip's ends are free.
sl_clearance sl_clearance_of(const sl_terrain *terrain, const sl_tangent *tangent);

// An obstacle with a barrier of these kinds that blocks the tangent, or SL_NO_ID.
sl_id sl_find_blocker(const sl_terrain *terrain, unsigned kinds, const sl_tangent *tangent);

#endif
