// The horizon: for each direction from an eye, the wall that is seen there. It is a list of spans,
// each of which starts at a bearing and ends where the next one starts.
#ifndef SL_SIGHT_HORIZON_H
#define SL_SIGHT_HORIZON_H

#include "base/memory.h"
#include "base/predicates.h"
#include "index/tree.h"
#include "index/wall.h"

// Keys that differ by more than this are surely in order.
#define SL_KEY_DOUBT 0x1p-33
// The key of a whole turn.
#define SL_KEY_TURN 4.0

typedef enum sl_bearing_kind {
  SL_BEARING_CORNER,   // Towards `corner`.
  SL_BEARING_VECTOR,   // Along `direction` itself.
  SL_BEARING_CROSSING, // Towards where two straight walls cross; the second turns left from the
                       // first.
  // Each of these is one of two, which `root` tells apart. Its direction ends at the very place.
  SL_BEARING_TANGENT, // Touching the circle `wall`.
  SL_BEARING_CHORD,   // Towards where the line of the straight `wall` meets the circle `other`.
  SL_BEARING_RIMS     // Towards where the circles `wall` and `other` meet.
} sl_bearing_kind;

// A direction from the eye, kept in the terms that fix it exactly.
typedef struct sl_bearing {
  sl_vec2 direction; // Rounded, to within 2^-38 of its length.
  union {
    sl_vec2 corner;
    struct {
      uint32_t wall, other;
      double root; // The sign of a square root: -1 or 1.
    };
  };
  double key; // Grows with the angle from the horizon's first edge.
  sl_bearing_kind kind;
} sl_bearing;

typedef struct sl_span {
  sl_bearing start;
  uint32_t wall; // SL_NONE once the span is dropped; `next` is then a span before it.
  uint32_t next;
  uint64_t spare; // A size of 64 bytes makes indexing a shift.
} sl_span;

// In the tag of a circle that the eye is in.
#define SL_SEEN_FROM_INSIDE 0x80000000U

// A wall as the eye has it: a straight one runs towards larger angles.
typedef struct sl_seen {
  sl_wall wall;
  // Offsets p from the eye with dot(dual, p) > 1 are behind the wall, so that for a straight one,
  // the larger dot(dual, direction), the nearer. Good to 2^-43.
  sl_vec2 dual;
  double farthest; // Squared, and rounded up.
  double doubt; // Bounds the error of dot(dual, p), over the size of p. Infinite unless straight.
} sl_seen;

// Walls that every horizon has, and two that a query on a finished one may bring.
enum {
  SL_SEEN_RANGE,   // Nothing is in the way: the circle of the range, which may be infinite.
  SL_SEEN_BLOCKED, // The eye is on a solid, and nothing is seen.
  SL_SEEN_FIXED,
  SL_SEEN_GUEST = INT32_MAX - 1,
  SL_SEEN_HOST
};

// The list runs from the first span to the last, which only marks where it ends.
enum { SL_SPAN_FIRST, SL_SPAN_LAST };

typedef struct sl_horizon {
  sl_vec2 eye;
  sl_vec2 first_edge; // A unit vector.
  SL_ARRAY(sl_span) spans;
  SL_ARRAY(sl_seen) walls;
  sl_seen visitors[2];
} sl_horizon;

SL_INLINE const sl_seen *sl_seen_at(const sl_horizon *horizon, uint32_t index) {
  return index >= SL_SEEN_GUEST ? &horizon->visitors[index - SL_SEEN_GUEST]
                                : &horizon->walls.items[index];
}

SL_INLINE bool sl_is_seen_from_inside(const sl_wall *circle) {
  return (circle->tag & SL_SEEN_FROM_INSIDE) != 0;
}

// ---- Bearings ----

// The key of a direction whose parts along and across the first edge are given.
SL_INLINE double sl_key_of(double along, double across) {
  return 2 - copysign(1 + along / (fabs(along) + fabs(across)), across);
}

