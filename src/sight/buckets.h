// Equal ranges of keys, each with a way into the list of spans and a bound on how far the eye sees.
#ifndef SL_SIGHT_BUCKETS_H
#define SL_SIGHT_BUCKETS_H

#include "sight/horizon.h"

enum { SL_BUCKET_SPARE = 16 }; // A vector may be loaded from the last depth.

// All zeros is none. After a merge both arrays may be out of date, but never wrong: a span that was
// dropped leads back to one before it, and depths only ever fall.
typedef struct sl_buckets {
  SL_ARRAY(uint32_t) hints; // A span that starts before the bucket does.
  SL_ARRAY(float) depths;   // Squared, times `depth_scale`, and rounded up.
  double per_key, end_key, depth_scale;
} sl_buckets;

SL_INLINE size_t sl_bucket_of(const sl_buckets *buckets, double key) {
  return (size_t)(int32_t)(key * buckets->per_key);
}

// A span that starts before this key, or the first.
SL_INLINE uint32_t sl_hinted_span(const sl_buckets *buckets, const sl_span *spans, double key) {
  uint32_t index = buckets->hints.items[sl_bucket_of(buckets, key)];
  while (SL_UNLIKELY(spans[index].wall == SL_NONE)) index = spans[index].next;
  return index;
}

// `size` is about the largest distance that matters. False if memory runs out.
bool sl_lay_out_buckets(sl_buckets *buckets, const sl_allocator *allocator,
                        const sl_horizon *horizon, size_t count, double size);

// Brings up to date the buckets that hold keys between these.
void sl_refresh_buckets(sl_buckets *buckets, const sl_horizon *horizon, double first_key,
                        double last_key);

#endif
