// Whether two outlines' shapes share a point: either two pieces touch, or a whole ring of one lies
// in the other's solid.
#ifndef SL_SHAPE_OVERLAPS_H
#define SL_SHAPE_OVERLAPS_H

#include "shape/outline.h"

bool sl_outlines_overlap(const sl_outline *a, const sl_outline *b);

// Whether a ring of `rings`, moved by `shift`, starts inside `polygon`; if so, sets `start` to that
// point. A ring that crosses the polygon's outline may be passed over.
bool sl_ring_inside(const sl_outline *rings, sl_vec2 shift, const sl_outline *polygon,
                    sl_vec2 *start);

#endif
