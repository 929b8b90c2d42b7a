#include "shape/pair_search.h"

#include "shape/edge_lanes.h"
#include "shape/separating_axis.h"

typedef struct search_walk {
  const sl_contour *contours[2];
  sl_ranking ranking;
} search_walk;

typedef struct ranked_pair {
  sl_box boxes[2];
  sl_subtree subtrees[2];
  double rank;
  bool crowded; // Whether the boxes ruled out few of its siblings.
} ranked_pair;

#define SL_KERNEL "shape/pair_search_kernel.h"
#include "base/each_target.h"

// Stands in for 1 / 0, since 0 times infinity is NaN. Times any length, it is still finite.
#define HUGE_INVERSE 1e200
// Pads boxes that are all at (0, 0). Times HUGE_INVERSE, it is later than any time that matters.
#define LEAST_PADDING 1e-60

static sl_vec2 inverse_of_motion(sl_vec2 motion) {
  return (sl_vec2){sl_clamp(1 / motion.x, -HUGE_INVERSE, HUGE_INVERSE),
                   sl_clamp(1 / motion.y, -HUGE_INVERSE, HUGE_INVERSE)};
}

sl_interval sl_boxes_overlap_times(sl_box a, sl_vec2 motion, sl_box b, double margin) {
  sl_vec2 inverse = inverse_of_motion(motion);
  a = sl_box_padded(a, margin + LEAST_PADDING);
  sl_box times =
      sl_box_of((sl_vec2){(b.min.x - a.max.x) * inverse.x, (b.min.y - a.max.y) * inverse.y},
                (sl_vec2){(b.max.x - a.min.x) * inverse.x, (b.max.y - a.min.y) * inverse.y});
  return (sl_interval){sl_max(times.min.x, times.min.y), sl_min(times.max.x, times.max.y)};
}

sl_ranking sl_ranking_for(sl_pair_search *search, sl_box all, double radii) {
  double rounding = SL_LENGTH_ERROR * sl_box_magnitude(all) + LEAST_PADDING;
  sl_vec2 inverse = search->moving ? inverse_of_motion(search->motion) : (sl_vec2){0, 0};
  return (sl_ranking){search, inverse, search->margin + radii + rounding};
}

unsigned sl_rank_boxes(const sl_ranking *ranking, const sl_node_boxes *boxes, const sl_box *box,
                       double sign, double ranks[SL_TREE_WIDTH]) {
  return SL_DISPATCH(rank_boxes)(ranking, boxes, *box, sign, ranks);
}

static void search_row(const search_walk *walk, const sl_edge *a, const sl_edge_block *columns,
                       const sl_node_boxes *boxes) {
  double ranks[SL_TREE_WIDTH];
  sl_box box = sl_box_of(a->a, a->b);
  unsigned lanes = sl_rank_boxes(&walk->ranking, boxes, &box, 1, ranks);
  for (lanes &= sl_block_lanes(columns); lanes;) {
    unsigned lane = sl_take_lowest_rank(ranks, &lanes);
    if (ranks[lane] > sl_rank_limit(&walk->ranking)) return;
    sl_edge b = sl_block_edge(columns, lane, walk->contours[1]->radius);
    walk->ranking.search->visit(walk->ranking.search, a, &b);
  }
}

static void search_blocks(const search_walk *walk, const ranked_pair *pair) {
  sl_edge_block scratch[2];
  sl_node_boxes boxes[2];
  const sl_contour *first = walk->contours[0];
  const sl_edge_block *columns =
      sl_contour_block(walk->contours[1], pair->subtrees[1].index, &scratch[1]);
  SL_DISPATCH(bound_block_edges)(columns, &boxes[1]);
  if (first->edge_count == 1) {
    sl_edge a = sl_contour_edge(first, 0);
    search_row(walk, &a, columns, &boxes[1]);
    return;
  }
  const sl_edge_block *rows = sl_contour_block(first, pair->subtrees[0].index, &scratch[0]);
  SL_DISPATCH(bound_block_edges)(rows, &boxes[0]);
  double ranks[SL_TREE_WIDTH];
  unsigned lanes = sl_rank_boxes(&walk->ranking, &boxes[0], &pair->boxes[1], -1, ranks);
  for (lanes &= sl_block_lanes(rows); lanes;) {
    unsigned lane = sl_take_lowest_rank(ranks, &lanes);
    if (ranks[lane] > sl_rank_limit(&walk->ranking)) return;
    sl_edge a = sl_block_edge(rows, lane, 0);
    search_row(walk, &a, columns, &boxes[1]);
  }
}

// Splits the larger subtree, and writes the pairs that are within the limit with the best one last.
static unsigned split_ranked_pair(const search_walk *walk, ranked_pair pair,
                                  ranked_pair *children) {
  bool second_is_larger = sl_half_perimeter(pair.boxes[1]) > sl_half_perimeter(pair.boxes[0]);
  unsigned side = pair.subtrees[0].level == 0 || (pair.subtrees[1].level > 0 && second_is_larger);
  const sl_node_boxes *boxes = sl_contour_boxes(walk->contours[side], pair.subtrees[side]);
  double ranks[SL_TREE_WIDTH];
  unsigned lanes = sl_rank_boxes(&walk->ranking, boxes, &pair.boxes[!side], side ? 1 : -1, ranks);
  unsigned count = 0;
  for (unsigned rest = lanes; rest; rest &= rest - 1) count++;
  for (ranked_pair *child = children + count; lanes;) {
    unsigned lane = sl_take_lowest_rank(ranks, &lanes);
    *--child = pair;
    child->boxes[side] = sl_lane_box(boxes, lane);
    child->subtrees[side] = sl_subtree_child(pair.subtrees[side], lane);
    child->rank = ranks[lane];
    child->crowded = count > SL_TREE_WIDTH / 2;
  }
  return count;
}

static bool is_separated(const search_walk *walk, const ranked_pair *pair) {
  const sl_pair_search *search = walk->ranking.search;
  if (!pair->crowded || walk->contours[0]->height == 0 || search->limit > SL_MAX_COORDINATE ||
      !sl_boxes_meet(pair->boxes[0], pair->boxes[1]))
    return false;
  return sl_find_separating_axis(
      walk->contours[0], &(sl_boxed_subtree){pair->boxes[0], pair->subtrees[0]}, walk->contours[1],
      &(sl_boxed_subtree){pair->boxes[1], pair->subtrees[1]},
      sl_scale(search->motion, search->limit),
      walk->ranking.margin + (search->moving ? 0 : search->limit));
}

void sl_search_pairs(const sl_contour *a, const sl_contour *b, sl_pair_search *search) {
  search_walk walk = {{a, b},
                      sl_ranking_for(search, sl_box_union(a->box, b->box), a->radius + b->radius)};
  ranked_pair stack[2 * SL_PACKED_STACK];
  stack[0] = (ranked_pair){{sl_contour_points_box(a), sl_contour_points_box(b)},
                           {sl_contour_root(a), sl_contour_root(b)},
                           0,
                           false};
  for (unsigned depth = 1; depth > 0;) {
    ranked_pair *pair = &stack[--depth];
    if (pair->rank > sl_rank_limit(&walk.ranking) || is_separated(&walk, pair)) continue;
    if (pair->subtrees[0].level | pair->subtrees[1].level)
      depth += split_ranked_pair(&walk, *pair, pair);
    else search_blocks(&walk, pair);
  }
}
