// Upright boxes cannot part long slanted edges that lie side by side, as in a comb or a star. A
// line along one of those edges can.
#ifndef SL_SHAPE_SLANT_H
#define SL_SHAPE_SLANT_H

#include "shape/contour.h"

typedef struct sl_boxed_branch {
  sl_box box;
  sl_branch branch;
} sl_boxed_branch;

// Whether such a line shows that two branches stay more than `reach` apart while the first moves by
// `motion`. It costs their length, if it is tried.
bool sl_apart_on_a_slant(const sl_contour *a, const sl_boxed_branch *of_a, const sl_contour *b,
                         const sl_boxed_branch *of_b, sl_vec2 motion, double reach);

#endif
