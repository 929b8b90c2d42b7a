// Draws a horizon as an outline. Where two spans meet there is one point if their walls do, and
// otherwise two, with a shadow's edge between them. A span on a circle adds points along its arc.
//
// Most boundaries are at a corner of one wall or both. Those are written without a branch, and the
// far end of each shadow is worked out afterwards, in a loop of its own.
#include "sight/region.h"
#include "sight/spot.h"

#include <string.h>

typedef struct outline_pen {
  sl_region *region;
  const sl_horizon *horizon;
  sl_ring *ring;
  size_t count;
  size_t spare; // Points that the boundaries still to come may need.
} outline_pen;

// Makes room for this many points in all, or marks the survey as out of memory.
static bool reserve_ring(sl_survey *survey, sl_ring *ring, size_t count) {
  const sl_allocator *allocator = &survey->allocator;
  survey->out_of_memory |=
      !SL_RESERVE(allocator, ring->points, count) || !SL_RESERVE(allocator, ring->edges, count);
  return !survey->out_of_memory;
}

// The point, and the edge from it: along the seen wall `index`, or along nothing if that is
// SL_NONE.
static void put_point(outline_pen *pen, sl_vec2 point, uint32_t index) {
  const sl_wall *wall = index == SL_NONE ? NULL : &pen->horizon->walls.items[index].wall;
  pen->ring->points.items[pen->count] = point;
  pen->ring->edges.items[pen->count] =
      wall ? (sl_region_edge){wall->id, sl_wall_edge(wall)} : (sl_region_edge){SL_NO_ID, 0};
  pen->count++;
}

// ---- Arcs ----

// The angle from one vector to the next, in (-pi, pi].
static double turn_between(sl_vec2 from, sl_vec2 to) {
  return sl_angle_of((sl_vec2){sl_dot(from, to), sl_cross(from, to)});
}

// The points between the ends of an arc that starts at `radial` from the centre.
static void put_arc_points(outline_pen *pen, uint32_t index, sl_vec2 radial, double angle) {
  const sl_wall *circle = &pen->horizon->walls.items[index].wall;
  if (isnan(angle)) return; // Only below the exact range of coordinates.
  // From the rim, one chord would enclose nothing.
  size_t chords = (size_t)(fabs(angle) / pen->region->arc_step) + 1;
  if (chords == 1 && pen->count < 3 && sl_is_seen_from_inside(circle) && angle > 0x1p-26)
    chords = 2;
  if (!reserve_ring(&pen->region->survey, pen->ring, pen->count + chords + pen->spare)) return;
  double step = angle / (double)chords;
  sl_vec2 turn = sl_direction(step);
  pen->region->bulge += circle->b.x * circle->b.x * (double)chords * (step - turn.y) / 2;

  sl_vec2 *points = pen->ring->points.items + pen->count;
  sl_region_edge *edges = pen->ring->edges.items + pen->count;

  // Each point comes from the one four before, so that four run at once. Starting afresh now and
  // then keeps roundings from piling up.
  enum { STRIDE = 4, FRESH = 256 };
  sl_vec2 stride = sl_rotate(sl_rotate(turn, turn), sl_rotate(turn, turn));
  for (size_t first = 0; first < chords - 1; first += FRESH) {
    size_t end = chords - 1 < first + FRESH ? chords - 1 : first + FRESH;
    sl_vec2 before = first ? sl_rotate(radial, sl_direction(step * (double)first)) : radial;
    for (size_t i = first; i < first + STRIDE; i++) before = points[i] = sl_rotate(before, turn);
    for (size_t i = first + STRIDE; i < end; i++) points[i] = sl_rotate(points[i - STRIDE], stride);
  }
  const sl_vec2 center = circle->a;
  const sl_id id = circle->id;
  for (size_t i = 0; i < chords - 1; i++) {
    points[i] = sl_add(center, points[i]);
    edges[i] = (sl_region_edge){id, 0};
  }
  pen->count += chords - 1;
}

