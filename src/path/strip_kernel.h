// The tests of terrain.c, for all of a node's children or a run's edges at once.

// A bit for each lane of the node whose box meets the strip. A corner's offset is uncertain only if
// it is far away, and then so is all of the box that is as near to the line.
static unsigned SL_TARGET(lanes_in_strip)(const barrier_strip *area, const sl_node *node) {
  const sl_node_boxes *boxes = &node->boxes;
  unsigned misses = 0;
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES) {
    sl_f64v left = (sl_f64_load(boxes->min[0] + i) - area->origin.x) * area->normal.x;
    sl_f64v right = (sl_f64_load(boxes->max[0] + i) - area->origin.x) * area->normal.x;
    sl_f64v low = (sl_f64_load(boxes->min[1] + i) - area->origin.y) * area->normal.y;
    sl_f64v high = (sl_f64_load(boxes->max[1] + i) - area->origin.y) * area->normal.y;
    misses |= sl_f64_bits((sl_f64_min(left, right) + sl_f64_min(low, high) > area->width) |
                          (sl_f64_max(left, right) + sl_f64_max(low, high) < -area->width))
              << i;
  }
  return SL_TARGET(sl_lanes_meeting)(boxes, area->box) & ~misses & ((1U << node->count) - 1);
}

// A bit for each edge of the run, unless both of its ends are surely past one side of the strip or
// of its box.
static unsigned SL_TARGET(edges_in_strip)(const barrier_strip *area, const sl_run *run) {
  enum { SIDES = 6 };
  unsigned past[SIDES] = {0};
  for (unsigned k = 0; k <= run->count; k += SL_F64_LANES) {
    const sl_vec2 *corners[SL_F64_LANES];
    for (unsigned i = 0; i < SL_F64_LANES; i++) corners[i] = sl_run_point(run, k + i);
    sl_f64v x = sl_f64_of_points(corners, 0);
    sl_f64v y = sl_f64_of_points(corners, 1);
    sl_f64v by_x = (x - area->origin.x) * area->normal.x;
    sl_f64v by_y = (y - area->origin.y) * area->normal.y;
    sl_f64v width = (sl_f64_abs(by_x) + sl_f64_abs(by_y)) * SL_CROSS_ERROR + area->width;
    past[0] |= sl_f64_bits(by_x + by_y > width) << k;
    past[1] |= sl_f64_bits(by_x + by_y < -width) << k;
    past[2] |= sl_f64_bits(x < area->box.min.x) << k;
    past[3] |= sl_f64_bits(x > area->box.max.x) << k;
    past[4] |= sl_f64_bits(y < area->box.min.y) << k;
    past[5] |= sl_f64_bits(y > area->box.max.y) << k;
  }
  unsigned edges = (1U << run->count) - 1;
  for (int side = 0; side < SIDES; side++) edges &= ~(past[side] & past[side] >> 1);
  return edges;
}
