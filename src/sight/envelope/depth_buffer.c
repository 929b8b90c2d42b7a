#include "sight/envelope/depth_buffer.h"

#define SL_KERNEL "sight/envelope/depth_buffer_kernel.h"
#include "base/each_target.h"

// More bins hide more, but take longer to keep fresh. The limit bounds what one wide box costs.
enum { BINS_FOR_ANY_CONE = 32, BINS_PER_QUARTER_TURN = 40, BINS_PER_SPAN = 2, MOST_BINS = 1 << 14 };

static void forget_stale_bins(sl_depth_buffer *buffer) {
  buffer->stale_first = HUGE_VAL;
  buffer->stale_last = -HUGE_VAL;
}

static bool lay_out_bins(sl_depth_buffer *buffer, const sl_allocator *allocator,
                         const sl_envelope *envelope, size_t count) {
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
  SL_DISPATCH(aim_bins)(buffer, envelope->first_edge);
  SL_DISPATCH(fill_bins)(buffer, envelope, SL_FIRST_SPAN, 0, last);
  forget_stale_bins(buffer);
  return true;
}

bool sl_fit_depth_buffer(sl_depth_buffer *buffer, const sl_allocator *allocator,
                         const sl_envelope *envelope, size_t span_count, bool *out_of_memory) {
  if (span_count <= buffer->bin_count || buffer->bin_count == MOST_BINS) return false;
  buffer->end = envelope->spans.items[SL_END_SPAN].start.pseudo_angle;
  size_t count = BINS_FOR_ANY_CONE + (size_t)(buffer->end * BINS_PER_QUARTER_TURN);
  if (count < BINS_PER_SPAN * span_count) count = BINS_PER_SPAN * span_count;
  buffer->bin_count = 0;
  *out_of_memory |=
      !lay_out_bins(buffer, allocator, envelope, count < MOST_BINS ? count : MOST_BINS);
  return true;
}

size_t sl_refresh_depth_buffer(sl_depth_buffer *buffer, const sl_envelope *envelope) {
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

void sl_free_depth_buffer(sl_depth_buffer *buffer, const sl_allocator *allocator) {
  SL_FREE_ARRAY(allocator, buffer->hints);
  SL_FREE_ARRAY(allocator, buffer->depths);
  SL_FREE_ARRAY(allocator, buffer->xs);
  SL_FREE_ARRAY(allocator, buffer->ys);
}
