// Cuts an edge wherever an outline touches it, and tells what lies on each side of each stretch.
// This is as much of an arrangement as even-odd areas and covering need, and it takes no memory.
#ifndef SL_SHAPE_STRETCHES_H
#define SL_SHAPE_STRETCHES_H

#include "base/isect.h"
#include "shape/contour.h"

// How one shape lies around a stretch.
typedef struct sl_surroundings {
  bool left, right; // Whether it is solid on that side.
  int edges_along;  // How many of its edges run along the stretch.
} sl_surroundings;

typedef struct sl_stretch {
  sl_isect from, to;
  sl_surroundings around[2];
  sl_exact_ray ray;
  sl_isect end;
  const sl_contour *outlines[2];
  sl_surroundings changes[2]; // What happens to `around` at `to`.
} sl_stretch;

// Sets up the walk along an edge of nonzero length. `second` may be NULL.
void sl_stretches_begin(sl_stretch *stretch, const sl_piece *edge, const sl_contour *first,
                        const sl_contour *second);

// Moves to the first stretch, or the next one. False if there is none.
bool sl_stretches_next(sl_stretch *stretch);

// How far along the edge an end of the stretch is, from 0 to 1.
double sl_stretch_fraction(const sl_stretch *stretch, const sl_isect *isect);

#endif
