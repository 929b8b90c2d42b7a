// The first impact of a moving contour on a fixed one.
#ifndef SL_SHAPE_SWEEP_H
#define SL_SHAPE_SWEEP_H

#include "shape/contour.h"
#include "shape/impact.h"

// Finds the first impact by time 1 of two contours that do not overlap. One that is later than
// `limit` may be passed over.
bool sl_contours_impact(const sl_contour *moving, sl_vec2 motion, const sl_contour *fixed,
                        double limit, sl_impact *impact);

// What a caller is told of an impact.
sl_contact sl_contact_of(const sl_impact *impact);

// What a caller is told when the shapes already share `point`.
SL_INLINE sl_contact sl_contact_at_start(sl_vec2 point, sl_vec2 motion) {
  return (sl_contact){0, point, sl_negate(sl_unit_or_zero(motion))};
}

#endif
