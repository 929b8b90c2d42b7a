// Draws an envelope as an outline. Where two spans meet there is one point if their walls do, and
// otherwise two, with a shadow's edge between them. A span on a circle adds points along its arc.
//
// Most boundaries are at a corner of one wall or both. Those are written without a branch, and the
// far end of each shadow is worked out afterwards, in a loop of its own.
#include "sight/envelope/point_at.h"
#include "sight/region.h"

// Limits on an eye's arc tolerance, and its default. The least gives 70,000 points a circle, and
// the most gives five.
#define LEAST_ARC_TOLERANCE 1e-9
#define MOST_ARC_TOLERANCE 0.25
#define DEFAULT_ARC_TOLERANCE 1e-3
// An arc of this angle rises from its chord by an eighth of the angle squared, which is less than
// a rounding of its radius.
#define FLAT_ARC_ANGLE 0x1p-26

typedef struct outline_writer {
  sl_region *region;
  sl_region_workspace *workspace;
  const sl_envelope *envelope;
  double arc_step; // The angle of the longest chord allowed.
  size_t count;    // Of points.
  double point_error;
  bool has_repeats; // Some edge may have no length.
  size_t spare;     // Points that the boundaries still to come may need.
} outline_writer;

// Makes room for this many points in all.
static bool reserve_outline(sl_region_workspace *workspace, size_t count) {
  sl_envelope_builder *builder = &workspace->query.builder;
  return SL_BUILDER_RESERVE(builder, workspace->points, count) &&
         SL_BUILDER_RESERVE(builder, workspace->edges, count);
}

// Writes a point, and the edge from it along the wall `index`, or along nothing if that is SL_NONE.
static void put_point(outline_writer *writer, sl_vec2 point, uint32_t index) {
  const sl_wall *wall = index == SL_NONE ? NULL : &writer->envelope->walls.items[index];
  writer->workspace->points.items[writer->count] = point;
  writer->workspace->edges.items[writer->count] =
      wall ? (sl_region_edge){wall->id, sl_wall_edge(wall)} : (sl_region_edge){SL_NO_ID, 0};
  writer->count++;
}

// ---- Arcs ----

// The angle from one vector to the next, in (-pi, pi].
static double turn_between(sl_vec2 from, sl_vec2 to) {
  return sl_angle_of((sl_vec2){sl_dot(from, to), sl_cross(from, to)});
}

// The points between the ends of an arc that starts at `radial` from the centre.
static void put_arc_points(outline_writer *writer, uint32_t index, sl_vec2 radial, double angle) {
  const sl_wall *circle = &writer->envelope->walls.items[index];
  if (isnan(angle)) return; // Only below the exact range of coordinates.
  size_t chords = (size_t)(fabs(angle) / writer->arc_step) + 1;
  // From the rim, one chord would enclose nothing.
  if (chords == 1 && writer->count < 3 && sl_eye_is_inside(circle) && angle > FLAT_ARC_ANGLE)
    chords = 2;
  if (!reserve_outline(writer->workspace, writer->count + chords + writer->spare)) return;
  double step = angle / (double)chords;
  sl_vec2 turn = sl_direction(step);
  // Each chord cuts off an area of r^2 (step - sin(step)) / 2.
  writer->region->bulge += circle->b.x * circle->b.x * (double)chords * (step - turn.y) / 2;

  sl_vec2 *points = writer->workspace->points.items + writer->count;
  sl_region_edge *edges = writer->workspace->edges.items + writer->count;

  // Each point comes from the one four before, so that four run at once. Starting afresh now and
  // then keeps roundings from piling up.
  enum { CHAINS = 4, POINTS_PER_RESTART = 256 };
  sl_vec2 four_turns = sl_rotate(sl_rotate(turn, turn), sl_rotate(turn, turn));
  for (size_t first = 0; first < chords - 1; first += POINTS_PER_RESTART) {
    size_t end = chords - 1 < first + POINTS_PER_RESTART ? chords - 1 : first + POINTS_PER_RESTART;
    sl_vec2 before = first ? sl_rotate(radial, sl_direction(step * (double)first)) : radial;
    for (size_t i = first; i < first + CHAINS; i++) before = points[i] = sl_rotate(before, turn);
    for (size_t i = first + CHAINS; i < end; i++)
      points[i] = sl_rotate(points[i - CHAINS], four_turns);
  }
  const sl_vec2 center = circle->a;
  const sl_id id = circle->id;
  for (size_t i = 0; i < chords - 1; i++) {
    points[i] = sl_add(center, points[i]);
    edges[i] = (sl_region_edge){id, 0};
  }
  writer->count += chords - 1;
}

