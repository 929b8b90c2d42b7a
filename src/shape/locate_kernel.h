// Counts the edges that a ray towards +x crosses.

#ifndef SL_SHAPE_LOCATE_KERNEL_TYPES
#define SL_SHAPE_LOCATE_KERNEL_TYPES
typedef struct ray_count {
  sl_vec2 point;
  double level; // A corner is above the ray if its y is greater than this.
  // Unless `side` is 0, the point is perturbed so that it is on no edge: by e towards `toward`,
  // and by e^2 to that side (Edelsbrunner and Muecke, Simulation of Simplicity, 1990).
  sl_vec2 toward;
  int side;
  bool odd, on_outline;
} ray_count;

static SL_NOINLINE void count_level_edge(sl_vec2 a, sl_vec2 b, ray_count *count) {
  sl_vec2 p = count->point;
  int turn = sl_orient(a, b, p);
  if (turn == 0 && count->side == 0) {
    count->on_outline |= sl_box_holds(sl_box_of(a, b), p);
    return;
  }
  if (turn == 0) turn = sl_cross_sign(a, b, p, count->toward);
  if (turn == 0) turn = count->side * sl_dot_sign(a, b, p, count->toward);
  bool rises = b.y > count->level;
  count->odd ^= ((a.y > count->level) != rises) & ((turn > 0) == rises);
}

SL_INLINE void count_edge(sl_vec2 a, sl_vec2 b, ray_count *count) {
  if ((a.y - count->point.y) * (b.y - count->point.y) <= 0) count_level_edge(a, b, count);
}

static SL_NOINLINE void count_block_exactly(const sl_edge_block *block, ray_count *count) {
  for (unsigned lane = 0; lane < block->count; lane++) {
    sl_edge edge = sl_block_edge(block, lane, 0);
    count_edge(edge.a, edge.b, count);
  }
}

static void count_every_edge(const sl_contour *contour, ray_count *count) {
  const sl_vec2 *points = contour->points;
  for (uint32_t r = 0; r < contour->ring_count; r++) {
    sl_ring_range ring = sl_contour_ring(contour, r);
    count_edge(points[contour->closed ? ring.end - 1 : 0], points[ring.start], count);
    for (uint32_t i = ring.start + 1; i < ring.end; i++)
      count_edge(points[i - 1], points[i], count);
  }
}

// Whether the edges before a block cross a level an odd number of times. Whole rings never do, so
// only the two ends of the unfinished ring matter.
SL_INLINE bool odd_before_block(const sl_contour *contour, uint32_t block, double level) {
  uint32_t edge = block * SL_TREE_WIDTH;
  if (edge >= contour->edge_count) return false;
  if (contour->index) {
    const sl_edge_block *stored = &contour->index->blocks[block];
    return (stored->ay[0] > level) != (stored->ring_y > level);
  }
  const sl_vec2 *points = contour->points;
  return (points[edge].y > level) != (points[sl_ring_around(contour, edge).start].y > level);
}

// The parity of a subtree that is wholly ahead of the point, without a look at its edges.
SL_INLINE bool subtree_is_odd(const sl_contour *contour, sl_subtree subtree, double level) {
  sl_subtree next = {subtree.level, subtree.index + 1};
  return odd_before_block(contour, sl_first_leaf(subtree), level) !=
         odd_before_block(contour, sl_first_leaf(next), level);
}
#endif

SL_INLINE void SL_TARGET(count_block)(const sl_edge_block *block, ray_count *count) {
  unsigned uncertain = count->side != 0;
  unsigned crossed = 0;
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES)
    crossed |= sl_lanes_right_of(sl_edge_lanes_at(block, i), count->point, &uncertain) << i;
  if (SL_UNLIKELY(uncertain)) count_block_exactly(block, count);
  else count->odd ^= sl_odd_bits(crossed & sl_block_lanes(block));
}

// Only the subtrees whose boxes hold the point are opened.
static void SL_TARGET(count_in_tree)(const sl_contour *contour, ray_count *count) {
  sl_vec2 p = count->point;
  sl_subtree stack[SL_PACKED_STACK];
  stack[0] = sl_contour_root(contour);
  // Rings listed in no order make loose boxes, which cost more to work out than they save.
  // After 32 steps, and one for each 64 blocks, every edge is tried instead.
  uint32_t budget = contour->index ? UINT32_MAX : 32 + contour->edge_count / 512;
  for (unsigned depth = 1; depth > 0 && !count->on_outline;) {
    if (SL_UNLIKELY(budget-- == 0)) {
      count->odd = false;
      count_every_edge(contour, count);
      return;
    }
    sl_subtree subtree = stack[--depth];
    if (subtree.level == 0) {
      sl_edge_block scratch;
      SL_TARGET(count_block)(sl_contour_block(contour, subtree.index, &scratch), count);
      continue;
    }
    const sl_node_boxes *boxes = sl_contour_boxes(contour, subtree);
    unsigned around = SL_TARGET(sl_lanes_meeting)(boxes, (sl_box){p, p});
    unsigned ahead =
        SL_TARGET(sl_lanes_meeting)(boxes, (sl_box){p, {contour->box.max.x, p.y}}) & ~around;
    depth = sl_push_children(stack, depth, subtree, around);
    for (; ahead; ahead &= ahead - 1)
      count->odd ^=
          subtree_is_odd(contour, sl_subtree_child(subtree, sl_lowest_bit(ahead)), count->level);
  }
}

static void SL_TARGET(count_every_block)(const sl_contour *indexed, ray_count *count) {
  for (uint32_t i = 0; i < sl_block_count(indexed); i++)
    SL_TARGET(count_block)(&indexed->index->blocks[i], count);
}
