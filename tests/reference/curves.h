// Lines and circles as seen from an eye, which is at (0, 0), and where they meet.
#ifndef TESTS_REFERENCE_CURVES_H
#define TESTS_REFERENCE_CURVES_H

#include "reference/walls.h"

// Roots are taken to 1,024 bits, and quantities that agree to this many are held to be equal.
enum { REF_TIE_BITS = 400 };

// The line through `start` along `span`; or, if there is a radius, the circle about `start`.
typedef struct ref_curve {
  exact2 start, span;
  exact radius;
} ref_curve;

// The point `top` / `over`, where `over` is positive.
typedef struct ref_spot {
  exact2 top;
  exact over;
} ref_spot;

ref_curve ref_curve_of(const ref_wall *wall, sl_vec2 eye);

// Whether a - b is 0 or more, allowing for rounded roots.
bool ref_at_least(exact a, exact b);

// Where `piece`, which if straight is only the segment that its span covers, meets `whole`.
// Curves that coincide give nothing.
int ref_curves_meet(ref_curve piece, ref_curve whole, ref_spot spots[2]);

// How many lengths of `direction` away the curve is. For a circle, `branch` is -1 for the near side
// and 1 for the far one; a ray that misses counts as a tangent.
surd ref_curve_depth(ref_curve curve, int branch, exact2 direction);

#endif
