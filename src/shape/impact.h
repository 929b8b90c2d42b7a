// When a piece that moves in a straight line first touches another.
#ifndef SL_SHAPE_IMPACT_H
#define SL_SHAPE_IMPACT_H

#include "shape/piece.h"

typedef struct sl_impact {
  double time;  // In lengths of the motion,
  double doubt; // give or take this.
  sl_vec2 point, normal;
  bool firm; // Against the face of an edge, and not only corner to corner.
} sl_impact;

// Whether `moving` touches `fixed` by time 1, which is exact. They do not touch at time 0.
bool sl_pieces_impact(const sl_piece *moving, sl_vec2 motion, const sl_piece *fixed,
                      sl_impact *impact);

// Whether `impact` comes clearly before `other`, or is as early and has the truer normal.
bool sl_impact_precedes(const sl_impact *impact, const sl_impact *other, sl_vec2 motion);

// The same for a circle that starts strictly inside the rim of another.
bool sl_rim_impact(const sl_piece *moving, sl_vec2 motion, const sl_piece *rim, sl_impact *impact);

#endif
