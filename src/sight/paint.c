// A chain's corners and the starts of the spans that it covers are merged as two sorted lists. The
// stretch between one and the next goes to the nearer wall, and its start stays in the list only if
// the wall changes there. None of that can be guessed, so none of it is a branch.
#include "sight/paint.h"

#include "base/pair.h"

enum { MOST_PLAIN_HOPS = 32 };

// All ones if the condition holds.
SL_INLINE uint32_t mask_if(bool condition) { return 0 - (uint32_t)condition; }
// mask ? a : b, never as a branch.
SL_INLINE uint32_t pick_index(uint32_t mask, uint32_t a, uint32_t b) {
  return b ^ ((a ^ b) & mask);
}

// The end of the list as far as it has been painted.
typedef struct painted_end {
  uint32_t span, wall;
  size_t span_count;
  bool has_won;
} painted_end;

// Gives the stretch that starts at the span `start` to `wall`.
SL_INLINE void paint_from(sl_span *spans, painted_end *end, uint32_t start, uint32_t wall) {
  bool changes = wall != end->wall;
  spans[end->span].next = start;
  spans[start].next = end->span;
  spans[start].wall = wall | ~mask_if(changes); // SL_NONE drops it.
  end->span = pick_index(mask_if(changes), start, end->span);
  end->wall = wall;
  end->span_count += changes;
}

// ---- Close contests ----

// Ties are settled, so no lead is 0.
static void judge_stretch(sl_survey *survey, uint32_t wall, uint32_t holder, const sl_bearing *from,
                          const sl_bearing *to, sl_verdict *verdict) {
  const sl_horizon *horizon = &survey->horizon;
  const sl_seen *challenging = &horizon->walls.items[wall];
  const sl_seen *holding = &horizon->walls.items[holder];
  verdict->cuts = 0;
  verdict->leads[0] = holder == SL_SEEN_BLOCKED ? -1 : 1;
  if (holder < SL_SEEN_FIXED || wall == SL_SEEN_BLOCKED) return;
  bool is_round = sl_wall_is_round(&challenging->wall);
  if (is_round != sl_wall_is_round(&holding->wall)) {
    int lead = sl_circle_before_line(horizon, &(is_round ? challenging : holding)->wall,
                                     (is_round ? holding : challenging)->dual);
    verdict->leads[0] = is_round ? lead : -lead;
    if (lead) return;
  }
  sl_contest(horizon, wall, holder, from, to, verdict);
  // Where a circle only grazes a wall, a lone ray may name either.
  bool has_circle = (challenging->wall.tag | holding->wall.tag) & SL_WALL_ROUND;
  survey->has_graze |= has_circle && verdict->touches && !verdict->cuts;
  for (int i = 0; i <= verdict->cuts; i++)
    if (!verdict->leads[i])
      verdict->leads[i] =
          sl_wall_outranks(survey->scene, &challenging->wall, &holding->wall) ? 1 : -1;
}

// The array of spans may move.
static SL_NOINLINE void paint_contested(sl_survey *survey, painted_end *end, uint32_t start,
                                        uint32_t stop, uint32_t wall, uint32_t holder) {
  sl_horizon *horizon = &survey->horizon;
  sl_verdict verdict;
  judge_stretch(survey, wall, holder, &horizon->spans.items[start].start,
                &horizon->spans.items[stop].start, &verdict);
  for (int i = 0;; i++) {
    end->has_won |= verdict.leads[i] > 0;
    paint_from(horizon->spans.items, end, start, verdict.leads[i] > 0 ? wall : holder);
    if (i == verdict.cuts || !SL_SURVEY_RESERVE(survey, horizon.spans, horizon->spans.count + 1))
      return;
    start = (uint32_t)horizon->spans.count++;
    horizon->spans.items[start].start = verdict.cut[i];
  }
}

// ---- Chains ----

// Whether rounding leaves no doubt that one of two straight walls is the nearer in both directions.
SL_INLINE bool has_plain_winner(const sl_seen *wall, const sl_seen *holder, const sl_vec2 *from,
                                const sl_vec2 *to, bool *wall_wins) {
  sl_pair lead = sl_pair_sub(sl_pair_of(wall->dual), sl_pair_of(holder->dual));
  sl_pair xs = sl_pair_xs(sl_pair_of(*from), sl_pair_of(*to));
  sl_pair ys = sl_pair_ys(sl_pair_of(*from), sl_pair_of(*to));
  sl_pair leads =
      sl_pair_add(sl_pair_mul(sl_pair_xs(lead, lead), xs), sl_pair_mul(sl_pair_ys(lead, lead), ys));
  sl_pair doubts = sl_pair_mul(sl_pair_max(sl_pair_abs(xs), sl_pair_abs(ys)),
                               sl_pair_all(wall->doubt + holder->doubt));
  unsigned ahead = sl_pair_above(leads, doubts);
  *wall_wins = ahead & 1;
  return sl_pair_above(sl_pair_abs(leads), doubts) == 3 && ((ahead + 1) & 2) == 0; // 0 or 3.
}

