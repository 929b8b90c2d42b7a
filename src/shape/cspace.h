// Obstacles in configuration space (Lozano-Perez, Spatial Planning, 1983).
//
// A convex body that is shifted by x meets a wall exactly when x is in the Minkowski sum of the
// wall and the body reflected through (0, 0). That sum, the C-obstacle, is a convex polygon grown
// by a radius. So every question about the body and the wall is one about a point and that outline.
#ifndef SL_SHAPE_CSPACE_H
#define SL_SHAPE_CSPACE_H

#include "shape/edge.h"

// The error of a signed distance, over the largest coordinate. About ten rounded operations on sums
// of two coordinates go into one, and as many into the point that it is measured from.
#define SL_CSPACE_ROUNDING (128 * SL_ROUNDOFF)

// A corner of a convex ring that turns left, with the outward normal of the edge that leaves it. A
// ring of two corners is a segment, and a ring of one is a point, whose normal is not used.
typedef struct sl_hull_corner {
  sl_vec2 point, normal;
} sl_hull_corner;

// The polygon is not stored. Its corners are the hull's from `first` on: `split` + 1 of them added
// to b, and then the rest of the way round added to a. Face k runs from corner k to the next.
typedef struct sl_cobstacle {
  const sl_hull_corner *hull; // The reflected body.
  uint32_t hull_count;
  uint32_t count, first, split;
  sl_vec2 a, b;   // The wall.
  sl_vec2 normal; // To the right of a-b; (0, 0) if they are the same.
  double radius;
  double rounding; // Bounds the error of a signed distance.
  double skin;     // A point that is no deeper than this counts as outside.
  bool inverted;   // It is all that lies outside a disc. Then `count` is 1.
} sl_cobstacle;

// The unit normal to the right of a-b, or (0, 0). A level or upright edge needs no square root.
SL_INLINE sl_vec2 sl_right_normal(sl_vec2 a, sl_vec2 b) {
  sl_vec2 normal = sl_perp(sl_sub(a, b));
  if (normal.x == 0 || normal.y == 0) return (sl_vec2){sl_sign(normal.x), sl_sign(normal.y)};
  return sl_unit_or_zero(normal);
}

// The sum of a hull and the segment a-b. The caller sets the radius and the tolerances.
void sl_cobstacle_init(sl_cobstacle *sum, const sl_hull_corner *hull, uint32_t hull_count,
                       sl_vec2 a, sl_vec2 b);

SL_INLINE uint32_t sl_cobstacle_next(const sl_cobstacle *sum, uint32_t k) {
  return k + 1 < sum->count ? k + 1 : 0;
}
SL_INLINE uint32_t sl_cobstacle_previous(const sl_cobstacle *sum, uint32_t k) {
  return (k ? k : sum->count) - 1;
}
SL_INLINE uint32_t sl_cobstacle_faces(const sl_cobstacle *sum) {
  return sum->count > 1 ? sum->count : 0;
}

SL_INLINE const sl_hull_corner *sl_cobstacle_source(const sl_cobstacle *sum, uint32_t k) {
  uint32_t index = sum->first + k - (k > sum->split);
  return &sum->hull[index < sum->hull_count ? index : index - sum->hull_count];
}

SL_INLINE sl_vec2 sl_cobstacle_corner(const sl_cobstacle *sum, uint32_t k) {
  return sl_add(k > sum->split ? sum->a : sum->b, sl_cobstacle_source(sum, k)->point);
}

// The outward normal of face k. The face runs along sl_perp of it.
SL_INLINE sl_vec2 sl_cobstacle_normal(const sl_cobstacle *sum, uint32_t k) {
  if (k == sum->split) return sl_negate(sum->normal);
  if (k > sum->split && k + 1 == sum->count) return sum->normal;
  return sl_cobstacle_source(sum, k)->normal;
}

// Whether they are the sums of the same hull corners and the same wall.
bool sl_cobstacles_same(const sl_cobstacle *p, const sl_cobstacle *q);

// An order that depends on geometry alone, for breaking ties.
bool sl_cobstacle_precedes(const sl_cobstacle *p, const sl_cobstacle *q);

// How a point lies against the nearest part of the outline.
typedef struct sl_proximity {
  double distance; // Below zero inside.
  sl_vec2 normal;  // The unit vector along which the distance grows.
  uint32_t index;  // Of the face, or of the corner whose arc it is.
  bool on_face;
} sl_proximity;

sl_proximity sl_cobstacle_proximity(const sl_cobstacle *sum, sl_vec2 point);

// How far the ray goes before its signed distance falls to `level`; infinity if it never does. The
// direction has unit length, and the origin is not below that level.
double sl_cobstacle_entry(const sl_cobstacle *sum, sl_vec2 origin, sl_vec2 direction, double level);

// The line of a face or the circle of an arc.
typedef struct sl_curve {
  bool round;
  sl_vec2 point;  // A face's start or a circle's centre.
  sl_vec2 normal; // A face's.
  double size;    // A face's length or a circle's radius.
} sl_curve;

// These give the parts of the contour at the signed distance `level`.
sl_curve sl_cobstacle_face(const sl_cobstacle *sum, uint32_t k, double level);
SL_INLINE sl_curve sl_cobstacle_arc(const sl_cobstacle *sum, uint32_t k, double level) {
  return (sl_curve){
      true, sl_cobstacle_corner(sum, k), {0, 0}, sum->radius + (sum->inverted ? -level : level)};
}

// Writes the points where two curves meet, and returns how many. Circles count whole. A face counts
// as `slack` longer at each end, and curves that miss by less than `slack` touch.
unsigned sl_curves_meet(const sl_curve *p, const sl_curve *q, double slack, sl_vec2 points[2]);

#endif
