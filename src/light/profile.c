#include "light/profile.h"

bool sl_profile_begin(sl_profile *profile, sl_profile_span first) {
  SL_ASSERT(first.from.x < first.to.x);
  if (!SL_RESERVE(profile->allocator, profile->spans, 1)) return false;
  profile->spans.items[0] = first;
  profile->spans.count = 1;
  return true;
}

void sl_profile_free(sl_profile *profile) {
  SL_FREE_ARRAY(profile->allocator, profile->spans);
  SL_FREE_ARRAY(profile->allocator, profile->spare);
}

// Appends the part of a span from `low` to `high`. Neighbours with one label become one span.
static void append_profile_part(sl_profile_spans *spans, const sl_profile_span *span, double low,
                                double high) {
  sl_profile_span part;
  if (!sl_profile_span_within(span, low, high, 0, &part)) return;
  if (spans->count > 0 && spans->items[spans->count - 1].label == part.label)
    spans->items[spans->count - 1].to = part.to;
  else spans->items[spans->count++] = part;
}

// Narrows [low, high] to where `added` is below `old`. False if it is nowhere below.
static bool find_lower_part(const sl_profile_span *old, const sl_profile_span *added, double *low,
                            double *high) {
  if (!(*low < *high)) return false;
  double at_low = sl_profile_span_at(old, *low).y - sl_profile_span_at(added, *low).y;
  double at_high = sl_profile_span_at(old, *high).y - sl_profile_span_at(added, *high).y;
  if (!(at_low > 0 || at_high > 0)) return false;
  if (at_low < 0 || at_high < 0)
    *(at_low < 0 ? low : high) = *low + (*high - *low) * (at_low / (at_low - at_high));
  return true;
}

bool sl_profile_insert(sl_profile *profile, sl_vec2 a, sl_vec2 b, uint32_t label) {
  sl_profile_span added = {a.x < b.x ? a : b, a.x < b.x ? b : a, label};
  // Each old span is cut in three at most.
  if (!SL_RESERVE(profile->allocator, profile->spare, 3 * profile->spans.count)) return false;
  sl_profile_spans result = profile->spare;
  result.count = 0;
  for (size_t i = 0; i < profile->spans.count; i++) {
    const sl_profile_span *old = &profile->spans.items[i];
    double low = sl_max(old->from.x, added.from.x), high = sl_min(old->to.x, added.to.x);
    if (find_lower_part(old, &added, &low, &high)) {
      append_profile_part(&result, old, old->from.x, low);
      append_profile_part(&result, &added, low, high);
      append_profile_part(&result, old, high, old->to.x);
    } else {
      result.items[result.count++] = *old;
    }
  }
  if (!SL_RESERVE(profile->allocator, profile->spans, result.count)) return false;
  for (size_t i = 0; i < result.count; i++) profile->spans.items[i] = result.items[i];
  profile->spans.count = result.count;
  return true;
}
