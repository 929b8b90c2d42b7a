// Boxes and blocks straight from a plain shape's points.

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

// For up to a block's worth of points, in a fixed number of steps.
SL_INLINE sl_box SL_TARGET(bound_block_points)(const sl_vec2 *points, uint32_t count) {
  sl_box box = {points[0], points[0]};
  for (uint32_t i = 1; i < SL_TREE_WIDTH; i++) box = sl_box_with(box, points[i < count ? i : 0]);
  return box;
}

// The box around the edges from `first` up to `end`.
SL_INLINE sl_box SL_TARGET(bound_edges)(const sl_contour *contour, uint32_t first, uint32_t end) {
  const sl_vec2 *points = contour->points;
  sl_box box = end - first <= SL_TREE_WIDTH
                   ? SL_TARGET(bound_block_points)(points + first, end - first)
                   : SL_TARGET(bound_points)(points + first, end - first);
  sl_ring_range ring = sl_ring_around(contour, first);
  if (ring.end < end) {
    box = sl_box_with(box, points[ring.start]);
    ring = sl_ring_around(contour, end - 1);
  }
  return sl_box_with(box, points[sl_ring_next(ring, end - 1)]);
}

static void SL_TARGET(bound_children)(const sl_contour *contour, sl_subtree node,
                                      sl_node_boxes *boxes) {
  uint32_t length = 1U << (SL_TREE_WIDTH_BITS * node.level);
  uint32_t first = node.index * SL_TREE_WIDTH * length;
  for (unsigned lane = 0; lane < SL_TREE_WIDTH; lane++)
    sl_set_lane_box(boxes, lane, sl_box_empty());
  for (unsigned lane = 0; lane < SL_TREE_WIDTH && first < contour->edge_count;
       lane++, first += length) {
    uint32_t end = first + length < contour->edge_count ? first + length : contour->edge_count;
    sl_set_lane_box(boxes, lane, SL_TARGET(bound_edges)(contour, first, end));
  }
}

// Written as whole vectors, which the kernels can then load without a stall.
static void SL_TARGET(gather_within_ring)(const sl_vec2 *points, sl_ring_range ring, uint32_t first,
                                          sl_edge_block *block) {
  uint32_t last = first + block->count - 1;
  const sl_vec2 *closing = &points[sl_ring_next(ring, last)];
  const sl_vec2 *starts[SL_TREE_WIDTH];
  const sl_vec2 *ends[SL_TREE_WIDTH];
  for (uint32_t lane = 0; lane < SL_TREE_WIDTH; lane++) {
    bool is_inner = first + lane < last;
    block->edges[lane] = is_inner ? first + lane : last;
    starts[lane] = &points[block->edges[lane]];
    ends[lane] = is_inner ? starts[lane] + 1 : closing;
  }
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES) {
    sl_edge_lanes edges = sl_edge_lanes_between(starts + i, ends + i);
    sl_f64_store(block->ax + i, edges.ax);
    sl_f64_store(block->ay + i, edges.ay);
    sl_f64_store(block->bx + i, edges.bx);
    sl_f64_store(block->by + i, edges.by);
  }
}
