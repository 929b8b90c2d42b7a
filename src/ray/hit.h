// From what stopped a ray to an sl_hit whose point is safe to bounce from. With `stop_short` the
// point is never on the outline, so that a ray from it cannot take the wall's other side for its
// own.
#ifndef SL_RAY_HIT_H
#define SL_RAY_HIT_H

#include "base/hit_point.h"
#include "ray/search.h"
#include "scene/tiles.h"

// For the best touch of a finished search.
void sl_describe_hit(const sl_search *search, bool stop_short, sl_hit *hit);

// Moves the described hit's point, if need be, to the origin's side of every wall near it.
void sl_clear_for_bounce(const sl_search *search, sl_hit *hit);

// Whether the ray crosses a straight wall from its solid side. From on the outline it could not
// go back, so the hit has to stop short.
SL_INLINE bool sl_crosses_from_solid(const sl_exact_ray *ray, const sl_wall *wall) {
  unsigned from_right = sl_cross(ray->direction, sl_sub(wall->b, wall->a)) < 0;
  return (wall->tag >> from_right & SL_WALL_SOLID_LEFT) != 0;
}

SL_INLINE void sl_set_hit(sl_hit *hit, sl_hit_point landing, const sl_wall *wall) {
  hit->point = landing.point;
  hit->distance = landing.distance;
  hit->normal = landing.normal;
  hit->id = wall->id;
  hit->edge = sl_wall_edge(wall);
  hit->cell = SL_NO_CELL;
}

// For a straight wall that the ray crosses well away from its ends and from any other wall. False
// if the crossing is too shallow for this.
SL_INLINE bool sl_describe_lone_crossing(const sl_scene *scene, const sl_exact_ray *ray,
                                         const sl_wall *wall, bool stop_short, sl_hit *hit) {
  sl_hit_point landing;
  unsigned solid_sides = wall->tag / SL_WALL_SOLID_LEFT;
  if (!sl_round_edge_crossing(ray, wall->a, wall->b, stop_short ? 3 : solid_sides, &landing))
    return false;
  sl_set_hit(hit, landing, wall);
  if (wall->tag & SL_WALL_TILE) {
    sl_exact_ray copy = *ray; // So that other walls need not put the ray in memory.
    hit->cell = sl_touched_cell(sl_obstacle_of(scene, wall->id)->grid, &copy, wall, SL_ISECT_EDGE,
                                hit->point);
  }
  return true;
}

// For a circle that the ray meets away from any other wall. False if the circle is a room, or is
// not plainly entered.
bool sl_describe_lone_entry(sl_exact_ray ray, const sl_wall *circle, sl_hit *hit);

#endif
