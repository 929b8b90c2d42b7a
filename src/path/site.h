// Sites: the convex corners and the circles that a shortest path may turn around.
#ifndef SL_PATH_SITE_H
#define SL_PATH_SITE_H

#include "path/tangent.h"
#include "path/terrain.h"

typedef struct sl_site {
  sl_vec2 center;
  double radius; // 0 for a corner.
  // The walls at a corner lie in a cone of less than a half turn, from the direction of the first
  // of these points to that of the second. With no wall, both are the centre.
  sl_vec2 cone[2];
} sl_site;

SL_INLINE sl_site sl_bare_site(sl_vec2 center, double radius) {
  return (sl_site){center, radius, {center, center}};
}

// Finds the cone of the walls that meet at `point`: the fixed ones, and those of the obstacle
// `mover` if that is not SL_NO_ID. False if no path can turn there.
bool sl_find_corner(const sl_terrain *terrain, sl_vec2 point, sl_id mover, sl_site *site);

// Follows the fixed walls that go straight on from `from` through `point`, and moves `point` to the
// end of one. False if there is none.
bool sl_follow_wall(const sl_terrain *terrain, sl_vec2 from, sl_vec2 *point);

// Whether the corner's walls are on `side` of a walker who passes this way, to within `error` of
// it.
SL_INLINE bool sl_passes_site_within(const sl_site *site, int side, sl_vec2 way, double error) {
  sl_vec2 first = sl_sub(site->cone[0], site->center);
  sl_vec2 last = sl_sub(site->cone[1], site->center);
  return (side * sl_cross(way, first) >= -error * sl_magnitude(first)) &
         (side * sl_cross(way, last) >= -error * sl_magnitude(last));
}

// False only if a wall of the corner is not on `side` of a walker who passes in this direction.
SL_INLINE bool sl_may_pass_site(const sl_site *site, int side, sl_vec2 direction) {
  return sl_passes_site_within(site, side, direction, SL_HEADING_ERROR);
}

// Whether p is strictly within the site's cone, and so behind its walls.
SL_INLINE bool sl_is_behind_site(const sl_site *site, sl_vec2 p) {
  if (sl_same(site->cone[0], site->center)) return false;
  return (sl_orient(site->center, site->cone[0], p) > 0) &
         (sl_orient(site->center, site->cone[1], p) < 0);
}

#endif
