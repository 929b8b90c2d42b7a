#include "shape/edge.h"

#include "base/formula.h"
#include "base/meet.h"

#include <float.h>

SL_DEFINE_SIGN(distance_excess_sign, sl_num_gap,
               (sl_vec2 a, sl_vec2 b, double radius, double other), a, b, radius, other)

int sl_compare_distance(sl_vec2 a, sl_vec2 b, double radius, double other_radius) {
  return distance_excess_sign(a, b, radius, other_radius);
}

bool sl_edges_touch(const sl_edge *p, const sl_edge *q) {
  if (!sl_boxes_meet(sl_edge_box(p), sl_edge_box(q))) return false;
  if (p->radius > 0 && q->radius > 0)
    return sl_compare_distance(p->a, q->a, p->radius, q->radius) <= 0;
  if (p->radius > 0) return sl_segment_reaches_disc(q->a, q->b, p->a, p->radius);
  if (q->radius > 0) return sl_segment_reaches_disc(p->a, p->b, q->a, q->radius);
  if (sl_same(p->b, q->a) || sl_same(p->a, q->b)) return true; // Spares neighbours the exact tests.
  return sl_segments_touch(p->a, p->b, q->a, q->b);
}

sl_vec2 sl_nearest_on_segment(sl_vec2 a, sl_vec2 b, sl_vec2 p) {
  sl_vec2 edge = sl_sub(b, a);
  double progress = sl_dot(sl_sub(p, a), edge);
  double squared = sl_dot(edge, edge);
  if (progress <= 0) return a;
  if (progress >= squared) return b;
  // A level or upright edge needs no rounding, so equal gaps on a tile map come out equal.
  if (edge.x == 0) return (sl_vec2){a.x, p.y};
  if (edge.y == 0) return (sl_vec2){p.x, a.y};
  return sl_step(a, edge, progress / squared);
}

typedef struct point_pair {
  sl_vec2 on_a, on_b;
  double squared; // The square of their distance.
} point_pair;

SL_INLINE point_pair nearer_pair(point_pair best, sl_vec2 on_a, sl_vec2 on_b) {
  double squared = sl_dot(sl_sub(on_b, on_a), sl_sub(on_b, on_a));
  return squared < best.squared ? (point_pair){on_a, on_b, squared} : best;
}

// The gap between the segments, radii aside, unless they cross.
static sl_gap gap_between_segments(const sl_edge *p, const sl_edge *q) {
  point_pair best = {p->a, q->a, HUGE_VAL};
  best = nearer_pair(best, p->a, sl_nearest_on_segment(q->a, q->b, p->a));
  best = nearer_pair(best, p->b, sl_nearest_on_segment(q->a, q->b, p->b));
  best = nearer_pair(best, sl_nearest_on_segment(p->a, p->b, q->a), q->a);
  best = nearer_pair(best, sl_nearest_on_segment(p->a, p->b, q->b), q->b);
  return (sl_gap){sqrt(best.squared), best.on_a, best.on_b};
}

sl_vec2 sl_first_shared_point(sl_vec2 a, sl_vec2 b, sl_vec2 c, sl_vec2 d) {
  int side_c = sl_orient(a, b, c);
  int side_d = sl_orient(a, b, d);
  if (side_c && side_d) return sl_segment_meets_line(a, b, c, d);
  if (side_c || side_d) return side_c ? d : c;
  if (sl_box_holds(sl_box_of(c, d), a)) return a;
  return sl_dot_sign(a, b, c, d) >= 0 ? c : d;
}

sl_gap sl_edges_gap(const sl_edge *p, const sl_edge *q) {
  double reach = p->radius + q->radius;
  sl_gap gap = gap_between_segments(p, q);
  if (sl_edges_touch(p, q)) {
    sl_vec2 shared = reach > 0 ? sl_point_between(gap.on_a, gap.on_b, p->radius / reach)
                               : sl_first_shared_point(p->a, p->b, q->a, q->b);
    return (sl_gap){0, shared, shared};
  }
  if (reach > 0) {
    sl_vec2 heading = sl_unit_or_zero(sl_sub(gap.on_b, gap.on_a));
    gap.on_a = sl_step(gap.on_a, heading, p->radius);
    gap.on_b = sl_step(gap.on_b, heading, -q->radius);
  }
  gap.distance = sl_max(gap.distance - reach, DBL_MIN); // Only touching gives 0.
  return gap;
}

static const sl_interval empty_interval = {HUGE_VAL, -HUGE_VAL};

static sl_interval interval_hull(sl_interval a, sl_interval b) {
  return (sl_interval){sl_min(a.enter, b.enter), sl_max(a.leave, b.leave)};
}

// When start + time * rate is from `low` to `high`.
static sl_interval times_in_range(double start, double rate, double low, double high) {
  if (rate == 0)
    return low <= start && start <= high ? (sl_interval){-HUGE_VAL, HUGE_VAL} : empty_interval;
  double first = (low - start) / rate;
  double second = (high - start) / rate;
  return (sl_interval){sl_min(first, second), sl_max(first, second)};
}

static sl_interval times_in_disc(sl_vec2 to_center, sl_vec2 heading, double radius) {
  double miss = fabs(sl_cross(heading, to_center));
  if (miss > radius) return empty_interval;
  double half = sqrt((radius - miss) * (radius + miss));
  double middle = sl_dot(heading, to_center);
  return (sl_interval){middle - half, middle + half};
}

// When a moving point is within `reach` of the edge's segment.
static sl_interval times_near_edge(sl_vec2 point, sl_vec2 heading, const sl_edge *edge,
                                   double reach) {
  sl_interval ends = times_in_disc(sl_sub(edge->a, point), heading, reach);
  if (sl_edge_is_point(edge)) return ends;
  ends = interval_hull(ends, times_in_disc(sl_sub(edge->b, point), heading, reach));
  sl_vec2 axis = sl_unit_or_zero(sl_sub(edge->b, edge->a));
  sl_vec2 from_a = sl_sub(point, edge->a);
  sl_interval beside = times_in_range(sl_dot(axis, from_a), sl_dot(axis, heading), 0,
                                      sl_dot(axis, sl_sub(edge->b, edge->a)));
  sl_interval close =
      times_in_range(sl_cross(axis, from_a), sl_cross(axis, heading), -reach, reach);
  sl_interval both = {sl_max(beside.enter, close.enter), sl_min(beside.leave, close.leave)};
  return both.enter <= both.leave ? interval_hull(ends, both) : ends;
}

sl_interval sl_edges_overlap_times(const sl_edge *p, sl_vec2 heading, const sl_edge *q,
                                   double margin) {
  double reach = p->radius + q->radius + margin;
  sl_vec2 back = sl_negate(heading);
  if (sl_edge_is_point(p)) return times_near_edge(p->a, heading, q, reach);
  if (sl_edge_is_point(q)) return times_near_edge(q->a, back, p, reach);
  return interval_hull(
      interval_hull(times_near_edge(p->a, heading, q, reach),
                    times_near_edge(p->b, heading, q, reach)),
      interval_hull(times_near_edge(q->a, back, p, reach), times_near_edge(q->b, back, p, reach)));
}
