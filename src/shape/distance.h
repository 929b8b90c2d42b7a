// The gap between two shapes.
#ifndef SL_SHAPE_DISTANCE_H
#define SL_SHAPE_DISTANCE_H

#include "shape/contour.h"

// As sl_distance. False, with `gap` left alone, if they are further apart than `range`.
bool sl_contours_gap(const sl_contour *a, const sl_contour *b, double range, sl_gap *gap);

// The same for their edges alone, so that a shape inside a polygon is away from it.
bool sl_nearest_edges(const sl_contour *a, const sl_contour *b, double range, sl_gap *gap);

#endif
