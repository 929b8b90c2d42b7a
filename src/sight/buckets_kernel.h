// The vector half of buckets.c.

#include "sight/buckets_lanes_kernel.h"

static size_t SL_TARGET(find_bucket_for)(const sl_buckets *buckets, const sl_seen *seen,
                                         size_t first, size_t last, bool hidden) {
  return SL_TARGET(sl_find_bucket)(buckets, sl_roughen_line(seen, buckets->size), first, last,
                                   hidden);
}

// The inverse of sl_key_of, for the start of every bucket.
static void SL_TARGET(aim_buckets)(sl_buckets *buckets, sl_vec2 first_edge) {
  const float key_step = (float)(1 / buckets->per_key);
  const float edge_x = (float)(first_edge.x * buckets->size);
  const float edge_y = (float)(first_edge.y * buckets->size);
  for (uint32_t i = 0; i <= buckets->hints.count + SL_F32_LANES; i += SL_F32_LANES) {
    sl_f32v from_half = sl_u32_to_f32(sl_u32_ramp() + i) * key_step - 2;
    sl_f32v along = sl_f32_abs(from_half) - 1;
    sl_f32v across = 1 - sl_f32_abs(along);
    across = sl_f32_select(from_half < 0, across, -across);
    sl_f32v inverse = 1 / sl_f32_sqrt(along * along + across * across);
    sl_f32_store(buckets->xs.items + i, (along * edge_x - across * edge_y) * inverse);
    sl_f32_store(buckets->ys.items + i, (along * edge_y + across * edge_x) * inverse);
  }
}

// How far off the wall is in each bucket from `first` on. A line is farthest at one side of each.
SL_INLINE sl_f32v SL_TARGET(depths_of_wall)(const sl_buckets *buckets, sl_rough_line line,
                                            float farthest, size_t first) {
  sl_f32v nearness = sl_f32_min(SL_TARGET(sl_nearness)(buckets, line, first),
                                SL_TARGET(sl_nearness)(buckets, line, first + 1));
  nearness = sl_f32_max(nearness - line.doubt, sl_f32_all(1e-15F));
  return sl_f32_min(1 / (nearness * nearness), sl_f32_all(farthest));
}

// Each span writes whole vectors from its first bucket on, and the next writes over the excess.
// Returns how many spans there were.
static size_t SL_TARGET(refresh_buckets)(sl_buckets *buckets, const sl_horizon *horizon,
                                         uint32_t index, size_t bucket, size_t last) {
  const sl_span *spans = horizon->spans.items;
  const sl_seen *walls = horizon->walls.items;
  float *depths = buckets->depths.items;
  uint32_t *hints = buckets->hints.items + 1;
  const sl_buckets copy = *buckets; // So that it need not be read again after each store.
  const double per_area = 1 / (copy.size * copy.size);
  const sl_f32v depths_beyond = sl_f32_load(depths + last + 1);
  const sl_u32v hints_beyond = sl_u32_load(hints + last + 1);
  float so_far = 0; // In the bucket that the span starts in.
  size_t count = 1;
  for (;; count++) {
    const sl_seen *seen = &walls[spans[index].wall];
    sl_rough_line line = sl_roughen_line(seen, copy.size);
    float farthest = (float)sl_min(seen->farthest * per_area + 1e-30, 1e30);
    uint32_t next = spans[index].next;
    size_t next_bucket = sl_bucket_after_doubt(&copy, spans[next].start.key);
    sl_f32v shared = sl_f32_select(sl_u32_ramp() == 0, sl_f32_all(so_far), sl_f32_all(0));
    sl_f32_store(depths + bucket,
                 sl_f32_max(SL_TARGET(depths_of_wall)(&copy, line, farthest, bucket), shared));
    sl_u32_store(hints + bucket, sl_u32_all(index));
    size_t end = next_bucket < last ? next_bucket : last;
    while (SL_UNLIKELY((bucket += SL_F32_LANES) <= end)) {
      sl_f32_store(depths + bucket, SL_TARGET(depths_of_wall)(&copy, line, farthest, bucket));
      sl_u32_store(hints + bucket, sl_u32_all(index));
    }
    if (next_bucket > last || next == SL_SPAN_LAST) break;
    bucket = next_bucket;
    so_far = depths[bucket];
    index = next;
  }
  sl_f32_store(depths + last + 1, depths_beyond);
  sl_u32_store(hints + last + 1, hints_beyond);
  return count;
}
