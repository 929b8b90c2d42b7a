// Puts one wall into the horizon, wherever it is nearer than what is there.
#include "sight/survey.h"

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
  sl_box all = sl_box_with(survey->scene->bounds, survey->horizon.eye);
  size_t count = survey->span_count < 64 ? 64 : survey->span_count;
  survey->out_of_memory |=
      !sl_lay_out_buckets(&survey->buckets, &survey->allocator, &survey->horizon, count,
                          sl_magnitude(sl_sub(all.max, all.min)));
}

void sl_end_merging_run(sl_survey *survey, bool refresh) {
  double *stale = survey->stale_keys;
  survey->cursor = NULL;
  if (!refresh) return;
  if (survey->span_count > 2 * survey->buckets.hints.count) lay_out_buckets(survey);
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
  survey->cursor = NULL;
  survey->stale_keys[0] = SL_KEY_TURN;
  survey->stale_keys[1] = -1;
  lay_out_buckets(survey);
  return !survey->out_of_memory;
}

// ---- Painting ----

// A wall on its way over the spans that it covers.
typedef struct span_painter {
  sl_survey *survey;
  uint32_t wall;
  uint32_t last; // The span that the latest piece is part of, or SL_NONE.
  bool has_won;
} span_painter;

// Gives the piece at the start of the span to `wall`.
SL_INLINE void paint_span_start(span_painter *painter, uint32_t index, uint32_t wall) {
  sl_survey *survey = painter->survey;
  sl_span *spans = survey->horizon.spans.items;
  if (wall == painter->wall && painter->last != SL_NONE && spans[painter->last].wall == wall) {
    spans[painter->last].next = spans[index].next;
    spans[index].wall = SL_NONE;
    spans[index].next = painter->last;
    survey->span_count--;
  } else {
    spans[index].wall = wall;
    painter->last = index;
  }
}

// Gives what is left of the latest span, from `start` on, to `wall`.
SL_INLINE void paint_rest(span_painter *painter, const sl_bearing *start, uint32_t wall) {
  sl_survey *survey = painter->survey;
  sl_span *spans = survey->horizon.spans.items;
  if (spans[painter->last].wall == wall) return;
  uint32_t index = (uint32_t)survey->horizon.spans.count++;
  spans[index] = (sl_span){*start, wall, spans[painter->last].next, 0};
  spans[painter->last].next = index;
  painter->last = index;

  survey->span_count++;
}

// The contest, with the common cases inline. Ties are settled, so no lead is 0.
SL_INLINE void judge_stretch(const span_painter *painter, uint32_t holder, const sl_bearing *from,
                             const sl_bearing *to, sl_verdict *verdict) {
  const sl_horizon *horizon = &painter->survey->horizon;
  const sl_seen *challenging = &horizon->walls.items[painter->wall];
  const sl_seen *holding = &horizon->walls.items[holder];
  verdict->cuts = 0;
  verdict->leads[0] = holder == SL_SEEN_BLOCKED ? -1 : 1;
  if (holder < SL_SEEN_FIXED || painter->wall == SL_SEEN_BLOCKED) return;
  if (!((challenging->wall.tag | holding->wall.tag) & SL_WALL_ROUND)) {
    verdict->leads[0] = sl_plain_lead(challenging, holding, from->direction);
    if (verdict->leads[0] * sl_plain_lead(challenging, holding, to->direction) > 0) return;
  } else if (!sl_wall_is_round(&challenging->wall) || !sl_wall_is_round(&holding->wall)) {
    bool is_round = sl_wall_is_round(&challenging->wall);
    int lead = sl_circle_before_line(horizon, &(is_round ? challenging : holding)->wall,
                                     (is_round ? holding : challenging)->dual);
    verdict->leads[0] = is_round ? lead : -lead;
    if (lead) return;
  }
  sl_contest(horizon, painter->wall, holder, from, to, verdict);
  // Where a circle only grazes a wall, a lone ray may name either.
  bool has_circle = (challenging->wall.tag | holding->wall.tag) & SL_WALL_ROUND;
  painter->survey->has_graze |= has_circle && verdict->touches && !verdict->cuts;
  for (int i = 0; i <= verdict->cuts; i++)
    if (!verdict->leads[i])
      verdict->leads[i] =
          sl_wall_outranks(painter->survey->scene, &challenging->wall, &holding->wall) ? 1 : -1;
}

