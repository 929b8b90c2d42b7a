#include "shape/near.h"

#include "shape/edge_lanes.h"
#include "shape/slant.h"

typedef struct pair_walk {
  const sl_contour *a, *b;
  sl_pair_visitor *visit;
  void *context;
} pair_walk;

// Two branches, and the pairs of their parts that are still to be walked.
typedef struct pair_frame {
  sl_boxed_branch a, b;
  unsigned rows;           // A bit for each part of `a` that has partners left,
  uint8_t columns[SL_FAN]; // and for each of those, a bit for each partner.
  bool crowded;            // The boxes parted few of the pairs.
} pair_frame;

static bool visit_pair(const pair_walk *walk, const sl_piece *a, const sl_piece *b) {
  return walk->visit ? walk->visit(walk->context, a, b) : sl_pieces_touch(a, b);
}

SL_INLINE sl_boxed_branch boxed_part(const sl_contour *outline, sl_branch branch, unsigned lane) {
  return (sl_boxed_branch){sl_branch_box(sl_contour_boxes(outline, branch), lane),
                           sl_branch_part(branch, lane)};
}

SL_INLINE void take_next_pair(const pair_walk *walk, pair_frame *frame, pair_frame *next) {
  unsigned row = sl_lowest_bit(frame->rows);
  unsigned columns = frame->columns[row];
  unsigned rest = columns & (columns - 1);
  frame->columns[row] = (uint8_t)rest;
  frame->rows ^= (unsigned)(rest == 0) << row;
  sl_branch a = frame->a.branch;
  sl_branch b = frame->b.branch;
  next->a = a.level >= b.level ? boxed_part(walk->a, a, row) : frame->a;
  next->b = b.level >= a.level ? boxed_part(walk->b, b, sl_lowest_bit(columns)) : frame->b;
}

#define SL_KERNEL "shape/near_kernel.h"
#include "base/each_target.h"

bool sl_any_piece_near(const sl_contour *outline, sl_box box, sl_piece_visitor *visit,
                       void *context) {
  if (!sl_boxes_meet(outline->box, box)) return false;
  if (outline->radius == 0) return SL_DISPATCH(any_piece_near)(outline, box, visit, context);
  sl_piece circle = sl_contour_piece(outline, 0);
  return visit(context, &circle);
}

static bool visit_with_circle(void *context, const sl_piece *piece) {
  const pair_walk *walk = context;
  bool circle_first = walk->a->radius > 0;
  sl_piece circle = sl_contour_piece(circle_first ? walk->a : walk->b, 0);
  return circle_first ? visit_pair(walk, &circle, piece) : visit_pair(walk, piece, &circle);
}

bool sl_any_pair_near(const sl_contour *a, const sl_contour *b, sl_pair_visitor *visit,
                      void *context) {
  pair_walk walk = {a, b, visit, context};
  if (a->radius > 0) return sl_any_piece_near(b, a->box, visit_with_circle, &walk);
  if (b->radius > 0) return sl_any_piece_near(a, b->box, visit_with_circle, &walk);
  return SL_DISPATCH(any_pair_near)(&walk);
}