// The sign of cross(first, second), exactly.
int sl_bearing_turn(const sl_horizon *horizon, const sl_bearing *first, const sl_bearing *second);
// The key of a bearing that is so near the first edge that only exact arithmetic knows its side.
double sl_key_near_first_edge(const sl_horizon *horizon, const sl_bearing *bearing);

SL_INLINE void sl_set_key(const sl_horizon *horizon, sl_bearing *bearing) {
  sl_vec2 d = bearing->direction;
  bearing->key = sl_key_of(sl_dot(horizon->first_edge, d), sl_cross(horizon->first_edge, d));
  if (SL_UNLIKELY(!(fabs(bearing->key - 2) < 2 - SL_KEY_DOUBT / 4)))
    bearing->key = sl_key_near_first_edge(horizon, bearing);
}

// `corner` is not the eye. In place, since copying a bearing just after writing its fields stalls.
SL_INLINE void sl_aim_at(const sl_horizon *horizon, sl_bearing *bearing, const sl_vec2 *corner) {
  bearing->direction = sl_sub(*corner, horizon->eye);
  bearing->corner = *corner;
  bearing->kind = SL_BEARING_CORNER;
  sl_set_key(horizon, bearing);
}

SL_INLINE sl_bearing sl_bearing_to(const sl_horizon *horizon, sl_vec2 corner) {
  sl_bearing bearing;
  sl_aim_at(horizon, &bearing, &corner);
  return bearing;
}

SL_INLINE sl_bearing sl_bearing_along(const sl_horizon *horizon, sl_vec2 direction) {
  sl_bearing bearing = {direction, {{0, 0}}, 0, SL_BEARING_VECTOR};
  sl_set_key(horizon, &bearing);
  return bearing;
}

// Towards where two straight walls cross.
sl_bearing sl_bearing_of_crossing(const sl_horizon *horizon, uint32_t wall, uint32_t other);
// Finishes a bearing of the last two kinds, whose direction was summed from parts of about `size`.
void sl_finish_meeting(const sl_horizon *horizon, sl_bearing *bearing, double size);

// For one of those, which ends on the circle: whether that is on the side that the eye sees.
bool sl_is_on_seen_arc(const sl_horizon *horizon, const sl_wall *circle, const sl_bearing *bearing);

// The bearing's direction, to within a few roundings.
sl_vec2 sl_precise_direction(const sl_horizon *horizon, const sl_bearing *bearing);

// -1 if `first` is at a smaller angle than `second`, 0 if at the same, else 1.
SL_INLINE int sl_bearing_order(const sl_horizon *horizon, const sl_bearing *first,
                               const sl_bearing *second) {
  double lead = first->key - second->key;
  if (fabs(lead) > SL_KEY_DOUBT) return lead > 0 ? 1 : -1;
  if (first->kind == SL_BEARING_CORNER && second->kind == SL_BEARING_CORNER &&
      sl_same(first->corner, second->corner))
    return 0;
  return -sl_bearing_turn(horizon, first, second);
}

// Whether the bearing is from `from` on and before `to`, which is less than a half turn further.
SL_INLINE bool sl_bearing_is_between(const sl_horizon *horizon, const sl_bearing *from,
                                     const sl_bearing *bearing, const sl_bearing *to) {
  bool is_past = sl_bearing_order(horizon, from, bearing) <= 0;
  bool is_before = sl_bearing_order(horizon, bearing, to) < 0;
  return from->key - to->key > 1 ? is_past || is_before : is_past && is_before;
}

// 1 if straight wall `one` is nearer at the bearing than `other`, 0 if they meet there, else -1.
int sl_depth_order(const sl_horizon *horizon, const sl_wall *one, const sl_wall *other,
                   const sl_bearing *bearing);

// How far from a straight wall's a to its b the bearing meets it, to 2^-47.
double sl_fraction_at(const sl_horizon *horizon, const sl_wall *wall, const sl_bearing *bearing);

// ---- Walls ----