// Paints the part of one span from `from` to `to`. NULL stands for the span's own start or end.
// Returns whether a span now starts at `to`.
SL_INLINE bool paint_span(span_painter *painter, uint32_t index, const sl_bearing *from,
                          const sl_bearing *to) {
  const sl_span *spans = painter->survey->horizon.spans.items;
  uint32_t holder = spans[index].wall;
  sl_verdict verdict;
  judge_stretch(painter, holder, from ? from : &spans[index].start,
                to ? to : &spans[spans[index].next].start, &verdict);
  if (!verdict.cuts && verdict.leads[0] < 0) {
    painter->last = index;
    return false;
  }
  painter->has_won = true;
  double *stale = painter->survey->stale_keys;
  stale[0] = sl_min(stale[0], from ? from->key : spans[index].start.key);
  stale[1] = sl_max(stale[1], spans[spans[index].next].start.key);
  uint32_t winner = verdict.leads[0] > 0 ? painter->wall : holder;
  paint_span_start(painter, index, from ? holder : winner);
  if (from) paint_rest(painter, from, winner);
  for (int i = 0; i < verdict.cuts; i++)
    paint_rest(painter, &verdict.cut[i], verdict.leads[i + 1] > 0 ? painter->wall : holder);
  if (to) paint_rest(painter, to, holder);
  return verdict.leads[verdict.cuts] > 0;
}

// Sets the cursor to the span that holds the bearing, which is before the horizon's end.
SL_INLINE void seek_bearing(sl_survey *survey, const sl_bearing *bearing) {
  const sl_horizon *horizon = &survey->horizon;
  const sl_span *spans = horizon->spans.items;
  uint32_t index = sl_hinted_span(&survey->buckets, spans, bearing->key);
  int past_start =
      index == SL_SPAN_FIRST ? sl_bearing_order(horizon, bearing, &spans[index].start) : 1;
  while (spans[index].next != SL_SPAN_LAST) {
    int order = sl_bearing_order(horizon, bearing, &spans[spans[index].next].start);
    if (order < 0) break;
    index = spans[index].next;
    past_start = order;
  }
  survey->cursor_span = index;
  survey->cursor_is_past_start = past_start > 0;
}

// `from` is before `to`, and before the horizon's end. Neither is in the array of spans.
static void paint_stretch(span_painter *painter, const sl_bearing *from, const sl_bearing *to) {
  sl_survey *survey = painter->survey;
  const sl_horizon *horizon = &survey->horizon;
  if (from != survey->cursor) seek_bearing(survey, from);
  painter->last = SL_NONE;
  survey->cursor = NULL;
  uint32_t index = survey->cursor_span;
  for (from = survey->cursor_is_past_start ? from : NULL;; from = NULL) {
    if (!SL_SURVEY_RESERVE(survey, horizon.spans, horizon->spans.count + 4)) return;
    uint32_t next = horizon->spans.items[index].next;
    int past_end = sl_bearing_order(horizon, to, &horizon->spans.items[next].start);
    bool was_cut = paint_span(painter, index, from, past_end < 0 ? to : NULL);
    if (past_end >= 0 && next == SL_SPAN_LAST) return;
    if (past_end <= 0) {
      survey->cursor = to;
      survey->cursor_span = past_end ? painter->last : next;
      survey->cursor_is_past_start = past_end && !was_cut;
      return;
    }
    index = next;
  }
}

