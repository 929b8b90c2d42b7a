// See pair_search.h.

static unsigned SL_TARGET(rank_boxes)(const sl_ranking *ranking, const sl_branch_boxes *boxes,
                                      sl_box box, double sign, double ranks[SL_FAN]) {
  const sl_pair_search *search = ranking->search;
  sl_f64v limit = sl_f64_all(sl_rank_limit(ranking));
  sl_vec2 pace = sl_scale(ranking->pace, sign);
  if (search->moving) box = sl_box_padded(box, ranking->margin);
  unsigned within = 0;
  for (unsigned i = 0; i < SL_FAN; i += SL_F64_LANES) {
    sl_f64v low_x = sl_f64_load(boxes->min_x + i) - box.max.x;
    sl_f64v low_y = sl_f64_load(boxes->min_y + i) - box.max.y;
    sl_f64v high_x = sl_f64_load(boxes->max_x + i) - box.min.x;
    sl_f64v high_y = sl_f64_load(boxes->max_y + i) - box.min.y;
    sl_f64v rank;
    sl_f64v latest = limit;
    if (search->moving) {
      rank = sl_f64_max((pace.x > 0 ? low_x : high_x) * pace.x,
                        (pace.y > 0 ? low_y : high_y) * pace.y);
      rank = sl_f64_max(rank, sl_f64_all(search->start));
      latest = sl_f64_min(limit, sl_f64_min((pace.x > 0 ? high_x : low_x) * pace.x,
                                            (pace.y > 0 ? high_y : low_y) * pace.y));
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

static void SL_TARGET(bound_block_edges)(const sl_edge_block *block, sl_branch_boxes *boxes) {
  for (unsigned i = 0; i < SL_FAN; i += SL_F64_LANES) {
    sl_edge_lanes edges = sl_edge_lanes_at(block, i);
    sl_f64_store(boxes->min_x + i, sl_f64_min(edges.ax, edges.bx));
    sl_f64_store(boxes->min_y + i, sl_f64_min(edges.ay, edges.by));
    sl_f64_store(boxes->max_x + i, sl_f64_max(edges.ax, edges.bx));
    sl_f64_store(boxes->max_y + i, sl_f64_max(edges.ay, edges.by));
  }
}
