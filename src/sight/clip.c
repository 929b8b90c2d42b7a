// From outside its clip box, an eye sees only in the directions that pass through one of the box's
// near sides before they meet a wall. The rest are blocked, and what is left may be in several
// parts.
#include "sight/region.h"

// The near sides, as walls that the horizon knows of but never shows.
static void list_entries(sl_region *region) {
  sl_horizon *horizon = &region->survey.horizon;
  region->entry_count = 0;
  for (uint32_t side = 0; side < 4; side++) {
    sl_wall far = sl_box_side(region->clip, side);
    double gap = sl_wall_gap(horizon->eye, far.b, far.a);
    if (!(gap > 0)) continue;
    sl_seen *seen = &horizon->walls.items[horizon->walls.count];
    seen->wall = (sl_wall){far.b, far.a, SL_NO_ID, side, 0};
    sl_measure_wall(seen, horizon->eye, gap);
    region->entries[region->entry_count++] = (uint32_t)horizon->walls.count++;
  }
  // Sides come by falling angle, unless they are the first and the last.
  uint32_t *entries = region->entries;
  if (region->entry_count == 2 &&
      sl_same(sl_entry_wall(region, 0)->a, sl_entry_wall(region, 1)->b)) {
    entries[0]++;
    entries[1]--;
  }
}

// Makes a span start at the bearing, if it is in the horizon.
static void split_horizon_at(sl_survey *survey, const sl_bearing *bearing) {
  sl_horizon *horizon = &survey->horizon;
  const sl_span *spans = horizon->spans.items;
  for (uint32_t i = SL_SPAN_FIRST; i != SL_SPAN_LAST; i = spans[i].next) {
    if (sl_bearing_order(horizon, bearing, &spans[spans[i].next].start) >= 0) continue;
    if (sl_bearing_order(horizon, bearing, &spans[i].start) > 0)
      sl_split_span(survey, i, bearing, spans[i].wall);
    return;
  }
}

void sl_block_outside_clip(sl_region *region) {
  sl_survey *survey = &region->survey;
  sl_horizon *horizon = &survey->horizon;
  if (!SL_SURVEY_RESERVE(survey, horizon.walls, horizon->walls.count + 2) ||
      !SL_SURVEY_RESERVE(survey, horizon.spans,
                         horizon->spans.count + 3 * (survey->span_count + 3)))
    return;
  list_entries(region);
  sl_bearing ends[2][2];
  for (unsigned k = 0; k < region->entry_count; k++) {
    ends[k][0] = sl_bearing_to(horizon, sl_entry_wall(region, k)->a);
    ends[k][1] = sl_bearing_to(horizon, sl_entry_wall(region, k)->b);
    split_horizon_at(survey, &ends[k][0]);
    split_horizon_at(survey, &ends[k][1]);
  }
  sl_span *spans = horizon->spans.items;
  for (uint32_t index = SL_SPAN_FIRST, next; index != SL_SPAN_LAST; index = next) {
    next = spans[index].next;
    unsigned k = 0;
    while (k < region->entry_count &&
           !sl_bearing_is_between(horizon, &ends[k][0], &spans[index].start, &ends[k][1]))
      k++;
    if (k == region->entry_count) spans[index].wall = SL_SEEN_BLOCKED;
    else if (spans[index].wall != SL_SEEN_BLOCKED)
      sl_cut_span(survey, index, region->entries[k], spans[index].wall, SL_SEEN_BLOCKED);
  }
}

uint32_t sl_entry_at(const sl_region *region, const sl_bearing *bearing) {
  const sl_horizon *horizon = &region->survey.horizon;
  if (region->entry_count < 2) return region->entries[0];
  sl_bearing corner = sl_bearing_to(horizon, sl_entry_wall(region, 0)->b);
  return region->entries[sl_bearing_turn(horizon, &corner, bearing) >= 0];
}
