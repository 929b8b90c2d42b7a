// The free places around a point that is not free or cannot be reached, nearest first.
//
// The nearest place of any connected part of the free space is on its border, which is made of
// curves at the walker's radius from the barriers. It is the nearest point of one such curve, or a
// point where two of them meet.
#ifndef SL_PATH_PLACES_H
#define SL_PATH_PLACES_H

#include "path/terrain.h"

typedef struct sl_free_place {
  sl_vec2 point; // Exactly free.
  sl_vec2 shown; // The same, or for a point the place beside it on a solid's outline.
  double distance, error;
} sl_free_place;

// The way from the border into the free space is t * outwards + t^2 * bend.
typedef struct sl_way_off_border {
  sl_vec2 outwards, bend;
  double opening; // The sine of half the free space's angle there. It is 0 in a cusp.
  // A second way, along a level or upright line, or zeros. A corridor that is exactly the walker's
  // width leaves no other.
  sl_vec2 slide;
} sl_way_off_border;

// A rounded point of the border.
typedef struct sl_border_point {
  sl_vec2 point;
  sl_way_off_border way;
  double distance, error;
  double least_nudge, most_nudge; // The range of t that may be needed to get a free point.
  bool is_on_one_way, is_on_solid;
} sl_border_point;

typedef struct sl_place_finder {
  sl_terrain *terrain;
  sl_vec2 target;
  sl_box bounds;                  // No place outside it is wanted. It may be set at any time.
  double inner, outer;            // The ring of distances that has been listed last.
  SL_ARRAY(sl_border_point) ring; // Nearest last.
} sl_place_finder;

void sl_begin_places(sl_place_finder *finder, sl_terrain *terrain, sl_vec2 target);
// False if there is no further one within `limit`.
bool sl_next_place(sl_place_finder *finder, double limit, sl_free_place *place);

// Whether a step from an overlap to a free place passes no thin wall, nor any outline at all unless
// it starts in a solid.
bool sl_may_step(const sl_terrain *terrain, sl_vec2 from, sl_vec2 to, bool is_in_solid);

#endif
