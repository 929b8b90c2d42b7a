// The shortest push that parts two outlines of straight edges, where the overlap is shallow.
#ifndef SL_SHAPE_CONVOLUTION_PUSH_H
#define SL_SHAPE_CONVOLUTION_PUSH_H

#include "shape/contour.h"

// Finds the push on `a` that leaves a gap of `clearance`. They overlap, and neither is a circle.
// False if some thousands of pairs of edges are within the push's length of each other.
bool sl_convolution_push(const sl_contour *a, const sl_contour *b, double clearance, sl_vec2 *push);

#endif
