// Visibility by brute force. The view is cut at every direction in which anything could change:
// each end, tangent and crossing. One exact ray then says what bounds each wedge.
#ifndef TESTS_REFERENCE_REGION_H
#define TESTS_REFERENCE_REGION_H

#include "reference/curves.h"

// The near or far end of a wedge.
typedef struct ref_bound {
  const ref_wall *wall; // NULL for a wedge that starts at the eye.
  bool is_obstacle;     // Not the range or a box.
  int branch;           // As in ref_curve_depth.
  sl_vec2 from, to;     // Its rounded ends, relative to the eye.
} ref_bound;

// At most a quarter turn wide, and of some area.
typedef struct ref_wedge {
  exact2 from, to;
  ref_bound near, far;
  bool joined; // It starts where the wedge before it ends; the first is joined to the last.
} ref_wedge;

typedef struct ref_region {
  sl_vec2 eye;
  ref_wedge *wedges; // By increasing angle.
  size_t count;
  double area;
  ref_walls limits; // The box's sides and the range.
  size_t mark;
} ref_region;

// Regions must be freed in the reverse order of their making, and before their walls.
ref_region ref_visibility(const ref_walls *walls, model_filter filter, const sl_eye *eye);
void ref_region_free(ref_region *region);

bool ref_region_overlaps(const ref_region *region, const sl_shape *shape);

#endif
