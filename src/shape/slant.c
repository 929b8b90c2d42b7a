#include "shape/slant.h"

// The blocks from `first` up to `end`.
typedef struct block_range {
  const sl_contour *outline;
  uint32_t first, end;
} block_range;

static block_range blocks_under(const sl_contour *outline, sl_branch branch) {
  unsigned shift = SL_FAN_BITS * branch.level;
  uint32_t end = (branch.index + 1) << shift;
  uint32_t count = sl_branch_count(outline, 0);
  return (block_range){outline, branch.index << shift, end < count ? end : count};
}

static sl_piece longest_in_block(const sl_contour *outline, uint32_t index) {
  sl_edge_block scratch;
  const sl_edge_block *block = sl_contour_block(outline, index, &scratch);
  sl_piece longest = sl_block_piece(block, 0, 0);
  for (unsigned lane = 1; lane < block->count; lane++) {
    sl_piece piece = sl_block_piece(block, lane, 0);
    if (sl_magnitude(sl_sub(piece.b, piece.a)) > sl_magnitude(sl_sub(longest.b, longest.a)))
      longest = piece;
  }
  return longest;
}

// How far the edges reach to each side of a line through (0, 0). It stops once they meet `avoid`.
static sl_interval shadow_across(block_range range, sl_vec2 line, sl_interval avoid) {
  sl_interval shadow = {HUGE_VAL, -HUGE_VAL};
  for (uint32_t i = range.first; i < range.end; i++) {
    sl_edge_block scratch;
    const sl_edge_block *block = sl_contour_block(range.outline, i, &scratch);
    for (unsigned lane = 0; lane < SL_FAN; lane++) {
      double start = line.x * block->ay[lane] - line.y * block->ax[lane];
      double end = line.x * block->by[lane] - line.y * block->bx[lane];
      shadow.enter = sl_min(shadow.enter, sl_min(start, end));
      shadow.leave = sl_max(shadow.leave, sl_max(start, end));
    }
    if (shadow.enter <= avoid.leave && avoid.enter <= shadow.leave) break;
  }
  return shadow;
}

bool sl_apart_on_a_slant(const sl_contour *a, const sl_boxed_branch *of_a, const sl_contour *b,
                         const sl_boxed_branch *of_b, sl_vec2 motion, double reach) {
  block_range blocks = blocks_under(a, of_a->branch);
  double magnitude =
      sl_box_magnitude(sl_box_union(of_a->box, of_b->box)) + sl_magnitude(motion) + reach;
  for (int last = 0; last < 2; last++) {
    sl_piece edge = longest_in_block(a, last ? blocks.end - 1 : blocks.first);
    sl_vec2 line = sl_sub(edge.b, edge.a);
    if (sl_magnitude(line) < sl_box_extent(of_a->box) / 16) continue;
    double margin = sl_length(line) * (reach + 16 * SL_ROUNDOFF * magnitude) + 0x1p-900;
    double drift = sl_cross(line, motion);
    sl_interval own = shadow_across(blocks, line, (sl_interval){HUGE_VAL, -HUGE_VAL});
    own =
        (sl_interval){own.enter + sl_min(drift, 0) - margin, own.leave + sl_max(drift, 0) + margin};
    sl_interval other = shadow_across(blocks_under(b, of_b->branch), line, own);
    if (other.enter > own.leave || other.leave < own.enter) return true;
  }
  return false;
}
