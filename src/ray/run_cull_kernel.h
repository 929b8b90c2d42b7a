// The vector half of run_cull.h.

typedef struct SL_TARGET(sl_corner_offsets) {
  sl_f64v along, across;
} SL_TARGET(sl_corner_offsets);

// From corner k on.
SL_INLINE SL_TARGET(sl_corner_offsets)
    SL_TARGET(sl_offset_corners)(const sl_run_cull *cull, const sl_run *run, unsigned k) {
  const sl_vec2 *corners[SL_F64_LANES];
  for (unsigned i = 0; i < SL_F64_LANES; i++) corners[i] = sl_run_point(run, k + i);
  sl_f64v x = sl_f64_of_points(corners, 0) - cull->origin.x;
  sl_f64v y = sl_f64_of_points(corners, 1) - cull->origin.y;
  return (SL_TARGET(sl_corner_offsets)){x * cull->way.x + y * cull->way.y,
                                        y * cull->way.x - x * cull->way.y};
}

// Looks at the run's first `edges`, which are all that it has, or any more up to SL_RUN_EDGES.
// Returns a t by which the ray has certainly crossed one of them, or infinity.
SL_INLINE double SL_TARGET(sl_cull_run)(const sl_run_cull *cull, const sl_run *run, unsigned edges,
                                        sl_culled_run *culled) {
  const sl_f64v never = sl_f64_all(HUGE_VAL);
  sl_f64v crossed = never;
  for (unsigned k = 0; k < SL_RUN_EDGES; k += SL_F64_LANES)
    sl_f64_store(culled->earliests + k, never);
  for (unsigned k = 0; k < edges; k += SL_F64_LANES) {
    SL_TARGET(sl_corner_offsets) a = SL_TARGET(sl_offset_corners)(cull, run, k);
    SL_TARGET(sl_corner_offsets) b = SL_TARGET(sl_offset_corners)(cull, run, k + 1);
    sl_f64v clearance = sl_f64_max(sl_f64_min(a.across, b.across), -sl_f64_max(a.across, b.across));
    sl_f64v slope = (b.along - a.along) / (b.across - a.across);
    sl_f64v t = a.along - a.across * slope;
    sl_f64v error = (sl_f64_abs(slope) + 1) * cull->error;
    sl_m64v is_missed = (clearance > cull->error) | (t + error < cull->t_min);
    sl_m64v is_certain = (clearance < -cull->error) & (t - error > cull->t_least_stop);
    sl_f64_store(culled->earliests + k, sl_f64_select(is_missed, never, t - error));
    crossed = sl_f64_min(crossed, sl_f64_select(is_certain, t + error, never));
  }
  culled->run = run;
  return sl_f64_least(crossed);
}

// A bit for each edge that the ray may meet by `t_max`, which is finite.
SL_INLINE unsigned SL_TARGET(sl_edges_within)(const sl_culled_run *culled, double t_max) {
  unsigned later = 0;
  for (unsigned k = 0; k < SL_RUN_EDGES; k += SL_F64_LANES)
    later |= sl_f64_bits(sl_f64_load(culled->earliests + k) > t_max) << k;
  return ~later & ((1U << culled->run->count) - 1);
}
