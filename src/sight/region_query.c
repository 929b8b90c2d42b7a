// Whether a region holds a point or meets a shape. These ask the horizon and not the rounded
// outline, so that an obstacle is found in the light that falls on it.
#include "base/isect.h"
#include "base/meet.h"
#include "sight/region.h"
#include "sight/spot.h"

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

// 1 if `p` is before the span's wall, 0 if it is on it, and -1 if the wall hides it.
static int side_of_span(const sl_horizon *horizon, const sl_span *span, sl_vec2 p) {
  if (span->wall == SL_SEEN_BLOCKED) return -1;
  const sl_wall *wall = &horizon->walls.items[span->wall].wall;
  if (!sl_wall_is_round(wall)) return sl_orient(wall->a, wall->b, p);
  int side = sl_circle_side(wall->a, wall->b.x, p);
  if (sl_is_seen_from_inside(wall)) return -side;
  // The span's bearings all meet the circle, so whatever is past its middle is behind it.
  return side < 0 || sl_dot_sign(horizon->eye, p, wall->a, p) > 0 ? -1 : side;
}

static bool span_lets_through(const sl_horizon *horizon, const sl_span *span, sl_vec2 p) {
  return side_of_span(horizon, span, p) >= 0;
}

// A tangent's bearing may tie with that of a point which the circle hides by a hair.
static bool circle_hides(const sl_horizon *horizon, const sl_span *span, sl_vec2 p) {
  if (span->wall == SL_SEEN_BLOCKED) return false;
  const sl_wall *wall = &horizon->walls.items[span->wall].wall;
  return sl_wall_is_round(wall) && !span_lets_through(horizon, span, p) &&
         sl_chord_measure(horizon->eye, horizon->eye, p, wall->a, wall->b.x) > 0;
}

// The spans just before and just after the bearing. The region is closed, so on a boundary both
// count. The end mark, which is blocked, stands for all outside a cone.
static void spans_around(const sl_region *region, const sl_horizon *horizon,
                         const sl_bearing *bearing, const sl_span *around[2]) {
  size_t end = region->order.count - 1;
  size_t i = span_at_bearing(region, horizon, bearing);
  around[0] = around[1] = span_in_order(region, i);
  sl_bearing start = start_in_order(region, i);
  bool joins_up = span_in_order(region, end)->start.key == SL_KEY_TURN;
  if (sl_bearing_order(horizon, &start, bearing) == 0)
    around[0] = span_in_order(region, i ? i - 1 : end - joins_up);
}

static bool horizon_holds(const sl_region *region, sl_vec2 p) {
  const sl_horizon *horizon = &region->survey.horizon;
  if (sl_same(p, horizon->eye)) return true;
  sl_bearing bearing = sl_bearing_to(horizon, p);
  const sl_span *around[2];
  spans_around(region, horizon, &bearing, around);
  if (around[0] == around[1]) return span_lets_through(horizon, around[0], p);
  if (circle_hides(horizon, around[0], p) || circle_hides(horizon, around[1], p)) return false;
  return span_lets_through(horizon, around[0], p) || span_lets_through(horizon, around[1], p);
}

bool sl_region_contains(const sl_region *region, sl_vec2 point) {
  return region->count && sl_point_is_valid(point) &&
         (!region->eye.clip || sl_box_holds(region->clip, point)) && horizon_holds(region, point);
}

// ---- Shapes: each edge or circle is the guest in a contest with the spans that it covers ----

typedef struct region_probe {
  const sl_region *region;
  sl_horizon horizon;   // A copy, for the guest's sake.
  bool counts_touching; // Whether touching the region's outline is enough.
  const sl_shape *shape;
} region_probe;

// Whether all of the shape's points are on one line.
static bool shape_is_flat(const sl_shape *shape) {
  const sl_vec2 *points = sl_shape_points(shape);
  sl_vec2 other = points[0];
  for (size_t i = 1; i < shape->count; i++) {
    if (sl_same(other, points[0])) other = points[i];
    if (sl_orient(points[0], other, points[i]) != 0) return false;
  }
  return true;
}

// For an edge or circle of the shape that lies along a wall: whether the eye sees it there. A thin
// shape lies on the wall. A solid one is behind it, unless the wall is that solid's own outline.
static bool shows_on_wall(const region_probe *probe, const sl_wall *guest, const sl_wall *wall) {
  if (probe->shape->kind != SL_POLYGON || wall->tag & SL_WALL_TILE) return true;
  bool is_solid = (wall->tag & (SL_WALL_SOLID_LEFT | SL_WALL_SOLID_RIGHT)) != 0;
  return (is_solid && sl_same(guest->a, wall->a) && sl_same(guest->b, wall->b)) ||
         shape_is_flat(probe->shape);
}

