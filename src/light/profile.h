// The lower envelope of some segments over an interval, in rounded arithmetic: how far each of a
// family of rays gets. A segment's x numbers the rays, and its y grows with distance.
#ifndef SL_LIGHT_PROFILE_H
#define SL_LIGHT_PROFILE_H

#include "base/memory.h"
#include "base/vec.h"

typedef struct sl_profile_span {
  sl_vec2 from, to; // from.x < to.x
  uint32_t label;   // Of the segment that it lies on.
} sl_profile_span;

typedef SL_ARRAY(sl_profile_span) sl_profile_spans;

// `spans` are in order, and cover the interval.
typedef struct sl_profile {
  const sl_allocator *allocator;
  sl_profile_spans spans, spare;
} sl_profile;

// These two return false if memory runs out. The first segment sets the interval.
bool sl_profile_begin(sl_profile *profile, sl_profile_span first);
// The ends may be in either order, and beyond the interval.
bool sl_profile_insert(sl_profile *profile, sl_vec2 a, sl_vec2 b, uint32_t label);
void sl_profile_free(sl_profile *profile);

SL_INLINE sl_vec2 sl_profile_span_at(const sl_profile_span *span, double x) {
  if (x == span->to.x) return span->to;
  double along = (x - span->from.x) / (span->to.x - span->from.x);
  return (sl_vec2){x, span->from.y + (span->to.y - span->from.y) * along};
}

// Writes the part of the span from `low` to `high`. False if that is no wider than `least`.
SL_INLINE bool sl_profile_span_within(const sl_profile_span *span, double low, double high,
                                      double least, sl_profile_span *part) {
  low = sl_max(low, span->from.x);
  high = sl_min(high, span->to.x);
  if (!(high - low > least)) return false;
  *part =
      (sl_profile_span){sl_profile_span_at(span, low), sl_profile_span_at(span, high), span->label};
  return true;
}

#endif
