// From an exact intersection to the sl_hit that a caller sees. Its point is on the outline or just
// short of it. It stops short wherever a ray from the outline itself could set off on another side
// than this one came from: at a thin wall, from within a solid, or where outlines meet.
#ifndef SL_RAY_HIT_H
#define SL_RAY_HIT_H

#include "base/hit_point.h"
#include "ray/search.h"
#include "scene/tiles.h"

// For a finished search. With `stop_short`, the point is never on the outline.
void sl_describe_first_hit(sl_search *search, bool stop_short, sl_hit *hit);

// For a hit after the first, whose point need not be in sight of the origin. The tie has the wall.
void sl_describe_later_hit(const sl_scene *scene, const sl_exact_ray *ray, const sl_wall *wall,
                           const sl_isect *isect, const sl_tie *tie, sl_hit *hit);

// Moves a first hit's point, if need be, to the origin's side of every wall near it.
void sl_clear_for_bounce(const sl_search *search, sl_hit *hit);

SL_INLINE void sl_set_hit(sl_hit *hit, sl_hit_point at, const sl_wall *wall) {
  hit->point = at.point;
  hit->distance = at.distance;
  hit->normal = at.normal;
  hit->id = wall->id;
  hit->edge = sl_wall_edge(wall);
  hit->cell = SL_NO_CELL;
}

// For a straight wall that the ray crosses well away from its ends and from any other wall. False
// if the crossing is too shallow for this.
SL_INLINE bool sl_describe_lone_crossing(const sl_scene *scene, const sl_exact_ray *ray,
                                         const sl_wall *wall, bool stop_short, sl_hit *hit) {
  // A thin wall stops a ray short on both sides, and any other on a side that may be solid. The
  // table has two bits for each value of the tag's two SOLID flags.
  enum { LEFT = 1, RIGHT = 2, BOTH = 3 };
  const unsigned sides_by_solid = BOTH | LEFT << 2 | RIGHT << 4 | BOTH << 6;
  unsigned short_sides = sides_by_solid >> 2 * (wall->tag / SL_WALL_SOLID_LEFT & 3) & BOTH;
  sl_hit_point at;
  if (!sl_round_edge_crossing(ray, wall->a, wall->b, stop_short ? BOTH : short_sides, &at))
    return false;
  sl_set_hit(hit, at, wall);
  if (wall->tag & SL_WALL_TILE) {
    sl_exact_ray copy = *ray; // So that other walls need not put the ray in memory.
    hit->cell = sl_cell_of_hit(sl_obstacle_of(scene, wall->id)->tiles, &copy, wall, SL_ISECT_EDGE,
                               hit->point);
  }
  return true;
}

// For a circle that the ray meets away from any other wall. False if the circle is a room, or its
// entry cannot be certified.
bool sl_describe_lone_entry(sl_exact_ray ray, const sl_wall *circle, sl_hit *hit);

#endif
