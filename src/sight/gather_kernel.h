// The vector half of gather.c.

// As sl_key_of.
SL_INLINE sl_f64v SL_TARGET(keys_of)(sl_vec2 first_edge, sl_f64v x, sl_f64v y) {
  sl_f64v along = x * first_edge.x + y * first_edge.y;
  sl_f64v across = y * first_edge.x - x * first_edge.y;
  sl_f64v share = along / (sl_f64_abs(along) + sl_f64_abs(across) + 1e-300);
  return sl_f64_select(across >= 0, 1 - share, 3 + share);
}

// Fills in each box's keys and squared distance, and returns a bit for each that is in the cone and
// in range. A box that lies across the first edge has a last key of a whole turn or more.
static unsigned SL_TARGET(view_boxes)(const sl_horizon *horizon, sl_waiting *waiting) {
  const sl_node *node = waiting->node;
  const sl_f64v zero = sl_f64_all(0);
  const sl_f64v turn = sl_f64_all(SL_KEY_TURN);
  double range_squared = sl_min(horizon->walls.items[SL_SEEN_RANGE].farthest, 1e200);
  double end_key = horizon->spans.items[SL_SPAN_LAST].start.key;
  unsigned lanes = 0;
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES) {
    sl_f64v x0 = sl_f64_load(node->min[0] + i) - horizon->eye.x;
    sl_f64v y0 = sl_f64_load(node->min[1] + i) - horizon->eye.y;
    sl_f64v x1 = sl_f64_load(node->max[0] + i) - horizon->eye.x;
    sl_f64v y1 = sl_f64_load(node->max[1] + i) - horizon->eye.y;
    sl_f64v x = sl_f64_max(x0, sl_f64_min(x1, zero)); // The box's nearest point.
    sl_f64v y = sl_f64_max(y0, sl_f64_min(y1, zero));
    sl_f64v nearest = x * x + y * y;

    sl_f64v first = SL_TARGET(keys_of)(horizon->first_edge,
                                       sl_f64_select(y > 0, x1, sl_f64_select(y < 0, x0, x)),
                                       sl_f64_select(x > 0, y0, sl_f64_select(x < 0, y1, y)));
    sl_f64v last = SL_TARGET(keys_of)(horizon->first_edge,
                                      sl_f64_select(y > 0, x0, sl_f64_select(y < 0, x1, x)),
                                      sl_f64_select(x > 0, y1, sl_f64_select(x < 0, y0, y)));
    first -= SL_KEY_DOUBT;
    last += SL_KEY_DOUBT;
    first += sl_f64_select(first < 0, turn, zero);
    last += sl_f64_select(last < first, turn, zero);
    first = sl_f64_select(nearest > 1e-200, first, zero);
    last = sl_f64_select(nearest > 1e-200, last, turn);
    sl_f64_store(waiting->first_key + i, first);
    sl_f64_store(waiting->last_key + i, last);
    sl_f64_store(waiting->nearest + i, nearest);
    lanes |= sl_f64_bits((nearest <= range_squared) & ((first <= end_key) | (last >= turn))) << i;
  }
  return lanes;
}

// Whether the eye sees less far than `nearest` in every bucket between the keys.
SL_INLINE bool SL_TARGET(is_nearer_between)(const sl_buckets *buckets, float nearest,
                                            double first_key, double last_key) {
  const float *depths = buckets->depths.items;
  size_t end = sl_bucket_of(buckets, sl_min(last_key, buckets->end_key) + 2 * SL_KEY_DOUBT) + 1;
  for (size_t first = sl_bucket_of(buckets, first_key); first < end; first += SL_F32_LANES) {
    sl_i32v open = (sl_f32_load(depths + first) >= nearest) &
                   ((sl_i32v)sl_u32_ramp() < (int32_t)(end - first));
    if (sl_f32_bits(open)) return false;
  }
  return true;
}

// The quick half of the test of whether a box is hidden.
SL_INLINE bool SL_TARGET(is_too_deep)(const sl_survey *survey, const sl_waiting *waiting,
                                      unsigned lane) {
  const sl_buckets *buckets = &survey->buckets;
  float nearest = (float)sl_min(waiting->nearest[lane] * buckets->depth_scale, 1e29);
  double first_key = sl_min(waiting->first_key[lane], buckets->end_key);
  double last_key = waiting->last_key[lane];
  return SL_TARGET(is_nearer_between)(buckets, nearest, first_key, last_key) &&
         (last_key < SL_KEY_TURN ||
          SL_TARGET(is_nearer_between)(buckets, nearest, 0, last_key - SL_KEY_TURN));
}

static unsigned SL_TARGET(lanes_not_too_deep)(const sl_survey *survey, const sl_waiting *waiting,
                                              unsigned lanes) {
  unsigned kept = 0;
  for (; lanes; lanes &= lanes - 1)
    kept |= (unsigned)!SL_TARGET(is_too_deep)(survey, waiting, sl_lowest_bit(lanes))
            << sl_lowest_bit(lanes);
  return kept;
}
