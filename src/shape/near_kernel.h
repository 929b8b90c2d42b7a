// See near.h. In a pair of nodes or blocks, the lanes of the first are rows and those of the second
// are columns.

#ifndef SL_SHAPE_NEAR_KERNEL_TYPES
#define SL_SHAPE_NEAR_KERNEL_TYPES
typedef struct pair_walk {
  const sl_contour *a, *b;
  sl_pair_visitor *visit;
  void *context;
} pair_walk;

// Two subtrees, and the pairs of their children that are still to be walked.
typedef struct pair_frame {
  sl_boxed_subtree a, b;
  unsigned rows;                  // A bit for each row that has columns left.
  uint8_t columns[SL_TREE_WIDTH]; // For each such row, a bit for each of those.
  bool crowded;                   // Whether the boxes ruled out few of the pairs.
} pair_frame;

static bool visit_pair(const pair_walk *walk, const sl_edge *a, const sl_edge *b) {
  return walk->visit ? walk->visit(walk->context, a, b) : sl_edges_touch(a, b);
}

SL_INLINE sl_boxed_subtree boxed_child(const sl_contour *contour, sl_subtree subtree,
                                       unsigned lane) {
  return (sl_boxed_subtree){sl_lane_box(sl_contour_boxes(contour, subtree), lane),
                            sl_subtree_child(subtree, lane)};
}

SL_INLINE void take_next_pair(const pair_walk *walk, pair_frame *frame, pair_frame *next) {
  unsigned row = sl_lowest_bit(frame->rows);
  unsigned columns = frame->columns[row];
  unsigned rest = columns & (columns - 1);
  frame->columns[row] = (uint8_t)rest;
  frame->rows ^= (unsigned)(rest == 0) << row;
  sl_subtree a = frame->a.subtree;
  sl_subtree b = frame->b.subtree;
  next->a = a.level >= b.level ? boxed_child(walk->a, a, row) : frame->a;
  next->b = b.level >= a.level ? boxed_child(walk->b, b, sl_lowest_bit(columns)) : frame->b;
}

static bool pair_is_separated(const pair_walk *walk, const pair_frame *pair) {
  return pair->a.subtree.level > 0 &&
         sl_find_separating_axis(walk->a, &pair->a, walk->b, &pair->b, (sl_vec2){0, 0}, 0);
}
#endif

static bool SL_TARGET(walk_near_box)(const sl_contour *contour, sl_box box, sl_edge_visitor *visit,
                                     void *context) {
  sl_subtree stack[SL_PACKED_STACK];
  stack[0] = sl_contour_root(contour);
  for (unsigned depth = 1; depth > 0;) {
    sl_subtree subtree = stack[--depth];
    if (subtree.level > 0) {
      unsigned lanes = SL_TARGET(sl_lanes_meeting)(sl_contour_boxes(contour, subtree), box);
      depth = sl_push_children(stack, depth, subtree, lanes);
      continue;
    }
    sl_edge_block scratch;
    const sl_edge_block *block = sl_contour_block(contour, subtree.index, &scratch);
    for (unsigned near = sl_edges_meeting(block, box); near; near &= near - 1) {
      sl_edge edge = sl_block_edge(block, sl_lowest_bit(near), 0);
      if (visit(context, &edge)) return true;
    }
  }
  return false;
}

// A bit for each column that rounded arithmetic cannot show to be apart from the row.
SL_INLINE unsigned SL_TARGET(columns_close_to)(const sl_edge_block *columns, const sl_edge *row,
                                               sl_f64v error) {
  unsigned close = 0;
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES)
    close |= sl_f64_bits(sl_lanes_clearance(sl_edge_lanes_at(columns, i), row->a, row->b) <= error)
             << i;
  return close & sl_edges_meeting(columns, sl_box_of(row->a, row->b));
}

static SL_NOINLINE bool SL_TARGET(visit_rows)(const pair_walk *walk, const sl_edge_block *rows,
                                              unsigned chosen, const sl_edge_block *columns,
                                              double error) {
  for (; chosen; chosen &= chosen - 1) {
    sl_edge a = sl_block_edge(rows, sl_lowest_bit(chosen), 0);
    unsigned close = SL_TARGET(columns_close_to)(columns, &a, sl_f64_all(error));
    for (; close; close &= close - 1) {
      sl_edge b = sl_block_edge(columns, sl_lowest_bit(close), 0);
      if (visit_pair(walk, &a, &b)) return true;
    }
  }
  return false;
}

