// Whether a region holds a point or meets a shape. These ask the horizon and not the rounded
// outline, so that an obstacle is found in the light that falls on it.
#include "base/meet.h"
#include "base/ray.h"
#include "sight/region.h"

static const sl_span *span_in_order(const sl_region *region, size_t i) {
  return &region->survey.horizon.spans.items[region->order.items[i]];
}

// Where the span starts, with its key.
SL_INLINE sl_bearing start_in_order(const sl_region *region, size_t i) {
  sl_bearing start = span_in_order(region, i)->start;
  if (!region->survey.is_measured && start.kind == SL_BEARING_CORNER)
    sl_set_key(&region->survey.horizon, &start);
  return start;
}

// The last span, the end mark included, that starts at or before the bearing.
static size_t span_at_bearing(const sl_region *region, const sl_horizon *horizon,
                              const sl_bearing *bearing) {
  size_t low = 0;
  for (size_t left = region->order.count; left > 1; left -= left / 2) {
    size_t middle = low + left / 2;
    sl_bearing start = start_in_order(region, middle);
    double lead = bearing->key - start.key;
    bool is_reached = SL_LIKELY(fabs(lead) > SL_KEY_DOUBT)
                          ? lead > 0
                          : sl_bearing_order(horizon, &start, bearing) <= 0;
    low += left / 2 & (0 - (size_t)is_reached);
  }
  return low;
}

// ---- Points ----

// Whether the wall of the span is not in the way from the eye to `p`.
static bool span_lets_through(const sl_horizon *horizon, const sl_span *span, sl_vec2 p) {
  if (span->wall == SL_SEEN_BLOCKED) return false;
  const sl_wall *wall = &horizon->walls.items[span->wall].wall;
  if (!sl_wall_is_round(wall)) return sl_orient(wall->a, wall->b, p) >= 0;
  int side = sl_circle_side(wall->a, wall->b.x, p);
  if (sl_is_seen_from_inside(wall)) return side <= 0;
  if (side < 0) return false;
  // The span's bearings all meet the circle, so whatever is past its middle is behind it.
  return sl_dot_sign(horizon->eye, p, wall->a, p) <= 0;
}

// A tangent's bearing may tie with that of a point which the circle hides by a hair.
static bool circle_hides(const sl_horizon *horizon, const sl_span *span, sl_vec2 p) {
  if (span->wall == SL_SEEN_BLOCKED) return false;
  const sl_wall *wall = &horizon->walls.items[span->wall].wall;
  return sl_wall_is_round(wall) && !span_lets_through(horizon, span, p) &&
         sl_chord_measure(horizon->eye, horizon->eye, p, wall->a, wall->b.x) > 0;
}

// `p` lies at the bearing, or as near to it as it can.
static bool horizon_holds_at(const sl_region *region, const sl_horizon *horizon, sl_bearing bearing,
                             sl_vec2 p) {
  size_t end = region->order.count - 1;
  size_t i = span_at_bearing(region, horizon, &bearing);
  const sl_span *span = span_in_order(region, i);
  // The region is closed, so on a boundary the span before counts too.
  sl_bearing start = start_in_order(region, i);
  bool joins_up = span_in_order(region, end)->start.key == SL_KEY_TURN;
  if (sl_bearing_order(horizon, &start, &bearing) != 0 || (i == 0 && !joins_up))
    return i < end && span_lets_through(horizon, span, p);
  const sl_span *before = span_in_order(region, (i ? i : end) - 1);
  if (i == end) span = before;
  if (bearing.kind == SL_BEARING_CORNER &&
      (circle_hides(horizon, before, p) || circle_hides(horizon, span, p)))
    return false;
  return span_lets_through(horizon, before, p) || span_lets_through(horizon, span, p);
}

static bool horizon_holds(const sl_region *region, sl_vec2 p) {
  const sl_horizon *horizon = &region->survey.horizon;
  return sl_same(p, horizon->eye) ||
         horizon_holds_at(region, horizon, sl_bearing_to(horizon, p), p);
}