// The span that holds the bearing, which is before the horizon's end.
SL_INLINE uint32_t seek_bearing(sl_survey *survey, const sl_bearing *bearing, bool *is_start) {
  const sl_horizon *horizon = &survey->horizon;
  const sl_span *spans = horizon->spans.items;
  uint32_t index = sl_hinted_span(&survey->buckets, spans, bearing->key);
  double surely_before = bearing->key - SL_KEY_DOUBT;
  for (unsigned hops = 0; spans[spans[index].next].start.key < surely_before; hops++)
    index =
        SL_LIKELY(hops < MOST_PLAIN_HOPS)
            ? spans[index].next
            : sl_seek_in_crowd(&survey->buckets, &survey->allocator, horizon, index, surely_before);
  *is_start =
      index == SL_SPAN_FIRST && sl_bearing_order(horizon, bearing, &spans[index].start) == 0;
  while (!*is_start) {
    int order = sl_bearing_order(horizon, bearing, &spans[spans[index].next].start);
    if (order < 0) break;
    index = spans[index].next;
    *is_start = order == 0;
  }
  return index;
}

// Which comes next: the chain's next corner, the next span's start, or both. Each is a mask.
typedef struct next_stop {
  uint32_t is_corner, is_span;
} next_stop;

SL_INLINE next_stop find_next_stop(const sl_horizon *horizon, const sl_span *corner,
                                   const sl_span *span) {
  double lead = span->start.key - corner->start.key;
  uint32_t is_span = (uint32_t)sl_sign_mask(lead);
  if (SL_LIKELY(fabs(lead) > SL_KEY_DOUBT)) return (next_stop){~is_span, is_span};
  int order = span == corner ? 0 : sl_bearing_order(horizon, &span->start, &corner->start);
  return (next_stop){mask_if(order >= 0), mask_if(order <= 0)};
}

// Paints between the starts of two spans. Returns the array of spans, which may have moved.
SL_INLINE sl_span *paint_stretch(sl_survey *survey, sl_span *spans, painted_end *end,
                                 uint32_t start, uint32_t stop, uint32_t wall, uint32_t holder) {
  const sl_seen *walls = survey->horizon.walls.items;
  bool wins;
  if (SL_LIKELY(has_plain_winner(&walls[wall], &walls[holder], &spans[start].start.direction,
                                 &spans[stop].start.direction, &wins))) {
    end->has_won |= wins;
    paint_from(spans, end, start, pick_index(mask_if(wins), wall, holder));
    return spans;
  }
  painted_end copy = *end; // So that the common case can keep it in registers.
  paint_contested(survey, &copy, start, stop, wall, holder);
  *end = copy;
  return survey->horizon.spans.items;
}

// Without a branch: a chain that won nothing has its keys moved out of the way.
SL_INLINE void note_stale_keys(sl_survey *survey, double first, double last, bool has_won) {
  double aside = 2 * SL_KEY_TURN * !has_won;
  survey->stale_keys[0] = sl_min(survey->stale_keys[0], first + aside);
  survey->stale_keys[1] = sl_max(survey->stale_keys[1], last - aside);
}

// `found` is the span that holds the chain's first corner, and `is_start` whether it starts there.
SL_INLINE bool paint_chain_from(sl_survey *survey, sl_wall_chain chain, uint32_t found,
                                bool is_start) {
  sl_span *spans = survey->horizon.spans.items;
  uint32_t holder = spans[found].wall;
  uint32_t ahead = spans[found].next;
  painted_end end = {found, is_start ? SL_NONE : holder, survey->span_count - is_start, false};
  uint32_t start = is_start ? found : chain.first_corner;
  const uint32_t step = (uint32_t)chain.step;
  const uint32_t corner_to_wall = chain.first_wall - chain.first_corner - step;
  for (uint32_t corner = chain.first_corner + step;;) {
    next_stop next = find_next_stop(&survey->horizon, &spans[corner], &spans[ahead]);
    uint32_t stop = pick_index(next.is_span, ahead, corner);
    spans = paint_stretch(survey, spans, &end, start, stop, corner + corner_to_wall, holder);
    start = stop;
    if (((corner ^ chain.last_corner) | ~next.is_corner) == 0 || stop == SL_SPAN_LAST) break;
    holder = pick_index(next.is_span, spans[ahead].wall, holder);
    ahead = pick_index(next.is_span, spans[ahead].next, ahead);
    end.span_count -= next.is_span & 1;
    corner += step & next.is_corner;
  }
  if (start != ahead) paint_from(spans, &end, start, holder);
  spans[end.span].next = ahead;
  survey->span_count = end.span_count;
  note_stale_keys(survey, spans[chain.first_corner].start.key, spans[start].start.key, end.has_won);
  return end.has_won;
}

#define SL_KERNEL "sight/paint_kernel.h"
#include "base/each_target.h"

bool sl_paint_chain(sl_survey *survey, sl_wall_chain chain) {
  const sl_span *spans = survey->horizon.spans.items;
  const sl_bearing *from = &spans[chain.first_corner].start;
  if (sl_bearing_order(&survey->horizon, from, &spans[SL_SPAN_LAST].start) >= 0) return false;
  bool is_start;
  uint32_t found = seek_bearing(survey, from, &is_start);
  return SL_DISPATCH(paint_chain)(survey, chain, found, is_start);
}

bool sl_paint_from_span(sl_survey *survey, sl_wall_chain chain) {
  return SL_DISPATCH(paint_chain)(survey, chain, chain.first_corner, true);
}
