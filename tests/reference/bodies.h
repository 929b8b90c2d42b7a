// Shapes as rationals, and brute-force answers about them. Everything lasts until rat_forget.
#ifndef TESTS_REFERENCE_BODIES_H
#define TESTS_REFERENCE_BODIES_H

#include "reference/rational.h"

typedef struct body_edge {
  rat2 a, b;
} body_edge;

typedef struct body {
  body_edge *edges; // A circle's one edge is its centre.
  size_t count;
  double radius;
  bool filled;
  bool room;   // Solid outside in place of inside.
  double size; // Its largest coordinate.
} body;

body body_of(const sl_shape *shape);
body body_moved(const body *b, rat2 shift);

bool edge_holds(body_edge edge, rat2 point);
// The squared distance.
rat edge_to_point(body_edge edge, rat2 point);
// The points that two edges share, or the ends of their shared piece, perhaps repeated.
size_t edges_meet(body_edge e, body_edge f, rat2 points[4]);

// Whether a ray from the point crosses the edges an odd number of times.
bool body_encloses(const body *b, rat2 point);
bool body_contains(const body *b, rat2 point);
// In these only the second may be a room.
bool bodies_overlap(const body *a, const body *b);
double bodies_distance(const body *a, const body *b);
// Whether they overlap anywhere on the way.
bool bodies_collide(const body *moving, rat2 motion, const body *fixed);
double body_distance_to(const body *b, sl_vec2 point);

typedef struct body_crossing {
  rat2 point;
  uint32_t edge_a, edge_b;
} body_crossing;

// Each once, with the lowest edges through it.
body_crossing *bodies_cross(const body *a, const body *b, size_t *count);

bool body_covers(const body *outer, const body *inner);

// The area of a polygon's solid, and its centre if it has one.
double body_area(const body *b, sl_vec2 *centroid);

#endif
