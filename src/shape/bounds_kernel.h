// The box around a run of points, which also shows whether they are valid.

// A NaN among the points gives a box that is not valid. `count` is not 0.
static sl_box SL_TARGET(bound_points)(const sl_vec2 *points, size_t count) {
  // Lanes take x and y in turn, so that the points load as they lie.
  enum { LANES = SL_F64_LANES, VECTORS = 4 / LANES };
  sl_f64v low[VECTORS];
  sl_f64v high[VECTORS];
  sl_f64v sum[VECTORS];
  if (count == 1) return (sl_box){points[0], points[0]};
  const double *numbers = (const double *)points;
  for (size_t v = 0; v < VECTORS; v++)
    low[v] = high[v] = sum[v] = sl_f64_load(numbers + 2 * (count - 2) + v * LANES);
  for (size_t i = 0; i + 2 < count; i += 2) {
    for (size_t v = 0; v < VECTORS; v++) {
      sl_f64v next = sl_f64_load(numbers + 2 * i + v * LANES);
      low[v] = sl_f64_min(low[v], next);
      high[v] = sl_f64_max(high[v], next);
      sum[v] += next;
    }
  }
  double least[4];
  double most[4];
  for (size_t v = 0; v < VECTORS; v++) {
    sl_f64v poison = sum[v] * 0 + 0; // NaN if any was; else it only turns -0 into 0.
    sl_f64_store(least + v * LANES, low[v] + poison);
    sl_f64_store(most + v * LANES, high[v] + poison);
  }
  // sl_min gives its second argument unless the first is less, so each half keeps its own NaN.
  return (sl_box){{sl_min(least[0], least[2]), sl_min(least[1], least[3])},
                  {sl_max(most[2], most[0]), sl_max(most[3], most[1])}};
}