// cross(a - eye, b - a): its sign exactly, and its size to 2^-43.
SL_INLINE double sl_wall_gap(sl_vec2 eye, sl_vec2 a, sl_vec2 b) {
  double left = (a.x - eye.x) * (b.y - a.y);
  double right = (a.y - eye.y) * (b.x - a.x);
  if (SL_LIKELY(fabs(left - right) >= (fabs(left) + fabs(right)) / 256)) return left - right;
  return sl_cross_precisely(eye, a, a, b);
}

// The same whichever way the wall runs, given the gap for that way.
SL_INLINE sl_vec2 sl_dual_of(sl_vec2 a, sl_vec2 b, double gap) {
  return sl_scale(sl_perp(sl_sub(a, b)), 1 / gap);
}

// Fills in the rest of a straight wall that has its dual.
SL_INLINE void sl_bound_wall(sl_seen *seen, sl_vec2 eye) {
  sl_vec2 to_a = sl_sub(seen->wall.a, eye);
  sl_vec2 to_b = sl_sub(seen->wall.b, eye);
  seen->farthest = sl_max(sl_dot(to_a, to_a), sl_dot(to_b, to_b)) * (1 + SL_KEY_DOUBT);
  seen->doubt = sl_magnitude(seen->dual) * SL_KEY_DOUBT;
}

// Fills in the rest of a straight wall whose gap is above zero.
SL_INLINE void sl_measure_wall(sl_seen *seen, sl_vec2 eye, double gap) {
  seen->dual = sl_dual_of(seen->wall.a, seen->wall.b, gap);
  sl_bound_wall(seen, eye);
}

// Fills in the rest of a circle that is seen from inside.
void sl_measure_inner_circle(sl_seen *seen, sl_vec2 eye);
// Fills in the rest of a circle that the eye is outside, and finds its tangents. Each direction
// ends on the circle.
void sl_measure_outer_circle(const sl_horizon *horizon, sl_seen *seen, uint32_t index,
                             sl_bearing tangents[2]);

// ---- Which of two walls is nearer between two bearings ----

// The stretch is cut in `cuts + 1` pieces. A piece's lead is 1 if the challenger is nearer, -1 if
// the holder is, and 0 if they are in the same place.
typedef struct sl_verdict {
  int cuts;
  int leads[3];
  sl_bearing cut[2];
  bool touches; // They meet somewhere in the stretch, or at an end of it.
} sl_verdict;

// Both walls cover all of the stretch, which has some width. Neither is infinite or
// SL_SEEN_BLOCKED.
void sl_contest(const sl_horizon *horizon, uint32_t challenger, uint32_t holder,
                const sl_bearing *from, const sl_bearing *to, sl_verdict *verdict);

// Whether a straight wall, which covers the stretch, has a point there in the circle's disc.
bool sl_wall_enters_disc(const sl_horizon *horizon, uint32_t wall, uint32_t circle,
                         const sl_bearing *from, const sl_bearing *to, bool counts_rim);

// 1 if the circle is wholly before the line of a straight wall, -1 if wholly behind, 0 if unsure.
SL_INLINE int sl_circle_before_line(const sl_horizon *horizon, const sl_wall *circle,
                                    sl_vec2 dual) {
  sl_vec2 to_center = sl_sub(circle->a, horizon->eye);
  double middle = sl_dot(dual, to_center) - 1;
  double radius = circle->b.x + SL_KEY_DOUBT * (sl_magnitude(to_center) + circle->b.x);
  return middle * middle > sl_dot(dual, dual) * radius * radius ? -sl_sign(middle) : 0;
}

// For straight walls: the challenger's lead at a bearing, or 0 if rounding leaves it in doubt.
SL_INLINE int sl_plain_lead(const sl_seen *challenger, const sl_seen *holder, sl_vec2 direction) {
  double lead = sl_dot(sl_sub(challenger->dual, holder->dual), direction);
  double doubt = (challenger->doubt + holder->doubt) * sl_magnitude(direction);
  return (lead > doubt) - (lead < -doubt);
}

#endif
