// Merges a run of straight walls into the horizon, as chains that each go one way round the eye.
#include "base/lanes.h"
#include "sight/paint.h"

enum {
  RUN_CORNER_LANES = 12, // A run's corners, in whole vectors.
  WIDEST_IN_CHAIN = 32   // In buckets. Of a wider wall, it pays to paint only what may be seen.
};

// A run's corners and walls are written just past the horizon's, and stay there if any is seen.
typedef struct run_view {
  double xs[RUN_CORNER_LANES], ys[RUN_CORNER_LANES], keys[RUN_CORNER_LANES];
  double gaps[SL_RUN_EDGES];
  uint32_t first_corner, first_wall;
  unsigned rising, falling; // A bit for each edge that may be seen, by which way it runs,
  unsigned alone;           // and for each that is too wide for a chain, or passes the first edge.
} run_view;

SL_INLINE sl_vec2 corner_in_view(const run_view *view, unsigned k) {
  return (sl_vec2){view->xs[k], view->ys[k]};
}

// A rising edge has the eye on its left.
SL_INLINE bool front_falls(const sl_run *run) { return !(run->tag & SL_WALL_SOLID_RIGHT); }

static void settle_keys(const sl_survey *survey, run_view *view, unsigned corners) {
  for (; corners; corners &= corners - 1) {
    unsigned k = sl_lowest_bit(corners);
    view->keys[k] = sl_bearing_to(&survey->horizon, corner_in_view(view, k)).key;
  }
}

static void settle_gaps(sl_survey *survey, run_view *view, unsigned edges) {
  sl_vec2 eye = survey->horizon.eye;
  for (; edges; edges &= edges - 1) {
    unsigned k = sl_lowest_bit(edges);
    sl_vec2 a = corner_in_view(view, k);
    sl_vec2 b = corner_in_view(view, k + 1);
    double gap = view->gaps[k] = sl_wall_gap(eye, a, b);
    view->rising |= (unsigned)(gap > 0) << k;
    view->falling |= (unsigned)(gap < 0) << k;
    survey->is_on_outline |= gap == 0 && sl_box_holds(sl_box_of(a, b), eye);
  }
}

SL_INLINE void lay_out_corner(sl_vec2 eye, sl_vec2 corner, double key, sl_span *span) {
  span->start.direction = sl_sub(corner, eye);
  span->start.corner = corner;
  span->start.key = key;
  span->start.kind = SL_BEARING_CORNER;
}

SL_INLINE sl_rough_line lay_out_edge(sl_vec2 eye, const sl_run *run, const run_view *view,
                                     unsigned k, sl_span *corners, sl_seen *seen, double size) {
  unsigned falls = view->falling >> k & 1;
  unsigned from = k + falls;
  unsigned to = k + 1 - falls;
  sl_vec2 a = *sl_run_point(run, from);
  sl_vec2 b = *sl_run_point(run, to);
  lay_out_corner(eye, a, view->keys[from], &corners[from]);
  lay_out_corner(eye, b, view->keys[to], &corners[to]);
  seen->wall.a = a;
  seen->wall.b = b;
  seen->wall.id = run->id;
  seen->wall.tag = sl_run_tag(run, k);
  sl_measure_wall(seen, eye, fabs(view->gaps[k]));
  return sl_roughen_line(seen, size);
}

#define SL_KERNEL "sight/chains_kernel.h"
#include "base/each_target.h"

// The edges all rise, or all fall.
static bool merge_chains(sl_survey *survey, const run_view *view, unsigned edges, bool falls) {
  bool has_won = false;
  for (unsigned rest = edges & ~view->alone; rest;) {
    unsigned low = sl_lowest_bit(rest);
    unsigned high = sl_lowest_bit(rest + (1U << low));
    rest &= rest + (1U << low);
    sl_wall_chain chain = {view->first_corner + (falls ? high : low),
                           view->first_corner + (falls ? low : high),
                           view->first_wall + (falls ? high - 1 : low), falls ? -1 : 1};
    has_won |= sl_paint_chain(survey, chain);
  }
  for (unsigned rest = edges & view->alone; SL_UNLIKELY(rest); rest &= rest - 1) {
    unsigned k = sl_lowest_bit(rest);
    const sl_span *corners = survey->horizon.spans.items + view->first_corner + k;
    bool wraps = view->keys[k + falls] - view->keys[k + !falls] > 1;
    has_won |= sl_paint_wall(survey, view->first_wall + k, corners[falls].start,
                             corners[!falls].start, wraps);
  }
  return has_won;
}

void sl_merge_run(sl_survey *survey, const sl_run *run, unsigned edges, bool needs_backs) {
  sl_horizon *horizon = &survey->horizon;
  if (!SL_SURVEY_RESERVE(survey, horizon.spans, horizon->spans.count + SL_RUN_EDGES + 1) ||
      !SL_SURVEY_RESERVE(survey, horizon.walls, horizon->walls.count + SL_RUN_EDGES))
    return;
  run_view view;
  view.first_corner = (uint32_t)horizon->spans.count;
  view.first_wall = (uint32_t)horizon->walls.count;
  view.rising = view.falling = 0;
  const sl_run copy = *run; // So that it need not be read again after each store.
  SL_DISPATCH(view_run)(survey, &copy, edges, needs_backs, &view);
  for (unsigned k = 0; survey->wants_needles && k <= run->count; k++)
    sl_add_needle(survey, view.keys[k]);
  horizon->spans.count += run->count + 1U;
  horizon->walls.count += run->count;
  // Fronts go first, since they will hide the backs.
  bool falls = front_falls(run);
  bool has_won = merge_chains(survey, &view, falls ? view.falling : view.rising, falls);
  has_won |= merge_chains(survey, &view, falls ? view.rising : view.falling, !falls);
  if (has_won) return;
  horizon->spans.count = view.first_corner;
  horizon->walls.count = view.first_wall;
}
