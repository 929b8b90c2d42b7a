// The vector half of chains.c.

#include "sight/buckets_lanes_kernel.h"

typedef struct SL_TARGET(corner_lanes) {
  sl_f64v x, y;
} SL_TARGET(corner_lanes);

SL_INLINE SL_TARGET(corner_lanes) SL_TARGET(corners_from)(const run_view *view, unsigned k) {
  return (SL_TARGET(corner_lanes)){sl_f64_of_points(view->corners + k, 0),
                                   sl_f64_of_points(view->corners + k, 1)};
}

// As sl_set_key. Returns a bit for each corner that is too near the first edge for this.
SL_INLINE unsigned SL_TARGET(find_keys)(const sl_horizon *horizon, run_view *view, unsigned k,
                                        SL_TARGET(corner_lanes) corners) {
  sl_f64v x = corners.x - horizon->eye.x;
  sl_f64v y = corners.y - horizon->eye.y;
  sl_f64v along = x * horizon->first_edge.x + y * horizon->first_edge.y;
  sl_f64v across = y * horizon->first_edge.x - x * horizon->first_edge.y;
  sl_f64v half = 1 + along / (sl_f64_abs(along) + sl_f64_abs(across));
  sl_f64_store(view->keys + k, 2 - sl_f64_select(across < 0, -half, half));
  return (sl_f64_bits(half < 2 - SL_KEY_DOUBT / 4) ^ ((1U << SL_F64_LANES) - 1)) << k;
}

// As sl_wall_gap. Returns a bit for each edge that is too nearly in line with the eye for this.
SL_INLINE unsigned SL_TARGET(find_gaps)(sl_vec2 eye, run_view *view, unsigned k,
                                        SL_TARGET(corner_lanes) a, SL_TARGET(corner_lanes) b) {
  sl_f64v left = (a.x - eye.x) * (b.y - a.y);
  sl_f64v right = (a.y - eye.y) * (b.x - a.x);
  sl_f64v least = (sl_f64_abs(left) + sl_f64_abs(right)) / 256;
  sl_f64_store(view->gaps + k, left - right);
  unsigned rising = sl_f64_bits(left - right > least);
  unsigned falling = sl_f64_bits(right - left > least);
  view->rising |= rising << k;
  view->falling |= falling << k;
  return ((rising | falling) ^ ((1U << SL_F64_LANES) - 1)) << k;
}

// Gives each edge its dual, and returns those that the buckets do not hide.
SL_INLINE unsigned SL_TARGET(sift_edges)(const sl_buckets *buckets, run_view *view, sl_seen *walls,
                                         unsigned edges) {
  unsigned shown = 0;
  unsigned alone = 0;
  for (; edges; edges &= edges - 1) {
    unsigned k = sl_lowest_bit(edges);
    walls[k].dual = sl_dual_of(*view->corners[k], *view->corners[k + 1], view->gaps[k]);
    double low = sl_min(view->keys[k], view->keys[k + 1]);
    double high = sl_max(view->keys[k], view->keys[k + 1]);
    size_t first = sl_bucket_of(buckets, sl_min(low, buckets->end_key));
    size_t last = sl_bucket_after_doubt(buckets, sl_min(high, buckets->end_key));
    if (SL_UNLIKELY(last - first > WIDEST_IN_CHAIN || high - low > 1)) {
      alone |= 1U << k;
      continue;
    }
    sl_rough_line line = sl_roughen_line(&walls[k], buckets->size);
    shown |= (unsigned)(SL_TARGET(sl_find_bucket)(buckets, line, first, last, false) <= last) << k;
  }
  view->alone = alone;
  return shown | alone;
}

static void SL_TARGET(view_run)(sl_survey *survey, const sl_run *stored, unsigned edges,
                                bool needs_backs, run_view *view) {
  // Copies, so that they need not be read again after each store.
  const sl_run run = *stored;
  const sl_buckets buckets = survey->buckets;
  const sl_horizon *horizon = &survey->horizon;
  const sl_vec2 eye = horizon->eye;
  for (unsigned k = 0; k <= SL_RUN_EDGES; k++) view->corners[k] = sl_run_point(&run, k);
  unsigned unsure_keys = 0;
  unsigned unsure_gaps = 0;
  view->rising = view->falling = 0;
  for (unsigned k = 0; k < SL_RUN_EDGES; k += SL_F64_LANES) {
    SL_TARGET(corner_lanes) starts = SL_TARGET(corners_from)(view, k);
    unsure_gaps |= SL_TARGET(find_gaps)(eye, view, k, starts, SL_TARGET(corners_from)(view, k + 1));
    unsure_keys |= SL_TARGET(find_keys)(horizon, view, k, starts);
  }
  view->keys[SL_RUN_EDGES] = sl_bearing_to(horizon, *view->corners[SL_RUN_EDGES]).key;
  unsure_keys &= (2U << run.count) - 1;
  unsure_gaps &= (1U << run.count) - 1;
  if (SL_UNLIKELY(unsure_keys)) settle_keys(survey, view, unsure_keys);
  if (SL_UNLIKELY(unsure_gaps)) settle_gaps(survey, view, unsure_gaps);

  unsigned fronts = front_falls(&run) ? view->falling : view->rising;
  edges &= needs_backs ? view->rising | view->falling : fronts;
  sl_span *corners = horizon->spans.items + view->first_corner;
  sl_seen *walls = horizon->walls.items + view->first_wall;
  unsigned shown = SL_TARGET(sift_edges)(&buckets, view, walls, edges);
  view->rising &= shown;
  view->falling &= shown;
  for (; shown; shown &= shown - 1)
    lay_out_edge(eye, &run, view, sl_lowest_bit(shown), corners, &walls[sl_lowest_bit(shown)]);
}
