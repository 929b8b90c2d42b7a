// The straight parts of a path. The walker's centre goes round each corner or circle on a circle
// that is larger by its own radius, and from one such circle to the next along a common tangent.
#ifndef SL_PATH_TANGENT_H
#define SL_PATH_TANGENT_H

#include "base/predicates.h"

// What a path turns around. "Left" is the side that angles grow towards.
typedef struct sl_pivot {
  sl_vec2 center;
  double radius; // Of the obstacle: 0 for a corner.
  int side;      // 1 if it is on the walker's left, -1 on the right, 0 for an end of the trip.
} sl_pivot;

typedef struct sl_tangent {
  sl_pivot ends[2];
  double walker;     // Its radius.
  sl_vec2 direction; // A unit vector, to within SL_TANGENT_ERROR.
  double length;
  bool is_parallel; // Exactly so, to the line between the centres.
} sl_tangent;

// The squared length loses at most 12 bits to cancellation before it is computed exactly, and the
// direction half as many. The rest is room for a few roundings.
#define SL_TANGENT_ERROR 0x1p-44

// Of the tangent, to within a rounding. It is below 0 if there is none.
double sl_exact_squared_length(sl_pivot from, sl_pivot to, double walker);

// How much further left of the tangent the second centre is than the first. The two terms never
// have opposite signs, so nothing cancels between them.
SL_INLINE double sl_shift_between(sl_pivot from, sl_pivot to, double walker) {
  return (to.side * to.radius - from.side * from.radius) + (to.side - from.side) * walker;
}

// A tangent's direction, times the square of the span between the centres.
SL_INLINE sl_vec2 sl_scaled_tangent(sl_vec2 span, double length, double shift) {
  return sl_step(sl_scale(span, length), sl_perp(span), -shift);
}

// False if there is no such tangent. tangent.c has the formula.
SL_INLINE bool sl_tangent_between(sl_pivot from, sl_pivot to, double walker, sl_tangent *tangent) {
  sl_vec2 span = sl_sub(to.center, from.center);
  double squared = sl_dot(span, span);
  double shift = sl_shift_between(from, to, walker);
  tangent->ends[0] = from;
  tangent->ends[1] = to;
  tangent->walker = walker;
  tangent->is_parallel = shift == 0;
  double rest = squared - shift * shift;
  if (SL_UNLIKELY(fabs(rest) < squared * 0x1p-12)) rest = sl_exact_squared_length(from, to, walker);
  if (rest < 0 || squared == 0) return false;
  tangent->length = sqrt(rest);
  tangent->direction = sl_scale(sl_scaled_tangent(span, tangent->length, shift), 1 / squared);
  return true;
}

// Where the walker's centre is at one end, rounded.
SL_INLINE sl_vec2 sl_tangent_end(const sl_tangent *tangent, int end) {
  const sl_pivot *pivot = &tangent->ends[end];
  return sl_step(pivot->center, sl_perp(tangent->direction),
                 -pivot->side * (pivot->radius + tangent->walker));
}

// ---- Exact signs. Below, r is the walker's radius and t is its centre at one end. ----

// How far left of the tangent's line p is, less `border` * (r + radius). `border` is -1, 0 or 1.
int sl_tangent_side(const sl_tangent *tangent, sl_vec2 p, int border, double radius);
// How far p is ahead of t.
int sl_tangent_ahead(const sl_tangent *tangent, int end, sl_vec2 p);
// |p - t| - |r + radius|
int sl_tangent_gap(const sl_tangent *tangent, int end, sl_vec2 p, double radius);
// dot(b - a, t - a)
int sl_tangent_foot(const sl_tangent *tangent, int end, sl_vec2 a, sl_vec2 b);
// How far left of the line from a to b t is, less `border` * r.
int sl_tangent_end_side(const sl_tangent *tangent, int end, sl_vec2 a, sl_vec2 b, int border);
// cross(b - a, direction)
int sl_tangent_cross(const sl_tangent *tangent, sl_vec2 a, sl_vec2 b);

// ---- Headings ----

// A heading is a direction as a number that grows by 1 with each quarter turn, up to 4. A walker
// with a radius needs the length of every turn, so its headings are true angles. A point has the
// cheaper pseudo-angle y / (x + y).
SL_INLINE double sl_heading_of(sl_vec2 direction, double walker) {
  if (walker == 0)
    return 2 - copysign(1 + direction.x / (fabs(direction.x) + fabs(direction.y)), direction.y);
  // The angle in the first eighth of a turn is unfolded by signs, which takes no branch.
  double x = fabs(direction.x);
  double y = fabs(direction.y);
  double eighth = sl_angle_of((sl_vec2){sl_max(x, y), sl_min(x, y)}) * (2 / SL_PI);
  double from_y_axis = 0.5 + copysign(0.5 - eighth, x - y);
  return 2 - copysign(1 + copysign(from_y_axis, direction.x), direction.y);
}

// Headings that are closer than this may be equal: a few times SL_TANGENT_ERROR.
#define SL_HEADING_ERROR 0x1p-40

// A difference of headings, from -8 to 8, as a turn from 0 to 4. One within rounding of a whole
// turn comes out near 0, and may be just below it.
SL_INLINE double sl_wrap_turn(double turn) {
  return turn - 4 * ((int)(turn * 0.25 + (3 + SL_HEADING_ERROR / 4)) - 3);
}

#endif
