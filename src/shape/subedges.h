// Splits an edge wherever an outline touches it, and tells what lies on each side of each subedge.
// This is as much of an arrangement as even-odd areas and covering need, and it takes no memory.
#ifndef SL_SHAPE_SUBEDGES_H
#define SL_SHAPE_SUBEDGES_H

#include "base/isect.h"
#include "shape/contour.h"

// How one shape lies around a subedge.
typedef struct sl_edge_label {
  bool left, right; // Whether the shape is solid on that side.
  int edges_along;  // How many of its edges run along the subedge.
} sl_edge_label;

typedef struct sl_subedges {
  sl_isect from, to;       // The ends of the current subedge.
  sl_edge_label labels[2]; // For each contour.
  sl_exact_ray ray;        // Along the whole edge.
  const sl_contour *contours[2];
  sl_edge_label changes[2]; // What happens to the labels at `to`.
} sl_subedges;

// Sets up the walk along an edge of nonzero length. `second` may be NULL.
void sl_subedges_begin(sl_subedges *walk, const sl_edge *edge, const sl_contour *first,
                       const sl_contour *second);

// Moves to the first subedge, or the next one. False if there is none.
bool sl_subedges_next(sl_subedges *walk);

#endif
