// The vector half of quick_pass.c.

// A bit for each edge of the straight run that may be the first that the ray meets. bounds[1] is a
// t by which it has certainly crossed one, or infinity, and bounds[0] is a lower bound on t for
// the lowest-numbered edge that is returned.
static unsigned SL_TARGET(bound_first_crossing)(const sl_quick_query *query, const sl_run *run,
                                                double bounds[2]) {
  // With twice the slack for an error bound, a certain crossing has no corner or wall within it.
  const sl_run_cull cull =
      sl_run_cull_along(&query->ray, 2 * sl_slack_of(query->scene, &query->ray), 0, 0);
  sl_culled_run culled;
  bounds[1] = SL_TARGET(sl_cull_run)(&cull, run, run->count, &culled);
  unsigned edges = SL_TARGET(sl_edges_within)(&culled, sl_min(bounds[1], query->t_max));
  bounds[0] = culled.earliests[sl_lowest_bit(edges | 1U << (SL_RUN_EDGES - 1))];
  return edges;
}
