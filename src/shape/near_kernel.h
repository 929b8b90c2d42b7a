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

// Visits the pairs of edges, one from each block, that rounded arithmetic cannot show to be apart.
SL_INLINE bool SL_TARGET(any_edges_near)(const pair_walk *walk, const boxed_branch *a,
                                         const boxed_branch *b) {
  sl_edge_block scratch[2];
  const sl_edge_block *rows = sl_contour_block(walk->a, a->branch.index, &scratch[0]);
  unsigned near_rows = sl_edges_meeting(rows, b->box);
  if (!near_rows) return false;
  const sl_edge_block *columns = sl_contour_block(walk->b, b->branch.index, &scratch[1]);
  unsigned near_columns = sl_edges_meeting(columns, a->box);
  sl_f64v error = sl_f64_all(sl_clearance_error(sl_box_union(a->box, b->box)));
  for (; near_rows; near_rows &= near_rows - 1) {
    unsigned row = sl_lowest_bit(near_rows);
    sl_vec2 start = {rows->ax[row], rows->ay[row]};
    sl_vec2 end = {rows->bx[row], rows->by[row]};
    unsigned close = 0;
    unsigned crossed = 0;
    for (unsigned i = 0; i < SL_FAN; i += SL_F64_LANES) {
      sl_f64v clearance = sl_lanes_clearance(sl_edge_lanes_at(columns, i), start, end);
      close |= sl_f64_bits(clearance <= error) << i;
      crossed |= sl_f64_bits(clearance < -error);
    }
    if (!(close & near_columns)) continue;
    if (crossed && !walk->visit) return true;
    close &= sl_edges_meeting(columns, sl_box_of(start, end));
    if (close && visit_row(walk, rows, row, columns, close)) return true;
  }
  return false;
}

// Splits the higher branch of the two, or both, and notes which pairs of parts have boxes that
// meet.
SL_INLINE void SL_TARGET(split_pair)(const pair_walk *walk, pair_frame *frame) {
  const boxed_branch *a = &frame->a;
  const boxed_branch *b = &frame->b;
  bool splits_a = a->branch.level >= b->branch.level;
  bool splits_b = b->branch.level >= a->branch.level;
  const sl_branch_boxes *parts_a = splits_a ? sl_contour_boxes(walk->a, a->branch) : NULL;
  unsigned rows = splits_a ? sl_branches_meeting(parts_a, b->box) : 1;
  const sl_branch_boxes *parts_b = splits_b && rows ? sl_contour_boxes(walk->b, b->branch) : NULL;
  frame->rows = 0;
  for (; rows; rows &= rows - 1) {
    unsigned row = sl_lowest_bit(rows);
    unsigned columns =
        splits_b ? sl_branches_meeting(parts_b, splits_a ? sl_branch_box(parts_a, row) : a->box)
                 : 1;
    frame->columns[row] = (uint8_t)columns;
    frame->rows |= (unsigned)(columns != 0) << row;
  }
}

static bool SL_TARGET(any_pair_near)(const pair_walk *walk) {
  pair_frame stack[SL_BRANCH_LEVELS + 1];
  pair_frame *frame = stack;
  frame->a = (boxed_branch){walk->a->box, sl_contour_top(walk->a)};
  frame->b = (boxed_branch){walk->b->box, sl_contour_top(walk->b)};
  for (;; frame++) {
    frame->rows = 0;
    if (frame->a.branch.level | frame->b.branch.level) SL_TARGET(split_pair)(walk, frame);
    else if (SL_TARGET(any_edges_near)(walk, &frame->a, &frame->b)) return true;
    for (; !frame->rows; frame--)
      if (frame == stack) return false;
    take_next_pair(walk, frame, frame + 1);
  }
}
