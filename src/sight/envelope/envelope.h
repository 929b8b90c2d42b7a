// The lower envelope of the walls around an eye: the nearest wall in each direction (Sharir and
// Agarwal, Davenport-Schinzel Sequences and Their Geometric Applications, 1995).
//
// It is a list of spans by increasing angle. Each span names one wall, starts at an exact
// direction, and ends where the next span starts. This header has the data, and builder.h has the
// calls that change it.
#ifndef SL_SIGHT_ENVELOPE_ENVELOPE_H
#define SL_SIGHT_ENVELOPE_ENVELOPE_H

#include "base/memory.h"
#include "base/predicates.h"
#include "index/tree.h"
#include "index/wall.h"
#include "sightline/scene.h"

// ---- Error bounds ----

// The error of an exact direction's rounded vector, over its length.
#define SL_VECTOR_ERROR 0x1p-38
// Pseudo-angles that differ by more than this are certainly in order. A pseudo-angle grows by at
// most 1 a radian, so each of the two is off by under 2 * SL_VECTOR_ERROR, which leaves a margin
// of 8.
#define SL_PSEUDO_ANGLE_ERROR (32 * SL_VECTOR_ERROR)
// The error of a dot or cross product of two such vectors, or of one and a wall's dual, over the
// product of their magnitudes. Its two terms are off by 2 * SL_VECTOR_ERROR each, so the margin
// is 8.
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

// A flag in a facing wall's tag: the eye is to the left of the wall as the scene stores it. The
// left of a circle is its inside.
#define SL_WALL_EYE_ON_LEFT 0x80000000U

// A line that misses the eye, as the offsets p from the eye with dot(dual, p) = 1. Along a vector v
// it is 1 / dot(dual, v) away, so of two lines, the one with the larger product is the nearer.
typedef struct sl_dual_line {
  sl_vec2 dual; // Good to 2^-43.
  double error; // Bounds the error of dot(dual, v), over the magnitude of v.
} sl_dual_line;

// A wall as it faces the eye. A straight one runs towards larger angles, so the eye is on its left.
//
// Most walls are never compared with another, so a straight one may be left unmeasured. Its dual is
// then 0 and its two bounds are infinite, which certifies nothing.
typedef struct sl_facing_wall {
  sl_wall wall;
  // Of a circle: a line that the seen arc is before, with an infinite error.
  sl_dual_line line;
  double farthest; // Bounds the squared distance from the eye to any seen point.
} sl_facing_wall;

// Indices of walls.
enum {
  SL_RANGE_WALL,   // The circle of the range, which may be infinite. Any other wall replaces it.
  SL_BLOCKED_WALL, // Nothing is seen in this direction. It replaces any other wall.
  SL_FIRST_ADDED_WALL,
  SL_PROBE_WALL = INT32_MAX // The envelope's `probe`.
};

typedef struct sl_envelope {
  sl_vec2 eye;
  sl_vec2 first_edge; // The unit vector where the view starts, and pseudo-angles are 0.
  SL_ARRAY(sl_span) spans;
  SL_ARRAY(sl_facing_wall) walls; // Those of the spans, those that tie with them, and others.
  bool has_ties;                  // Two walls were found in the same place.
  const sl_facing_wall *probe;    // A wall to compare with the rest, without inserting it; or NULL.
} sl_envelope;

SL_INLINE const sl_facing_wall *sl_facing_at(const sl_envelope *envelope, uint32_t index) {
  SL_ASSERT(index == SL_PROBE_WALL ? envelope->probe != NULL : index < envelope->walls.capacity);
  return index == SL_PROBE_WALL ? envelope->probe : &envelope->walls.items[index];
}

SL_INLINE bool sl_eye_is_inside(const sl_wall *circle) {
  return (circle->tag & SL_WALL_EYE_ON_LEFT) != 0;
}

// ---- Measuring straight walls ----

// cross(a - eye, b - a), with its exact sign and good to 2^-43. Above 0, the eye is left of a-b.
SL_INLINE double sl_twice_area(sl_vec2 eye, sl_vec2 a, sl_vec2 b) {
  double left = (a.x - eye.x) * (b.y - a.y);
  double right = (a.y - eye.y) * (b.x - a.x);
  if (SL_LIKELY(fabs(left - right) >= (fabs(left) + fabs(right)) * SL_AREA_CANCELLATION))
    return left - right;
  return sl_cross_precisely(eye, a, a, b);
}

// `twice_area` is not 0. Swapping the ends negates it, and gives the same line.
SL_INLINE sl_dual_line sl_line_through(sl_vec2 a, sl_vec2 b, double twice_area) {
  sl_vec2 dual = sl_scale(sl_perp(sl_sub(a, b)), 1 / twice_area);
  return (sl_dual_line){dual, sl_magnitude(dual) * SL_PRODUCT_ERROR};
}

// The squared distance to the farther end, rounded up.
SL_INLINE double sl_farthest_end(sl_vec2 eye, const sl_wall *wall) {
  sl_vec2 to_a = sl_sub(wall->a, eye);
  sl_vec2 to_b = sl_sub(wall->b, eye);
  return sl_max(sl_dot(to_a, to_a), sl_dot(to_b, to_b)) * (1 + SL_PRODUCT_ERROR);
}

SL_INLINE void sl_leave_unmeasured(sl_facing_wall *facing) {
  facing->line = (sl_dual_line){{0, 0}, HUGE_VAL};
  facing->farthest = HUGE_VAL;
}

SL_INLINE bool sl_is_unmeasured(const sl_facing_wall *facing) {
  return facing->farthest == HUGE_VAL && !sl_wall_is_round(&facing->wall);
}

// The next two give a wall's measures, whether or not they are stored.
SL_INLINE sl_dual_line sl_line_of(sl_vec2 eye, const sl_facing_wall *facing) {
  const sl_wall *wall = &facing->wall;
  if (!sl_is_unmeasured(facing)) return facing->line;
  return sl_line_through(wall->a, wall->b, sl_twice_area(eye, wall->a, wall->b));
}

SL_INLINE double sl_farthest_of(sl_vec2 eye, const sl_facing_wall *facing) {
  return sl_is_unmeasured(facing) ? sl_farthest_end(eye, &facing->wall) : facing->farthest;
}

SL_INLINE void sl_measure_wall(sl_vec2 eye, sl_facing_wall *facing) {
  if (!sl_is_unmeasured(facing)) return;
  facing->line = sl_line_of(eye, facing);
  facing->farthest = sl_farthest_end(eye, &facing->wall);
}

// An unmeasured straight wall that has the eye on its left.
SL_INLINE sl_facing_wall sl_facing(sl_wall wall) {
  sl_facing_wall facing = {.wall = wall};
  sl_leave_unmeasured(&facing);
  return facing;
}

// One of the four sides, as a wall of no obstacle that has the box on its left.
SL_INLINE sl_wall sl_box_side(sl_box box, uint32_t side) {
  const sl_vec2 corners[4] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
  return (sl_wall){corners[side], corners[(side + 1) % 4], SL_NO_ID, side, 0};
}

#endif
