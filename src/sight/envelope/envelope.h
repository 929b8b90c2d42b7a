// The lower envelope of the walls around an eye: the nearest wall in each direction (Sharir and
// Agarwal, Davenport-Schinzel Sequences and Their Geometric Applications, 1995).
//
// It is a list of spans by increasing angle. Each span names one wall, starts at an exact
// direction, and ends where the next span starts. This header has the data, and builder.h has the
// calls that change it.
#ifndef SL_SIGHT_ENVELOPE_ENVELOPE_H
#define SL_SIGHT_ENVELOPE_ENVELOPE_H

#include "base/meet.h"
#include "base/memory.h"
#include "index/tree.h"
#include "index/wall.h"
#include "sightline/scene.h"

#include <string.h>

// ---- Error bounds ----

// The error of an exact direction's rounded vector, over its length.
#define SL_VECTOR_ERROR 0x1p-38
// Pseudo-angles that differ by more than this are certainly in order. One grows by at most 1 a
// radian, so each of the two is off by under 2 * SL_VECTOR_ERROR. That leaves a margin of 8.
#define SL_PSEUDO_ANGLE_ERROR (32 * SL_VECTOR_ERROR)
// The error of a dot or cross product of such vectors, or of a wall's dual, over the product of
// their magnitudes. Its two terms are off by 2 * SL_VECTOR_ERROR each, which leaves a margin of 8.
// A squared distance is such a product, and is rounded up or down by this share.
#define SL_PRODUCT_ERROR (32 * SL_VECTOR_ERROR)
// A cross product that is at least this share of the sum of its terms' sizes is good to
// SL_CROSS_ERROR / SL_AREA_CANCELLATION, which is 2^-43.
#define SL_AREA_CANCELLATION 0x1p-8

// ---- Directions and spans ----

typedef enum sl_direction_kind {
  SL_TO_CORNER,    // Towards `corner`.
  SL_ALONG_VECTOR, // Along `vector` itself.
  SL_TO_CROSSING,  // Towards where straight walls cross. `other` turns left from `wall`.
  // Each of the rest is a root of a quadratic, and its vector ends at the point that it names.
  SL_TO_TANGENT,     // Towards where a ray from the eye touches the circle `wall`.
  SL_TO_LINE_ON_RIM, // Towards where the line of the straight `wall` meets the circle `other`.
  SL_TO_RIM_ON_RIM   // Towards where the circles `wall` and `other` meet.
} sl_direction_kind;

// A direction from the eye. Its kind and the union define it exactly.
typedef struct sl_exact_direction {
  sl_vec2 vector; // Rounded, to SL_VECTOR_ERROR.
  union {
    sl_vec2 corner;
    struct {
      uint32_t wall, other; // Indices of the envelope's walls.
      double root;          // The sign of the square root: -1 or 1.
    };
  };
  double pseudo_angle; // See sl_pseudo_angle.
  sl_direction_kind kind;
} sl_exact_direction;

typedef struct sl_span {
  sl_exact_direction start;
  uint32_t wall;           // SL_NONE once the span is dropped from the list.
  uint32_t next, previous; // A dropped span keeps its `previous`, which leads back to the list.
  uint32_t padding;        // To 64 bytes, which makes indexing a shift.
} sl_span;

// The list runs from the first span to the end span, which only marks where the view ends.
enum { SL_END_SPAN, SL_FIRST_SPAN };

// ---- Walls ----

// An envelope turns each straight wall to run towards larger angles, with the eye on its left. This
// flag in its tag says that the scene stores it that way too. In a circle's, the eye is inside.
#define SL_WALL_EYE_ON_LEFT 0x80000000U

// Indices of walls.
enum {
  SL_RANGE_WALL,   // The circle of the range, which may be infinite. Any other wall replaces it.
  SL_BLOCKED_WALL, // Nothing is seen in this direction. It replaces any other wall.
  SL_FIRST_ADDED_WALL,
  SL_PROBE_WALL = INT32_MAX // The envelope's `probe`.
};

typedef struct sl_envelope {
  sl_vec2 eye;
  sl_vec2 first_direction; // The unit vector where the view starts, and pseudo-angles are 0.
  SL_ARRAY(sl_span) spans;
  SL_ARRAY(sl_wall) walls; // Those of the spans, those that tie with them, and others.
  bool has_ties;           // Two walls were found in the same place.
  const sl_wall *probe;    // A wall to compare with the rest, without inserting it; or NULL.
} sl_envelope;

