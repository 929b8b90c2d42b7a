// See near.h.

static bool SL_TARGET(any_piece_near)(const sl_contour *outline, sl_box box,
                                      sl_piece_visitor *visit, void *context) {
  sl_branch stack[SL_BRANCH_LEVELS * SL_FAN];
  stack[0] = sl_contour_top(outline);
  for (unsigned depth = 1; depth > 0;) {
    sl_branch branch = stack[--depth];
    if (branch.level > 0) {
      unsigned parts = sl_branches_meeting(sl_contour_boxes(outline, branch), box);
      for (; parts; parts &= parts - 1)
        stack[depth++] = sl_branch_part(branch, sl_lowest_bit(parts));
      continue;
    }
    sl_edge_block scratch;
    const sl_edge_block *block = sl_contour_block(outline, branch.index, &scratch);
    for (unsigned near = sl_edges_meeting(block, box); near; near &= near - 1) {
      sl_piece piece = sl_block_piece(block, sl_lowest_bit(near), 0);
      if (visit(context, &piece)) return true;
    }
  }
  return false;
}

// A bit for each column that rounded arithmetic cannot show to be apart from the row.
SL_INLINE unsigned SL_TARGET(columns_close_to)(const sl_edge_block *columns, const sl_piece *row,
                                               sl_f64v error) {
  unsigned close = 0;
  for (unsigned i = 0; i < SL_FAN; i += SL_F64_LANES)
    close |= sl_f64_bits(sl_lanes_clearance(sl_edge_lanes_at(columns, i), row->a, row->b) <= error)
             << i;
  return close & sl_edges_meeting(columns, sl_box_of(row->a, row->b));
}

static SL_NOINLINE bool SL_TARGET(visit_rows)(const pair_walk *walk, const sl_edge_block *rows,
                                              unsigned chosen, const sl_edge_block *columns,
                                              double error) {
  for (; chosen; chosen &= chosen - 1) {
    sl_piece a = sl_block_piece(rows, sl_lowest_bit(chosen), 0);
    unsigned close = SL_TARGET(columns_close_to)(columns, &a, sl_f64_all(error));
    for (; close; close &= close - 1) {
      sl_piece b = sl_block_piece(columns, sl_lowest_bit(close), 0);
      if (visit_pair(walk, &a, &b)) return true;
    }
  }
  return false;
}

// Most pairs of blocks plainly cross or are plainly apart, which their least clearance shows.
SL_INLINE bool SL_TARGET(any_edges_near)(const pair_walk *walk, const sl_boxed_branch *a,
                                         const sl_boxed_branch *b) {
  sl_edge_block scratch[2];
  const sl_edge_block *rows = sl_contour_block(walk->a, a->branch.index, &scratch[0]);
  const sl_edge_block *columns = sl_contour_block(walk->b, b->branch.index, &scratch[1]);
  unsigned near_rows = sl_edges_meeting(rows, b->box);
  if ((near_rows == 0) | (sl_edges_meeting(columns, a->box) == 0)) return false;
  sl_f64v least = sl_f64_all(HUGE_VAL);
  for (unsigned rest = near_rows; rest; rest &= rest - 1) {
    sl_piece row = sl_block_piece(rows, sl_lowest_bit(rest), 0);
    for (unsigned i = 0; i < SL_FAN; i += SL_F64_LANES)
      least = sl_f64_min(least, sl_lanes_clearance(sl_edge_lanes_at(columns, i), row.a, row.b));
  }
  sl_box both = sl_box_union(a->box, b->box);
  double error = sl_clearance_error(sl_box_extent(both), sl_box_magnitude(both));
  if (!sl_f64_bits(least <= sl_f64_all(error))) return false;
  if (!walk->visit && sl_f64_bits(least < sl_f64_all(-error))) return true;
  return SL_TARGET(visit_rows)(walk, rows, near_rows, columns, error);
}

// Splits the higher branch of the two, or both, and notes which pairs of parts have boxes that
// meet.
SL_INLINE void SL_TARGET(split_pair)(const pair_walk *walk, pair_frame *frame) {
  const sl_boxed_branch *a = &frame->a;
  const sl_boxed_branch *b = &frame->b;
  bool splits_a = a->branch.level >= b->branch.level;
  bool splits_b = b->branch.level >= a->branch.level;
  const sl_branch_boxes *parts_a = splits_a ? sl_contour_boxes(walk->a, a->branch) : NULL;
  unsigned rows = splits_a ? sl_branches_meeting(parts_a, b->box) : 1;
  const sl_branch_boxes *parts_b = splits_b && rows ? sl_contour_boxes(walk->b, b->branch) : NULL;
  unsigned crowded_rows = 0;
  frame->rows = 0;
  for (; rows; rows &= rows - 1) {
    unsigned row = sl_lowest_bit(rows);
    unsigned columns =
        splits_b ? sl_branches_meeting(parts_b, splits_a ? sl_branch_box(parts_a, row) : a->box)
                 : 1;
    frame->columns[row] = (uint8_t)columns;
    frame->rows |= (unsigned)(columns != 0) << row;
    crowded_rows += (columns & columns >> 1 & columns >> 2 & columns >> 3) != 0;
  }
  frame->crowded = crowded_rows >= 2;
}

static bool SL_TARGET(any_pair_near)(const pair_walk *walk) {
  pair_frame stack[SL_BRANCH_LEVELS + 1];
  pair_frame *frame = stack;
  frame->a = (sl_boxed_branch){walk->a->box, sl_contour_top(walk->a)};
  frame->b = (sl_boxed_branch){walk->b->box, sl_contour_top(walk->b)};
  for (;; frame++) {
    frame->rows = 0;
    if (frame->a.branch.level | frame->b.branch.level) SL_TARGET(split_pair)(walk, frame);
    else if (SL_TARGET(any_edges_near)(walk, &frame->a, &frame->b)) return true;
    do {
      for (; !frame->rows; frame--)
        if (frame == stack) return false;
      take_next_pair(walk, frame, frame + 1);
    } while (SL_UNLIKELY(frame->crowded) && frame[1].a.branch.level > 0 &&
             sl_apart_on_a_slant(walk->a, &frame[1].a, walk->b, &frame[1].b, (sl_vec2){0, 0}, 0));
  }
}
