// Readies the horizon for merging, and merges all that is not a run of straight walls.
#include "sight/paint.h"

void sl_measure_keys(sl_survey *survey) {
  sl_horizon *horizon = &survey->horizon;
  for (size_t i = SL_SPAN_LAST + 1; !survey->is_measured && i < horizon->spans.count; i++)
    sl_set_key(horizon, &horizon->spans.items[i].start);
}

void sl_measure_horizon(sl_survey *survey) {
  sl_horizon *horizon = &survey->horizon;
  sl_measure_keys(survey);
  for (size_t i = SL_SEEN_FIXED; !survey->is_measured && i < horizon->walls.count; i++) {
    sl_seen *seen = &horizon->walls.items[i];
    sl_measure_wall(seen, horizon->eye, sl_wall_gap(horizon->eye, seen->wall.a, seen->wall.b));
  }
  survey->is_measured = true;
}

static void lay_out_buckets(sl_survey *survey) {
  // More buckets hide more, but take longer to keep fresh.
  enum { FOR_ANY_CONE = 32, PER_KEY = 40, PER_SPAN = 2 };
  size_t least =
      FOR_ANY_CONE + (size_t)(survey->horizon.spans.items[SL_SPAN_LAST].start.key * PER_KEY);
  size_t count = PER_SPAN * survey->span_count < least ? least : PER_SPAN * survey->span_count;
  survey->out_of_memory |=
      !sl_lay_out_buckets(&survey->buckets, &survey->allocator, &survey->horizon, count);
}

void sl_end_merging_run(sl_survey *survey) {
  double *stale = survey->stale_keys;
  if (survey->span_count > survey->buckets.hints.count) lay_out_buckets(survey);
  else if (stale[0] <= stale[1])
    sl_refresh_buckets(&survey->buckets, &survey->horizon, stale[0], stale[1]);
  stale[0] = SL_KEY_TURN;
  stale[1] = -1;
}

bool sl_begin_merging(sl_survey *survey) {
  if (survey->out_of_memory || survey->buckets.hints.count) return !survey->out_of_memory;
  sl_measure_horizon(survey);
  for (size_t i = SL_SPAN_LAST + 1; survey->wants_needles && i < survey->horizon.spans.count; i++)
    sl_add_needle(survey, survey->horizon.spans.items[i].start.key);

  survey->stale_keys[0] = SL_KEY_TURN;
  survey->stale_keys[1] = -1;
  lay_out_buckets(survey);
  return !survey->out_of_memory;
}

// Room for the next wall, which counts only once it is known to be seen; NULL if memory runs out.
SL_INLINE sl_seen *propose_wall(sl_survey *survey) {
  sl_horizon *horizon = &survey->horizon;
  if (!SL_SURVEY_RESERVE(survey, horizon.walls, horizon->walls.count + 1)) return NULL;
  return &horizon->walls.items[horizon->walls.count];
}

static void paint_proposed(sl_survey *survey, const sl_bearing *from, const sl_bearing *to,
                           bool wraps) {
  bool is_seen = sl_paint_wall(survey, (uint32_t)survey->horizon.walls.count, *from, *to, wraps);
  survey->horizon.walls.count += is_seen;
}

// The wall's gap is above zero.
static void merge_straight(sl_survey *survey, const sl_wall *wall, double gap) {
  sl_seen *seen = propose_wall(survey);
  if (!seen) return;
  seen->wall = *wall;
  sl_measure_wall(seen, survey->horizon.eye, gap);
  sl_bearing from = sl_bearing_to(&survey->horizon, wall->a);
  sl_bearing to = sl_bearing_to(&survey->horizon, wall->b);
  paint_proposed(survey, &from, &to, from.key - to.key > 1);
}

void sl_merge_blocked(sl_survey *survey, const sl_bearing *from, const sl_bearing *to) {
  sl_paint_wall(survey, SL_SEEN_BLOCKED, *from, *to,
                sl_bearing_order(&survey->horizon, from, to) >= 0);
}

