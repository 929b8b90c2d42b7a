// Draws a horizon as an outline: a piece of wall or an arc for each span, cut at the range, and a
// shadow's edge wherever one piece ends away from where the next begins.
#include "base/meet.h"
#include "base/ray.h"
#include "sight/region.h"

// A point of the outline. The offset from the eye keeps bits that a far-off world point loses.
typedef struct outline_spot {
  sl_vec2 point, offset;
} outline_spot;

typedef struct outline_pen {
  sl_region *region;
  sl_horizon *horizon;
  sl_ring *ring;
  size_t count;
  size_t spare;  // Points that the spans still to come may need, arcs aside.
  sl_vec2 at;    // Where the last piece ended.
  uint32_t wall; // The seen wall of that piece.
  double twice_area;
  double arc_step;
  bool has_arc; // An arc of the range has been begun, and may still grow.
  sl_bearing arc_from, arc_to;
} outline_pen;

bool sl_ring_reserve(sl_survey *survey, sl_ring *ring, size_t count) {
  const sl_allocator *allocator = &survey->allocator;
  survey->out_of_memory |= !SL_RESERVE(allocator, ring->points, count) ||
                           !SL_RESERVE(allocator, ring->edges, count) ||
                           !SL_RESERVE(allocator, ring->circles, count);
  return !survey->out_of_memory;
}

// Writes the next point, which counts only if `keep`: cheaper than a branch that cannot be guessed.
SL_INLINE void put_point(outline_pen *pen, sl_vec2 point, sl_region_edge edge, uint32_t circle,
                         bool keep) {
  pen->ring->points.items[pen->count] = point;
  pen->ring->edges.items[pen->count] = edge;
  pen->ring->circles.items[pen->count] = circle;
  pen->count += keep;
}

// ---- Where a bearing meets a wall ----

SL_INLINE outline_spot spot_at_fraction(sl_vec2 eye, const sl_wall *wall, double fraction) {
  sl_vec2 part = sl_scale(sl_sub(wall->b, wall->a), fraction);
  const sl_vec2 points[2] = {sl_add(wall->a, part), wall->b};
  return (outline_spot){points[fraction == 1], sl_add(sl_sub(wall->a, eye), part)};
}

static bool is_same_place(const sl_wall *one, const sl_wall *other) {
  return sl_same(one->a, other->a) && sl_same(one->b, other->b);
}

// Whether the bearing is known to point at a place on this wall.
static bool bearing_names(const sl_horizon *horizon, const sl_bearing *bearing,
                          const sl_wall *wall) {
  return bearing->kind > SL_BEARING_VECTOR &&
         (is_same_place(&sl_seen_at(horizon, bearing->wall)->wall, wall) ||
          is_same_place(&sl_seen_at(horizon, bearing->other)->wall, wall));
}

// The place that a crossing, or a meeting of a wall and a circle, points at.
static outline_spot spot_of_meeting(const sl_horizon *horizon, const sl_bearing *bearing) {
  const sl_wall *wall = &sl_seen_at(horizon, bearing->wall)->wall;
  const sl_wall *other = &sl_seen_at(horizon, bearing->other)->wall;
  if (bearing->kind == SL_BEARING_ALONG)
    return spot_at_fraction(horizon->eye, wall, bearing->fraction);
  double side_a = sl_cross_value(other->a, other->b, other->a, wall->a);
  double side_b = sl_cross_value(other->a, other->b, other->a, wall->b);
  outline_spot spot =
      spot_at_fraction(horizon->eye, wall, sl_clamp(side_a / (side_a - side_b), 0, 1));
  if (other->a.x == other->b.x) spot.point.x = other->a.x;
  if (other->a.y == other->b.y) spot.point.y = other->a.y;
  return spot;
}

static SL_NOINLINE outline_spot spot_on_wall_with_care(const sl_horizon *horizon,
                                                       const sl_wall *wall,
                                                       const sl_bearing *bearing) {
  if (bearing_names(horizon, bearing, wall)) return spot_of_meeting(horizon, bearing);
  return spot_at_fraction(horizon->eye, wall, sl_fraction_at(horizon, wall, bearing));
}

