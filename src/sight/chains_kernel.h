// The vector half of chains.c.

#include "sight/buckets_lanes_kernel.h"

// As sl_set_key. Returns a bit for each corner that is too near the first edge for this.
SL_INLINE unsigned SL_TARGET(find_keys)(const sl_horizon *horizon, run_view *view) {
  unsigned unsure = 0;
  for (unsigned k = 0; k <= SL_RUN_EDGES; k += SL_F64_LANES) {
    sl_f64v x = sl_f64_load(view->xs + k) - horizon->eye.x;
    sl_f64v y = sl_f64_load(view->ys + k) - horizon->eye.y;
    sl_f64v along = x * horizon->first_edge.x + y * horizon->first_edge.y;
    sl_f64v across = y * horizon->first_edge.x - x * horizon->first_edge.y;
    sl_f64v half = 1 + along / (sl_f64_abs(along) + sl_f64_abs(across));
    sl_f64_store(view->keys + k, 2 - sl_f64_select(across < 0, -half, half));
    unsure |= (sl_f64_bits(half < 2 - SL_KEY_DOUBT / 4) ^ ((1U << SL_F64_LANES) - 1)) << k;
  }
  return unsure;
}

// As sl_wall_gap. Returns a bit for each edge that is too nearly in line with the eye for this.
SL_INLINE unsigned SL_TARGET(find_gaps)(sl_vec2 eye, run_view *view) {
  unsigned unsure = 0;
  for (unsigned k = 0; k < SL_RUN_EDGES; k += SL_F64_LANES) {
    sl_f64v x = sl_f64_load(view->xs + k);
    sl_f64v y = sl_f64_load(view->ys + k);
    sl_f64v left = (x - eye.x) * (sl_f64_load(view->ys + k + 1) - y);
    sl_f64v right = (y - eye.y) * (sl_f64_load(view->xs + k + 1) - x);
    sl_f64v least = (sl_f64_abs(left) + sl_f64_abs(right)) / 256;
    sl_f64_store(view->gaps + k, left - right);
    view->rising |= sl_f64_bits(left - right > least) << k;
    view->falling |= sl_f64_bits(right - left > least) << k;
    unsure |= sl_f64_bits(sl_f64_abs(left - right) <= least) << k;
  }
  return unsure;
}

// Lays out the edges, and keeps those that the buckets do not hide.
SL_INLINE void SL_TARGET(sift_edges)(sl_survey *survey, const sl_run *run, run_view *view,
                                     unsigned edges) {
  const sl_buckets buckets = survey->buckets;
  sl_span *corners = survey->horizon.spans.items + view->first_corner;
  sl_seen *walls = survey->horizon.walls.items + view->first_wall;
  unsigned hidden = ~edges;
  unsigned alone = 0;
  for (; edges; edges &= edges - 1) {
    unsigned k = sl_lowest_bit(edges);
    unsigned falls = view->falling >> k & 1;
    sl_rough_line line =
        lay_out_edge(survey->horizon.eye, run, view, k, corners, &walls[k], buckets.size);
    size_t first = sl_bucket_of(&buckets, sl_min(view->keys[k + falls], buckets.end_key));
    size_t last = sl_bucket_after_doubt(&buckets, sl_min(view->keys[k + !falls], buckets.end_key));
    if (SL_UNLIKELY(last - first > WIDEST_IN_CHAIN ||
                    view->keys[k + falls] - view->keys[k + !falls] > 1))
      alone |= 1U << k;

    else
      hidden |= (unsigned)(SL_TARGET(sl_find_bucket)(&buckets, line, first, last, false) > last)
                << k;
  }
  view->rising &= ~hidden;
  view->falling &= ~hidden;
  view->alone = alone;
}

static void SL_TARGET(view_run)(sl_survey *survey, const sl_run *run, unsigned edges,
                                bool needs_backs, run_view *view) {
  for (unsigned k = 0; k < RUN_CORNER_LANES; k++) {
    view->xs[k] = sl_run_point(run, k)->x;
    view->ys[k] = sl_run_point(run, k)->y;
  }
  unsigned unsure = SL_TARGET(find_keys)(&survey->horizon, view) & ((2U << run->count) - 1);
  if (SL_UNLIKELY(unsure)) settle_keys(survey, view, unsure);
  unsure = SL_TARGET(find_gaps)(survey->horizon.eye, view) & ((1U << run->count) - 1);
  if (SL_UNLIKELY(unsure)) settle_gaps(survey, view, unsure);
  unsigned fronts = front_falls(run) ? view->falling : view->rising;
  SL_TARGET(sift_edges)
  (survey, run, view, edges & (needs_backs ? view->rising | view->falling : fronts));
}
