// The shortest push that parts two convex shapes.
#ifndef SL_SHAPE_CONVEX_H
#define SL_SHAPE_CONVEX_H

#include "shape/contour.h"

typedef struct sl_push {
  sl_vec2 direction; // Unit length.
  double length;
} sl_push;

// The push on `a` that leaves the two just touching. They overlap. False if either is not convex.
bool sl_convex_push(const sl_contour *a, const sl_contour *b, sl_push *push);

#endif
