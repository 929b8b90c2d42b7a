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
