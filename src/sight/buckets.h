// Equal ranges of keys, each with a way into the list of spans and a bound on how far the eye sees.
#ifndef SL_SIGHT_BUCKETS_H
#define SL_SIGHT_BUCKETS_H

#include "sight/horizon.h"

enum { SL_BUCKET_SPARE = 32 }; // Each array may be read and written this far past its end.

// A span is filed under sl_bucket_after_doubt of its key, so the last bucket in use is that of
// `end_key`, and a range of keys ends at that of its last. In a very narrow cone that is many
// buckets past sl_bucket_of, and short of the count.
//
// All zeros is none. After a merge the hints and depths may be out of date, but never wrong: a span
// that was dropped leads back to one before it, and the eye never comes to see further.
typedef struct sl_buckets {
  SL_ARRAY(uint32_t) hints; // A span that starts before the bucket does.
  SL_ARRAY(float) depths;   // In units of `size`, and squared.
  SL_ARRAY(float) xs, ys;   // The direction in which each starts, `size` long.
  // Thousands of spans may share a bucket, as along a row of walls. This lists every span as it was
  // when seeking had last taken as many hops as there were spans.
  SL_ARRAY(uint32_t) roll;
  size_t hops;   // Since then.
  size_t unpaid; // Spans that refreshes have gone over, beyond their allowance.
  double per_key, end_key;
  float bulge; // How much nearer a line may be within a bucket than at its sides, over its doubt.
  double size; // No wall is further from the eye than this, in x or in y.
} sl_buckets;

SL_INLINE size_t sl_bucket_of(const sl_buckets *buckets, double key) {
  return (size_t)(int32_t)(key * buckets->per_key);
}

// A span that starts at this key is surely before the bucket after the one returned.
SL_INLINE size_t sl_bucket_after_doubt(const sl_buckets *buckets, double key) {
  return sl_bucket_of(buckets, key + 2 * SL_KEY_DOUBT);
}

// A seen wall's dual in floats, and a bound on the error of its product with a bucket's direction.
typedef struct sl_rough_line {
  float x, y, doubt;
} sl_rough_line;

#define SL_ROUGH_LINE_DOUBT 0x1p-19

// A line that all but passes through the eye is left in doubt everywhere.
SL_INLINE sl_rough_line sl_roughen_line(const sl_seen *seen, double size) {
  double steepness = (fabs(seen->dual.x) + fabs(seen->dual.y)) * size;
  if (SL_UNLIKELY(!(steepness < 1e14))) return (sl_rough_line){0, 0, 1e16F};
  return (sl_rough_line){(float)seen->dual.x, (float)seen->dual.y,
                         (float)(steepness * SL_ROUGH_LINE_DOUBT)};
}

// The span, or if it has been dropped, one before it.
SL_INLINE uint32_t sl_live_span(const sl_span *spans, uint32_t index) {
  while (SL_UNLIKELY(spans[index].wall == SL_NONE)) index = spans[index].next;
  return index;
}

// A span that starts before this key, or the first.
SL_INLINE uint32_t sl_hinted_span(const sl_buckets *buckets, const sl_span *spans, double key) {
  return sl_live_span(spans, buckets->hints.items[sl_bucket_of(buckets, key)]);
}

// `size` is already set. False if memory runs out.
bool sl_lay_out_buckets(sl_buckets *buckets, const sl_allocator *allocator,
                        const sl_horizon *horizon, size_t count);
void sl_free_buckets(sl_buckets *buckets, const sl_allocator *allocator);

// For a crowded bucket: the last span that starts before `key`, which `index` does. Without the
// memory for a roll it is only slower.
uint32_t sl_seek_in_crowd(sl_buckets *buckets, const sl_allocator *allocator,
                          const sl_horizon *horizon, uint32_t index, double key);

// The first bucket from `first` on in which the straight wall may be seen, or with `hidden`, in
// which it is surely not. If there is none up to `last`, any later one.
size_t sl_find_bucket(const sl_buckets *buckets, const sl_seen *seen, size_t first, size_t last,
                      bool hidden);

// Brings up to date the buckets that hold keys between these, unless that has been costing too
// much.
void sl_refresh_buckets(sl_buckets *buckets, const sl_horizon *horizon, double first_key,
                        double last_key);

#endif
