// See pair_search.h. A moving box is ranked by the slab test (Kay and Kajiya, 1986).

static unsigned SL_TARGET(rank_boxes)(const sl_ranking *ranking, const sl_node_boxes *boxes,
                                      sl_box box, double sign, double ranks[SL_TREE_WIDTH]) {
  const sl_pair_search *search = ranking->search;
  sl_f64v limit = sl_f64_all(sl_rank_limit(ranking));
  sl_vec2 inverse = sl_scale(ranking->inverse_motion, sign);
  if (search->moving) box = sl_box_padded(box, ranking->margin);
  unsigned within = 0;
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES) {
    sl_f64v low_x = sl_f64_load(boxes->min[0] + i) - box.max.x;
    sl_f64v low_y = sl_f64_load(boxes->min[1] + i) - box.max.y;
    sl_f64v high_x = sl_f64_load(boxes->max[0] + i) - box.min.x;
    sl_f64v high_y = sl_f64_load(boxes->max[1] + i) - box.min.y;
    sl_f64v rank;
    sl_f64v latest = limit;
    if (search->moving) {
      rank = sl_f64_max((inverse.x > 0 ? low_x : high_x) * inverse.x,
                        (inverse.y > 0 ? low_y : high_y) * inverse.y);
      rank = sl_f64_max(rank, sl_f64_all(search->start));
      latest = sl_f64_min(limit, sl_f64_min((inverse.x > 0 ? high_x : low_x) * inverse.x,
                                            (inverse.y > 0 ? high_y : low_y) * inverse.y));
    } else {
      sl_f64v x = sl_f64_max(sl_f64_max(low_x, -high_x), sl_f64_all(0));
      sl_f64v y = sl_f64_max(sl_f64_max(low_y, -high_y), sl_f64_all(0));
      rank = x * x + y * y;
    }
    sl_f64_store(ranks + i, rank);
    within |= sl_f64_bits(rank <= latest) << i;
  }
  return within;
}

static void SL_TARGET(bound_block_edges)(const sl_edge_block *block, sl_node_boxes *boxes) {
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES) {
    sl_edge_lanes edges = sl_edge_lanes_at(block, i);
    sl_f64_store(boxes->min[0] + i, sl_f64_min(edges.ax, edges.bx));
    sl_f64_store(boxes->min[1] + i, sl_f64_min(edges.ay, edges.by));
    sl_f64_store(boxes->max[0] + i, sl_f64_max(edges.ax, edges.bx));
    sl_f64_store(boxes->max[1] + i, sl_f64_max(edges.ay, edges.by));
  }
}
