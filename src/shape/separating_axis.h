// Upright boxes cannot separate long slanted edges that lie side by side, as in a comb or a star.
// The normal of one of those edges often can, as a separating axis.
#ifndef SL_SHAPE_SEPARATING_AXIS_H
#define SL_SHAPE_SEPARATING_AXIS_H

#include "shape/contour.h"

typedef struct sl_boxed_subtree {
  sl_box box;
  sl_subtree subtree;
} sl_boxed_subtree;

// Whether such an axis shows that two subtrees stay more than `margin` apart while the first moves
// by `motion`. It may read all their edges.
bool sl_find_separating_axis(const sl_contour *a, const sl_boxed_subtree *of_a, const sl_contour *b,
                             const sl_boxed_subtree *of_b, sl_vec2 motion, double margin);

#endif
