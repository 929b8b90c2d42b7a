#include "sight/buckets.h"

#include "base/lanes.h"

#define SL_KERNEL "sight/buckets_kernel.h"
#include "base/each_target.h"

bool sl_lay_out_buckets(sl_buckets *buckets, const sl_allocator *allocator,
                        const sl_horizon *horizon, size_t count) {
  size_t room = count + SL_BUCKET_SPARE;
  if (!SL_RESERVE(allocator, buckets->hints, room) ||
      !SL_RESERVE(allocator, buckets->depths, room) || !SL_RESERVE(allocator, buckets->xs, room) ||
      !SL_RESERVE(allocator, buckets->ys, room))
    return false;
  double end_key = horizon->spans.items[SL_SPAN_LAST].start.key;
  buckets->hints.count = count;
  buckets->roll.count = buckets->hops = buckets->unpaid = 0;
  buckets->end_key = end_key;
  buckets->per_key = (double)count / (end_key + 8 * SL_KEY_DOUBT);
  // A bucket's angle is at most twice its keys, and a cosine sags by an eighth of the angle
  // squared.
  buckets->bulge = (float)(2 + 0.5 / (buckets->per_key * buckets->per_key * SL_ROUGH_LINE_DOUBT));
  buckets->hints.items[0] = SL_SPAN_FIRST;
  size_t last = sl_bucket_after_doubt(buckets, end_key);
  memset(buckets->hints.items + last + 1, 0, (room - last - 1) * sizeof(uint32_t));
  memset(buckets->depths.items + last + 1, 0, (room - last - 1) * sizeof(float));
  SL_DISPATCH(aim_buckets)(buckets, horizon->first_edge);
  SL_DISPATCH(refresh_buckets)
  (buckets, horizon, SL_SPAN_FIRST, 0, last);
  return true;
}

void sl_free_buckets(sl_buckets *buckets, const sl_allocator *allocator) {
  SL_FREE_ARRAY(allocator, buckets->hints);
  SL_FREE_ARRAY(allocator, buckets->depths);
  SL_FREE_ARRAY(allocator, buckets->xs);
  SL_FREE_ARRAY(allocator, buckets->ys);
  SL_FREE_ARRAY(allocator, buckets->roll);
}

size_t sl_find_bucket(const sl_buckets *buckets, const sl_seen *seen, size_t first, size_t last,
                      bool hidden) {
  return SL_DISPATCH(find_bucket_for)(buckets, seen, first, last, hidden);
}

static void call_roll(sl_buckets *buckets, const sl_allocator *allocator,
                      const sl_horizon *horizon) {
  buckets->roll.count = buckets->hops = 0;
  for (uint32_t i = SL_SPAN_FIRST; i != SL_SPAN_LAST; i = horizon->spans.items[i].next) {
    if (!SL_RESERVE(allocator, buckets->roll, buckets->roll.count + 1)) return;
    buckets->roll.items[buckets->roll.count++] = i;
  }
}

uint32_t sl_seek_in_crowd(sl_buckets *buckets, const sl_allocator *allocator,
                          const sl_horizon *horizon, uint32_t index, double key) {
  const sl_span *spans = horizon->spans.items;
  if (buckets->hops > buckets->hints.count) call_roll(buckets, allocator, horizon);
  for (size_t low = 0, high = buckets->roll.count; low < high;) {
    size_t middle = (low + high) / 2;
    uint32_t listed = buckets->roll.items[middle];
    if (spans[listed].start.key >= key) high = middle;
    else low = middle + 1;
    if (low > middle && spans[listed].start.key > spans[index].start.key) index = listed;
  }
  index = sl_live_span(spans, index);
  for (; spans[spans[index].next].start.key < key; index = spans[index].next) buckets->hops++;
  return index;
}

void sl_refresh_buckets(sl_buckets *buckets, const sl_horizon *horizon, double first_key,
                        double last_key) {
  enum { ALLOWANCE = 64 }; // Of spans, for each call.
  buckets->unpaid -= buckets->unpaid < ALLOWANCE ? buckets->unpaid : ALLOWANCE;
  if (SL_UNLIKELY(buckets->unpaid > buckets->hints.count)) return;
  const sl_span *spans = horizon->spans.items;
  size_t first = sl_bucket_of(buckets, first_key);
  uint32_t index = sl_hinted_span(buckets, spans, first_key);
  while (SL_UNLIKELY(sl_bucket_after_doubt(buckets, spans[spans[index].next].start.key) < first)) {
    index = spans[index].next;
    buckets->unpaid++;
  }
  size_t last = sl_bucket_after_doubt(buckets, sl_min(last_key, buckets->end_key));
  buckets->unpaid += SL_DISPATCH(refresh_buckets)(buckets, horizon, index, first, last);
}
