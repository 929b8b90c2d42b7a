// Tests of all of a node's children at once.

static unsigned SL_TARGET(lanes_meeting)(const sl_node *node, const sl_box *box) {
  return SL_TARGET(sl_lanes_meeting)(&node->boxes, *box) & ((1U << node->count) - 1);
}

static inline unsigned SL_TARGET(lanes_of_items)(const sl_node *node) {
  unsigned lanes = 0;
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F32_LANES)
    lanes |= sl_f32_bits(sl_u32_load(node->children + i) >= SL_TREE_ITEM) << i;
  return lanes & ((1U << node->count) - 1);
}

// The lane of the child node whose perimeter grows least by taking `box`; SL_TREE_WIDTH if all are
// items. A thousandth of its own perimeter counts too, or one huge box would draw in everything.
static unsigned SL_TARGET(cheapest_lane)(const sl_node *node, const sl_box *box) {
  unsigned barred = SL_TARGET(lanes_of_items)(node);
  if (barred == (1U << node->count) - 1) return SL_TREE_WIDTH;
  double costs[SL_TREE_WIDTH];
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES) {
    sl_f64v low_x = sl_f64_load(node->boxes.min[0] + i);
    sl_f64v low_y = sl_f64_load(node->boxes.min[1] + i);
    sl_f64v high_x = sl_f64_load(node->boxes.max[0] + i);
    sl_f64v high_y = sl_f64_load(node->boxes.max[1] + i);
    sl_f64v grown =
        (sl_f64_max(high_x, sl_f64_all(box->max.x)) - sl_f64_min(low_x, sl_f64_all(box->min.x))) +
        (sl_f64_max(high_y, sl_f64_all(box->max.y)) - sl_f64_min(low_y, sl_f64_all(box->min.y)));
    // An empty lane's own size is minus infinity, which prices it out.
    sl_f64_store(costs + i, grown - 0.999 * ((high_x - low_x) + (high_y - low_y)));
  }
  for (; barred; barred &= barred - 1) costs[sl_lowest_bit(barred)] = HUGE_VAL;
  double least = sl_min(sl_min(sl_min(costs[0], costs[1]), sl_min(costs[2], costs[3])),
                        sl_min(sl_min(costs[4], costs[5]), sl_min(costs[6], costs[7])));
  unsigned lanes = 0;
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES)
    lanes |= sl_f64_bits(sl_f64_load(costs + i) == least) << i;
  return sl_lowest_bit(lanes);
}
