#include "shape/pair_search.h"

#include "shape/edge_lanes.h"

// Later than anything can happen, yet finite, so that an empty box is never within it.
#define ENDLESS 1e100

typedef struct search_walk {
  const sl_contour *outlines[2];
  sl_pair_search *search;
  sl_vec2 pace;  // The time taken to move by 1 along each axis.
  double margin; // The search's, the radii, and more than rounding can cost.
} search_walk;

typedef struct ranked_pair {
  sl_box boxes[2];
  sl_span spans[2];
  double rank;
} ranked_pair;

SL_INLINE double rank_limit(const search_walk *walk) {
  double limit = sl_min(walk->search->limit, ENDLESS);
  if (walk->search->moving || limit < 0) return limit;
  return (limit + walk->margin) * (limit + walk->margin);
}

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

// Takes the lane of the lowest rank out of `lanes`.
SL_INLINE unsigned take_lowest_rank(const double *ranks, unsigned *lanes) {
  unsigned best = sl_lowest_bit(*lanes);
  for (unsigned rest = *lanes & (*lanes - 1); rest; rest &= rest - 1)
    best = ranks[sl_lowest_bit(rest)] < ranks[best] ? sl_lowest_bit(rest) : best;
  *lanes ^= 1U << best;
  return best;
}

static void search_row(const search_walk *walk, const sl_piece *a, const sl_edge_block *columns,
                       const sl_span_boxes *boxes) {
  double ranks[SL_FAN];
  unsigned lanes = SL_DISPATCH(rank_boxes)(walk, boxes, sl_box_of(a->a, a->b), 1, ranks);
  for (lanes &= sl_block_lanes(columns); lanes;) {
    unsigned lane = take_lowest_rank(ranks, &lanes);
    if (ranks[lane] > rank_limit(walk)) return;
    sl_piece b = sl_block_piece(columns, lane, walk->outlines[1]->radius);
    walk->search->visit(walk->search, a, &b);
  }
}

static void search_blocks(const search_walk *walk, const ranked_pair *pair) {
  sl_edge_block scratch[2];
  sl_span_boxes boxes[2];
  const sl_contour *first = walk->outlines[0];
  const sl_edge_block *columns =
      sl_contour_block(walk->outlines[1], pair->spans[1].index, &scratch[1]);
  SL_DISPATCH(bound_block_edges)(columns, &boxes[1]);
  if (first->edge_count == 1) {
    sl_piece a = sl_contour_piece(first, 0);
    search_row(walk, &a, columns, &boxes[1]);
    return;
  }
  const sl_edge_block *rows = sl_contour_block(first, pair->spans[0].index, &scratch[0]);
  SL_DISPATCH(bound_block_edges)(rows, &boxes[0]);
  double ranks[SL_FAN];
  unsigned lanes = SL_DISPATCH(rank_boxes)(walk, &boxes[0], pair->boxes[1], -1, ranks);
  for (lanes &= sl_block_lanes(rows); lanes;) {
    unsigned lane = take_lowest_rank(ranks, &lanes);
    if (ranks[lane] > rank_limit(walk)) return;
    sl_piece a = sl_block_piece(rows, lane, 0);
    search_row(walk, &a, columns, &boxes[1]);
  }
}

static double box_girth(sl_box box) { return (box.max.x - box.min.x) + (box.max.y - box.min.y); }

// Splits the larger span, and writes the pairs that are within the limit with the best one last.
static unsigned split_ranked_pair(const search_walk *walk, ranked_pair pair, ranked_pair *parts) {
  bool second_is_larger = box_girth(pair.boxes[1]) > box_girth(pair.boxes[0]);
  unsigned side = pair.spans[0].level == 0 || (pair.spans[1].level > 0 && second_is_larger);
  const sl_span_boxes *boxes = sl_contour_boxes(walk->outlines[side], pair.spans[side]);
  double ranks[SL_FAN];
  unsigned lanes = SL_DISPATCH(rank_boxes)(walk, boxes, pair.boxes[!side], side ? 1 : -1, ranks);
  unsigned count = 0;
  for (unsigned rest = lanes; rest; rest &= rest - 1) count++;
  for (ranked_pair *part = parts + count; lanes;) {
    unsigned lane = take_lowest_rank(ranks, &lanes);
    *--part = pair;
    part->boxes[side] = sl_span_box(boxes, lane);
    part->spans[side] = sl_span_part(pair.spans[side], lane);
    part->rank = ranks[lane];
  }
  return count;
}

static sl_box box_of_spine(const sl_contour *outline) {
  return outline->radius > 0 ? (sl_box){outline->points[0], outline->points[0]} : outline->box;
}

void sl_search_pairs(const sl_contour *a, const sl_contour *b, sl_pair_search *search) {
  double rounding = 0x1p-46 * sl_box_magnitude(sl_box_union(a->box, b->box)) + 1e-60;
  search_walk walk = {{a, b}, search, {0, 0}, search->margin + a->radius + b->radius + rounding};
  if (search->moving) walk.pace = pace_of(search->motion);
  ranked_pair stack[2 * SL_SPAN_LEVELS * SL_FAN];
  stack[0] =
      (ranked_pair){{box_of_spine(a), box_of_spine(b)}, {sl_contour_top(a), sl_contour_top(b)}, 0};
  for (unsigned depth = 1; depth > 0;) {
    ranked_pair *pair = &stack[--depth];
    if (pair->rank > rank_limit(&walk)) continue;
    if (pair->spans[0].level | pair->spans[1].level) depth += split_ranked_pair(&walk, *pair, pair);
    else search_blocks(&walk, pair);
  }
}
