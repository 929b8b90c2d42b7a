// Whether a region overlaps a shape, and whether its eye sees the shape. Each of the shape's edges,
// or its circle, becomes the envelope's probe, and is compared with the spans that it covers.
#include "sight/envelope/depth.h"
#include "sight/envelope/point_at.h"
#include "sight/flush.h"
#include "sight/region_points.h"

// Pulls a tangent point in by more than its rounding, so that one on a wall is before that wall.
#define TANGENT_SHORTENING (1 - SL_POINT_ERROR / 8)

typedef struct shape_test {
  const sl_region *region;
  sl_region_arrays arrays; // Its envelope has the probe.
  sl_wall probe;
  bool is_closed; // Touching the region's outline counts, as it does for overlapping.
  bool has_body;  // The shape is a polygon that is not flat.
} shape_test;

static const sl_wall *wall_of_span(const shape_test *test, const sl_span *span) {
  return &test->arrays.envelope.walls.items[span->wall];
}

static const sl_wall *entry_wall_at(const shape_test *test, const sl_exact_direction *direction) {
  const sl_envelope *envelope = &test->arrays.envelope;
  return &envelope->walls.items[sl_entry_at(test->region, envelope, direction)];
}

// ---- The probe against the spans ----

static bool probe_shows_in_span(const shape_test *test, const sl_span *span,
                                const sl_exact_direction *from, const sl_exact_direction *to) {
  const sl_envelope *envelope = &test->arrays.envelope;
  if (span->wall == SL_BLOCKED_WALL) return false;
  sl_depth_order order;
  sl_compare_depth(envelope, SL_PROBE_WALL, span->wall, from, to, &order);
  if (order.signs[0] < 0 && !order.cut_count && !(test->is_closed && order.touches)) return false;
  if (order.signs[0] == 0 && !test->is_closed && test->has_body)
    return sl_flush_edge_shows(envelope, wall_of_span(test, span), from, to);
  if (!test->region->entry_count || !sl_wall_is_round(&test->probe)) return true;
  // The disc is known to miss the entry here, so it is wholly before it or wholly behind.
  sl_compare_depth(envelope, SL_PROBE_WALL, sl_entry_at(test->region, envelope, &span->start), from,
                   to, &order);
  return order.signs[0] < 0;
}

// The interval does not pass the first direction.
static bool probe_shows_between(const shape_test *test, const sl_exact_direction *from,
                                const sl_exact_direction *to) {
  const sl_region_arrays *arrays = &test->arrays;
  if (sl_compare_angles(&arrays->envelope, from, to) >= 0) return false;
  for (size_t rank = sl_rank_at(arrays, from); rank + 1 < arrays->order_count; rank++) {
    const sl_exact_direction *end = &sl_ranked_span(arrays, rank + 1)->start;
    bool is_last = sl_compare_angles(&arrays->envelope, to, end) <= 0;
    if (probe_shows_in_span(test, sl_ranked_span(arrays, rank), from, is_last ? to : end))
      return true;
    if (is_last) break;
    from = end;
  }
  return false;
}

static bool probe_shows(const shape_test *test, const sl_exact_direction *from,
                        const sl_exact_direction *to) {
  const sl_span *spans = test->arrays.envelope.spans.items;
  if (!sl_interval_wraps(from, to)) return probe_shows_between(test, from, to);
  return probe_shows_between(test, from, &spans[SL_END_SPAN].start) ||
         probe_shows_between(test, &spans[SL_FIRST_SPAN].start, to);
}

// ---- Edges ----

// Whether the probe, which meets the entry's line in this direction, does so at a lit part of it.
static bool crosses_lit_entry(const shape_test *test, const sl_wall *entry,
                              const sl_exact_direction *crossing) {
  const sl_wall *edge = &test->probe;
  if (sl_orient(edge->a, edge->b, entry->a) * sl_orient(edge->a, edge->b, entry->b) > 0)
    return false;
  const sl_span *around[2];
  sl_spans_around(&test->arrays, crossing, around);
  return around[0]->wall != SL_BLOCKED_WALL || around[1]->wall != SL_BLOCKED_WALL;
}