static bool guest_shows_in_span(region_probe *probe, const sl_span *span, const sl_bearing *from,
                                const sl_bearing *to) {
  uint32_t wall = span->wall;
  if (wall == SL_SEEN_BLOCKED) return false;
  sl_seen *host = &probe->horizon.visitors[1];
  host->wall = probe->horizon.walls.items[wall].wall;
  if (sl_wall_is_round(&host->wall)) *host = probe->horizon.walls.items[wall];
  else
    sl_measure_wall(host, probe->horizon.eye,
                    sl_wall_gap(probe->horizon.eye, host->wall.a, host->wall.b));
  sl_verdict verdict;
  sl_contest(&probe->horizon, SL_SEEN_GUEST, SL_SEEN_HOST, from, to, &verdict);
  bool shows = verdict.leads[0] > 0 || verdict.cuts ||
               (probe->counts_touching && verdict.touches) ||
               (verdict.leads[0] == 0 &&
                (probe->counts_touching ||
                 shows_on_wall(probe, &probe->horizon.visitors[0].wall, &host->wall)));
  if (!shows) return false;
  if (!probe->region->entry_count || !sl_wall_is_round(&probe->horizon.visitors[0].wall))
    return true;
  // The disc is known to miss the entry here, so it is wholly before it or wholly behind.
  sl_contest(&probe->horizon, SL_SEEN_GUEST, sl_entry_at(probe->region, &span->start), from, to,
             &verdict);
  return verdict.leads[0] < 0;
}

