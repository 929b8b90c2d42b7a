// Fills in an sl_run_view, a vector of corners at a time.
#include "sight/envelope/pseudo_angle_kernel.h"
#include "sight/envelope/run_view.h"

typedef struct SL_TARGET(corner_lanes) {
  sl_f64v x, y;
} SL_TARGET(corner_lanes);

SL_INLINE SL_TARGET(corner_lanes) SL_TARGET(corners_from)(const sl_run_view *view, unsigned k) {
  return (SL_TARGET(corner_lanes)){sl_f64_of_points(view->corners + k, 0),
                                   sl_f64_of_points(view->corners + k, 1)};
}

// As sl_twice_area. Returns a bit for each edge that is too nearly in line with the eye for this.
SL_INLINE unsigned SL_TARGET(find_areas)(sl_vec2 eye, sl_run_view *view, unsigned k,
                                         SL_TARGET(corner_lanes) a, SL_TARGET(corner_lanes) b) {
  sl_f64v left = (a.x - eye.x) * (b.y - a.y);
  sl_f64v right = (a.y - eye.y) * (b.x - a.x);
  sl_f64v least = (sl_f64_abs(left) + sl_f64_abs(right)) * SL_AREA_CANCELLATION;
  sl_f64_store(view->twice_areas + k, left - right);
  unsigned rising = sl_f64_bits(left - right > least);
  unsigned falling = sl_f64_bits(right - left > least);
  view->rising |= rising << k;
  view->falling |= falling << k;
  return ((rising | falling) ^ ((1U << SL_F64_LANES) - 1)) << k;
}

// Finds which edges must go alone, and returns those that the depth buffer does not hide.
SL_INLINE unsigned SL_TARGET(cull_edges)(const sl_depth_buffer *buffer, sl_run_view *view,
                                         unsigned edges) {
  unsigned hidden = 0;
  unsigned alone = 0;
  for (unsigned rest = edges; rest; rest &= rest - 1) {
    unsigned k = sl_lowest_bit(rest);
    double low = sl_min(view->pseudo_angles[k], view->pseudo_angles[k + 1]);
    double high = sl_max(view->pseudo_angles[k], view->pseudo_angles[k + 1]);
    alone |= (unsigned)(high - low > SL_QUARTER_TURN) << k;
    if (!buffer->bin_count) continue;
    size_t first = sl_first_bin(buffer, sl_min(low, buffer->end));
    size_t last = sl_last_bin(buffer, sl_min(high, buffer->end));
    if (SL_UNLIKELY(last - first > SL_MOST_BINS_IN_CHAIN || alone >> k)) {
      alone |= 1U << k;
      continue;
    }
    sl_float_line line = sl_float_line_of(
        sl_dual_through(*view->corners[k], *view->corners[k + 1], view->twice_areas[k]),
        buffer->extent);
    hidden |= (unsigned)(SL_TARGET(sl_find_bin)(buffer, line, first, last, false) > last) << k;
  }
  view->alone = alone;
  return edges & ~hidden;
}

static void SL_TARGET(view_run)(sl_envelope_builder *builder, const sl_run *stored, unsigned edges,
                                bool needs_backs, sl_run_view *view) {
  const sl_run run = *stored; // So that it need not be read again after each store.
  const sl_envelope *envelope = &builder->envelope;
  SL_ASSERT(run.count > 0 && run.count <= SL_RUN_EDGES);
  view->corners[0] = run.points;
  unsigned unsure_corners = 0;
  unsigned unsure_edges = 0;
  view->rising = view->falling = 0;
  for (unsigned k = 0; k < run.count; k += SL_F64_LANES) {
    for (unsigned i = 1; i <= SL_F64_LANES; i++) view->corners[k + i] = sl_run_point(&run, k + i);
    SL_TARGET(corner_lanes) starts = SL_TARGET(corners_from)(view, k);
    SL_TARGET(corner_lanes) ends = SL_TARGET(corners_from)(view, k + 1);
    unsure_edges |= SL_TARGET(find_areas)(envelope->eye, view, k, starts, ends);
    unsure_corners |=
        SL_TARGET(sl_store_pseudo_angles)(envelope->first_direction, starts.x - envelope->eye.x,
                                          starts.y - envelope->eye.y, view->pseudo_angles + k)
        << k;
  }

  unsure_corners &= (1U << run.count) - 1;
  unsure_edges &= (1U << run.count) - 1;
  if (SL_UNLIKELY(unsure_corners | unsure_edges))
    sl_view_run_exactly(builder, view, unsure_corners, unsure_edges);

  view->pseudo_angles[run.count] =
      !sl_run_is_ring(&run) ? sl_direction_to(envelope, *view->corners[run.count]).pseudo_angle
                            : view->pseudo_angles[0];

  unsigned fronts = sl_fronts_fall(&run) ? view->falling : view->rising;
  edges &= needs_backs ? view->rising | view->falling : fronts;
  view->alone = 0;
  unsigned shown = sl_was_culled_by_spans(view)
                       ? edges
                       : SL_TARGET(cull_edges)(&builder->depth_buffer, view, edges);
  view->rising &= shown;
  view->falling &= shown;
}
