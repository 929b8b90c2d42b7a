// Two edges first touch at a corner or centre of one, so each impact is that of a moving point on
// a capsule: the other edge, fattened by both radii.
#include "shape/impact.h"

#include "base/formula.h"

typedef struct approach {
  sl_vec2 point, motion;
  double radius, other_radius; // The capsule's radius is their sum, which may be no double.
} approach;

// The point at time 0 or 1, less `from`. It is part of each formula, as the sum may be no double.
SL_INLINE sl_num2 offset_at(sl_exact *e, const approach *path, sl_vec2 from, double time) {
  return sl_num2_add(e, sl_num2_between(e, from, path->point),
                     sl_num2_of(e, sl_scale(path->motion, time)));
}

SL_INLINE sl_num reach_squared(sl_exact *e, const approach *path) {
  return sl_num_square(e,
                       sl_num_add(e, sl_num_of(e, path->radius), sl_num_of(e, path->other_radius)));
}

// Above zero if the point is out of reach of `center`.
SL_INLINE sl_num disc_excess(sl_exact *e, const approach *path, sl_vec2 center, double time) {
  sl_num2 offset = offset_at(e, path, center, time);
  return sl_num_sub(e, sl_num2_dot(e, offset, offset), reach_squared(e, path));
}
SL_DEFINE_SIGN(disc_excess_sign, disc_excess, (const approach *path, sl_vec2 center, double time),
               path, center, time)

// Above zero if the point is out of reach of the line through `on` along head - tail.
SL_INLINE sl_num line_excess(sl_exact *e, const approach *path, sl_vec2 on, sl_vec2 tail,
                             sl_vec2 head, double time) {
  sl_num2 line = sl_num2_between(e, tail, head);
  sl_num height = sl_num2_cross(e, line, offset_at(e, path, on, time));
  return sl_num_sub(e, sl_num_square(e, height),
                    sl_num_mul(e, reach_squared(e, path), sl_num2_dot(e, line, line)));
}
SL_DEFINE_SIGN(line_excess_sign, line_excess,
               (const approach *path, sl_vec2 on, sl_vec2 tail, sl_vec2 head, double time), path,
               on, tail, head, time)
SL_DEFINE_VALUE(line_excess_value, line_excess,
                (const approach *path, sl_vec2 on, sl_vec2 tail, sl_vec2 head, double time), path,
                on, tail, head, time)

// cross(head - tail, the end of the path - on)
SL_INLINE sl_num end_side(sl_exact *e, const approach *path, sl_vec2 on, sl_vec2 tail,
                          sl_vec2 head) {
  return sl_num2_cross(e, sl_num2_between(e, tail, head), offset_at(e, path, on, 1));
}
SL_DEFINE_SIGN(end_side_sign, end_side,
               (const approach *path, sl_vec2 on, sl_vec2 tail, sl_vec2 head), path, on, tail, head)

static int end_progress_sign(const approach *path, sl_vec2 from, sl_vec2 tail, sl_vec2 head) {
  return -end_side_sign(path, from, sl_perp(tail), sl_perp(head));
}

static const sl_vec2 no_offset = {0, 0};

static bool path_reaches_point(const approach *path, sl_vec2 center) {
  if (sl_dot_sign(no_offset, path->motion, path->point, center) <= 0) return false;
  if (line_excess_sign(path, center, no_offset, path->motion, 0) > 0) return false;
  return end_progress_sign(path, center, no_offset, path->motion) > 0 ||
         disc_excess_sign(path, center, 1) <= 0;
}

// Whether the path crosses the segment, or ends within reach of a point between its ends.
static bool path_reaches_face(const approach *path, sl_vec2 a, sl_vec2 b) {
  if (end_side_sign(path, a, a, b) != sl_orient(a, b, path->point) &&
      sl_cross_sign(no_offset, path->motion, path->point, a) !=
          sl_cross_sign(no_offset, path->motion, path->point, b))
    return true;
  return path->radius + path->other_radius > 0 && line_excess_sign(path, a, a, b, 1) <= 0 &&
         end_progress_sign(path, a, a, b) > 0 && end_progress_sign(path, b, a, b) < 0;
}