// Only the part of a straight probe behind the entries counts. One that is in line with the eye
// covers no span, and can only cross an entry.
static bool straight_probe_shows(const shape_test *test, bool is_radial) {
  const sl_envelope *envelope = &test->arrays.envelope;
  const sl_wall *edge = &test->probe;
  sl_exact_direction ends[2] = {sl_direction_to(envelope, edge->a),
                                sl_direction_to(envelope, edge->b)};
  bool is_cut = false;
  for (unsigned k = 0; k < test->region->entry_count; k++) {
    uint32_t index = test->region->entries[k];
    const sl_wall *entry = &envelope->walls.items[index];
    int sides[2] = {sl_orient(entry->a, entry->b, edge->a), sl_orient(entry->a, entry->b, edge->b)};
    if (sides[0] >= test->is_closed && sides[1] >= test->is_closed) return false;
    if (sides[0] <= 0 && sides[1] <= 0) continue;
    int outer = sides[1] > 0; // The end that is before the entry.
    sl_exact_direction crossing =
        is_radial ? ends[!outer] : sl_direction_to_crossing(envelope, SL_PROBE_WALL, index);
    if (test->is_closed && crosses_lit_entry(test, entry, &crossing)) return true;
    if (!is_radial && sl_turn(envelope, &ends[outer], &crossing) == 1 - 2 * outer)
      ends[outer] = crossing;
    is_cut = true;
  }
  if (is_radial || (is_cut && sl_turn(envelope, &ends[0], &ends[1]) <= 0)) return false;
  return probe_shows(test, &ends[0], &ends[1]);
}

// For an edge in line with the eye: whether it has a point inside the region, on the way from the
// eye to its end `far`.
static bool radial_edge_enters(const shape_test *test, sl_vec2 near, sl_vec2 far) {
  const sl_envelope *envelope = &test->arrays.envelope;
  if (sl_same(far, envelope->eye)) return false;
  sl_exact_direction direction = sl_direction_to(envelope, far);
  const sl_span *around[2];
  sl_spans_around(&test->arrays, &direction, around);
  if (around[0]->wall == SL_BLOCKED_WALL || around[1]->wall == SL_BLOCKED_WALL) return false;
  const sl_wall *entry = test->region->entry_count ? entry_wall_at(test, &direction) : NULL;
  if (entry && sl_orient(entry->a, entry->b, far) >= 0) return false;
  if (!entry || sl_orient(entry->a, entry->b, near) < 0)
    return sl_side_of_span(envelope, around[0], near) > 0 &&
           sl_side_of_span(envelope, around[1], near) > 0;
  for (int i = 0; i < 2; i++) { // It crosses the entry, and the walls must leave room behind that.
    const sl_wall *wall = wall_of_span(test, around[i]);
    if (!sl_wall_is_round(wall) && sl_compare_depth_at(envelope, entry, wall, &direction) <= 0)
      return false;
  }
  return true;
}

static bool edge_shows(shape_test *test, sl_vec2 a, sl_vec2 b) {
  const sl_vec2 eye = test->arrays.envelope.eye;
  if (test->is_closed &&
      (sl_region_contains(test->region, a) || sl_region_contains(test->region, b)))
    return true;
  int side = sl_orient(a, b, eye);
  if (side == 0 && !test->is_closed)
    return radial_edge_enters(test, a, b) || radial_edge_enters(test, b, a);
  if (side == 0 && !test->region->entry_count) return false;
  test->probe = (sl_wall){.a = side < 0 ? b : a, .b = side < 0 ? a : b};
  return straight_probe_shows(test, side == 0);
}

