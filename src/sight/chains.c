// Merges a run of straight walls into the horizon, as chains that each go one way round the eye.
#include "base/pair.h"
#include "sight/paint.h"

// In buckets. Of a wider wall, it pays to paint only what may be seen.
enum { WIDEST_IN_CHAIN = 32 };

// A run's corners and walls are written just past the horizon's, and stay there if any is seen.
typedef struct run_view {
  const sl_vec2 *corners[SL_RUN_EDGES + 1];
  double keys[SL_RUN_EDGES + 1], gaps[SL_RUN_EDGES];
  uint32_t first_corner, first_wall;
  unsigned rising, falling; // A bit for each edge that may be seen, by which way it runs,
  unsigned alone;           // and for each that is too wide for a chain, or passes the first edge.
} run_view;

// A rising edge has the eye on its left.
SL_INLINE bool front_falls(const sl_run *run) { return !(run->tag & SL_WALL_SOLID_RIGHT); }

static void settle_keys(const sl_survey *survey, run_view *view, unsigned corners) {
  for (; corners; corners &= corners - 1) {
    unsigned k = sl_lowest_bit(corners);
    view->keys[k] = sl_bearing_to(&survey->horizon, *view->corners[k]).key;
  }
}

static void settle_gaps(sl_survey *survey, run_view *view, unsigned edges) {
  sl_vec2 eye = survey->horizon.eye;
  for (; edges; edges &= edges - 1) {
    unsigned k = sl_lowest_bit(edges);
    sl_vec2 a = *view->corners[k];
    sl_vec2 b = *view->corners[k + 1];
    double gap = view->gaps[k] = sl_wall_gap(eye, a, b);
    view->rising |= (unsigned)(gap > 0) << k;
    view->falling |= (unsigned)(gap < 0) << k;
    survey->is_on_outline |= gap == 0 && sl_box_holds(sl_box_of(a, b), eye);
  }
}

SL_INLINE void lay_out_corner(sl_pair eye, const run_view *view, unsigned k, sl_span *corners) {
  sl_pair corner = sl_pair_of(*view->corners[k]);
  sl_pair_store(&corners[k].start.direction, sl_pair_sub(corner, eye));
  sl_pair_store(&corners[k].start.corner, corner);
  corners[k].start.key = view->keys[k];
  corners[k].start.kind = SL_BEARING_CORNER;
}

// For an edge whose dual is already there.
SL_INLINE void lay_out_edge(sl_vec2 eye, const sl_run *run, const run_view *view, unsigned k,
                            sl_span *corners, sl_seen *seen) {
  unsigned falls = view->falling >> k & 1;
  lay_out_corner(sl_pair_of(eye), view, k, corners);
  lay_out_corner(sl_pair_of(eye), view, k + 1, corners);
  seen->wall.a = *view->corners[k + falls];
  seen->wall.b = *view->corners[k + 1 - falls];
  seen->wall.id = run->id;
  seen->wall.tag = sl_run_tag(run, k);
  sl_bound_wall(seen, eye);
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
  SL_DISPATCH(view_run)(survey, run, edges, needs_backs, &view);
  for (unsigned k = 0; survey->wants_needles && k <= run->count; k++)
    sl_add_needle(survey, view.keys[k]);
  if (!(view.rising | view.falling)) return;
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
