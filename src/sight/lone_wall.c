// Paints one wall that is not part of a chain: it is wide, round, or passes the horizon's first
// edge.
#include "sight/paint.h"

static bool starts_surely_before(const sl_span *spans, uint32_t one, uint32_t other) {
  return spans[one].start.key < spans[other].start.key - SL_KEY_DOUBT;
}

// The first span that surely starts in or after the bucket, if it is surely before `last`'s start.
// Otherwise `last`.
static uint32_t span_past_border(const sl_survey *survey, size_t bucket, uint32_t last) {
  const sl_span *spans = survey->horizon.spans.items;
  double key = (double)bucket / survey->buckets.per_key + SL_KEY_DOUBT;
  uint32_t index = sl_hinted_span(&survey->buckets, spans, sl_min(key, survey->buckets.end_key));
  while (index != SL_SPAN_LAST && spans[index].start.key < key) index = spans[index].next;
  return starts_surely_before(spans, index, last) ? index : last;
}

// Paints a straight wall only where the buckets do not hide it: from span to span, or its own ends.
static bool paint_where_open(sl_survey *survey, uint32_t wall, uint32_t from, uint32_t last) {
  const sl_buckets *buckets = &survey->buckets;
  const sl_seen *seen = &survey->horizon.walls.items[wall];
  const size_t last_bucket = sl_bucket_after_doubt(
      buckets, sl_min(survey->horizon.spans.items[last].start.key, buckets->end_key));
  bool has_won = false;
  for (bool is_listed = false; from != last && from != SL_SPAN_LAST; is_listed = true) {
    const sl_span *spans = survey->horizon.spans.items;
    size_t open = sl_bucket_of(buckets, sl_min(spans[from].start.key, buckets->end_key));
    open = sl_find_bucket(buckets, seen, open, last_bucket, false);
    if (open > last_bucket) break;
    size_t shut = sl_find_bucket(buckets, seen, open + 1, last_bucket, true);
    uint32_t to = shut > last_bucket ? last : span_past_border(survey, shut, last);
    uint32_t before = sl_hinted_span(buckets, spans, ((double)open + 0.5) / buckets->per_key);
    if (starts_surely_before(spans, from, before) && starts_surely_before(spans, before, last)) {
      from = before;
      is_listed = true;
    }
    sl_wall_chain chain = {from, to, wall, (int32_t)(to - from)};
    has_won |= is_listed ? sl_paint_from_span(survey, chain) : sl_paint_chain(survey, chain);
    from = to;
  }
  return has_won;
}

static bool paint_between(sl_survey *survey, uint32_t wall, const sl_bearing *from,
                          const sl_bearing *to) {
  sl_horizon *horizon = &survey->horizon;
  uint32_t first = (uint32_t)horizon->spans.count;
  horizon->spans.items[first].start = *from;
  horizon->spans.items[first + 1].start = *to;
  horizon->spans.count += 2;
  bool has_won = sl_wall_is_round(&horizon->walls.items[wall].wall)
                     ? sl_paint_chain(survey, (sl_wall_chain){first, first + 1, wall, 1})
                     : paint_where_open(survey, wall, first, first + 1);
  if (!has_won) horizon->spans.count = first;
  return has_won;
}

bool sl_paint_wall(sl_survey *survey, uint32_t wall, sl_bearing from, sl_bearing to, bool wraps) {
  const sl_horizon *horizon = &survey->horizon;
  if (!SL_SURVEY_RESERVE(survey, horizon.spans, horizon->spans.count + 2)) return false;
  bool has_won =
      paint_between(survey, wall, &from, wraps ? &horizon->spans.items[SL_SPAN_LAST].start : &to);
  if (!wraps || !SL_SURVEY_RESERVE(survey, horizon.spans, horizon->spans.count + 2)) return has_won;
  sl_end_merging_run(survey);
  const sl_bearing *start = &horizon->spans.items[SL_SPAN_FIRST].start;
  if (sl_bearing_order(horizon, start, &to) < 0) has_won |= paint_between(survey, wall, start, &to);
  return has_won;
}
