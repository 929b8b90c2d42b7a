// A ray or segment against one shape.
#include "base/landing.h"
#include "shape/pair_search.h"

typedef struct outline_cast {
  sl_pair_search search;
  sl_beam beam;
  sl_touch first; // Until something is found, the end of the ray.
  uint32_t edge;
  bool found;
} outline_cast;

static void cast_at_piece(sl_pair_search *search, const sl_piece *origin, const sl_piece *piece) {
  (void)origin;
  outline_cast *cast = (outline_cast *)search;
  sl_touch touches[2];
  if (piece->radius > 0 ? !sl_touch_circle(&cast->beam, piece->a, piece->radius, touches)
                        : !sl_touch_edge(&cast->beam, piece->a, piece->b, touches))
    return;
  int order = sl_touch_order(&cast->beam, touches, &cast->first);
  if (order > 0 || (order == 0 && cast->found && cast->edge < piece->edge)) return;
  cast->first = touches[0];
  cast->edge = piece->edge;
  cast->found = true;
  search->limit = touches[0].along + touches[0].doubt;
}

// `hit->along` is in lengths of the beam's direction.
static bool cast_at_shape(const sl_shape *shape, sl_beam beam, sl_touch end, sl_shape_hit *hit) {
  sl_contour_room room;
  const sl_contour *outline = sl_contour_of(shape, &room);
  if (!outline) return false;
  sl_contour origin = sl_contour_of_point(&beam.origin);
  outline_cast cast = {
      {cast_at_piece, true, beam.direction, 0, end.along + end.doubt, 0}, beam, end, 0, false};
  sl_search_pairs(&origin, outline, &cast.search);
  if (!cast.found) return false;
  sl_landing landing = sl_land(&beam, &cast.first);
  *hit = (sl_shape_hit){landing.point, landing.normal, landing.distance,
                        landing.distance / sl_length(beam.direction), cast.edge};
  return true;
}

bool sl_shape_cast(const sl_shape *shape, const sl_ray *ray, sl_shape_hit *hit) {
  if (sl_ray_check(ray) != SL_OK || ray->range == 0) return false;
  sl_beam beam = sl_beam_along(ray->origin, ray->direction);
  if (!cast_at_shape(shape, beam, sl_touch_at_range(&beam, ray->range), hit)) return false;
  hit->along *= sl_direction_scale(ray->direction);
  return true;
}

bool sl_shape_cast_segment(const sl_shape *shape, sl_vec2 from, sl_vec2 to, sl_shape_hit *hit) {
  if (!sl_point_is_valid(from) || !sl_point_is_valid(to)) return false;
  // Coordinates in the exact range never differ by this little.
  if (sl_magnitude(sl_sub(to, from)) < 1e-100)
    return cast_at_shape(shape, sl_beam_along(from, (sl_vec2){1, 0}),
                         (sl_touch){.kind = SL_TOUCH_ORIGIN}, hit);
  sl_beam beam = sl_beam_between(from, to);
  if (!cast_at_shape(shape, beam, sl_touch_at_point(&beam, to), hit)) return false;
  hit->along = sl_min(hit->along, 1);
  return true;
}
