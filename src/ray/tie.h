// What the walls that meet a ray at one and the same point make of it.
#ifndef SL_RAY_TIE_H
#define SL_RAY_TIE_H

#include "base/isect.h"
#include "index/wall.h"

enum { SL_TIE_MANY = 3 };

typedef struct sl_tie {
  sl_wall walls[2]; // Two of them. One is no point, unless all are.
  uint8_t count;    // Of different walls, up to SL_TIE_MANY.
  bool is_shared;   // They belong to more than one obstacle.
  bool is_junction; // They are not all in line.
  bool is_grazing;  // One is round, or so nearly along the ray that a step back may cross it.
} sl_tie;

SL_INLINE void sl_clear_tie(sl_tie *tie) {
  tie->count = 0;
  tie->is_shared = tie->is_junction = tie->is_grazing = false;
}

// Adding a wall again changes nothing.
void sl_add_to_tie(sl_tie *tie, const sl_exact_ray *ray, const sl_wall *wall);
void sl_merge_ties(sl_tie *tie, const sl_exact_ray *ray, const sl_tie *other);

// The sine of the least angle between a ray and a wall that it does not graze, to within a factor
// of two.
#define SL_GRAZING_SINE (1.0 / 8)

#endif