SL_INLINE outline_spot spot_on_wall(const sl_horizon *horizon, const sl_wall *wall,
                                    const sl_bearing *bearing) {
  sl_vec2 d = bearing->direction;
  sl_vec2 to_a = sl_sub(wall->a, horizon->eye);
  sl_vec2 to_b = sl_sub(wall->b, horizon->eye);
  double side_a = sl_cross(d, to_a);
  double side_b = sl_cross(d, to_b);
  // Rounding moves the point by the wall's length times the sides' error over their difference.
  double far = sl_max(sl_magnitude(to_a), sl_magnitude(to_b));
  double slip = sl_magnitude(d) * far * sl_magnitude(sl_sub(wall->b, wall->a));
  bool is_sharp = slip < 32 * (side_b - side_a) * sl_max(far / 2, sl_magnitude(horizon->eye));
  bool is_exact_or_plain =
      bearing->kind != SL_BEARING_CROSSING && bearing->kind != SL_BEARING_ALONG;
  if (SL_UNLIKELY(!is_sharp || !is_exact_or_plain))
    return spot_on_wall_with_care(horizon, wall, bearing);
  return spot_at_fraction(horizon->eye, wall, sl_clamp(side_a / (side_a - side_b), 0, 1));
}

static outline_spot spot_on_circle(const sl_horizon *horizon, const sl_wall *circle,
                                   const sl_bearing *bearing) {
  sl_vec2 eye = horizon->eye;
  sl_vec2 d = bearing->direction;
  if (bearing_names(horizon, bearing, circle))
    return bearing->kind != SL_BEARING_ALONG ? (outline_spot){sl_add(eye, d), d}
                                             : spot_of_meeting(horizon, bearing);
  if (bearing->kind == SL_BEARING_CROSSING || bearing->kind == SL_BEARING_ALONG)
    d = sl_precise_direction(horizon, bearing);
  d = sl_scale(d, sl_direction_scale(d));
  double chord = bearing->kind == SL_BEARING_CORNER
                     ? sl_chord_measure(eye, eye, bearing->corner, circle->a, circle->b.x)
                     : sl_chord_measure(eye, (sl_vec2){0, 0}, d, circle->a, circle->b.x);
  if (bearing->kind == SL_BEARING_CORNER) d = bearing->direction;
  double half = sqrt(sl_max(chord, 0));
  double along =
      sl_dot(d, sl_sub(circle->a, eye)) + (sl_is_seen_from_inside(circle) ? half : -half);
  sl_vec2 offset = sl_scale(d, sl_max(along, 0) / sl_dot(d, d));
  return (outline_spot){sl_add(eye, offset), offset};
}

// ---- Pieces ----

// Two pieces whose ends differ by a rounding: do they really meet? If so, mends `start`.
static SL_NOINLINE bool pieces_meet(const outline_pen *pen, uint32_t index,
                                    const sl_bearing *bearing, sl_vec2 *start) {
  const sl_wall *before = &pen->horizon->walls.items[pen->wall].wall;
  const sl_wall *wall = &pen->horizon->walls.items[index].wall;
  if (pen->wall == SL_SEEN_BLOCKED || index == SL_SEEN_BLOCKED) return false;
  if (!sl_wall_is_round(before) && !sl_wall_is_round(wall) &&
      sl_depth_order(pen->horizon, before, wall, bearing))
    return false;
  if (!sl_wall_is_round(before) && sl_same(before->b, pen->at))
    *start = pen->at; // Keep the corner.
  return true;
}

// Starts a piece of the seen wall `index`, after the shadow's edge that leads to it, if any.
SL_INLINE void begin_piece(outline_pen *pen, uint32_t index, const sl_bearing *bearing,
                           sl_vec2 start) {
  const sl_wall *before = &pen->horizon->walls.items[pen->wall].wall;
  const sl_wall *wall = &pen->horizon->walls.items[index].wall;
  double jump = sl_magnitude(sl_sub(start, pen->at));
  bool meets = jump == 0;
  double size = sl_max(sl_magnitude(start), sl_max(sl_magnitude(wall->a), sl_magnitude(before->b)));
  if (SL_UNLIKELY((jump < 0x1p-43 * size) & !meets))
    meets = pieces_meet(pen, index, bearing, &start);
  put_point(pen, pen->at, (sl_region_edge){SL_NO_ID, 0}, SL_NONE, !meets);
  // One wall may come as several spans, and a grid's long edge as several walls.
  bool goes_on =
      meets & (before->id == wall->id) & (before->tag == wall->tag) & !sl_wall_is_round(wall);
  put_point(pen, start, (sl_region_edge){wall->id, sl_wall_edge(wall)}, SL_NONE,
            !goes_on & (index != SL_SEEN_BLOCKED));
  pen->wall = index;
}

