// A shape that rests on a tile grid, as a slope does, passes its strips on into that grid, and so
// does one chunk of a map to the next.
#ifndef SL_LIGHT_SEAMS_H
#define SL_LIGHT_SEAMS_H

#include "light/strip.h"

// Keeps the far end of a part of the strip, if that is its own shape's outline. What moves is no
// part of the ground, and keeps its shadow on a wall that it touches.
void sl_keep_seam(sl_tracer *tracer, const sl_inset_strip *s, const sl_profile_span *whole,
                  double low, double high, sl_affine share);

void sl_cross_seams(sl_tracer *tracer);

#endif
