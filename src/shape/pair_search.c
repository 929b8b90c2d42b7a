#include "shape/pair_search.h"

#include "shape/edge_lanes.h"
#include "shape/slant.h"

typedef struct search_walk {
  const sl_contour *outlines[2];
  sl_ranking ranking;
} search_walk;

typedef struct ranked_pair {
  sl_box boxes[2];
  sl_branch branches[2];
  double rank;
  bool crowded; // The boxes parted few of its siblings.
} ranked_pair;

#define SL_KERNEL "shape/pair_search_kernel.h"
#include "base/each_target.h"

static sl_vec2 pace_of(sl_vec2 motion) {
  return (sl_vec2){sl_clamp(1 / motion.x, -1e200, 1e200), sl_clamp(1 / motion.y, -1e200, 1e200)};
}

sl_interval sl_boxes_passage(sl_box a, sl_vec2 motion, sl_box b, double margin) {
  sl_vec2 pace = pace_of(motion);
  a = sl_box_padded(a, margin + 1e-60);
  sl_box times = sl_box_of((sl_vec2){(b.min.x - a.max.x) * pace.x, (b.min.y - a.max.y) * pace.y},
                           (sl_vec2){(b.max.x - a.min.x) * pace.x, (b.max.y - a.min.y) * pace.y});
  return (sl_interval){sl_max(times.min.x, times.min.y), sl_min(times.max.x, times.max.y)};
}

sl_ranking sl_ranking_for(sl_pair_search *search, sl_box all, double radii) {
  double rounding = 0x1p-46 * sl_box_magnitude(all) + 1e-60;
  sl_vec2 pace = search->moving ? pace_of(search->motion) : (sl_vec2){0, 0};
  return (sl_ranking){search, pace, search->margin + radii + rounding};
}

unsigned sl_rank_boxes(const sl_ranking *ranking, const sl_branch_boxes *boxes, const sl_box *box,
                       double sign, double ranks[SL_FAN]) {
  return SL_DISPATCH(rank_boxes)(ranking, boxes, *box, sign, ranks);
}

static void search_row(const search_walk *walk, const sl_piece *a, const sl_edge_block *columns,
                       const sl_branch_boxes *boxes) {
  double ranks[SL_FAN];
  sl_box box = sl_box_of(a->a, a->b);
  unsigned lanes = sl_rank_boxes(&walk->ranking, boxes, &box, 1, ranks);
  for (lanes &= sl_block_lanes(columns); lanes;) {
    unsigned lane = sl_take_lowest_rank(ranks, &lanes);
    if (ranks[lane] > sl_rank_limit(&walk->ranking)) return;
    sl_piece b = sl_block_piece(columns, lane, walk->outlines[1]->radius);
    walk->ranking.search->visit(walk->ranking.search, a, &b);
  }
}

static void search_blocks(const search_walk *walk, const ranked_pair *pair) {
  sl_edge_block scratch[2];
  sl_branch_boxes boxes[2];
  const sl_contour *first = walk->outlines[0];
  const sl_edge_block *columns =
      sl_contour_block(walk->outlines[1], pair->branches[1].index, &scratch[1]);
  SL_DISPATCH(bound_block_edges)(columns, &boxes[1]);
  if (first->edge_count == 1) {
    sl_piece a = sl_contour_piece(first, 0);
    search_row(walk, &a, columns, &boxes[1]);
    return;
  }
  const sl_edge_block *rows = sl_contour_block(first, pair->branches[0].index, &scratch[0]);
  SL_DISPATCH(bound_block_edges)(rows, &boxes[0]);
  double ranks[SL_FAN];
  unsigned lanes = sl_rank_boxes(&walk->ranking, &boxes[0], &pair->boxes[1], -1, ranks);
  for (lanes &= sl_block_lanes(rows); lanes;) {
    unsigned lane = sl_take_lowest_rank(ranks, &lanes);
    if (ranks[lane] > sl_rank_limit(&walk->ranking)) return;
    sl_piece a = sl_block_piece(rows, lane, 0);
    search_row(walk, &a, columns, &boxes[1]);
  }
}

static double box_girth(sl_box box) { return (box.max.x - box.min.x) + (box.max.y - box.min.y); }

// Splits the larger branch, and writes the pairs that are within the limit with the best one last.
static unsigned split_ranked_pair(const search_walk *walk, ranked_pair pair, ranked_pair *parts) {
  bool second_is_larger = box_girth(pair.boxes[1]) > box_girth(pair.boxes[0]);
  unsigned side = pair.branches[0].level == 0 || (pair.branches[1].level > 0 && second_is_larger);
  const sl_branch_boxes *boxes = sl_contour_boxes(walk->outlines[side], pair.branches[side]);
  double ranks[SL_FAN];
  unsigned lanes = sl_rank_boxes(&walk->ranking, boxes, &pair.boxes[!side], side ? 1 : -1, ranks);
  unsigned count = 0;
  for (unsigned rest = lanes; rest; rest &= rest - 1) count++;
  for (ranked_pair *part = parts + count; lanes;) {
    unsigned lane = sl_take_lowest_rank(ranks, &lanes);
    *--part = pair;
    part->boxes[side] = sl_branch_box(boxes, lane);
    part->branches[side] = sl_branch_part(pair.branches[side], lane);
    part->rank = ranks[lane];
    part->crowded = count > SL_FAN / 2;
  }
  return count;
}

static bool is_parted_on_a_slant(const search_walk *walk, const ranked_pair *pair) {
  const sl_pair_search *search = walk->ranking.search;
  if (!pair->crowded || walk->outlines[0]->height == 0 || search->limit > SL_MAX_COORDINATE ||
      !sl_boxes_meet(pair->boxes[0], pair->boxes[1]))
    return false;
  return sl_apart_on_a_slant(
      walk->outlines[0], &(sl_boxed_branch){pair->boxes[0], pair->branches[0]}, walk->outlines[1],
      &(sl_boxed_branch){pair->boxes[1], pair->branches[1]},
      sl_scale(search->motion, search->limit),
      walk->ranking.margin + (search->moving ? 0 : search->limit));
}

void sl_search_pairs(const sl_contour *a, const sl_contour *b, sl_pair_search *search) {
  search_walk walk = {{a, b},
                      sl_ranking_for(search, sl_box_union(a->box, b->box), a->radius + b->radius)};
  ranked_pair stack[2 * SL_BRANCH_LEVELS * SL_FAN];
  stack[0] = (ranked_pair){{sl_contour_spine_box(a), sl_contour_spine_box(b)},
                           {sl_contour_top(a), sl_contour_top(b)},
                           0,
                           false};
  for (unsigned depth = 1; depth > 0;) {
    ranked_pair *pair = &stack[--depth];
    if (pair->rank > sl_rank_limit(&walk.ranking) || is_parted_on_a_slant(&walk, pair)) continue;
    if (pair->branches[0].level | pair->branches[1].level)
      depth += split_ranked_pair(&walk, *pair, pair);
    else search_blocks(&walk, pair);
  }
}