// The arc of a circle that the eye is inside, with ends at these radials.
static void put_inner_arc(outline_writer *writer, uint32_t index, const sl_exact_direction *from,
                          const sl_exact_direction *to, sl_vec2 first, sl_vec2 last) {
  const sl_wall *circle = &writer->envelope->walls.items[index];
  double angle = turn_between(from->vector, to->vector);
  // The pseudo-angles give the angle roughly, which says whether to add a whole turn.
  angle = sl_max(angle < (to->pseudo_angle - from->pseudo_angle - SL_HALF_TURN) * SL_PI / 2
                     ? angle + 2 * SL_PI
                     : angle,
                 0);
  sl_vec2 to_eye = sl_sub(writer->envelope->eye, circle->a);
  double offset = sl_length(to_eye);
  // The centre sees each end within a quarter turn of where the eye does.
  if (offset > 0) angle += turn_between(to->vector, last) - turn_between(from->vector, first);

  // Close to the rim, a chord could pass behind the eye, unless a point is right in front of it.
  double step = writer->arc_step;
  double ahead = offset > circle->b.x * (1 - step * step / 4) ? turn_between(first, to_eye) : 0;
  if (ahead < 0) ahead += 2 * SL_PI;
  if (ahead > 0 && ahead < angle) {
    put_arc_points(writer, index, first, ahead);
    first = sl_scale(to_eye, circle->b.x / offset);
    if (!writer->workspace->query.builder.out_of_memory)
      put_point(writer, sl_add(circle->a, first), index);
    angle -= ahead;
  }
  put_arc_points(writer, index, first, angle);
}

static void put_arc(outline_writer *writer, uint32_t index, const sl_exact_direction *from,
                    const sl_exact_direction *to) {
  const sl_wall *circle = &writer->envelope->walls.items[index];
  sl_vec2 to_center = sl_sub(circle->a, writer->envelope->eye);
  sl_vec2 first = sl_sub(sl_offset_on_circle(writer->envelope, circle, from), to_center);
  sl_vec2 last = sl_sub(sl_offset_on_circle(writer->envelope, circle, to), to_center);
  if (sl_eye_is_inside(circle)) put_inner_arc(writer, index, from, to, first, last);
  else put_arc_points(writer, index, first, -fabs(turn_between(first, last)));
}

// ---- Any boundary ----

// Whether two walls, whose points at the direction are `end` and `start`, meet there.
static bool walls_meet_at(const sl_envelope *envelope, const sl_wall *one, const sl_wall *other,
                          const sl_exact_direction *direction, sl_vec2 end, sl_vec2 start) {
  double size = sl_max(sl_max(sl_magnitude(one->a), sl_magnitude(one->b)),
                       sl_max(sl_magnitude(other->a), sl_magnitude(other->b)));
  if (sl_magnitude(sl_sub(start, end)) > SL_POINT_ERROR * sl_max(size, sl_magnitude(envelope->eye)))
    return false;
  if (sl_same(start, end) || sl_wall_is_round(one) || sl_wall_is_round(other)) return true;
  return sl_compare_depth_at(envelope, one, other, direction) == 0;
}

// Whether two walls have the same obstacle, edge number and flags. If they also meet, the outline
// needs no point between them: one wall may come as several spans, and a tile grid's long edge as
// several walls. Walls of a tile grid that face the same way share a label wherever they are.
SL_INLINE bool has_same_label(const sl_wall *one, const sl_wall *other) {
  return (one->id == other->id) & (one->tag == other->tag);
}

// Writes the boundary from the wall `before` to the wall `index`.
static void put_boundary(outline_writer *writer, uint32_t before, uint32_t index,
                         const sl_exact_direction *direction) {
  const sl_envelope *envelope = writer->envelope;
  const sl_wall *ending = &envelope->walls.items[before];
  const sl_wall *starting = &envelope->walls.items[index];
  if (has_same_label(ending, starting) && !sl_wall_is_round(ending) &&
      sl_same(ending->a, starting->a))
    return;
  sl_vec2 end = sl_point_at(envelope, before, direction);
  sl_vec2 start = sl_point_at(envelope, index, direction);
  bool meet = before == SL_BLOCKED_WALL || index == SL_BLOCKED_WALL
                  ? sl_same(start, end)
                  : walls_meet_at(envelope, ending, starting, direction, end, start);
  if (!meet) put_point(writer, end, SL_NONE);
  else if (has_same_label(ending, starting) && !sl_wall_is_round(starting)) return;
  // Of two ways to round one point, keep a straight wall's, and most of all its corner.
  else if (!sl_wall_is_round(ending) && (sl_wall_is_round(starting) || sl_same(end, ending->b)))
    start = end;
  if (index != SL_BLOCKED_WALL) put_point(writer, start, index);
}