// Paints from one bearing round to the other, past the first edge if `wraps`. Says whether the wall
// is now part of the horizon.
static bool paint_wall(sl_survey *survey, uint32_t wall, const sl_bearing *from,
                       const sl_bearing *to, bool wraps) {
  const sl_horizon *horizon = &survey->horizon;
  span_painter painter = {survey, wall, SL_NONE, false};
  if (sl_bearing_order(horizon, from, &horizon->spans.items[SL_SPAN_LAST].start) < 0) {
    sl_bearing end;
    if (wraps) end = horizon->spans.items[SL_SPAN_LAST].start;
    paint_stretch(&painter, from, wraps ? &end : to);
  }
  if (wraps && sl_bearing_order(horizon, &horizon->spans.items[SL_SPAN_FIRST].start, to) < 0) {
    sl_bearing start = horizon->spans.items[SL_SPAN_FIRST].start;
    paint_stretch(&painter, &start, to);
  }

  return painter.has_won;
}

// ---- Kinds of wall ----

// Room for the next wall, which counts only once it is known to be seen; NULL if memory runs out.
SL_INLINE sl_seen *propose_wall(sl_survey *survey) {
  sl_horizon *horizon = &survey->horizon;
  if (!SL_SURVEY_RESERVE(survey, horizon.walls, horizon->walls.count + 1)) return NULL;

  return &horizon->walls.items[horizon->walls.count];
}

static void paint_proposed(sl_survey *survey, const sl_bearing *from, const sl_bearing *to,
                           bool wraps) {
  bool is_seen = paint_wall(survey, (uint32_t)survey->horizon.walls.count, from, to, wraps);
  survey->horizon.walls.count += is_seen;
}

void sl_merge_straight(sl_survey *survey, const sl_bearing *from, const sl_bearing *to, double gap,
                       sl_id id, uint32_t tag) {
  sl_seen *seen = propose_wall(survey);
  if (!seen) return;
  seen->wall.a = from->corner;
  seen->wall.b = to->corner;
  seen->wall.id = id;
  seen->wall.tag = tag;
  seen->wall.layers = 0;
  sl_measure_wall(seen, survey->horizon.eye, gap);
  paint_proposed(survey, from, to, from->key - to->key > 1);
}

void sl_merge_blocked(sl_survey *survey, const sl_bearing *from, const sl_bearing *to) {
  survey->cursor = NULL;
  paint_wall(survey, SL_SEEN_BLOCKED, from, to, sl_bearing_order(&survey->horizon, from, to) >= 0);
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
  survey->cursor = NULL;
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
  const sl_vec2 corners[5] = {
      box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}, box.min};
  static const sl_vec2 ways[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  for (uint32_t side = 0; side < 4; side++) {
    sl_wall wall = {corners[side], corners[side + 1], SL_NO_ID, side, 0};
    double gap = sl_wall_gap(horizon->eye, wall.a, wall.b);
    if (gap > 0) {
      sl_bearing from = sl_bearing_to(horizon, wall.a);
      sl_bearing to = sl_bearing_to(horizon, wall.b);
      survey->cursor = NULL;
      sl_merge_straight(survey, &from, &to, gap, SL_NO_ID, side);
    } else if (sl_cross(ways[side], sl_sub(horizon->eye, wall.a)) == 0) {
      sl_bearing from = sl_bearing_along(horizon, ways[(side + 2) % 4]);
      sl_bearing to = sl_bearing_along(horizon, ways[side]);
      sl_merge_blocked(survey, &from, &to);
    }
  }
}

// Splits the span wherever the verdict's pieces change between its wall and the range.
static void cut_span_at_range(sl_survey *survey, uint32_t index, const sl_verdict *verdict) {
  sl_span *spans = survey->horizon.spans.items;
  uint32_t wall = spans[index].wall;
  if (verdict->leads[0] < 0) spans[index].wall = SL_SEEN_RANGE;
  for (int i = 0; i < verdict->cuts; i++) {
    uint32_t added = (uint32_t)survey->horizon.spans.count++;
    spans[added] = (sl_span){verdict->cut[i], verdict->leads[i + 1] < 0 ? SL_SEEN_RANGE : wall,
                             spans[index].next, 0};
    index = spans[index].next = added;
    survey->span_count++;
  }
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
    sl_verdict verdict;
    sl_contest(horizon, spans[index].wall, SL_SEEN_RANGE, &spans[index].start, &spans[next].start,
               &verdict);
    cut_span_at_range(survey, index, &verdict);
  }
}
