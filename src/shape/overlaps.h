// Whether two shapes share a point: either two edges touch, or a whole ring of one lies
// in the other's solid.
#ifndef SL_SHAPE_OVERLAPS_H
#define SL_SHAPE_OVERLAPS_H

#include "shape/contour.h"

bool sl_contours_overlap(const sl_contour *a, const sl_contour *b);

// sl_overlaps without its filter for small shapes.
bool sl_overlaps_exactly(const sl_shape *a, const sl_shape *b);

// Whether a ring of `rings`, moved by `shift`, starts inside `polygon`; if so, sets `start` to that
// point. A ring that crosses the polygon's outline may be passed over.
bool sl_ring_inside(const sl_contour *rings, sl_vec2 shift, const sl_contour *polygon,
                    sl_vec2 *start);

#endif