// Half the chord that the path's line cuts from the disc, in units of length.
static double path_half_chord(const approach *path, sl_vec2 center, double speed) {
  double reach = fabs(path->radius + path->other_radius);
  double miss = fabs(sl_cross_value(no_offset, path->motion, path->point, center)) / speed;
  // Up to here the subtraction magnifies the error of `miss` by at most 20.
  if (miss <= 0.95 * reach) return sqrt((reach - miss) * (reach + miss));
  return sqrt(sl_max(-line_excess_value(path, center, no_offset, path->motion, 0), 0)) / speed;
}

// The impact's point is on the capsule's segment, here and in impact_on_face.
static sl_impact impact_on_point(const approach *path, sl_vec2 center, double speed) {
  sl_vec2 heading = sl_unit_or_zero(path->motion);
  sl_vec2 to_center = sl_sub(center, path->point);
  double half = path->radius + path->other_radius > 0 ? path_half_chord(path, center, speed) : 0;
  double across = sl_cross_value(no_offset, path->motion, path->point, center) / speed;
  sl_vec2 normal = sl_unit_or_zero(sl_step(sl_scale(heading, -half), sl_perp(heading), -across));
  if (sl_same(normal, no_offset)) normal = sl_negate(heading);
  return (sl_impact){(sl_dot(heading, to_center) - half) / speed, 0, center, normal, false};
}

static sl_impact impact_on_face(const approach *path, sl_vec2 a, sl_vec2 b, double speed) {
  double length = sl_length(sl_sub(b, a));
  double height = sl_cross_value(a, b, a, path->point);
  double rate = fabs(sl_cross_value(a, b, no_offset, path->motion));
  double depth = (path->radius + path->other_radius) * length;
  double gap = fabs(height) - depth;
  // Dividing by the rate magnifies what that subtraction loses, so beyond 4 times it is avoided.
  if (depth > 0 && rate < speed * length / 4)
    gap = line_excess_value(path, a, a, b, 0) / (fabs(height) + depth);
  sl_vec2 normal = sl_unit_or_zero(sl_scale(sl_perp(sl_sub(b, a)), copysign(1, height)));
  double time = gap / rate;
  sl_vec2 point = sl_nearest_on_segment(a, b, sl_step(path->point, path->motion, time));
  return (sl_impact){time, 0, point, normal, false};
}

typedef struct capsule_search {
  sl_vec2 motion;
  double speed;
  double error; // Bounds the rounding of a length.
  sl_impact best;
  bool found;
} capsule_search;

bool sl_impact_precedes(const sl_impact *impact, const sl_impact *other, sl_vec2 motion) {
  if (fabs(impact->time - other->time) > sl_min(impact->error, other->error))
    return impact->time < other->time;
  if (impact->on_face != other->on_face) return impact->on_face;
  return sl_dot(impact->normal, motion) < sl_dot(other->normal, motion);
}

// Turns an impact on a capsule into one between the edges, and keeps it if it is the first.
static void offer_impact(capsule_search *search, const approach *path, sl_impact impact,
                         bool reversed) {
  impact.time = sl_min(sl_max(impact.time, 0), 1);
  impact.error = search->error / search->speed;
  if (reversed) {
    impact.normal = sl_negate(impact.normal);
    impact.point = path->point;
  }
  impact.point = sl_step(impact.point, impact.normal, path->other_radius);
  if (!search->found || sl_impact_precedes(&impact, &search->best, search->motion))
    search->best = impact;
  search->found = true;
}

