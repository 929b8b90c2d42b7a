// See node_lanes.h.

// A bit for each lane whose box meets `box`.
static inline unsigned SL_TARGET(sl_lanes_meeting)(const sl_node_boxes *boxes, sl_box box) {
  unsigned lanes = 0;
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES)
    lanes |= sl_f64_bits((sl_f64_load(boxes->min[0] + i) <= box.max.x) &
                         (sl_f64_load(boxes->min[1] + i) <= box.max.y) &
                         (sl_f64_load(boxes->max[0] + i) >= box.min.x) &
                         (sl_f64_load(boxes->max[1] + i) >= box.min.y))
             << i;
  return lanes;
}

// The box around all the lanes.
static inline sl_box SL_TARGET(sl_lanes_bounds)(const sl_node_boxes *boxes) {
  double low[2];
  double high[2];
  for (unsigned axis = 0; axis < 2; axis++) {
    sl_f64v least = sl_f64_load(boxes->min[axis]);
    sl_f64v most = sl_f64_load(boxes->max[axis]);
    for (unsigned i = SL_F64_LANES; i < SL_TREE_WIDTH; i += SL_F64_LANES) {
      least = sl_f64_min(least, sl_f64_load(boxes->min[axis] + i));
      most = sl_f64_max(most, sl_f64_load(boxes->max[axis] + i));
    }
    low[axis] = sl_f64_least(least);
    high[axis] = -sl_f64_least(-most);
  }
  return (sl_box){{low[0], low[1]}, {high[0], high[1]}};
}