// The arc of a circle that the eye is inside, with ends at these radials.
static void put_inner_arc(outline_pen *pen, uint32_t index, const sl_bearing *from,
                          const sl_bearing *to, sl_vec2 first, sl_vec2 last) {
  const sl_wall *circle = &pen->horizon->walls.items[index].wall;
  double angle = turn_between(from->direction, to->direction);
  angle = sl_max(angle < (to->key - from->key - 2) * SL_PI / 2 ? angle + 2 * SL_PI : angle, 0);
  sl_vec2 to_eye = sl_sub(pen->horizon->eye, circle->a);
  double offset = sl_length(to_eye);
  // The centre sees each end within a quarter turn of where the eye does.
  if (offset > 0) angle += turn_between(to->direction, last) - turn_between(from->direction, first);

  // Close to the rim, a chord could pass behind the eye, unless a point is right in front of it.
  double step = pen->region->arc_step;
  double ahead = offset > circle->b.x * (1 - step * step / 4) ? turn_between(first, to_eye) : 0;
  if (ahead < 0) ahead += 2 * SL_PI;
  if (ahead > 0 && ahead < angle) {
    put_arc_points(pen, index, first, ahead);
    first = sl_scale(to_eye, circle->b.x / offset);
    if (!pen->region->survey.out_of_memory) put_point(pen, sl_add(circle->a, first), index);
    angle -= ahead;
  }
  put_arc_points(pen, index, first, angle);
}

static void put_arc(outline_pen *pen, uint32_t index, const sl_bearing *from,
                    const sl_bearing *to) {
  const sl_wall *circle = &pen->horizon->walls.items[index].wall;
  sl_vec2 to_center = sl_sub(circle->a, pen->horizon->eye);
  sl_vec2 first = sl_sub(sl_offset_on_circle(pen->horizon, circle, from), to_center);
  sl_vec2 last = sl_sub(sl_offset_on_circle(pen->horizon, circle, to), to_center);
  if (sl_is_seen_from_inside(circle)) put_inner_arc(pen, index, from, to, first, last);
  else put_arc_points(pen, index, first, -fabs(turn_between(first, last)));
}

// ---- Any boundary ----

// Whether two walls, whose spots at the bearing are given, meet there.
static bool walls_meet_at(const sl_horizon *horizon, const sl_wall *one, const sl_wall *other,
                          const sl_bearing *bearing, sl_vec2 end, sl_vec2 start) {
  double size = sl_max(sl_max(sl_magnitude(one->a), sl_magnitude(one->b)),
                       sl_max(sl_magnitude(other->a), sl_magnitude(other->b)));
  if (sl_magnitude(sl_sub(start, end)) > 0x1p-43 * sl_max(size, sl_magnitude(horizon->eye)))
    return false;
  if (sl_same(start, end) || sl_wall_is_round(one) || sl_wall_is_round(other)) return true;
  return sl_depth_order(horizon, one, other, bearing) == 0;
}

// One wall may come as several spans, and a grid's long edge as several walls.
SL_INLINE bool is_same_edge(const sl_wall *one, const sl_wall *other) {
  return (one->id == other->id) & (one->tag == other->tag);
}

// From the seen wall `before` to the seen wall `index`.
static void put_boundary(outline_pen *pen, uint32_t before, uint32_t index,
                         const sl_bearing *bearing) {
  const sl_horizon *horizon = pen->horizon;
  const sl_wall *ending = &horizon->walls.items[before].wall;
  const sl_wall *starting = &horizon->walls.items[index].wall;
  if (is_same_edge(ending, starting) && !sl_wall_is_round(ending) &&
      sl_same(ending->a, starting->a))
    return;
  sl_vec2 end = sl_spot_on_seen(horizon, before, bearing);
  sl_vec2 start = sl_spot_on_seen(horizon, index, bearing);
  bool meet = before == SL_SEEN_BLOCKED || index == SL_SEEN_BLOCKED
                  ? sl_same(start, end)
                  : walls_meet_at(horizon, ending, starting, bearing, end, start);
  if (!meet) put_point(pen, end, SL_NONE);
  else if (is_same_edge(ending, starting) && !sl_wall_is_round(starting)) return;
  // Of two ways to round one point, keep a straight wall's, and most of all its corner.
  else if (!sl_wall_is_round(ending) && (sl_wall_is_round(starting) || sl_same(end, ending->b)))
    start = end;
  if (index != SL_SEEN_BLOCKED) put_point(pen, start, index);
}

