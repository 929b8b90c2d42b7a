#include "sight/spot.h"

#include "base/isect.h"
#include "base/meet.h"

static bool is_same_place(const sl_wall *one, const sl_wall *other) {
  return sl_wall_is_round(one) == sl_wall_is_round(other) && sl_same(one->a, other->a) &&
         sl_same(one->b, other->b);
}

// Whether the bearing is known to point at a place on this wall or circle.
static bool bearing_names(const sl_horizon *horizon, const sl_bearing *bearing,
                          const sl_wall *wall) {
  return bearing->kind > SL_BEARING_VECTOR &&
         (is_same_place(&sl_seen_at(horizon, bearing->wall)->wall, wall) ||
          is_same_place(&sl_seen_at(horizon, bearing->other)->wall, wall));
}

sl_vec2 sl_spot_on_wall_with_care(const sl_horizon *horizon, const sl_wall *wall,
                                  const sl_bearing *bearing) {
  return sl_point_between(wall->a, wall->b, sl_fraction_at(horizon, wall, bearing));
}

sl_vec2 sl_spot_on_wall(const sl_horizon *horizon, const sl_wall *wall, const sl_bearing *bearing) {
  if (bearing->kind == SL_BEARING_CORNER &&
      (sl_same(bearing->corner, wall->a) || sl_same(bearing->corner, wall->b)))
    return bearing->corner;
  if (bearing->kind <= SL_BEARING_VECTOR || bearing->kind == SL_BEARING_TANGENT)
    return sl_plain_spot_on_wall(horizon, wall, bearing);
  if (!bearing_names(horizon, bearing, wall))
    return sl_spot_on_wall_with_care(horizon, wall, bearing);
  if (bearing->kind == SL_BEARING_CHORD) {
    sl_vec2 point = sl_add(horizon->eye, bearing->direction);
    return (sl_vec2){wall->a.x == wall->b.x ? wall->a.x : point.x,
                     wall->a.y == wall->b.y ? wall->a.y : point.y};
  }
  // The same point for both of the walls that cross there.
  const sl_wall *one = &sl_seen_at(horizon, bearing->wall)->wall;
  const sl_wall *other = &sl_seen_at(horizon, bearing->other)->wall;
  return sl_segment_meets_line(one->a, one->b, other->a, other->b);
}

sl_vec2 sl_offset_on_circle(const sl_horizon *horizon, const sl_wall *circle,
                            const sl_bearing *bearing) {
  sl_vec2 eye = horizon->eye;
  sl_vec2 d = bearing->direction;
  if (bearing_names(horizon, bearing, circle)) return d;
  if (bearing->kind > SL_BEARING_VECTOR && bearing->kind != SL_BEARING_TANGENT)
    d = sl_precise_direction(horizon, bearing);
  if (sl_same(circle->a, eye)) return sl_scale(d, circle->b.x / sl_length(d));

  sl_exact_ray ray = bearing->kind == SL_BEARING_CORNER ? sl_exact_ray_between(eye, bearing->corner)
                                                        : sl_exact_ray_along(eye, d);
  d = ray.direction;
  double half = sqrt(sl_max(sl_chord_measure(eye, ray.tail, ray.head, circle->a, circle->b.x), 0));
  double along =
      sl_dot(d, sl_sub(circle->a, eye)) + (sl_is_seen_from_inside(circle) ? half : -half);
  return sl_scale(d, sl_max(along, 0) / sl_dot(d, d));
}

sl_vec2 sl_spot_on_seen(const sl_horizon *horizon, uint32_t index, const sl_bearing *bearing) {
  const sl_wall *wall = &horizon->walls.items[index].wall;
  if (index == SL_SEEN_BLOCKED) return horizon->eye;
  if (!sl_wall_is_round(wall)) return sl_spot_on_wall(horizon, wall, bearing);
  return sl_add(horizon->eye, sl_offset_on_circle(horizon, wall, bearing));
}