SL_INLINE const sl_wall *sl_wall_at(const sl_envelope *envelope, uint32_t index) {
  SL_ASSERT(index == SL_PROBE_WALL ? envelope->probe != NULL : index < envelope->walls.capacity);
  return index == SL_PROBE_WALL ? envelope->probe : &envelope->walls.items[index];
}

// 1 if a pseudo-angle is below `other`, which may be negative, and otherwise 0. Doubles that are
// not negative are in the order of their bits, and a search waits less for integers.
SL_INLINE size_t sl_is_below(const double *one, double other) {
  int64_t bits[2];
  memcpy(&bits[0], one, sizeof *one);
  memcpy(&bits[1], &other, sizeof other);
  return bits[0] < bits[1];
}

SL_INLINE bool sl_eye_is_inside(const sl_wall *circle) {
  return (circle->tag & SL_WALL_EYE_ON_LEFT) != 0;
}

// ---- Measuring walls ----

// cross(a - eye, b - a), with its exact sign and good to 2^-43. Above 0, the eye is left of a-b.
SL_INLINE double sl_twice_area(sl_vec2 eye, sl_vec2 a, sl_vec2 b) {
  double left = (a.x - eye.x) * (b.y - a.y);
  double right = (a.y - eye.y) * (b.x - a.x);
  if (SL_LIKELY(fabs(left - right) >= (fabs(left) + fabs(right)) * SL_AREA_CANCELLATION))
    return left - right;
  return sl_cross_precisely(eye, a, a, b);
}

// The line through a and b is the offsets p from the eye with dot(dual, p) = 1. Along a vector v it
// is 1 / dot(dual, v) away, so of two lines, the one with the larger product is the nearer. The
// dual is good to 2^-43. `twice_area` is not 0.
SL_INLINE sl_vec2 sl_dual_through(sl_vec2 a, sl_vec2 b, double twice_area) {
  return sl_scale(sl_perp(sl_sub(a, b)), 1 / twice_area);
}

SL_INLINE sl_vec2 sl_dual_of(sl_vec2 eye, const sl_wall *wall) {
  return sl_dual_through(wall->a, wall->b, sl_twice_area(eye, wall->a, wall->b));
}

// The squared distance to a straight wall's farther end, rounded up.
SL_INLINE double sl_farthest_end(sl_vec2 eye, const sl_wall *wall) {
  sl_vec2 to_a = sl_sub(wall->a, eye);
  sl_vec2 to_b = sl_sub(wall->b, eye);
  return sl_max(sl_dot(to_a, to_a), sl_dot(to_b, to_b)) * (1 + SL_PRODUCT_ERROR);
}

// Whether the segment between two offsets from the eye is certainly farther off than a squared
// distance. A point of it is s a + t b with s + t = 1, so its squared length is a weighted mean of
// a.a, a.b and b.b. A segment whose ends are far apart may also be beyond by its line.
SL_INLINE bool sl_segment_is_beyond(sl_vec2 a, sl_vec2 b, double squared) {
  double aa = sl_dot(a, a);
  double ab = sl_dot(a, b);
  double bb = sl_dot(b, b);
  double error = (aa + bb) * SL_PRODUCT_ERROR;
  double area = sl_max(fabs(sl_cross(a, b)) - error, 0);
  return sl_as_one_test((sl_min(ab, sl_min(aa, bb)) - error > squared) |
                        (area * area > squared * (aa + bb - 2 * ab + error)));
}

// The squared distance to the farthest seen point of any wall, rounded up.
SL_INLINE double sl_farthest_of(sl_vec2 eye, const sl_wall *wall) {
  if (SL_LIKELY(!sl_wall_is_round(wall))) return sl_farthest_end(eye, wall);
  if (!sl_eye_is_inside(wall))
    return sl_circle_power(wall->a, wall->b.x, eye) * (1 + SL_PRODUCT_ERROR);
  double farthest = sl_length(sl_sub(wall->a, eye)) + wall->b.x;
  return farthest * farthest * (1 + SL_PRODUCT_ERROR);
}

// One of the four sides, as a wall of no obstacle that has the box on its left.
SL_INLINE sl_wall sl_box_side(sl_box box, uint32_t side) {
  const sl_vec2 corners[4] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
  return (sl_wall){corners[side], corners[(side + 1) % 4], SL_NO_ID, side, 0};
}

#endif
