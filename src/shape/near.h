// Walks down the trees of one or two contours to the edges that may touch.
#ifndef SL_SHAPE_NEAR_H
#define SL_SHAPE_NEAR_H

#include "shape/contour.h"

// A visitor returns true to stop the walk, which then returns true.
typedef bool sl_edge_visitor(void *context, const sl_edge *edge);
typedef bool sl_pair_visitor(void *context, const sl_edge *a, const sl_edge *b);

// Visits each edge whose box meets `box`.
bool sl_any_edge_near(const sl_contour *contour, sl_box box, sl_edge_visitor *visit, void *context);

// Visits each pair of edges that touch, and some that nearly do. With no visitor, it stops at the
// first pair that does touch.
bool sl_any_pair_near(const sl_contour *a, const sl_contour *b, sl_pair_visitor *visit,
                      void *context);

#endif
