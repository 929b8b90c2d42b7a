// Inserts walls one at a time: those that are round, wide, or pass the first direction.
#include "sight/envelope/insert.h"

// ---- Skipping the hidden parts of a wide wall ----

static bool starts_certainly_before(const sl_span *spans, uint32_t one, uint32_t other) {
  return spans[one].start.pseudo_angle < spans[other].start.pseudo_angle - SL_PSEUDO_ANGLE_ERROR;
}

// The first span that certainly starts in or after the bin, if it is certainly before `last`.
// Otherwise `last`.
static uint32_t first_span_from_bin(sl_envelope_builder *builder, size_t bin, uint32_t last) {
  const sl_depth_buffer *buffer = &builder->depth_buffer;
  const sl_span *spans = builder->envelope.spans.items;
  double side = (double)bin / buffer->density + SL_PSEUDO_ANGLE_ERROR;
  uint32_t index = sl_hinted_span(buffer, spans, sl_min(side, buffer->end));
  for (; index != SL_END_SPAN && spans[index].start.pseudo_angle < side; builder->steps++)
    index = spans[index].next;
  return starts_certainly_before(spans, index, last) ? index : last;
}

// Merges a straight wall over each range of bins that may show it, widened to whole spans.
static bool merge_where_shown(sl_envelope_builder *builder, uint32_t wall, uint32_t from,
                              uint32_t last) {
  const sl_depth_buffer *buffer = &builder->depth_buffer;
  const sl_envelope *envelope = &builder->envelope;
  const sl_float_line line =
      sl_float_line_of(sl_dual_of(envelope->eye, &envelope->walls.items[wall]), buffer->extent);
  const size_t last_bin =
      sl_last_bin(buffer, sl_min(envelope->spans.items[last].start.pseudo_angle, buffer->end));
  bool is_needed = false;
  for (bool is_listed = false; from != last && from != SL_END_SPAN; is_listed = true) {
    const sl_span *spans = envelope->spans.items;
    size_t shown = sl_first_bin(buffer, sl_min(spans[from].start.pseudo_angle, buffer->end));
    shown = SL_DISPATCH(sl_find_bin)(buffer, line, shown, last_bin, false);
    if (shown > last_bin) break;
    // Each chain of a batch is merged on its own, so there the rest of the wall goes as one.
    size_t hidden = sl_is_batching(builder)
                        ? SIZE_MAX
                        : SL_DISPATCH(sl_find_bin)(buffer, line, shown + 1, last_bin, true);
    uint32_t to = hidden > last_bin ? last : first_span_from_bin(builder, hidden, last);
    uint32_t before = sl_hinted_span(buffer, spans, ((double)shown + 0.5) / buffer->density);
    if (starts_certainly_before(spans, from, before) &&
        starts_certainly_before(spans, before, last)) {
      from = before;
      is_listed = true;
    }
    is_needed |= sl_merge_chain(builder, &(sl_wall_chain){from, to, to, wall, SL_NONE}, is_listed);
    from = to;
  }
  return is_needed;
}

// ---- Any one wall ----

// The directions are passed by value, since the array of spans may move.
static bool merge_between(sl_envelope_builder *builder, uint32_t wall, sl_exact_direction from,
                          sl_exact_direction to) {
  sl_envelope *envelope = &builder->envelope;
  if (!SL_BUILDER_RESERVE(builder, envelope->spans, envelope->spans.count + 2)) return false;
  uint32_t first = (uint32_t)envelope->spans.count;
  envelope->spans.items[first].start = from;
  envelope->spans.items[first + 1].start = to;
  envelope->spans.count += 2;
  bool is_needed =
      builder->depth_buffer.bin_count && !sl_wall_is_round(&envelope->walls.items[wall])
          ? merge_where_shown(builder, wall, first, first + 1)
          : sl_merge_chain(builder, &(sl_wall_chain){first, first + 1, first + 1, wall, SL_NONE},
                           false);
  if (!is_needed) envelope->spans.count = first;
  return is_needed;
}

static bool merge_wall(sl_envelope_builder *builder, uint32_t wall, sl_exact_direction from,
                       sl_exact_direction to, bool wraps) {
  if (!wraps) return merge_between(builder, wall, from, to);
  const sl_envelope *envelope = &builder->envelope;
  sl_exact_direction first_direction = envelope->spans.items[SL_FIRST_SPAN].start;
  bool is_needed = merge_between(builder, wall, from, envelope->spans.items[SL_END_SPAN].start);
  sl_end_insertion(builder); // Or else every bin between the two parts would count as stale.
  if (sl_compare_angles(envelope, &first_direction, &to) < 0)
    is_needed |= merge_between(builder, wall, first_direction, to);
  return is_needed;
}

