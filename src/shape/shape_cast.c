// A ray or segment against one shape.
#include "base/hit_point.h"
#include "shape/pair_search.h"

typedef struct shape_cast {
  sl_pair_search search;
  sl_exact_ray ray;
  sl_isect first; // Until something is found, the end of the ray.
  uint32_t edge;
  bool found;
} shape_cast;

static void cast_at_edge(sl_pair_search *search, const sl_edge *origin, const sl_edge *edge) {
  (void)origin;
  shape_cast *cast = (shape_cast *)search;
  sl_isect isects[2];
  if (edge->radius > 0 ? !sl_intersect_circle(&cast->ray, edge->a, edge->radius, isects)
                       : !sl_intersect_edge(&cast->ray, edge->a, edge->b, isects))
    return;
  int order = sl_isect_order(&cast->ray, isects, &cast->first);
  if (order > 0 || (order == 0 && cast->found && cast->edge < edge->index)) return;
  cast->first = isects[0];
  cast->edge = edge->index;
  cast->found = true;
  search->limit = isects[0].t + isects[0].error;
}

// `hit->along` is in lengths of the ray's direction.
static bool cast_at_shape(const sl_shape *shape, sl_exact_ray ray, sl_isect end,
                          sl_shape_hit *hit) {
  sl_contour_storage storage;
  const sl_contour *contour = sl_contour_of(shape, &storage);
  if (!contour) return false;
  sl_contour origin = sl_contour_of_point(&ray.origin);
  shape_cast cast = {
      {cast_at_edge, true, ray.direction, 0, end.t + end.error, 0}, ray, end, 0, false};
  sl_search_pairs(&origin, contour, &cast.search);
  if (!cast.found) return false;
  sl_hit_point rounded = sl_round_isect(&ray, &cast.first);
  *hit = (sl_shape_hit){rounded.point, rounded.normal, rounded.distance,
                        rounded.distance / sl_length(ray.direction), cast.edge};
  return true;
}

bool sl_shape_cast(const sl_shape *shape, const sl_ray *ray, sl_shape_hit *hit) {
  if (sl_ray_check(ray) != SL_OK || ray->range == 0) return false;
  sl_exact_ray exact = sl_exact_ray_along(ray->origin, ray->direction);
  if (!cast_at_shape(shape, exact, sl_isect_at_range(&exact, ray->range), hit)) return false;
  hit->along *= sl_direction_scale(ray->direction);
  return true;
}

bool sl_shape_cast_segment(const sl_shape *shape, sl_vec2 from, sl_vec2 to, sl_shape_hit *hit) {
  if (!sl_point_is_valid(from) || !sl_point_is_valid(to)) return false;
  if (sl_magnitude(sl_sub(to, from)) < SL_NEGLIGIBLE_LENGTH)
    return cast_at_shape(shape, sl_exact_ray_along(from, (sl_vec2){1, 0}),
                         (sl_isect){.kind = SL_ISECT_ORIGIN}, hit);
  sl_exact_ray ray = sl_exact_ray_between(from, to);
  if (!cast_at_shape(shape, ray, sl_isect_at_point(&ray, to), hit)) return false;
  hit->along = sl_min(hit->along, 1);
  return true;
}