bool sl_region_contains(const sl_region *region, sl_vec2 point) {
  return region->count && sl_point_is_valid(point) &&
         (!region->eye.clip || sl_box_holds(region->clip, point)) && horizon_holds(region, point);
}

// ---- Shapes: each edge or circle is the guest in a contest with the spans that it covers ----

typedef struct region_probe {
  const sl_region *region;
  sl_horizon horizon; // A copy, for the guest's sake.
} region_probe;

static bool guest_shows_in_span(region_probe *probe, uint32_t wall, const sl_bearing *from,
                                const sl_bearing *to) {
  if (wall == SL_SEEN_BLOCKED) return false;
  sl_seen *host = &probe->horizon.visitors[1];
  host->wall = probe->horizon.walls.items[wall].wall;
  if (sl_wall_is_round(&host->wall)) *host = probe->horizon.walls.items[wall];
  else
    sl_measure_wall(host, probe->horizon.eye,
                    sl_wall_gap(probe->horizon.eye, host->wall.a, host->wall.b));
  sl_verdict verdict;
  sl_contest(&probe->horizon, SL_SEEN_GUEST, SL_SEEN_HOST, from, to, &verdict);
  return verdict.leads[0] >= 0 || verdict.touches;
}

static bool guest_shows_between(region_probe *probe, const sl_bearing *from, const sl_bearing *to) {
  const sl_region *region = probe->region;
  if (sl_bearing_order(&probe->horizon, from, to) >= 0) return false;
  sl_bearing start = *from;
  for (size_t i = span_at_bearing(region, &probe->horizon, from); i + 1 < region->order.count;
       i++) {
    sl_bearing end = start_in_order(region, i + 1);
    bool is_last = sl_bearing_order(&probe->horizon, to, &end) <= 0;
    if (guest_shows_in_span(probe, span_in_order(region, i)->wall, &start, is_last ? to : &end))
      return true;
    if (is_last) break;
    start = end;
  }
  return false;
}

static bool guest_shows(region_probe *probe, const sl_bearing *from, const sl_bearing *to) {
  const sl_span *spans = probe->horizon.spans.items;
  if (from->key - to->key <= 1) return guest_shows_between(probe, from, to);
  return guest_shows_between(probe, from, &spans[SL_SPAN_LAST].start) ||
         guest_shows_between(probe, &spans[SL_SPAN_FIRST].start, to);
}

// Cuts the edge at each side of the box. False if nothing is left.
static bool cut_edge_to_box(sl_vec2 ends[2], sl_box box) {
  // The cuts are rounded, so they could bring a near miss into the box.
  sl_shape edge = sl_segment(ends[0], ends[1]);
  sl_shape rectangle = sl_rectangle(box);
  if (!sl_overlaps(&edge, &rectangle)) return false;
  const sl_vec2 corners[5] = {
      box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}, box.min};
  for (int side = 0; side < 4; side++) {
    bool first_out = sl_orient(corners[side], corners[side + 1], ends[0]) < 0;
    bool last_out = sl_orient(corners[side], corners[side + 1], ends[1]) < 0;
    if (first_out && last_out) return false;
    if (first_out || last_out)
      ends[last_out] = sl_segment_meets_line(ends[0], ends[1], corners[side], corners[side + 1]);
  }
  return true;
}

static bool edge_shows(region_probe *probe, sl_vec2 a, sl_vec2 b) {
  const sl_region *region = probe->region;
  sl_horizon *horizon = &probe->horizon;
  sl_vec2 ends[2] = {a, b};
  if (sl_eye_is_outside_clip(region) && !cut_edge_to_box(ends, region->clip)) return false;
  if (horizon_holds(region, ends[0]) || horizon_holds(region, ends[1])) return true;
  double gap = sl_wall_gap(horizon->eye, ends[0], ends[1]);
  if (gap == 0) return false;
  horizon->visitors[0].wall = (sl_wall){.a = ends[gap < 0], .b = ends[gap > 0]};
  sl_measure_wall(&horizon->visitors[0], horizon->eye, fabs(gap));
  sl_bearing from = sl_bearing_to(horizon, horizon->visitors[0].wall.a);
  sl_bearing to = sl_bearing_to(horizon, horizon->visitors[0].wall.b);
  return guest_shows(probe, &from, &to);
}