// The angle from one vector to the next, which is within a half turn of `roughly`.
static double angle_between(sl_vec2 from, sl_vec2 to, double roughly) {
  double angle = sl_angle_of((sl_vec2){sl_dot(from, to), sl_cross(from, to)});
  return sl_max(angle < roughly - SL_PI ? angle + 2 * SL_PI : angle, 0);
}

static void put_arc_points(outline_pen *pen, uint32_t index, sl_vec2 radial, double angle) {
  const sl_wall *circle = &pen->horizon->walls.items[index].wall;
  size_t chords = (size_t)(fabs(angle) / pen->arc_step) + 1;
  if (!sl_ring_reserve(&pen->region->survey, pen->ring, pen->count + chords + pen->spare)) return;
  pen->ring->circles.items[pen->count - 1] = index;
  if (chords == 1) return;
  sl_vec2 turn = sl_direction(angle / (double)chords);
  sl_vec2 turned = radial;
  for (size_t i = 1; i < chords; i++) {
    // Start afresh now and then, so that roundings do not pile up.
    turned = i % 128 ? sl_rotate(turned, turn)
                     : sl_rotate(radial, sl_direction(angle * (double)i / (double)chords));
    put_point(pen, sl_add(circle->a, turned), (sl_region_edge){circle->id, 0}, index, true);
  }
}

static void draw_arc(outline_pen *pen, uint32_t index, const sl_bearing *from,
                     const sl_bearing *to) {
  const sl_wall *circle = &pen->horizon->walls.items[index].wall;
  outline_spot start = spot_on_circle(pen->horizon, circle, from);
  outline_spot end = spot_on_circle(pen->horizon, circle, to);
  sl_vec2 to_center = sl_sub(circle->a, pen->horizon->eye);
  sl_vec2 first = sl_sub(start.offset, to_center);
  sl_vec2 last = sl_sub(end.offset, to_center);
  double angle;
  if (sl_is_seen_from_inside(circle)) {
    // The centre is less than a quarter turn from the eye's own view of each end.
    angle =
        angle_between(from->direction, to->direction, (to->key - from->key) * SL_PI / 2) +
        sl_angle_of((sl_vec2){sl_dot(to->direction, last), sl_cross(to->direction, last)}) -
        sl_angle_of((sl_vec2){sl_dot(from->direction, first), sl_cross(from->direction, first)});
  } else {
    angle = -fabs(sl_angle_of((sl_vec2){sl_dot(first, last), sl_cross(first, last)}));
  }
  double radius = circle->b.x;
  pen->twice_area +=
      sl_cross(to_center, sl_sub(end.offset, start.offset)) + radius * radius * angle;
  begin_piece(pen, index, from, start.point);
  put_arc_points(pen, index, first, angle);
  pen->at = end.point;
}

SL_INLINE void finish_range_arc(outline_pen *pen) {
  if (SL_UNLIKELY(pen->has_arc)) draw_arc(pen, SL_SEEN_RANGE, &pen->arc_from, &pen->arc_to);
  pen->has_arc = false;
}

SL_INLINE void draw_straight(outline_pen *pen, uint32_t index, const sl_bearing *from,
                             const outline_spot *start, const outline_spot *end) {
  finish_range_arc(pen);
  begin_piece(pen, index, from, start->point);
  pen->twice_area += sl_cross(start->offset, sl_sub(end->offset, start->offset));
  pen->at = end->point;
}

static void draw_piece(outline_pen *pen, uint32_t index, const sl_bearing *from,
                       const sl_bearing *to) {
  const sl_wall *wall = &pen->horizon->walls.items[index].wall;
  if (index == SL_SEEN_RANGE) {
    if (!pen->has_arc) pen->arc_from = *from;
    pen->arc_to = *to;
    pen->has_arc = true;
  } else if (index == SL_SEEN_BLOCKED) {
    outline_spot eye = {pen->horizon->eye, {0, 0}};
    draw_straight(pen, index, from, &eye, &eye);
  } else if (sl_wall_is_round(wall)) {
    finish_range_arc(pen);
    draw_arc(pen, index, from, to);
  } else {
    outline_spot start = spot_on_wall(pen->horizon, wall, from);
    outline_spot end = spot_on_wall(pen->horizon, wall, to);
    draw_straight(pen, index, from, &start, &end);
  }
}