static bool outline_shows(shape_test *test, const sl_shape *shape) {
  const sl_vec2 *points = sl_shape_points(shape);
  size_t rings = shape->ring_ends ? shape->ring_count : 1;
  for (size_t ring = 0, i = 0; ring < rings; ring++) {
    size_t end = shape->ring_ends ? shape->ring_ends[ring] : shape->count;
    for (sl_vec2 previous = points[shape->kind == SL_CHAIN ? i : end - 1]; i < end;
         previous = points[i++])
      if (edge_shows(test, previous, points[i])) return true;
  }
  return false;
}

// ---- Circles ----

// Whether the span, which starts or ends at the direction, reaches a point that is in that
// direction but for rounding. The side of a wall that is seen almost edge-on says nothing of that.
static bool span_reaches(const shape_test *test, const sl_span *span,
                         const sl_exact_direction *direction, sl_vec2 p) {
  const sl_envelope *envelope = &test->arrays.envelope;
  const sl_wall *wall = wall_of_span(test, span);
  if (sl_side_of_span(envelope, span, p) < 0) return false;
  if (sl_wall_is_round(wall)) return true;
  sl_vec2 end = sl_point_on_wall(envelope, wall, direction);
  double size =
      sl_max(sl_max(sl_magnitude(wall->a), sl_magnitude(wall->b)), sl_magnitude(envelope->eye));
  return sl_magnitude(sl_sub(p, envelope->eye)) <=
         sl_magnitude(sl_sub(end, envelope->eye)) + SL_POINT_ERROR * size;
}

// A circle may lie just outside a span, and touch the shadow's edge beside it.
static bool tangent_touches_region(const shape_test *test, const sl_exact_direction *tangent) {
  const sl_span *around[2];
  sl_spans_around(&test->arrays, tangent, around);
  sl_vec2 contact = sl_step(test->arrays.envelope.eye, tangent->vector, TANGENT_SHORTENING);
  if (around[0] == around[1] ||
      (test->region->entry_count && !sl_box_holds(test->region->clip, contact)))
    return false;
  return span_reaches(test, around[0], &around[1]->start, contact) ||
         span_reaches(test, around[1], &around[1]->start, contact);
}

static bool disc_meets_lit_entry(const shape_test *test) {
  const sl_region_arrays *arrays = &test->arrays;
  for (size_t rank = 0; rank + 1 < arrays->order_count; rank++) {
    const sl_span *span = sl_ranked_span(arrays, rank);
    if (span->wall != SL_BLOCKED_WALL &&
        sl_wall_enters_disc(
            &arrays->envelope, sl_entry_at(test->region, &arrays->envelope, &span->start),
            SL_PROBE_WALL, &span->start, &sl_ranked_span(arrays, rank + 1)->start, test->is_closed))
      return true;
  }
  return false;
}

static bool circle_shows(shape_test *test, const sl_shape *circle, bool holds_eye) {
  test->probe =
      (sl_wall){.a = sl_shape_points(circle)[0], .b = {circle->radius, 0}, .tag = SL_WALL_ROUND};
  if (test->region->entry_count && disc_meets_lit_entry(test)) return true;
  if (holds_eye) return false;
  sl_exact_direction tangents[2];
  sl_find_tangents(&test->arrays.envelope, SL_PROBE_WALL, tangents);
  return probe_shows(test, &tangents[0], &tangents[1]) ||
         (test->is_closed && (tangent_touches_region(test, &tangents[0]) ||
                              tangent_touches_region(test, &tangents[1])));
}

// ---- Polygons that cover a region, from outside its clip box ----

// Whether the edge is behind the entry just after the direction.
static bool edge_is_behind_entry(const shape_test *test, const sl_exact_direction *direction,
                                 sl_vec2 a, sl_vec2 b) {
  const sl_envelope *envelope = &test->arrays.envelope;
  int side = sl_orient(a, b, envelope->eye);
  if (side == 0) return false;
  sl_wall edge = {.a = side > 0 ? a : b, .b = side > 0 ? b : a};
  sl_exact_direction from = sl_direction_to(envelope, edge.a);
  sl_exact_direction to = sl_direction_to(envelope, edge.b);
  if (!sl_direction_is_between(envelope, &from, direction, &to)) return false;
  const sl_wall *entry = entry_wall_at(test, direction);
  int order = sl_compare_depth_at(envelope, entry, &edge, direction);
  return order ? order > 0 : sl_cross_sign(entry->a, entry->b, edge.a, edge.b) < 0;
}