// From on the rim, a disc shuts the half of the view towards its centre, and a room the other half.
static void merge_rim(sl_survey *survey, sl_seen *seen) {
  const sl_horizon *horizon = &survey->horizon;
  bool is_room = (seen->wall.tag & SL_WALL_SOLID_RIGHT) != 0;
  if (seen->wall.b.x == 0) {
    sl_bearing any = horizon->spans.items[SL_SPAN_FIRST].start;
    if (is_room) sl_merge_blocked(survey, &any, &any);
    return;
  }
  sl_vec2 sideways = sl_perp(sl_sub(seen->wall.a, horizon->eye));
  sl_bearing from = sl_bearing_along(horizon, sl_negate(sideways));
  sl_bearing to = sl_bearing_along(horizon, sideways);
  sl_merge_blocked(survey, is_room ? &to : &from, is_room ? &from : &to);
  sl_measure_inner_circle(seen, horizon->eye);
  if (is_room) paint_proposed(survey, &from, &to, from.key > to.key);
}

void sl_merge_circle(sl_survey *survey, const sl_wall *circle) {
  const sl_horizon *horizon = &survey->horizon;
  sl_seen *seen = propose_wall(survey);
  if (!seen) return;
  seen->wall = *circle;
  int side = sl_circle_side(circle->a, circle->b.x, horizon->eye);
  sl_bearing ends[2] = {horizon->spans.items[SL_SPAN_FIRST].start,
                        horizon->spans.items[SL_SPAN_LAST].start};
  if (side == 0) {
    merge_rim(survey, seen);
  } else if (side < 0) {
    sl_measure_inner_circle(seen, horizon->eye);
    paint_proposed(survey, &ends[0], &ends[1], false);
  } else {
    sl_measure_outer_circle(horizon, seen, (uint32_t)horizon->walls.count, ends);
    for (int i = 0; i < 2 && survey->wants_needles; i++) sl_add_needle(survey, ends[i].key);
    if (circle->b.x > 0) paint_proposed(survey, &ends[0], &ends[1], ends[0].key - ends[1].key > 1);
  }
}

void sl_merge_box(sl_survey *survey, sl_box box) {
  const sl_horizon *horizon = &survey->horizon;
  static const sl_vec2 ways[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  for (uint32_t side = 0; side < 4; side++) {
    sl_wall wall = sl_box_side(box, side);
    double gap = sl_wall_gap(horizon->eye, wall.a, wall.b);
    if (gap > 0) {
      merge_straight(survey, &wall, gap);
    } else if (sl_cross(ways[side], sl_sub(horizon->eye, wall.a)) == 0) {
      sl_bearing from = sl_bearing_along(horizon, ways[(side + 2) % 4]);
      sl_bearing to = sl_bearing_along(horizon, ways[side]);
      sl_merge_blocked(survey, &from, &to);
    }
  }
}

void sl_cut_span(sl_survey *survey, uint32_t index, uint32_t limit, uint32_t if_behind,
                 uint32_t otherwise) {
  sl_span *spans = survey->horizon.spans.items;
  sl_verdict verdict;
  sl_contest(&survey->horizon, spans[index].wall, limit, &spans[index].start,
             &spans[spans[index].next].start, &verdict);
  spans[index].wall = verdict.leads[0] < 0 ? if_behind : otherwise;
  for (int i = 0; i < verdict.cuts; i++)
    index = sl_split_span(survey, index, &verdict.cut[i],
                          verdict.leads[i + 1] < 0 ? if_behind : otherwise);
}

void sl_merge_range(sl_survey *survey) {
  const sl_horizon *horizon = &survey->horizon;
  double range = horizon->walls.items[SL_SEEN_RANGE].wall.b.x;
  sl_measure_horizon(survey);
  if (!SL_SURVEY_RESERVE(survey, horizon.spans, horizon->spans.count + 2 * survey->span_count))
    return;
  const sl_span *spans = horizon->spans.items;
  for (uint32_t index = SL_SPAN_FIRST, next; index != SL_SPAN_LAST; index = next) {
    const sl_seen *seen = &horizon->walls.items[spans[index].wall];
    next = spans[index].next;
    if (spans[index].wall == SL_SEEN_RANGE || seen->farthest < range * range) continue;
    sl_cut_span(survey, index, SL_SEEN_RANGE, SL_SEEN_RANGE, spans[index].wall);
  }
}
