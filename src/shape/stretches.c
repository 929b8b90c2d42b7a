#include "shape/stretches.h"

#include "shape/locate.h"
#include "shape/pair_search.h"

typedef struct cut_search {
  sl_pair_search search;
  sl_stretch *stretch;
  unsigned outline;
} cut_search;

// Notes a change of surroundings, if no other comes between the stretch's start and it.
static void offer_cut(cut_search *cuts, const sl_isect *isect, sl_surroundings change) {
  sl_stretch *stretch = cuts->stretch;
  int order = sl_isect_order(&stretch->ray, isect, &stretch->to);
  if (order > 0 || sl_isect_order(&stretch->ray, isect, &stretch->from) <= 0) return;
  if (order < 0) {
    stretch->to = *isect;
    stretch->changes[0] = stretch->changes[1] = (sl_surroundings){0};
    cuts->search.limit = isect->t + isect->error;
  }
  sl_surroundings *total = &stretch->changes[cuts->outline];
  total->left ^= change.left;
  total->right ^= change.right;
  total->edges_along += change.edges_along;
}

static void cut_by_edge_in_line(cut_search *cuts, const sl_piece *edge) {
  const sl_exact_ray *ray = &cuts->stretch->ray;
  int heading = sl_dot_sign(ray->tail, ray->head, edge->a, edge->b);
  for (int i = 0; heading != 0 && i < 2; i++) {
    sl_vec2 end = i ? edge->b : edge->a;
    int change = i ? -heading : heading;
    if (sl_dot_sign(ray->tail, ray->head, ray->origin, end) > 0) {
      sl_isect isect = sl_isect_at_point(ray, end);
      offer_cut(cuts, &isect, (sl_surroundings){.edges_along = change});
    } else if (sl_isect_is_at_origin(&cuts->stretch->from))
      cuts->stretch->around[cuts->outline].edges_along += change;
  }
}

static void cut_by_piece(sl_pair_search *search, const sl_piece *origin, const sl_piece *piece) {
  (void)origin;
  cut_search *cuts = (cut_search *)search;
  const sl_exact_ray *ray = &cuts->stretch->ray;
  sl_isect isects[2];
  if (piece->radius > 0) {
    int count = sl_intersect_circle(ray, piece->a, piece->radius, isects);
    for (int i = 0; i < count; i++)
      if (isects[i].kind != SL_ISECT_TANGENT)
        offer_cut(cuts, &isects[i], (sl_surroundings){true, true, 0});
    return;
  }
  int side_a = sl_ray_side(ray, piece->a);
  int side_b = sl_ray_side(ray, piece->b);
  bool filled = cuts->stretch->outlines[cuts->outline]->filled;
  if (side_a == 0 && side_b == 0) cut_by_edge_in_line(cuts, piece);
  else if (filled && side_a != side_b && sl_intersect_edge(ray, piece->a, piece->b, isects))
    offer_cut(cuts, isects,
              (sl_surroundings){(side_a > 0) != (side_b > 0), (side_a < 0) != (side_b < 0), 0});
}

static bool starts_in_solid(const sl_contour *outline, const sl_piece *edge, int side) {
  if (outline->filled) return sl_solid_beside(outline, edge->a, edge->b, side);
  if (outline->radius == 0) return false;
  int rim = sl_circle_side(outline->points[0], outline->radius, edge->a);
  return rim < 0 || (rim == 0 && sl_dot_sign(edge->a, edge->b, edge->a, outline->points[0]) > 0);
}

void sl_stretches_begin(sl_stretch *stretch, const sl_piece *edge, const sl_contour *first,
                        const sl_contour *second) {
  *stretch = (sl_stretch){.to = {.kind = SL_ISECT_ORIGIN},
                          .ray = sl_exact_ray_between(edge->a, edge->b),
                          .end = {edge->b, edge->b, 1, 0, SL_ISECT_CORNER},
                          .outlines = {first, second}};
  for (unsigned i = 0; i < 2 && stretch->outlines[i]; i++) {
    stretch->around[i].left = starts_in_solid(stretch->outlines[i], edge, 1);
    stretch->around[i].right = starts_in_solid(stretch->outlines[i], edge, -1);
  }
}

bool sl_stretches_next(sl_stretch *stretch) {
  if (stretch->to.kind == SL_ISECT_CORNER && sl_same(stretch->to.a, stretch->end.a)) return false;
  stretch->from = stretch->to;
  stretch->to = stretch->end;
  for (unsigned i = 0; i < 2; i++) {
    stretch->around[i].left ^= stretch->changes[i].left;
    stretch->around[i].right ^= stretch->changes[i].right;
    stretch->around[i].edges_along += stretch->changes[i].edges_along;
    stretch->changes[i] = (sl_surroundings){0};
  }
  // Below the exact range of coordinates the order of cuts is not to be trusted to end the walk.
  if (sl_magnitude(stretch->ray.direction) < 1e-100) return true;
  double start = sl_max(stretch->from.t - stretch->from.error, 0);
  cut_search cuts = {{cut_by_piece, true, stretch->ray.direction, start, 1, 0}, stretch, 0};
  sl_contour origin = sl_contour_of_point(&stretch->ray.origin);
  for (; cuts.outline < 2 && stretch->outlines[cuts.outline]; cuts.outline++)
    sl_search_pairs(&origin, stretch->outlines[cuts.outline], &cuts.search);
  return true;
}

double sl_stretch_fraction(const sl_stretch *stretch, const sl_isect *isect) {
  if (isect->kind != SL_ISECT_EDGE) return isect->t;
  double before = sl_cross_value(isect->a, isect->b, isect->a, stretch->ray.tail);
  double after = sl_cross_value(isect->a, isect->b, isect->a, stretch->ray.head);
  return before == after ? 0 : before / (before - after);
}