// The first span from `index` on, and round again, that is not blocked. There is one.
static const sl_span *next_lit_span(const sl_span *spans, uint32_t index) {
  while (spans[index].wall == SL_SEEN_BLOCKED)
    index = index == SL_SPAN_LAST ? SL_SPAN_FIRST : spans[index].next;
  return &spans[index];
}

// Where the span `index` starts. From outside the clip box, the way through what is blocked is
// along the box's near sides, and not back to the eye.
static void put_start_of_span(outline_pen *pen, uint32_t before, uint32_t index) {
  const sl_region *region = pen->region;
  const sl_span *span = &pen->horizon->spans.items[index];
  if (!region->entry_count || (before != SL_SEEN_BLOCKED && span->wall != SL_SEEN_BLOCKED)) {
    put_boundary(pen, before, span->wall, &span->start);
  } else if (span->wall != SL_SEEN_BLOCKED) {
    put_boundary(pen, sl_entry_at(region, &span->start), span->wall, &span->start);
  } else if (before != SL_SEEN_BLOCKED) {
    uint32_t entry = sl_entry_at(region, &span->start);
    put_boundary(pen, before, entry, &span->start);
    if (entry != sl_entry_at(region, &next_lit_span(pen->horizon->spans.items, index)->start))
      put_point(pen, sl_entry_wall(region, 0)->b, SL_NONE);
  }
}

// ---- Boundaries at corners ----

SL_INLINE bool has_same_bits(const sl_vec2 *one, const sl_vec2 *other) {
  uint64_t bits[2][2];
  memcpy(bits[0], one, sizeof *one);
  memcpy(bits[1], other, sizeof *other);
  return ((bits[0][0] ^ bits[1][0]) | (bits[0][1] ^ bits[1][1])) == 0;
}

// Writes boundaries from the span `index` on while they are at a corner of a straight wall. Each
// shadow's far end is left as the corner, and noted. Returns the span that it stopped at.
static SL_NOINLINE uint32_t put_corners(outline_pen *pen, uint32_t *previous, uint32_t index) {
  sl_region *region = pen->region;
  const sl_span *spans = pen->horizon->spans.items;
  const sl_seen *walls = pen->horizon->walls.items;
  sl_vec2 *points = pen->ring->points.items;
  sl_region_edge *edges = pen->ring->edges.items;
  sl_shadow *shadow = region->shadows.items + region->shadows.count;
  uint32_t *order = region->order.items;
  size_t place = region->order.count;
  const sl_wall *before = &walls[*previous].wall;
  size_t count = pen->count;
  if (sl_wall_is_round(before)) return index;
  for (const sl_span *span = &spans[index]; span->start.kind == SL_BEARING_CORNER;
       span = &spans[index]) {
    const sl_wall *wall = &walls[span->wall].wall;
    size_t ends = has_same_bits(&before->b, &span->start.corner);
    size_t starts = has_same_bits(&wall->a, &span->start.corner);
    if (SL_UNLIKELY(!sl_as_one_test(ends | starts)) || SL_UNLIKELY(sl_wall_is_round(wall))) break;
    if (SL_UNLIKELY(before->tag == wall->tag) && before->id == wall->id) break;
    size_t casts_shadow = ends ^ starts;
    *shadow = (sl_shadow){(uint32_t)place, (uint32_t)(2 * count + ends)};
    shadow += casts_shadow;
    points[count] = points[count + 1] = span->start.corner;
    memset(&edges[count], 0, sizeof *edges);
    count += casts_shadow;
    edges[count++] = (sl_region_edge){wall->id, sl_wall_edge(wall)};
    before = wall;
    order[place++] = index;
    index = span->next;
  }
  pen->count = count;
  region->shadows.count = (size_t)(shadow - region->shadows.items);
  region->order.count = place;
  *previous = spans[order[place - 1]].wall;
  return index;
}

