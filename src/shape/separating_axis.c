#include "shape/separating_axis.h"

// The blocks from `first` up to `end`.
typedef struct block_range {
  const sl_contour *contour;
  uint32_t first, end;
} block_range;

static block_range blocks_under(const sl_contour *contour, sl_subtree subtree) {
  uint32_t end = sl_first_leaf((sl_subtree){subtree.level, subtree.index + 1});
  uint32_t count = sl_block_count(contour);
  return (block_range){contour, sl_first_leaf(subtree), end < count ? end : count};
}

static sl_edge longest_in_block(const sl_contour *contour, uint32_t index) {
  sl_edge_block scratch;
  const sl_edge_block *block = sl_contour_block(contour, index, &scratch);
  sl_edge longest = sl_block_edge(block, 0, 0);
  for (unsigned lane = 1; lane < block->count; lane++) {
    sl_edge edge = sl_block_edge(block, lane, 0);
    if (sl_magnitude(sl_sub(edge.b, edge.a)) > sl_magnitude(sl_sub(longest.b, longest.a)))
      longest = edge;
  }
  return longest;
}

// The interval of cross(line, p) over the edges' points, or a part of it that meets `avoid`.
static sl_interval project_edges(block_range range, sl_vec2 line, sl_interval avoid) {
  sl_interval projection = {HUGE_VAL, -HUGE_VAL};
  for (uint32_t i = range.first; i < range.end; i++) {
    sl_edge_block scratch;
    const sl_edge_block *block = sl_contour_block(range.contour, i, &scratch);
    for (unsigned lane = 0; lane < SL_TREE_WIDTH; lane++) {
      double start = line.x * block->ay[lane] - line.y * block->ax[lane];
      double end = line.x * block->by[lane] - line.y * block->bx[lane];
      projection.enter = sl_min(projection.enter, sl_min(start, end));
      projection.leave = sl_max(projection.leave, sl_max(start, end));
    }
    if (projection.enter <= avoid.leave && avoid.enter <= projection.leave) break;
  }
  return projection;
}

bool sl_find_separating_axis(const sl_contour *a, const sl_boxed_subtree *of_a, const sl_contour *b,
                             const sl_boxed_subtree *of_b, sl_vec2 motion, double margin) {
  block_range blocks = blocks_under(a, of_a->subtree);
  double magnitude =
      sl_box_magnitude(sl_box_union(of_a->box, of_b->box)) + sl_magnitude(motion) + margin;
  for (int last = 0; last < 2; last++) {
    sl_edge edge = longest_in_block(a, last ? blocks.end - 1 : blocks.first);
    sl_vec2 line = sl_sub(edge.b, edge.a);
    if (sl_magnitude(line) < sl_box_extent(of_a->box) / 16) continue; // Boxes fit short edges well.
    // A projection takes 3 roundings of a product of the line and a coordinate, on either side.
    double padding = sl_length(line) * (margin + 16 * SL_ROUNDOFF * magnitude) + SL_UNDERFLOW_ERROR;
    double drift = sl_cross(line, motion);
    sl_interval own = project_edges(blocks, line, (sl_interval){HUGE_VAL, -HUGE_VAL});
    own = (sl_interval){own.enter + sl_min(drift, 0) - padding,
                        own.leave + sl_max(drift, 0) + padding};
    sl_interval other = project_edges(blocks_under(b, of_b->subtree), line, own);
    if (other.enter > own.leave || other.leave < own.enter) return true;
  }
  return false;
}
