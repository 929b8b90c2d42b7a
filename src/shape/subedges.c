#include "shape/subedges.h"

#include "shape/locate.h"
#include "shape/pair_search.h"

typedef struct cut_search {
  sl_pair_search search;
  sl_subedges *walk;
  unsigned contour; // Which of the two is being searched.
} cut_search;

// Ends the subedge at `isect`, unless an earlier cut does, and notes how the label changes there.
static void offer_cut(cut_search *cuts, const sl_isect *isect, sl_edge_label change) {
  sl_subedges *walk = cuts->walk;
  int order = sl_isect_order(&walk->ray, isect, &walk->to);
  if (order > 0 || sl_isect_order(&walk->ray, isect, &walk->from) <= 0) return;
  if (order < 0) {
    walk->to = *isect;
    walk->changes[0] = walk->changes[1] = (sl_edge_label){0};
    cuts->search.limit = isect->t + isect->error;
  }
  sl_edge_label *total = &walk->changes[cuts->contour];
  total->left ^= change.left;
  total->right ^= change.right;
  total->edges_along += change.edges_along;
}

static void cut_by_collinear_edge(cut_search *cuts, const sl_edge *edge) {
  const sl_exact_ray *ray = &cuts->walk->ray;
  int heading = sl_dot_sign(ray->tail, ray->head, edge->a, edge->b);
  for (int i = 0; heading != 0 && i < 2; i++) {
    sl_vec2 end = i ? edge->b : edge->a;
    int change = i ? -heading : heading;
    if (sl_dot_sign(ray->tail, ray->head, ray->origin, end) > 0) {
      sl_isect isect = sl_isect_at_point(ray, end);
      offer_cut(cuts, &isect, (sl_edge_label){.edges_along = change});
    } else if (sl_isect_is_at_origin(&cuts->walk->from))
      cuts->walk->labels[cuts->contour].edges_along += change;
  }
}

static void cut_by_edge(sl_pair_search *search, const sl_edge *origin, const sl_edge *edge) {
  (void)origin;
  cut_search *cuts = (cut_search *)search;
  const sl_exact_ray *ray = &cuts->walk->ray;
  sl_isect isects[2];
  if (edge->radius > 0) {
    int count = sl_intersect_circle(ray, edge->a, edge->radius, isects);
    for (int i = 0; i < count; i++)
      if (isects[i].kind != SL_ISECT_TANGENT)
        offer_cut(cuts, &isects[i], (sl_edge_label){true, true, 0});
    return;
  }
  int side_a = sl_ray_side(ray, edge->a);
  int side_b = sl_ray_side(ray, edge->b);
  bool filled = cuts->walk->contours[cuts->contour]->filled;
  if (side_a == 0 && side_b == 0) cut_by_collinear_edge(cuts, edge);
  else if (filled && side_a != side_b && sl_intersect_edge(ray, edge->a, edge->b, isects))
    offer_cut(cuts, isects,
              (sl_edge_label){(side_a > 0) != (side_b > 0), (side_a < 0) != (side_b < 0), 0});
}

static bool starts_in_solid(const sl_contour *contour, const sl_edge *edge, int side) {
  if (contour->filled) return sl_solid_beside(contour, edge->a, edge->b, side);
  if (contour->radius == 0) return false;
  int rim = sl_circle_side(contour->points[0], contour->radius, edge->a);
  return rim < 0 || (rim == 0 && sl_dot_sign(edge->a, edge->b, edge->a, contour->points[0]) > 0);
}

void sl_subedges_begin(sl_subedges *walk, const sl_edge *edge, const sl_contour *first,
                       const sl_contour *second) {
  SL_ASSERT(!sl_edge_is_point(edge));
  *walk = (sl_subedges){.to = {.kind = SL_ISECT_ORIGIN},
                        .ray = sl_exact_ray_between(edge->a, edge->b),
                        .contours = {first, second}};
  for (unsigned i = 0; i < 2 && walk->contours[i]; i++) {
    walk->labels[i].left = starts_in_solid(walk->contours[i], edge, 1);
    walk->labels[i].right = starts_in_solid(walk->contours[i], edge, -1);
  }
}

bool sl_subedges_next(sl_subedges *walk) {
  sl_vec2 end = walk->ray.head;
  if (walk->to.kind == SL_ISECT_CORNER && sl_same(walk->to.a, end)) return false;
  walk->from = walk->to;
  walk->to = (sl_isect){end, end, 1, 0, SL_ISECT_CORNER};
  for (unsigned i = 0; i < 2; i++) {
    walk->labels[i].left ^= walk->changes[i].left;
    walk->labels[i].right ^= walk->changes[i].right;
    walk->labels[i].edges_along += walk->changes[i].edges_along;
    walk->changes[i] = (sl_edge_label){0};
  }
  // Cuts on so short an edge could contradict each other and never end, so it is left whole.
  if (sl_magnitude(walk->ray.direction) < SL_NEGLIGIBLE_LENGTH) return true;
  double start = sl_max(walk->from.t - walk->from.error, 0);
  cut_search cuts = {{cut_by_edge, true, walk->ray.direction, start, 1, 0}, walk, 0};
  sl_contour origin = sl_contour_of_point(&walk->ray.origin);
  for (; cuts.contour < 2 && walk->contours[cuts.contour]; cuts.contour++)
    sl_search_pairs(&origin, walk->contours[cuts.contour], &cuts.search);
  return true;
}
