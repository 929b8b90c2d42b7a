// A ray or segment against one shape.
#include "base/hit_point.h"
#include "shape/pair_search.h"

typedef struct outline_cast {
  sl_pair_search search;
  sl_exact_ray ray;
  sl_isect first; // Until something is found, the end of the ray.
  uint32_t edge;
  bool found;
} outline_cast;

static void cast_at_piece(sl_pair_search *search, const sl_piece *origin, const sl_piece *piece) {
  (void)origin;
  outline_cast *cast = (outline_cast *)search;
  sl_isect isects[2];
  if (piece->radius > 0 ? !sl_intersect_circle(&cast->ray, piece->a, piece->radius, isects)
                        : !sl_intersect_edge(&cast->ray, piece->a, piece->b, isects))
    return;
  int order = sl_isect_order(&cast->ray, isects, &cast->first);
  if (order > 0 || (order == 0 && cast->found && cast->edge < piece->edge)) return;
  cast->first = isects[0];
  cast->edge = piece->edge;
  cast->found = true;
  search->limit = isects[0].t + isects[0].error;
}

// `hit->along` is in lengths of the ray's direction.
static bool cast_at_shape(const sl_shape *shape, sl_exact_ray ray, sl_isect end,
                          sl_shape_hit *hit) {
  sl_contour_room room;
  const sl_contour *outline = sl_contour_of(shape, &room);
  if (!outline) return false;
  sl_contour origin = sl_contour_of_point(&ray.origin);
  outline_cast cast = {
      {cast_at_piece, true, ray.direction, 0, end.t + end.error, 0}, ray, end, 0, false};
  sl_search_pairs(&origin, outline, &cast.search);
  if (!cast.found) return false;
  sl_hit_point landing = sl_round_isect(&ray, &cast.first);
  *hit = (sl_shape_hit){landing.point, landing.normal, landing.distance,
                        landing.distance / sl_length(ray.direction), cast.edge};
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
  // Coordinates in the exact range never differ by this little.
  if (sl_magnitude(sl_sub(to, from)) < 1e-100)
    return cast_at_shape(shape, sl_exact_ray_along(from, (sl_vec2){1, 0}),
                         (sl_isect){.kind = SL_ISECT_ORIGIN}, hit);
  sl_exact_ray ray = sl_exact_ray_between(from, to);
  if (!cast_at_shape(shape, ray, sl_isect_at_point(&ray, to), hit)) return false;
  hit->along = sl_min(hit->along, 1);
  return true;
}