// Takes out the shadows' edges that have no length.
static void drop_repeated_points(outline_pen *pen) {
  sl_ring *ring = pen->ring;
  size_t kept = 0;
  for (size_t i = 0; i < pen->count; i++) {
    ring->points.items[kept] = ring->points.items[i];
    ring->edges.items[kept] = ring->edges.items[i];
    kept += i + 1 == pen->count || !sl_same(ring->points.items[i], ring->points.items[i + 1]);
  }
  pen->count = kept;
}

static void cast_shadows(outline_pen *pen) {
  const sl_region *region = pen->region;
  sl_vec2 *points = pen->ring->points.items;
  sl_box all = sl_survey_extent(&region->survey, region->eye.clip);
  double doubt = 1e-13 * sl_max(sl_magnitude(all.min), sl_magnitude(all.max));
  const sl_span *spans = pen->horizon->spans.items;
  bool has_repeats = region->entry_count > 1; // A part may start or end at their corner.
  for (size_t i = 0; i < region->shadows.count; i++) {
    sl_shadow shadow = region->shadows.items[i];
    const uint32_t *order = &region->order.items[shadow.place];
    const sl_bearing *bearing = &spans[*order].start;
    const sl_wall *wall =
        &pen->horizon->walls.items[spans[(order - 1)[shadow.point % 2]].wall].wall;
    sl_vec2 spot = sl_plain_spot_on_wall(pen->horizon, wall, bearing);
    // A corner that is on the far wall, as in a T, has a shadow of no length.
    if (SL_UNLIKELY(sl_magnitude(sl_sub(spot, bearing->corner)) <= doubt) &&
        sl_orient(wall->a, wall->b, bearing->corner) == 0)
      has_repeats = true;
    else points[shadow.point / 2 + shadow.point % 2] = spot;
  }
  if (has_repeats) drop_repeated_points(pen);
}

// ---- The whole ----

static uint32_t last_span_of(const sl_survey *survey) {
  const sl_span *spans = survey->horizon.spans.items;
  uint32_t last = survey->buckets.hints.count ? sl_hinted_span(&survey->buckets, spans, SL_KEY_TURN)
                                              : survey->late_span;
  while (spans[last].next != SL_SPAN_LAST) last = spans[last].next;
  return last;
}

// Writes the span's first boundary and its arc, if it has one, and returns the span after.
static uint32_t put_span(outline_pen *pen, uint32_t *previous, uint32_t index) {
  const sl_span *spans = pen->horizon->spans.items;
  sl_region *region = pen->region;
  const sl_span *span = &spans[index];
  put_start_of_span(pen, *previous, index);
  *previous = span->wall;
  do {
    region->order.items[region->order.count++] = index;
    index = spans[index].next;
  } while (index != SL_SPAN_LAST && spans[index].wall == span->wall);
  if (span->wall != SL_SEEN_BLOCKED &&
      sl_wall_is_round(&pen->horizon->walls.items[span->wall].wall))
    put_arc(pen, span->wall, &span->start, &spans[index].start);
  return index;
}

void sl_draw_outline(sl_region *region) {
  sl_survey *survey = &region->survey;
  const sl_horizon *horizon = &survey->horizon;
  outline_pen pen = {region, horizon, &region->ring, 0, 3 * survey->span_count + 8};
  survey->out_of_memory |= !SL_RESERVE(&survey->allocator, region->order, survey->span_count) ||
                           !SL_RESERVE(&survey->allocator, region->shadows, survey->span_count);
  if (!reserve_ring(survey, pen.ring, pen.spare)) return;
  region->order.count = region->shadows.count = 0;

  // A cone is as if all the rest were blocked.
  uint32_t previous =
      survey->is_cone ? SL_SEEN_BLOCKED : horizon->spans.items[last_span_of(survey)].wall;
  for (uint32_t index = SL_SPAN_FIRST; index != SL_SPAN_LAST;) {
    index = put_span(&pen, &previous, index);
    if (survey->out_of_memory) return;
    index = put_corners(&pen, &previous, index);
  }
  region->order.items[region->order.count++] = SL_SPAN_LAST;
  if (survey->is_cone) put_start_of_span(&pen, previous, SL_SPAN_LAST);
  cast_shadows(&pen);
  region->count = pen.count < 3 ? 0 : pen.count;
}