// The first span from `index` on, and round again, that is not blocked. There is one.
static const sl_span *next_lit_span(const sl_span *spans, uint32_t index) {
  while (spans[index].wall == SL_BLOCKED_WALL)
    index = index == SL_END_SPAN ? SL_FIRST_SPAN : spans[index].next;
  return &spans[index];
}

// Where the span `index` starts. From outside the clip box, the way through what is blocked is
// along the box's near sides, and not back to the eye.
static void put_start_of_span(outline_writer *writer, uint32_t before, uint32_t index) {
  const sl_region *region = writer->region;
  const sl_span *span = &writer->envelope->spans.items[index];
  if (!region->entry_count || (before != SL_BLOCKED_WALL && span->wall != SL_BLOCKED_WALL)) {
    put_boundary(writer, before, span->wall, &span->start);
  } else if (span->wall != SL_BLOCKED_WALL) {
    put_boundary(writer, sl_entry_at(region, writer->envelope, &span->start), span->wall,
                 &span->start);
  } else if (before != SL_BLOCKED_WALL) {
    uint32_t entry = sl_entry_at(region, writer->envelope, &span->start);
    put_boundary(writer, before, entry, &span->start);
    if (entry != sl_entry_at(region, writer->envelope,
                             &next_lit_span(writer->envelope->spans.items, index)->start))
      put_point(writer, writer->envelope->walls.items[region->entries[0]].b, SL_NONE);
  }
}

// ---- Boundaries at corners ----

// 1 if the points have the same bits, and otherwise 0.
SL_INLINE size_t has_same_bits(const sl_vec2 *one, const sl_vec2 *other) {
  uint64_t bits[2][2];
  memcpy(bits[0], one, sizeof *one);
  memcpy(bits[1], other, sizeof *other);
  return ((bits[0][0] ^ bits[1][0]) | (bits[0][1] ^ bits[1][1])) == 0;
}

// Moves the far end of each shadow's edge from the corner to the wall behind it.
SL_INLINE void cast_shadows(outline_writer *writer, const sl_shadow *shadow, const sl_shadow *end) {
  const sl_pair error = sl_pair_all(writer->point_error);
  for (; shadow < end; shadow++) {
    const sl_exact_direction *direction = &shadow->span->start;
    size_t leads_away = has_same_bits(&shadow->walls[0]->b, &direction->corner);
    const sl_wall *wall = shadow->walls[leads_away];
    sl_pair far = sl_quick_point_on_wall(writer->envelope, wall, direction);
    sl_pair length = sl_pair_abs(sl_pair_sub(far, sl_pair_of(direction->corner)));
    // A corner that is on the far wall, as in a T, has a shadow of no length.
    if (SL_UNLIKELY(!sl_pair_above(length, error)) &&
        sl_orient(wall->a, wall->b, direction->corner) == 0)
      writer->has_repeats = true;
    else sl_pair_store(&shadow->ends[leads_away], far);
  }
}

// Writes boundaries from the span `index` on while they are at a corner of a straight wall. Each
// shadow's far end is left as the corner, and moved afterwards. Returns the first span not written.
static SL_NOINLINE uint32_t put_corners(outline_writer *writer, uint32_t *previous,
                                        uint32_t index) {
  sl_region_workspace *workspace = writer->workspace;
  const sl_span *spans = writer->envelope->spans.items;
  const sl_wall *walls = writer->envelope->walls.items;
  sl_vec2 *point = workspace->points.items + writer->count;
  sl_region_edge *edge = workspace->edges.items + writer->count;
  sl_shadow *shadow = workspace->shadows.items;
  uint32_t *order = workspace->order.items + workspace->order.count;
  const sl_wall *before = &walls[*previous];
  if (sl_wall_is_round(before)) return index;
  for (const sl_span *span = &spans[index]; span->start.kind == SL_TO_CORNER;
       span = &spans[index]) {
    const sl_wall *wall = &walls[span->wall];
    size_t ends = has_same_bits(&before->b, &span->start.corner);
    size_t starts = has_same_bits(&wall->a, &span->start.corner);
    if (SL_UNLIKELY(ends + starts == 0) || SL_UNLIKELY(sl_wall_is_round(wall))) break;
    size_t casts_shadow = ends ^ starts;
    // Two walls of a tile grid's long edge have no point between them, so put_boundary takes
    // those. This is has_same_label, with the test for a shadow folded into its first branch.
    if (SL_UNLIKELY(((before->tag ^ wall->tag) | casts_shadow) == 0) && before->id == wall->id)
      break;
    *shadow = (sl_shadow){span, point, {before, wall}};
    shadow += casts_shadow;
    point[0] = point[1] = span->start.corner;
    point += casts_shadow + 1;
    memset(edge, 0, sizeof *edge);
    edge += casts_shadow;
    *edge++ = (sl_region_edge){wall->id, sl_wall_edge(wall)};
    before = wall;
    *order++ = index;
    index = span->next;
  }
  writer->count = (size_t)(point - workspace->points.items);
  workspace->order.count = (size_t)(order - workspace->order.items);
  *previous = spans[order[-1]].wall;
  cast_shadows(writer, workspace->shadows.items, shadow);
  return index;
}