static bool outline_shows(region_probe *probe, const sl_shape *shape) {
  const sl_vec2 *points = sl_shape_points(shape);
  size_t rings = shape->ring_ends ? shape->ring_count : 1;
  for (size_t ring = 0, first = 0; ring < rings; ring++) {
    size_t end = shape->ring_ends ? shape->ring_ends[ring] : shape->count;
    sl_vec2 previous = points[shape->kind == SL_CHAIN ? first : end - 1];
    for (; first < end; previous = points[first++])
      if (edge_shows(probe, previous, points[first])) return true;
  }
  return false;
}

// The eye is outside the circle.
static bool circle_shows(region_probe *probe, sl_vec2 center, double radius) {
  sl_bearing tangents[2];
  probe->horizon.visitors[0].wall = (sl_wall){.a = center, .b = {radius, 0}, .tag = SL_WALL_ROUND};
  sl_measure_outer_circle(&probe->horizon, &probe->horizon.visitors[0], SL_SEEN_GUEST, tangents);
  // A circle may lie just outside a span, and touch the shadow's edge beside it.
  for (int i = 0; i < 2; i++) {
    sl_bearing start = start_in_order(
        probe->region, span_at_bearing(probe->region, &probe->horizon, &tangents[i]));
    // The point of contact is rounded towards the eye, so that one exactly on a wall is seen.
    sl_vec2 contact = sl_step(probe->horizon.eye, tangents[i].direction, 1 - 0x1p-46);
    if (sl_bearing_order(&probe->horizon, &start, &tangents[i]) == 0 &&
        horizon_holds_at(probe->region, &probe->horizon, tangents[i], contact))
      return true;
  }
  return guest_shows(probe, &tangents[0], &tangents[1]);
}

// Seen from outside its box a region may be in parts, and the shape may lie over any one of them.
// The outline joins them along the box, through the dark, so its points are no proof by themselves.
static bool covers_a_part(const sl_region *region, const sl_shape *shape) {
  const sl_vec2 *points = sl_region_points(region);
  size_t count = region->count;
  size_t covered = 0;
  for (size_t i = 0; i < count; i++) {
    if (!sl_contains_point(shape, points[i])) continue;
    covered++;
    // A corner may be rounded into the dark, and then the middle of its ear stands in.
    sl_vec2 sides = sl_add(points[(i + count - 1) % count], points[(i + 1) % count]);
    sl_vec2 middle = sl_scale(sl_add(sides, points[i]), 1.0 / 3);
    if (horizon_holds(region, points[i]) ||
        (sl_region_contains(region, middle) && sl_contains_point(shape, middle)))
      return true;
  }
  return covered == count && shape->kind == SL_POLYGON;
}

bool sl_region_overlaps(const sl_region *region, const sl_shape *shape) {
  if (!region->count || sl_shape_check(shape) != SL_OK) return false;
  region_probe probe = {region, region->survey.horizon};
  bool is_round = shape->kind == SL_CIRCLE && shape->radius > 0;
  if (!sl_eye_is_outside_clip(region)) {
    if (sl_contains_point(shape, probe.horizon.eye)) return true;
    return is_round ? circle_shows(&probe, sl_shape_points(shape)[0], shape->radius)
                    : outline_shows(&probe, shape);
  }
  // The eye is no part of this region, and a circle cannot be cut to the box.
  sl_shape outline = sl_polygon(sl_region_points(region), region->count);
  if (is_round) return sl_overlaps(&outline, shape);
  return covers_a_part(region, shape) || outline_shows(&probe, shape);
}