// If `reversed`, the path is that of a corner of the fixed edge, relative to the moving one.
static void try_capsule(capsule_search *search, const approach *path, const sl_edge *capsule,
                        bool reversed) {
  sl_vec2 a = capsule->a;
  sl_vec2 b = capsule->b;
  bool at_a = path_reaches_point(path, a);
  bool at_b = !sl_same(a, b) && path_reaches_point(path, b);
  if (at_a) offer_impact(search, path, impact_on_point(path, a, search->speed), reversed);
  if (at_b) offer_impact(search, path, impact_on_point(path, b, search->speed), reversed);
  if (sl_orient(a, b, path->point) * sl_cross_sign(a, b, no_offset, path->motion) >= 0) return;
  if (!at_a && !at_b && !path_reaches_face(path, a, b)) return;

  sl_impact impact = impact_on_face(path, a, b, search->speed);
  sl_vec2 axis = sl_unit_or_zero(sl_sub(b, a));
  sl_vec2 center = sl_step(path->point, path->motion, sl_clamp(impact.time, 0, 1));
  double inset = sl_min(sl_dot(axis, sl_sub(center, a)), sl_dot(axis, sl_sub(b, center)));
  impact.on_face = inset > search->error;
  // A path that reaches an end may have missed the face, or reached its line only out of time.
  if ((at_a || at_b) &&
      !(inset >= 0 && fabs(impact.time - 0.5) <= 0.5 + search->error / search->speed))
    return;
  offer_impact(search, path, impact, reversed);
}

// Whether the edges lie flat against each other, over more than a point, at the impact.
static bool meet_face_to_face(const capsule_search *search, const sl_edge *moving,
                              const sl_edge *fixed) {
  if (sl_cross_sign(moving->a, moving->b, fixed->a, fixed->b) != 0) return false;
  sl_vec2 axis = sl_unit_or_zero(sl_sub(fixed->b, fixed->a));
  sl_vec2 shift = sl_step(sl_negate(fixed->a), search->motion, search->best.time);
  double from = sl_dot(axis, sl_add(moving->a, shift));
  double to = sl_dot(axis, sl_add(moving->b, shift));
  double length = sl_dot(axis, sl_sub(fixed->b, fixed->a));
  return sl_min(sl_max(from, to), length) - sl_max(sl_min(from, to), 0) > search->error;
}

static capsule_search capsule_search_for(const sl_edge *moving, sl_vec2 motion,
                                         const sl_edge *fixed) {
  double size = sl_box_magnitude(sl_box_union(sl_edge_box(moving), sl_edge_box(fixed)));
  return (capsule_search){.motion = motion,
                          .speed = sl_max(sl_length(motion), SL_NEGLIGIBLE_LENGTH),
                          .error = SL_LENGTH_ERROR * size};
}

bool sl_edges_impact(const sl_edge *moving, sl_vec2 motion, const sl_edge *fixed,
                     sl_impact *impact) {
  capsule_search search = capsule_search_for(moving, motion, fixed);
  bool both_edges = !sl_edge_is_point(moving) && !sl_edge_is_point(fixed);
  for (int i = 0; i <= both_edges; i++) {
    approach forward = {i ? moving->b : moving->a, motion, moving->radius, fixed->radius};
    approach backward = {i ? fixed->b : fixed->a, sl_negate(motion), moving->radius, fixed->radius};
    if (both_edges || sl_edge_is_point(moving)) try_capsule(&search, &forward, fixed, false);
    if (!sl_edge_is_point(moving)) try_capsule(&search, &backward, moving, true);
  }
  if (!search.found) return false;
  if (both_edges && !search.best.on_face && meet_face_to_face(&search, moving, fixed)) {
    sl_vec2 normal = sl_unit_or_zero(sl_perp(sl_sub(fixed->b, fixed->a)));
    search.best.normal = sl_dot(normal, motion) > 0 ? sl_negate(normal) : normal;
    search.best.on_face = true;
  }
  *impact = search.best;
  return true;
}

bool sl_rim_impact(const sl_edge *moving, sl_vec2 motion, const sl_edge *rim, sl_impact *impact) {
  approach path = {moving->a, motion, -moving->radius, rim->radius};
  if (disc_excess_sign(&path, rim->a, 1) < 0) return false;
  capsule_search search = capsule_search_for(moving, motion, rim);
  sl_vec2 heading = sl_unit_or_zero(motion);
  double distance =
      sl_dot(heading, sl_sub(rim->a, moving->a)) + path_half_chord(&path, rim->a, search.speed);
  sl_vec2 normal = sl_unit_or_zero(sl_step(sl_sub(rim->a, moving->a), heading, -distance));
  *impact = (sl_impact){sl_clamp(distance / search.speed, 0, 1), search.error / search.speed,
                        sl_step(rim->a, normal, -rim->radius), normal, true};
  return true;
}
