#include "sight/buckets.h"

bool sl_lay_out_buckets(sl_buckets *buckets, const sl_allocator *allocator,
                        const sl_horizon *horizon, size_t count, double size) {
  if (!SL_RESERVE(allocator, buckets->hints, count + SL_BUCKET_SPARE) ||
      !SL_RESERVE(allocator, buckets->depths, count + SL_BUCKET_SPARE))
    return false;
  double end_key = horizon->spans.items[SL_SPAN_LAST].start.key;
  buckets->hints.count = count;
  buckets->end_key = end_key;
  buckets->per_key = (double)count / (end_key + 8 * SL_KEY_DOUBT);
  buckets->depth_scale = 1 / sl_max(size * size, 1e-200);
  buckets->hints.items[0] = SL_SPAN_FIRST;
  for (size_t i = 0; i < SL_BUCKET_SPARE; i++) buckets->depths.items[count + i] = 0;
  sl_refresh_buckets(buckets, horizon, 0, end_key);
  return true;
}

SL_INLINE float depth_of_span(const sl_buckets *buckets, const sl_horizon *horizon,
                              uint32_t index) {
  double farthest = horizon->walls.items[horizon->spans.items[index].wall].farthest;
  return (float)sl_min(farthest * buckets->depth_scale * (1 + 0x1p-20) + 1e-30, 1e30);
}

// Each span marks the bucket that it starts in; the marks are then carried forward. Neither loop
// has an inner one, whose length could not be guessed.
void sl_refresh_buckets(sl_buckets *buckets, const sl_horizon *horizon, double first_key,
                        double last_key) {
  const sl_span *spans = horizon->spans.items;
  uint32_t *hints = buckets->hints.items;
  float *depths = buckets->depths.items;
  size_t first = sl_bucket_of(buckets, first_key);
  size_t end = sl_bucket_of(buckets, last_key + 2 * SL_KEY_DOUBT) + 1;
  uint32_t latest = sl_hinted_span(buckets, spans, first_key);
  for (size_t bucket = first; bucket < end; bucket++) {
    hints[bucket + 1] = SL_NONE;
    depths[bucket] = 0;
  }
  for (uint32_t i = spans[latest].next; i != SL_SPAN_LAST; i = spans[i].next) {
    size_t bucket = sl_bucket_of(buckets, spans[i].start.key + 2 * SL_KEY_DOUBT);
    if (bucket >= end) break;
    if (SL_UNLIKELY(bucket < first)) {
      latest = i;
      continue;
    }
    float depth = depth_of_span(buckets, horizon, i);
    hints[bucket + 1] = i;
    depths[bucket] = depth > depths[bucket] ? depth : depths[bucket];
  }
  hints[first] = latest;
  for (size_t bucket = first; bucket < end; bucket++) {
    float depth = depth_of_span(buckets, horizon, latest);
    depths[bucket] = depth > depths[bucket] ? depth : depths[bucket];
    uint32_t mark = hints[bucket + 1];
    latest = mark ^ ((mark ^ latest) & (0 - (uint32_t)(mark == SL_NONE)));
    hints[bucket + 1] = latest;
  }
}