// The least clearance between two blocks nearly always certifies that they cross or are apart.
SL_INLINE bool SL_TARGET(any_edges_near)(const pair_walk *walk, const sl_boxed_subtree *a,
                                         const sl_boxed_subtree *b) {
  sl_edge_block scratch[2];
  const sl_edge_block *rows = sl_contour_block(walk->a, a->subtree.index, &scratch[0]);
  const sl_edge_block *columns = sl_contour_block(walk->b, b->subtree.index, &scratch[1]);
  unsigned near_rows = sl_edges_meeting(rows, b->box);
  if ((near_rows == 0) | (sl_edges_meeting(columns, a->box) == 0)) return false;
  sl_f64v least = sl_f64_all(HUGE_VAL);
  for (unsigned rest = near_rows; rest; rest &= rest - 1) {
    sl_edge row = sl_block_edge(rows, sl_lowest_bit(rest), 0);
    for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES)
      least = sl_f64_min(least, sl_lanes_clearance(sl_edge_lanes_at(columns, i), row.a, row.b));
  }
  sl_box both = sl_box_union(a->box, b->box);
  double error = sl_clearance_error(sl_box_extent(both), sl_box_magnitude(both));
  if (!sl_f64_bits(least <= sl_f64_all(error))) return false;
  if (!walk->visit && sl_f64_bits(least < sl_f64_all(-error))) return true;
  return SL_TARGET(visit_rows)(walk, rows, near_rows, columns, error);
}

// Splits the higher subtree of the two, or both, and notes which pairs of children have boxes that
// meet.
SL_INLINE void SL_TARGET(split_pair)(const pair_walk *walk, pair_frame *frame) {
  const sl_boxed_subtree *a = &frame->a;
  const sl_boxed_subtree *b = &frame->b;
  bool splits_a = a->subtree.level >= b->subtree.level;
  bool splits_b = b->subtree.level >= a->subtree.level;
  const sl_node_boxes *children_a = splits_a ? sl_contour_boxes(walk->a, a->subtree) : NULL;
  unsigned rows = splits_a ? SL_TARGET(sl_lanes_meeting)(children_a, b->box) : 1;
  const sl_node_boxes *children_b = splits_b && rows ? sl_contour_boxes(walk->b, b->subtree) : NULL;
  unsigned crowded_rows = 0;
  frame->rows = 0;
  for (; rows; rows &= rows - 1) {
    unsigned row = sl_lowest_bit(rows);
    sl_box row_box = splits_a ? sl_lane_box(children_a, row) : a->box;
    unsigned columns = splits_b ? SL_TARGET(sl_lanes_meeting)(children_b, row_box) : 1;
    frame->columns[row] = (uint8_t)columns;
    frame->rows |= (unsigned)(columns != 0) << row;
    crowded_rows += (columns & columns >> 1 & columns >> 2 & columns >> 3) != 0; // Four in a row.
  }
  frame->crowded = crowded_rows >= 2;
}

static bool SL_TARGET(walk_near_pairs)(const pair_walk *walk) {
  pair_frame stack[SL_PACKED_LEVELS + 1];
  pair_frame *frame = stack;
  frame->a = (sl_boxed_subtree){walk->a->box, sl_contour_root(walk->a)};
  frame->b = (sl_boxed_subtree){walk->b->box, sl_contour_root(walk->b)};
  for (;; frame++) {
    frame->rows = 0;
    if (frame->a.subtree.level | frame->b.subtree.level) SL_TARGET(split_pair)(walk, frame);
    else if (SL_TARGET(any_edges_near)(walk, &frame->a, &frame->b)) return true;
    do {
      for (; !frame->rows; frame--)
        if (frame == stack) return false;
      take_next_pair(walk, frame, frame + 1);
    } while (SL_UNLIKELY(frame->crowded) && pair_is_separated(walk, frame + 1));
  }
}
