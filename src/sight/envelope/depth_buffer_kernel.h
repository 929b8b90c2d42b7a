// Writes the depth buffer, a vector of bins at a time.
#include "sight/envelope/depth_buffer.h"

// Sets the vector of every bin, by the inverse of sl_pseudo_angle.
static void SL_TARGET(aim_bins)(sl_depth_buffer *buffer, sl_vec2 first_direction) {
  const float width = (float)(1 / buffer->density);
  const float edge_x = (float)(first_direction.x * buffer->extent);
  const float edge_y = (float)(first_direction.y * buffer->extent);
  for (uint32_t i = 0; i <= buffer->bin_count + SL_F32_LANES; i += SL_F32_LANES) {
    sl_f32v from_half = sl_u32_to_f32(sl_u32_ramp() + i) * width - (float)SL_HALF_TURN;
    sl_f32v along = sl_f32_abs(from_half) - 1;
    sl_f32v across = 1 - sl_f32_abs(along);
    across = sl_f32_select(from_half < 0, across, -across);
    sl_f32v inverse = 1 / sl_f32_sqrt(along * along + across * across);
    sl_f32_store(buffer->xs.items + i, (along * edge_x - across * edge_y) * inverse);
    sl_f32_store(buffer->ys.items + i, (along * edge_y + across * edge_x) * inverse);
  }
}

// Bounds a wall's squared depth in each bin from `first` on. A line is farthest at a bin's side.
SL_INLINE sl_f32v SL_TARGET(depths_of_wall)(const sl_depth_buffer *buffer, sl_wall_bound bound,
                                            size_t first) {
  sl_f32v nearness = sl_f32_min(SL_TARGET(sl_nearness)(buffer, bound.line, first),
                                SL_TARGET(sl_nearness)(buffer, bound.line, first + 1));
  nearness = sl_f32_max(nearness - bound.line.error, sl_f32_all(SL_LEAST_NEARNESS));
  return sl_f32_min(1 / (nearness * nearness), sl_f32_all(bound.farthest));
}

// Fills the bins from `bin` to `last` from the spans from `index` on, and returns how many spans
// that took. Each span writes whole vectors, and the next one writes over the excess.
static size_t SL_TARGET(fill_bins)(sl_depth_buffer *buffer, const sl_envelope *envelope,
                                   uint32_t index, size_t bin, size_t last) {
  const sl_span *spans = envelope->spans.items;

  float *depths = buffer->depths.items;
  uint32_t *hints = buffer->hints.items + 1; // A span is the hint of the bin after its own.
  const sl_depth_buffer copy = *buffer;      // So that it need not be read again after each store.
  const sl_f32v depths_beyond = sl_f32_load(depths + last + 1);
  const sl_u32v hints_beyond = sl_u32_load(hints + last + 1);
  float earlier = 0; // The depth of earlier spans, in the bin that this one starts in.
  size_t count = 1;
  for (;; count++) {
    SL_ASSERT(spans[index].wall < copy.bounds.count);
    const sl_wall_bound bound = copy.bounds.items[spans[index].wall];
    uint32_t next = spans[index].next;
    size_t next_bin = sl_last_bin(&copy, spans[next].start.pseudo_angle);
    sl_f32v shared = sl_f32_select(sl_u32_ramp() == 0, sl_f32_all(earlier), sl_f32_all(0));
    sl_f32_store(depths + bin, sl_f32_max(SL_TARGET(depths_of_wall)(&copy, bound, bin), shared));
    sl_u32_store(hints + bin, sl_u32_all(index));
    size_t end = next_bin < last ? next_bin : last;
    while (SL_UNLIKELY((bin += SL_F32_LANES) <= end)) {
      sl_f32_store(depths + bin, SL_TARGET(depths_of_wall)(&copy, bound, bin));
      sl_u32_store(hints + bin, sl_u32_all(index));
    }
    if (next_bin > last || next == SL_END_SPAN) break;
    bin = next_bin;
    earlier = depths[bin];
    index = next;
  }
  sl_f32_store(depths + last + 1, depths_beyond);
  sl_u32_store(hints + last + 1, hints_beyond);
  return count;
}