void sl_insert_next_wall(sl_envelope_builder *builder, const sl_exact_direction *from,
                         const sl_exact_direction *to, bool wraps) {
  uint32_t wall = (uint32_t)builder->envelope.walls.count++;
  if (merge_wall(builder, wall, *from, *to, wraps)) return;
  builder->envelope.walls.count = wall;
  if (builder->depth_buffer.bounds.count > wall) builder->depth_buffer.bounds.count = wall;
}

void sl_insert_blocked(sl_envelope_builder *builder, const sl_exact_direction *from,
                       const sl_exact_direction *to) {
  merge_wall(builder, SL_BLOCKED_WALL, *from, *to,
             sl_compare_angles(&builder->envelope, from, to) >= 0);
  sl_end_insertion(builder);
}

// ---- Circles and boxes ----

// From its rim, a disc blocks the half of the view towards its centre, and a room the other half.
static void insert_circle_from_rim(sl_envelope_builder *builder, sl_wall *circle) {
  const sl_envelope *envelope = &builder->envelope;
  bool is_room = (circle->tag & SL_WALL_SOLID_RIGHT) != 0;
  if (circle->b.x == 0) {
    sl_exact_direction any = envelope->spans.items[SL_FIRST_SPAN].start;
    if (is_room) sl_insert_blocked(builder, &any, &any);
    return;
  }
  sl_vec2 sideways = sl_perp(sl_sub(circle->a, envelope->eye));
  sl_exact_direction from = sl_direction_along(envelope, sl_negate(sideways));
  sl_exact_direction to = sl_direction_along(envelope, sideways);
  sl_insert_blocked(builder, is_room ? &to : &from, is_room ? &from : &to);
  circle->tag |= SL_WALL_EYE_ON_LEFT;
  if (is_room) sl_insert_next_wall(builder, &from, &to, sl_interval_wraps(&from, &to));
}

void sl_insert_circle(sl_envelope_builder *builder, const sl_wall *circle) {
  const sl_envelope *envelope = &builder->envelope;
  sl_wall *added = sl_next_wall(builder);
  if (!added) return;
  *added = *circle;
  int side = sl_circle_side(circle->a, circle->b.x, envelope->eye);
  if (side == 0) {
    insert_circle_from_rim(builder, added);
  } else if (side < 0) {
    const sl_span *spans = envelope->spans.items;
    added->tag |= SL_WALL_EYE_ON_LEFT;
    sl_insert_next_wall(builder, &spans[SL_FIRST_SPAN].start, &spans[SL_END_SPAN].start, false);
  } else {
    sl_exact_direction ends[2];
    sl_find_tangents(envelope, (uint32_t)envelope->walls.count, ends);
    for (int i = 0; i < 2 && builder->wants_corners; i++)
      sl_note_corner(builder, (sl_corner){circle->a, ends[i].pseudo_angle, circle->b.x > 0});
    if (circle->b.x > 0)
      sl_insert_next_wall(builder, &ends[0], &ends[1], sl_interval_wraps(&ends[0], &ends[1]));
  }
  sl_end_insertion(builder);
}

void sl_insert_box(sl_envelope_builder *builder, sl_box box) {
  const sl_envelope *envelope = &builder->envelope;
  static const sl_vec2 ways[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  SL_ASSERT(sl_box_holds(box, envelope->eye));
  for (uint32_t side = 0; side < 4; side++) {
    sl_wall wall = sl_box_side(box, side);
    sl_wall *added = sl_next_wall(builder);
    if (added && sl_twice_area(envelope->eye, wall.a, wall.b) > 0) {
      *added = wall;
      sl_exact_direction from = sl_direction_to(envelope, wall.a);
      sl_exact_direction to = sl_direction_to(envelope, wall.b);
      sl_insert_next_wall(builder, &from, &to, sl_interval_wraps(&from, &to));
      sl_end_insertion(builder);
    } else if (sl_cross(ways[side], sl_sub(envelope->eye, wall.a)) ==
               0) { // The eye is on the side.
      sl_exact_direction from = sl_direction_along(envelope, ways[(side + 2) % 4]);
      sl_exact_direction to = sl_direction_along(envelope, ways[side]);
      sl_insert_blocked(builder, &from, &to);
    }
  }
}