// Takes out the shadows' edges that have no length.
static void drop_repeated_points(outline_writer *writer) {
  sl_vec2 *points = writer->workspace->points.items;
  sl_region_edge *edges = writer->workspace->edges.items;
  size_t kept = 0;
  for (size_t i = 0; i < writer->count; i++) {
    points[kept] = points[i];
    edges[kept] = edges[i];
    kept += i + 1 == writer->count || !sl_same(points[i], points[i + 1]);
  }
  writer->count = kept;
}

// ---- The whole ----

// Writes the span's first boundary and its arc, if it has one. Returns the next span that has
// another wall.
static uint32_t put_span(outline_writer *writer, uint32_t *previous, uint32_t index) {
  const sl_span *spans = writer->envelope->spans.items;
  sl_region_workspace *workspace = writer->workspace;
  const sl_span *span = &spans[index];
  put_start_of_span(writer, *previous, index);
  *previous = span->wall;
  do {
    workspace->order.items[workspace->order.count++] = index;
    index = spans[index].next;
  } while (index != SL_END_SPAN && spans[index].wall == span->wall);
  if (span->wall != SL_BLOCKED_WALL && sl_wall_is_round(&writer->envelope->walls.items[span->wall]))
    put_arc(writer, span->wall, &span->start, &spans[index].start);
  return index;
}

// A chord of angle a strays from its arc by at most a^2 / 8 of the radius.
static double arc_step_for(double tolerance) {
  return sqrt(8 * (tolerance > 0 ? sl_clamp(tolerance, LEAST_ARC_TOLERANCE, MOST_ARC_TOLERANCE)
                                 : DEFAULT_ARC_TOLERANCE));
}

void sl_draw_outline(sl_region *region) {
  sl_region_workspace *workspace = region->workspace;
  sl_envelope_builder *builder = &workspace->query.builder;
  const sl_span *spans = builder->envelope.spans.items;
  // A boundary takes up to three points, and the loops write a few past the last.
  outline_writer writer = {region, workspace, &builder->envelope,
                           .spare = 3 * builder->span_count + 8};
  writer.arc_step = arc_step_for(region->eye.arc_tolerance);
  writer.point_error = SL_POINT_ERROR * sl_max(sl_magnitude(workspace->query.bounds.min),
                                               sl_magnitude(workspace->query.bounds.max));
  writer.has_repeats = region->entry_count > 1; // A part may start or end at their corner.
  if (!SL_BUILDER_RESERVE(builder, workspace->order, builder->span_count) ||
      !SL_BUILDER_RESERVE(builder, workspace->shadows, builder->span_count) ||
      !reserve_outline(workspace, writer.spare))
    return;
  workspace->order.count = 0;

  // A cone is drawn as if all the rest were blocked.
  bool is_cone = workspace->query.is_cone;
  uint32_t previous = is_cone ? SL_BLOCKED_WALL : spans[spans[SL_END_SPAN].previous].wall;
  for (uint32_t index = SL_FIRST_SPAN; index != SL_END_SPAN;) {
    index = put_span(&writer, &previous, index);
    if (builder->out_of_memory) return;
    index = put_corners(&writer, &previous, index);
  }
  workspace->order.items[workspace->order.count++] = SL_END_SPAN;
  SL_ASSERT(workspace->order.count == builder->span_count);
  if (is_cone) put_start_of_span(&writer, previous, SL_END_SPAN);
  if (writer.has_repeats) drop_repeated_points(&writer);
  region->count = writer.count < 3 ? 0 : writer.count;
}
