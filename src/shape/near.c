#include "shape/near.h"

#include "shape/edge_lanes.h"
#include "shape/separating_axis.h"

#define SL_KERNEL "shape/near_kernel.h"
#include "base/each_target.h"

bool sl_any_edge_near(const sl_contour *contour, sl_box box, sl_edge_visitor *visit,
                      void *context) {
  if (!sl_boxes_meet(contour->box, box)) return false;
  if (contour->radius == 0) return SL_DISPATCH(walk_near_box)(contour, box, visit, context);
  sl_edge circle = sl_contour_edge(contour, 0);
  return visit(context, &circle);
}

static bool visit_with_circle(void *context, const sl_edge *edge) {
  const pair_walk *walk = context;
  bool circle_first = walk->a->radius > 0;
  sl_edge circle = sl_contour_edge(circle_first ? walk->a : walk->b, 0);
  return circle_first ? visit_pair(walk, &circle, edge) : visit_pair(walk, edge, &circle);
}

bool sl_any_pair_near(const sl_contour *a, const sl_contour *b, sl_pair_visitor *visit,
                      void *context) {
  pair_walk walk = {a, b, visit, context};
  if (a->radius > 0) return sl_any_edge_near(b, a->box, visit_with_circle, &walk);
  if (b->radius > 0) return sl_any_edge_near(a, b->box, visit_with_circle, &walk);
  return SL_DISPATCH(walk_near_pairs)(&walk);
}
