// A mover's shape, in the form that configuration space needs: a convex hull and a radius.
#ifndef SL_MOVE_BODY_H
#define SL_MOVE_BODY_H

#include "shape/cspace.h"
#include "sightline/move.h"

typedef struct sl_mover_body {
  double radius;
  sl_box box;       // About the mover's (0, 0), radius included.
  sl_vec2 center;   // A point well inside it.
  double size;      // The longer side of the box.
  double thickness; // The diameter of the largest disc about the centre that it holds.
  uint32_t count;
  sl_hull_corner hull[SL_MAX_MOVER_POINTS]; // Reflected through (0, 0).
} sl_mover_body;

// Fails as sl_move does for a bad shape. The radius is valid.
sl_status sl_mover_body_of(const sl_shape *shape, double radius, sl_mover_body *body);

void sl_mover_body_of_disc(sl_vec2 center, double radius, sl_mover_body *body);

// The body's furthest point along a unit vector, or the middle of an edge that lies square to it.
sl_vec2 sl_mover_body_support(const sl_mover_body *body, sl_vec2 direction);

#endif
