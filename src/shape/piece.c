#include "shape/piece.h"

#include "base/formula.h"
#include "base/meet.h"

#include <float.h>

SL_DEFINE_SIGN(distance_excess_sign, sl_num_gap,
               (sl_vec2 a, sl_vec2 b, double radius, double other), a, b, radius, other)

int sl_compare_distance(sl_vec2 a, sl_vec2 b, double radius, double other_radius) {
  return distance_excess_sign(a, b, radius, other_radius);
}

static bool reaches_line_of(const sl_piece *line, const sl_piece *piece) {
  return sl_orient(line->a, line->b, piece->a) * sl_orient(line->a, line->b, piece->b) <= 0;
}

bool sl_pieces_touch(const sl_piece *p, const sl_piece *q) {
  if (!sl_boxes_meet(sl_piece_box(p), sl_piece_box(q))) return false;
  if (p->radius > 0 && q->radius > 0)
    return sl_compare_distance(p->a, q->a, p->radius, q->radius) <= 0;
  if (p->radius > 0) return sl_segment_reaches_disc(q->a, q->b, p->a, p->radius);
  if (q->radius > 0) return sl_segment_reaches_disc(p->a, p->b, q->a, q->radius);
  if (sl_same(p->b, q->a) || sl_same(p->a, q->b)) return true; // Spares neighbours the exact tests.
  return reaches_line_of(p, q) && reaches_line_of(q, p);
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

// Replaces `gap`, whose distance is squared, if these two points are nearer.
SL_INLINE void keep_nearer_points(sl_gap *gap, sl_vec2 on_a, sl_vec2 on_b) {
  sl_vec2 between = sl_sub(on_b, on_a);
  double squared = sl_dot(between, between);
  if (squared < gap->distance) *gap = (sl_gap){squared, on_a, on_b};
}

// The gap between the segments, radii aside, unless they cross.
static sl_gap gap_between_spines(const sl_piece *p, const sl_piece *q) {
  sl_gap gap = {HUGE_VAL, p->a, q->a};
  keep_nearer_points(&gap, p->a, sl_nearest_on_segment(q->a, q->b, p->a));
  keep_nearer_points(&gap, p->b, sl_nearest_on_segment(q->a, q->b, p->b));
  keep_nearer_points(&gap, sl_nearest_on_segment(p->a, p->b, q->a), q->a);
  keep_nearer_points(&gap, sl_nearest_on_segment(p->a, p->b, q->b), q->b);
  gap.distance = sqrt(gap.distance);
  return gap;
}

static sl_vec2 point_shared_by_segments(const sl_piece *p, const sl_piece *q) {
  if (sl_on_segment(q->a, q->b, p->a)) return p->a;
  if (sl_on_segment(q->a, q->b, p->b)) return p->b;
  if (sl_on_segment(p->a, p->b, q->a)) return q->a;
  if (sl_on_segment(p->a, p->b, q->b)) return q->b;
  return sl_segment_meets_line(p->a, p->b, q->a, q->b);
}

sl_gap sl_pieces_gap(const sl_piece *p, const sl_piece *q) {
  double reach = p->radius + q->radius;
  sl_gap gap = gap_between_spines(p, q);
  if (sl_pieces_touch(p, q)) {
    sl_vec2 shared = reach > 0 ? sl_point_between(gap.on_a, gap.on_b, p->radius / reach)
                               : point_shared_by_segments(p, q);
    return (sl_gap){0, shared, shared};
  }
  if (reach > 0) {
    sl_vec2 heading = sl_unit_or_zero(sl_sub(gap.on_b, gap.on_a));
    gap.on_a = sl_step(gap.on_a, heading, p->radius);
    gap.on_b = sl_step(gap.on_b, heading, -q->radius);
  }
  gap.distance = sl_max(gap.distance - reach, DBL_MIN);
  return gap;
}

static const sl_interval never_passes = {HUGE_VAL, -HUGE_VAL};

static sl_interval interval_hull(sl_interval a, sl_interval b) {
  return (sl_interval){sl_min(a.enter, b.enter), sl_max(a.leave, b.leave)};
}

// When start + time * rate is from `low` to `high`.
static sl_interval passage_through_range(double start, double rate, double low, double high) {
  if (rate == 0)
    return low <= start && start <= high ? (sl_interval){-HUGE_VAL, HUGE_VAL} : never_passes;
  double first = (low - start) / rate;
  double second = (high - start) / rate;
  return (sl_interval){sl_min(first, second), sl_max(first, second)};
}

static sl_interval passage_through_disc(sl_vec2 to_center, sl_vec2 heading, double radius) {
  double miss = fabs(sl_cross(heading, to_center));
  if (miss > radius) return never_passes;
  double half = sqrt((radius - miss) * (radius + miss));
  double middle = sl_dot(heading, to_center);
  return (sl_interval){middle - half, middle + half};
}

// When a moving point is within `reach` of the piece's segment.
static sl_interval passage_of_point(sl_vec2 point, sl_vec2 heading, const sl_piece *piece,
                                    double reach) {
  sl_interval ends = passage_through_disc(sl_sub(piece->a, point), heading, reach);
  if (sl_piece_is_spot(piece)) return ends;
  ends = interval_hull(ends, passage_through_disc(sl_sub(piece->b, point), heading, reach));
  sl_vec2 edge = sl_sub(piece->b, piece->a);
  sl_vec2 axis = sl_unit_or_zero(edge);
  sl_vec2 from_a = sl_sub(point, piece->a);
  sl_interval beside =
      passage_through_range(sl_dot(axis, from_a), sl_dot(axis, heading), 0, sl_dot(axis, edge));
  sl_interval close =
      passage_through_range(sl_cross(axis, from_a), sl_cross(axis, heading), -reach, reach);
  sl_interval both = {sl_max(beside.enter, close.enter), sl_min(beside.leave, close.leave)};
  return both.enter <= both.leave ? interval_hull(ends, both) : ends;
}

sl_interval sl_pieces_passage(const sl_piece *p, sl_vec2 heading, const sl_piece *q,
                              double margin) {
  double reach = p->radius + q->radius + margin;
  sl_vec2 back = sl_negate(heading);
  if (sl_piece_is_spot(p)) return passage_of_point(p->a, heading, q, reach);
  if (sl_piece_is_spot(q)) return passage_of_point(q->a, back, p, reach);
  return interval_hull(interval_hull(passage_of_point(p->a, heading, q, reach),
                                     passage_of_point(p->b, heading, q, reach)),
                       interval_hull(passage_of_point(q->a, back, p, reach),
                                     passage_of_point(q->b, back, p, reach)));
}
