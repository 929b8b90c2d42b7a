// Walks down one or two outlines to the pieces that may touch.
#ifndef SL_SHAPE_NEAR_H
#define SL_SHAPE_NEAR_H

#include "shape/contour.h"

// A visitor returns true to stop the walk, which then returns true.
typedef bool sl_piece_visitor(void *context, const sl_piece *piece);
typedef bool sl_pair_visitor(void *context, const sl_piece *a, const sl_piece *b);

// Visits each piece whose box meets `box`.
bool sl_any_piece_near(const sl_contour *outline, sl_box box, sl_piece_visitor *visit,
                       void *context);

// Visits each pair of pieces that touch, and some that nearly do. With no visitor, it stops at the
// first pair that does touch.
bool sl_any_pair_near(const sl_contour *a, const sl_contour *b, sl_pair_visitor *visit,
                      void *context);

#endif
