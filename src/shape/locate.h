// Where a point is against an outline, by the parity of the edges that a ray towards +x crosses.
#ifndef SL_SHAPE_LOCATE_H
#define SL_SHAPE_LOCATE_H

#include "shape/contour.h"

// Whether the point is in the solid or on the outline.
bool sl_contour_contains(const sl_contour *contour, sl_vec2 point);

// Whether a polygon's solid lies beside the very start of the path from `from` to `to`: on its left
// if `side` is 1, and on its right if -1. The two points differ.
bool sl_solid_beside(const sl_contour *polygon, sl_vec2 from, sl_vec2 to, int side);

#endif