static bool guest_shows_between(region_probe *probe, const sl_bearing *from, const sl_bearing *to) {
  const sl_region *region = probe->region;
  if (sl_bearing_order(&probe->horizon, from, to) >= 0) return false;
  sl_bearing start = *from;
  for (size_t i = span_at_bearing(region, &probe->horizon, from); i + 1 < region->order.count;
       i++) {
    sl_bearing end = start_in_order(region, i + 1);
    bool is_last = sl_bearing_order(&probe->horizon, to, &end) <= 0;
    if (guest_shows_in_span(probe, span_in_order(region, i), &start, is_last ? to : &end))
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

// The guest crosses the line of the entry at this bearing. Whether that is at a lit part of it.
static bool enters_in_light(const region_probe *probe, const sl_wall *entry,
                            const sl_bearing *crossing) {
  const sl_wall *guest = &probe->horizon.visitors[0].wall;
  if (sl_orient(guest->a, guest->b, entry->a) * sl_orient(guest->a, guest->b, entry->b) > 0)
    return false;
  const sl_span *around[2];
  spans_around(probe->region, &probe->horizon, crossing, around);
  return around[0]->wall != SL_SEEN_BLOCKED || around[1]->wall != SL_SEEN_BLOCKED;
}

// For a straight guest, whose ends are not in the region. Only its part behind the entries counts.
static bool straight_guest_shows(region_probe *probe, bool is_edge_on) {
  const sl_horizon *horizon = &probe->horizon;
  const sl_wall *guest = &horizon->visitors[0].wall;
  sl_bearing ends[2] = {sl_bearing_to(horizon, guest->a), sl_bearing_to(horizon, guest->b)};
  bool is_cut = false;
  for (unsigned k = 0; k < probe->region->entry_count; k++) {
    const sl_wall *entry = sl_entry_wall(probe->region, k);
    int first_side = sl_orient(entry->a, entry->b, guest->a);
    int last_side = sl_orient(entry->a, entry->b, guest->b);
    if (!probe->counts_touching && first_side >= 0 && last_side >= 0) return false;
    bool first_is_out = first_side > 0;
    bool last_is_out = last_side > 0;
    if (first_is_out && last_is_out) return false;
    if (!first_is_out && !last_is_out) continue;
    sl_bearing crossing =
        is_edge_on ? ends[first_is_out]
                   : sl_bearing_of_crossing(horizon, SL_SEEN_GUEST, probe->region->entries[k]);
    if (probe->counts_touching && enters_in_light(probe, entry, &crossing)) return true;
    if (!is_edge_on &&
        sl_bearing_turn(horizon, &ends[last_is_out], &crossing) == (last_is_out ? -1 : 1))
      ends[last_is_out] = crossing;
    is_cut = true;
  }
  if (is_edge_on || (is_cut && sl_bearing_turn(horizon, &ends[0], &ends[1]) <= 0)) return false;
  return guest_shows(probe, &ends[0], &ends[1]);
}

// For an edge in line with the eye: whether it has a point inside the region, on the way from the
// eye to its end `far`.
static bool radial_edge_enters(const sl_region *region, sl_vec2 near, sl_vec2 far) {
  const sl_horizon *horizon = &region->survey.horizon;
  if (sl_same(far, horizon->eye)) return false;
  sl_bearing bearing = sl_bearing_to(horizon, far);
  const sl_span *around[2];
  spans_around(region, horizon, &bearing, around);
  if (around[0]->wall == SL_SEEN_BLOCKED || around[1]->wall == SL_SEEN_BLOCKED) return false;
  const sl_wall *entry =
      region->entry_count ? &horizon->walls.items[sl_entry_at(region, &bearing)].wall : NULL;
  if (entry && sl_orient(entry->a, entry->b, far) >= 0) return false;
  if (!entry || sl_orient(entry->a, entry->b, near) < 0)
    return side_of_span(horizon, around[0], near) > 0 && side_of_span(horizon, around[1], near) > 0;
  for (int i = 0; i < 2; i++) {
    const sl_wall *wall = &horizon->walls.items[around[i]->wall].wall;
    if (!sl_wall_is_round(wall) && sl_depth_order(horizon, entry, wall, &bearing) <= 0)
      return false;
  }
  return true;
}

static bool edge_shows(region_probe *probe, sl_vec2 a, sl_vec2 b) {
  const sl_region *region = probe->region;
  sl_horizon *horizon = &probe->horizon;
  if (probe->counts_touching && (sl_region_contains(region, a) || sl_region_contains(region, b)))
    return true;
  const sl_vec2 ends[2] = {a, b};
  double gap = sl_wall_gap(horizon->eye, a, b);
  if (gap == 0 && !probe->counts_touching)
    return radial_edge_enters(region, a, b) || radial_edge_enters(region, b, a);
  if (gap == 0 && !region->entry_count) return false;
  horizon->visitors[0].wall = (sl_wall){.a = ends[gap < 0], .b = ends[gap >= 0]};
  if (gap != 0) sl_measure_wall(&horizon->visitors[0], horizon->eye, fabs(gap));
  return straight_guest_shows(probe, gap == 0);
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

// Whether the span, which starts or ends at the bearing, reaches a point that is there but for
// rounding. The side of a wall that is seen almost edge-on says nothing of that.
static bool span_reaches(const sl_horizon *horizon, const sl_span *span, const sl_bearing *bearing,
                         sl_vec2 p) {
  if (!span_lets_through(horizon, span, p)) return false;
  const sl_wall *wall = &horizon->walls.items[span->wall].wall;
  if (sl_wall_is_round(wall)) return true;
  sl_vec2 end = sl_spot_on_wall(horizon, wall, bearing);
  double size =
      sl_max(sl_max(sl_magnitude(wall->a), sl_magnitude(wall->b)), sl_magnitude(horizon->eye));
  return sl_magnitude(sl_sub(p, horizon->eye)) <=
         sl_magnitude(sl_sub(end, horizon->eye)) + 0x1p-43 * size;
}

// A circle may lie just outside a span, and touch the shadow's edge beside it.
static bool touches_a_shadows_edge(const region_probe *probe, const sl_bearing *tangent) {
  const sl_region *region = probe->region;
  const sl_horizon *horizon = &probe->horizon;
  sl_bearing start = start_in_order(region, span_at_bearing(region, horizon, tangent));
  // The point of contact is rounded towards the eye, so that one exactly on a wall is seen.
  sl_vec2 contact = sl_step(horizon->eye, tangent->direction, 1 - 0x1p-46);
  if (sl_bearing_order(horizon, &start, tangent) != 0 ||
      (region->entry_count && !sl_box_holds(region->clip, contact)))
    return false;
  const sl_span *around[2];
  spans_around(region, horizon, tangent, around);
  return span_reaches(horizon, around[0], &start, contact) ||
         span_reaches(horizon, around[1], &start, contact);
}

// The eye is outside the circle.
static bool circle_shows(region_probe *probe, sl_vec2 center, double radius) {
  sl_bearing tangents[2];
  probe->horizon.visitors[0].wall = (sl_wall){.a = center, .b = {radius, 0}, .tag = SL_WALL_ROUND};
  sl_measure_outer_circle(&probe->horizon, &probe->horizon.visitors[0], SL_SEEN_GUEST, tangents);
  return guest_shows(probe, &tangents[0], &tangents[1]) ||
         (probe->counts_touching && (touches_a_shadows_edge(probe, &tangents[0]) ||
                                     touches_a_shadows_edge(probe, &tangents[1])));
}

// Whether the edge is beyond the clip box's near side, just after the bearing.
static bool crosses_past_entry(const sl_region *region, const sl_bearing *bearing, sl_vec2 a,
                               sl_vec2 b) {
  const sl_horizon *horizon = &region->survey.horizon;
  int side = sl_orient(a, b, horizon->eye);
  if (side == 0) return false;
  sl_wall edge = {.a = side > 0 ? a : b, .b = side > 0 ? b : a};
  sl_bearing from = sl_bearing_to(horizon, edge.a);
  sl_bearing to = sl_bearing_to(horizon, edge.b);
  if (!sl_bearing_is_between(horizon, &from, bearing, &to)) return false;
  const sl_wall *entry = &horizon->walls.items[sl_entry_at(region, bearing)].wall;
  int order = sl_depth_order(horizon, entry, &edge, bearing);
  return order ? order > 0 : sl_cross_sign(entry->a, entry->b, edge.a, edge.b) < 0;
}

// By the even-odd rule, for the place where the bearing enters the box. No double may be there.
static bool covers_entry_at(const sl_region *region, const sl_shape *polygon,
                            const sl_bearing *bearing) {
  const sl_vec2 *points = sl_shape_points(polygon);
  size_t rings = polygon->ring_ends ? polygon->ring_count : 1;
  bool is_odd = false;
  for (size_t ring = 0, i = 0; ring < rings; ring++) {
    size_t end = polygon->ring_ends ? polygon->ring_ends[ring] : polygon->count;
    for (sl_vec2 previous = points[end - 1]; i < end; previous = points[i++])
      is_odd ^= crosses_past_entry(region, bearing, previous, points[i]);
  }
  return is_odd;
}

// Whether the region has no depth at one side of the bearing, where the spans `before` and `after`
// meet. A round wall is assumed to leave it none.
static bool is_pinched(const sl_region *region, const sl_span *before, const sl_span *after,
                       const sl_bearing *bearing) {
  const sl_horizon *horizon = &region->survey.horizon;
  const sl_wall *entry = &horizon->walls.items[sl_entry_at(region, bearing)].wall;
  for (int i = 0; i < 2; i++) {
    const sl_wall *wall = &horizon->walls.items[(i ? after : before)->wall].wall;
    if (sl_wall_is_round(wall) || sl_depth_order(horizon, entry, wall, bearing) == 0) return true;
  }
  return false;
}

// Seen from outside its box a region may be in parts. A polygon whose outline enters none of them
// may still lie over any one.
static bool covers_a_part(const sl_region *region, const sl_shape *polygon) {
  for (size_t i = 0; i + 1 < region->order.count; i++) {
    const sl_span *span = span_in_order(region, i);
    if (span->wall == SL_SEEN_BLOCKED) continue;
    sl_bearing start = start_in_order(region, i);
    if ((i == 0 || is_pinched(region, span_in_order(region, i - 1), span, &start)) &&
        covers_entry_at(region, polygon, &start))
      return true;
  }
  return false;
}

static bool disc_meets_a_lit_entry(region_probe *probe, sl_vec2 center, double radius) {
  const sl_region *region = probe->region;
  probe->horizon.visitors[0].wall = (sl_wall){.a = center, .b = {radius, 0}, .tag = SL_WALL_ROUND};
  for (size_t i = 0; i + 1 < region->order.count; i++) {
    const sl_span *span = span_in_order(region, i);
    if (span->wall != SL_SEEN_BLOCKED &&
        sl_wall_enters_disc(&probe->horizon, sl_entry_at(region, &span->start), SL_SEEN_GUEST,
                            &span->start, &span_in_order(region, i + 1)->start,
                            probe->counts_touching))
      return true;
  }
  return false;
}

static bool shape_is_point(const sl_shape *shape) {
  const sl_vec2 *points = sl_shape_points(shape);
  for (size_t i = 1; i < shape->count; i++)
    if (!sl_same(points[i], points[0])) return false;
  return shape->kind != SL_CIRCLE || shape->radius == 0;
}

static bool shape_shows(const sl_region *region, const sl_shape *shape, bool counts_touching) {
  if (!region->count || sl_shape_check(shape) != SL_OK) return false;
  if (shape_is_point(shape)) return sl_region_contains(region, sl_shape_points(shape)[0]);
  region_probe probe = {region, region->survey.horizon, counts_touching, shape};
  bool holds_eye = sl_contains_point(shape, probe.horizon.eye);
  if (holds_eye && !region->entry_count) return true;
  if (shape->kind != SL_CIRCLE)
    return outline_shows(&probe, shape) ||
           (region->entry_count && shape->kind == SL_POLYGON && covers_a_part(region, shape));
  sl_vec2 center = sl_shape_points(shape)[0];
  if (region->entry_count && disc_meets_a_lit_entry(&probe, center, shape->radius)) return true;
  return !holds_eye && circle_shows(&probe, center, shape->radius);
}

bool sl_region_overlaps(const sl_region *region, const sl_shape *shape) {
  return shape_shows(region, shape, true);
}

bool sl_region_sees(const sl_region *region, const sl_shape *shape) {
  return shape_shows(region, shape, false);
}
