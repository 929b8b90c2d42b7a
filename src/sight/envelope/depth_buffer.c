#include "sight/envelope/depth_buffer.h"

#define SL_KERNEL "sight/envelope/depth_buffer_kernel.h"
#include "base/each_target.h"

// More bins hide more, but take longer to keep fresh. The limit bounds what one wide box costs.
enum { BINS_FOR_ANY_CONE = 32, BINS_PER_QUARTER_TURN = 40, BINS_PER_SPAN = 2, MOST_BINS = 1 << 14 };

static void forget_stale_bins(sl_depth_buffer *buffer) {
  buffer->stale_first = HUGE_VAL;
  buffer->stale_last = -HUGE_VAL;
}

static sl_wall_bound bound_of_wall(const sl_depth_buffer *buffer, sl_vec2 eye, const sl_wall *wall,
                                   double per_area) {
  const double least_depth = (double)SL_LEAST_NEARNESS * SL_LEAST_NEARNESS;
  sl_vec2 dual = {0, 0}; // The line at infinity.
  if (SL_LIKELY(!sl_wall_is_round(wall))) dual = sl_dual_of(eye, wall);
  // A circle's seen arc is before the chord between its tangent points.
  else if (!sl_eye_is_inside(wall))
    dual = sl_scale(sl_sub(wall->a, eye), 1 / sl_circle_power(wall->a, wall->b.x, eye));
  return (sl_wall_bound){
      sl_float_line_of(dual, buffer->extent),
      (float)sl_min(sl_farthest_of(eye, wall) * per_area + least_depth, 1 / least_depth)};
}

static bool bound_new_walls(sl_depth_buffer *buffer, const sl_allocator *allocator,
                            const sl_envelope *envelope) {
  if (!SL_RESERVE(allocator, buffer->bounds, envelope->walls.count)) return false;
  const double per_area = 1 / (buffer->extent * buffer->extent);
  for (size_t i = buffer->bounds.count; i < envelope->walls.count; i++) {
    sl_wall wall = envelope->walls.items[i];
    if (i == SL_RANGE_WALL) wall.b.x = buffer->reach;
    buffer->bounds.items[i] = bound_of_wall(buffer, envelope->eye, &wall, per_area);
  }
  buffer->bounds.count = envelope->walls.count;
  return true;
}

static bool lay_out_bins(sl_depth_buffer *buffer, const sl_allocator *allocator,
                         const sl_envelope *envelope, size_t span_count) {
  buffer->end = envelope->spans.items[SL_END_SPAN].start.pseudo_angle;
  size_t count = BINS_FOR_ANY_CONE + (size_t)(buffer->end * BINS_PER_QUARTER_TURN);
  if (count < BINS_PER_SPAN * span_count) count = BINS_PER_SPAN * span_count;
  if (count > MOST_BINS) count = MOST_BINS;
  size_t room = count + SL_SPARE_BINS;
  if (!SL_RESERVE(allocator, buffer->hints, room) || !SL_RESERVE(allocator, buffer->depths, room) ||
      !SL_RESERVE(allocator, buffer->xs, room) || !SL_RESERVE(allocator, buffer->ys, room))
    return false;
  buffer->bin_count = count;
  // The slack keeps sl_last_bin of the view's end below the count.
  buffer->density = (double)count / (buffer->end + 8 * SL_PSEUDO_ANGLE_ERROR);
  // A bin spans at most 2 / density radians, and a cosine sags by an eighth of its angle squared.
  // The 2 covers the errors of the line that is tested and of the one that set the depth.
  buffer->bulge = (float)(2 + 0.5 / (buffer->density * buffer->density * SL_FLOAT_LINE_ERROR));
  buffer->hints.items[0] = SL_FIRST_SPAN;
  size_t last = sl_last_bin(buffer, buffer->end);
  SL_ASSERT(last < count);
  memset(buffer->hints.items + last + 1, 0, (room - last - 1) * sizeof(uint32_t));
  memset(buffer->depths.items + last + 1, 0, (room - last - 1) * sizeof(float));
  SL_DISPATCH(aim_bins)(buffer, envelope->first_direction);
  SL_DISPATCH(fill_bins)(buffer, envelope, SL_FIRST_SPAN, 0, last);
  forget_stale_bins(buffer);
  return true;
}

// Returns how many spans that passed over.
static size_t refresh_stale_bins(sl_depth_buffer *buffer, const sl_envelope *envelope) {
  if (buffer->stale_first > buffer->stale_last) return 0;
  const sl_span *spans = envelope->spans.items;
  size_t first = sl_first_bin(buffer, buffer->stale_first);
  size_t last = sl_last_bin(buffer, sl_min(buffer->stale_last, buffer->end));
  uint32_t index = sl_hinted_span(buffer, spans, buffer->stale_first);
  size_t steps = 0;
  for (; SL_UNLIKELY(sl_last_bin(buffer, spans[spans[index].next].start.pseudo_angle) < first);
       steps++)
    index = spans[index].next;
  forget_stale_bins(buffer);
  return steps + SL_DISPATCH(fill_bins)(buffer, envelope, index, first, last);
}

bool sl_update_depth_buffer(sl_depth_buffer *buffer, const sl_allocator *allocator,
                            const sl_envelope *envelope, size_t span_count, size_t *steps) {
  bool has_enough_bins = span_count <= buffer->bin_count || buffer->bin_count == MOST_BINS;
  if (!bound_new_walls(buffer, allocator, envelope) ||
      (!has_enough_bins && !lay_out_bins(buffer, allocator, envelope, span_count))) {
    buffer->bin_count = 0;
    return false;
  }
  *steps += refresh_stale_bins(buffer, envelope);
  return true;
}

void sl_free_depth_buffer(sl_depth_buffer *buffer, const sl_allocator *allocator) {
  SL_FREE_ARRAY(allocator, buffer->bounds);
  SL_FREE_ARRAY(allocator, buffer->hints);
  SL_FREE_ARRAY(allocator, buffer->depths);
  SL_FREE_ARRAY(allocator, buffer->xs);
  SL_FREE_ARRAY(allocator, buffer->ys);
}