// The even-odd rule, for the place just after the direction and just behind the entry.
static bool covers_entry_at(const shape_test *test, const sl_shape *polygon,
                            const sl_exact_direction *direction) {
  const sl_vec2 *points = sl_shape_points(polygon);
  size_t rings = polygon->ring_ends ? polygon->ring_count : 1;
  bool is_odd = false;
  for (size_t ring = 0, i = 0; ring < rings; ring++) {
    size_t end = polygon->ring_ends ? polygon->ring_ends[ring] : polygon->count;
    for (sl_vec2 previous = points[end - 1]; i < end; previous = points[i++])
      is_odd ^= edge_is_behind_entry(test, direction, previous, points[i]);
  }
  return is_odd;
}

// Whether the span's wall may leave the region no depth, at the direction where it starts or ends.
static bool may_pinch(const shape_test *test, const sl_span *span,
                      const sl_exact_direction *direction) {
  const sl_wall *wall = wall_of_span(test, span);
  return sl_wall_is_round(wall) ||
         sl_compare_depth_at(&test->arrays.envelope, entry_wall_at(test, direction), wall,
                             direction) == 0;
}

// The region may be in several parts. A polygon whose outline enters none of them may still lie
// over any one, so one place in each is tried.
static bool covers_a_part(const shape_test *test, const sl_shape *polygon) {
  for (size_t rank = 0; rank + 1 < test->arrays.order_count; rank++) {
    const sl_span *span = sl_ranked_span(&test->arrays, rank);
    if (span->wall == SL_BLOCKED_WALL) continue;
    bool starts_part = rank == 0 ||
                       may_pinch(test, sl_ranked_span(&test->arrays, rank - 1), &span->start) ||
                       may_pinch(test, span, &span->start);
    if (starts_part && covers_entry_at(test, polygon, &span->start)) return true;
  }
  return false;
}

// ---- Any shape ----

// 0 if the shape is one point, 1 if all its points are in line, and otherwise 2.
static int dimension_of_shape(const sl_shape *shape) {
  if (shape->kind == SL_CIRCLE) return shape->radius > 0 ? 2 : 0;
  const sl_vec2 *points = sl_shape_points(shape);
  sl_vec2 other = points[0];
  for (size_t i = 1; i < shape->count; i++)
    if (sl_same(other, points[0])) other = points[i];
    else if (sl_orient(points[0], other, points[i]) != 0) return 2;
  return !sl_same(other, points[0]);
}

static bool shape_shows(const sl_region *region, const sl_shape *shape, bool is_closed) {
  if (!region->count || sl_shape_check(shape) != SL_OK) return false;
  int dimension = dimension_of_shape(shape);
  if (dimension == 0) return sl_region_contains(region, sl_shape_points(shape)[0]);
  shape_test test = {region, sl_arrays_of(region), .is_closed = is_closed,
                     .has_body = shape->kind == SL_POLYGON && dimension == 2};
  test.arrays.envelope.probe = &test.probe;
  bool holds_eye = sl_contains_point(shape, test.arrays.envelope.eye);
  if (holds_eye && !region->entry_count) return true;
  if (shape->kind == SL_CIRCLE) return circle_shows(&test, shape, holds_eye);
  return outline_shows(&test, shape) ||
         (region->entry_count && test.has_body && covers_a_part(&test, shape));
}

bool sl_region_overlaps(const sl_region *region, const sl_shape *shape) {
  return shape_shows(region, shape, true);
}

bool sl_region_sees(const sl_region *region, const sl_shape *shape) {
  return shape_shows(region, shape, false);
}
