// A short push that parts any two shapes, however entangled. It is not always the shortest.
#ifndef SL_SHAPE_DIRECTIONAL_PUSH_H
#define SL_SHAPE_DIRECTIONAL_PUSH_H

#include "shape/convex.h"

// The push on `a` that leaves a gap of `margin`. They overlap.
sl_push sl_directional_push(const sl_contour *a, const sl_contour *b, double margin);

// Whether a ring of one is inside the other, once `a` is shifted. Their outlines are then apart.
bool sl_either_ring_inside(const sl_contour *a, sl_vec2 shift, const sl_contour *b);

#endif