// Draws a span whose wall is round, or partly out of range.
static void draw_span_with_care(outline_pen *pen, const sl_span *span, const sl_bearing *end) {
  const sl_seen *seen = &pen->horizon->walls.items[span->wall];
  double range = pen->horizon->walls.items[SL_SEEN_RANGE].wall.b.x;
  if (span->wall < SL_SEEN_FIXED || seen->farthest < range * range) {
    draw_piece(pen, span->wall, &span->start, end);
    return;
  }
  sl_verdict verdict;
  sl_contest(pen->horizon, span->wall, SL_SEEN_RANGE, &span->start, end, &verdict);
  for (int i = 0; i <= verdict.cuts; i++)
    draw_piece(pen, verdict.leads[i] >= 0 ? span->wall : SL_SEEN_RANGE,
               i ? &verdict.cut[i - 1] : &span->start, i < verdict.cuts ? &verdict.cut[i] : end);
}

// The pen started at the eye, as a cone does. All round, the outline joins up with its own end.
static void close_outline(outline_pen *pen) {
  sl_region *region = pen->region;
  const sl_span *spans = pen->horizon->spans.items;
  sl_vec2 eye = pen->horizon->eye;
  region->first = 0;
  if (region->survey.is_cone || spans[SL_SPAN_FIRST].wall == SL_SEEN_BLOCKED || pen->count < 2) {
    put_point(pen, pen->at, (sl_region_edge){SL_NO_ID, 0}, SL_NONE, !sl_same(pen->at, eye));
  } else {
    // Begin the first piece again, to see which of the first two points that needs.
    size_t count = pen->count;
    sl_ring *ring = pen->ring;
    sl_vec2 start = ring->points.items[1];
    uint32_t circle = ring->circles.items[1];
    begin_piece(pen, circle == SL_NONE ? spans[SL_SPAN_FIRST].wall : circle,
                &spans[SL_SPAN_FIRST].start, start);
    region->first = 2 - (pen->count - count);
    ring->points.items[0] = pen->at;
    pen->count = count;
  }
  region->count = pen->count - region->first < 3 ? 0 : pen->count - region->first;
  region->area = region->count ? sl_max(pen->twice_area / 2, 0) : 0;
}

void sl_draw_outline(sl_region *region) {
  sl_survey *survey = &region->survey;
  sl_horizon *horizon = &survey->horizon;
  // A span is at most three pieces, of two points each.
  outline_pen pen = {region,
                     horizon,
                     &region->ring,
                     0,
                     6 * survey->span_count + 8,
                     horizon->eye,
                     SL_SEEN_BLOCKED,
                     0,
                     0,
                     false,
                     {.key = 0},
                     {.key = 0}};
  double tolerance = region->eye.arc_tolerance ? region->eye.arc_tolerance : 1e-3;
  pen.arc_step = sqrt(8 * sl_clamp(tolerance, 1e-9, 0.25));
  survey->out_of_memory |= !SL_RESERVE(&survey->allocator, region->order, survey->span_count);
  if (!sl_ring_reserve(survey, pen.ring, pen.spare)) return;

  const sl_span *spans = horizon->spans.items;
  double range = horizon->walls.items[SL_SEEN_RANGE].wall.b.x;
  uint32_t *order = region->order.items;
  for (uint32_t i = SL_SPAN_FIRST; i != SL_SPAN_LAST; i = spans[i].next) {
    const sl_wall *wall = &horizon->walls.items[spans[i].wall].wall;
    const sl_bearing *end_bearing = &spans[spans[i].next].start;
    *order++ = i;
    if (!sl_wall_is_round(wall)) {
      outline_spot start = spot_on_wall(horizon, wall, &spans[i].start);
      outline_spot end = spot_on_wall(horizon, wall, end_bearing);
      if (sl_max(sl_dot(start.offset, start.offset), sl_dot(end.offset, end.offset)) <=
          range * range) {
        draw_straight(&pen, spans[i].wall, &spans[i].start, &start, &end);
        continue;
      }
    }
    draw_span_with_care(&pen, &spans[i], end_bearing);
    if (survey->out_of_memory) return;
  }
  *order++ = SL_SPAN_LAST;
  region->order.count = (size_t)(order - region->order.items);
  finish_range_arc(&pen);
  if (!survey->out_of_memory) close_outline(&pen);
}
