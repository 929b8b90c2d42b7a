// Time of impact: when an edge that moves in a straight line first touches another.
#ifndef SL_SHAPE_IMPACT_H
#define SL_SHAPE_IMPACT_H

#include "shape/edge.h"

typedef struct sl_impact {
  double time;  // In lengths of the motion.
  double error; // Bounds the rounding of `time`.
  sl_vec2 point, normal;
  bool on_face; // Whether it is between the ends of an edge, and not only corner to corner.
} sl_impact;

// Whether `moving` touches `fixed` by time 1, which is exact. They do not touch at time 0.
bool sl_edges_impact(const sl_edge *moving, sl_vec2 motion, const sl_edge *fixed,
                     sl_impact *impact);

// Whether `impact` comes clearly before `other`, or ties with it and is on a face or more
// head-on.
bool sl_impact_precedes(const sl_impact *impact, const sl_impact *other, sl_vec2 motion);

// As sl_edges_impact, for a circle that starts strictly inside the rim of another.
bool sl_rim_impact(const sl_edge *moving, sl_vec2 motion, const sl_edge *rim, sl_impact *impact);

#endif
