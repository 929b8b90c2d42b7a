#include "sight/envelope/point_at.h"

#include "base/isect.h"
#include "base/meet.h"

static bool is_same_place(const sl_wall *one, const sl_wall *other) {
  return sl_wall_is_round(one) == sl_wall_is_round(other) && sl_same(one->a, other->a) &&
         sl_same(one->b, other->b);
}

// Whether the direction is known to point at a place on this wall or circle.
static bool ends_on_wall(const sl_envelope *envelope, const sl_exact_direction *direction,
                         const sl_wall *wall) {
  return direction->kind > SL_ALONG_VECTOR &&
         (is_same_place(sl_wall_at(envelope, direction->wall), wall) ||
          is_same_place(sl_wall_at(envelope, direction->other), wall));
}

sl_vec2 sl_precise_point_on_wall(const sl_envelope *envelope, const sl_wall *wall,
                                 const sl_exact_direction *direction) {
  return sl_point_between(wall->a, wall->b, sl_fraction_at(envelope, wall, direction));
}

sl_vec2 sl_point_on_wall(const sl_envelope *envelope, const sl_wall *wall,
                         const sl_exact_direction *direction) {
  if (direction->kind == SL_TO_CORNER &&
      (sl_same(direction->corner, wall->a) || sl_same(direction->corner, wall->b)))
    return direction->corner;
  if (direction->kind <= SL_ALONG_VECTOR || direction->kind == SL_TO_TANGENT)
    return sl_pair_point(sl_quick_point_on_wall(envelope, wall, direction));
  if (!ends_on_wall(envelope, direction, wall))
    return sl_precise_point_on_wall(envelope, wall, direction);
  if (direction->kind == SL_TO_LINE_ON_RIM) {
    sl_vec2 point = sl_add(envelope->eye, direction->vector);
    return (sl_vec2){wall->a.x == wall->b.x ? wall->a.x : point.x,
                     wall->a.y == wall->b.y ? wall->a.y : point.y};
  }
  // The same point for both of the walls that cross there.
  const sl_wall *one = sl_wall_at(envelope, direction->wall);
  const sl_wall *other = sl_wall_at(envelope, direction->other);
  return sl_segment_meets_line(one->a, one->b, other->a, other->b);
}

sl_vec2 sl_offset_on_circle(const sl_envelope *envelope, const sl_wall *circle,
                            const sl_exact_direction *direction) {
  sl_vec2 eye = envelope->eye;
  sl_vec2 d = direction->vector;
  if (ends_on_wall(envelope, direction, circle)) return d;
  if (direction->kind > SL_ALONG_VECTOR && direction->kind != SL_TO_TANGENT)
    d = sl_precise_vector(envelope, direction);
  if (sl_same(circle->a, eye)) return sl_scale(d, circle->b.x / sl_length(d));

  sl_exact_ray ray = direction->kind == SL_TO_CORNER ? sl_exact_ray_between(eye, direction->corner)
                                                     : sl_exact_ray_along(eye, d);
  d = ray.direction;
  // The ray meets the circle at (dot(d, c) -+ half) / |d|^2 lengths of d, for a centre at c.
  double half = sqrt(sl_max(sl_discriminant(eye, ray.tail, ray.head, circle->a, circle->b.x), 0));
  double along = sl_dot(d, sl_sub(circle->a, eye)) + (sl_eye_is_inside(circle) ? half : -half);
  return sl_scale(d, sl_max(along, 0) / sl_dot(d, d));
}

sl_vec2 sl_point_at(const sl_envelope *envelope, uint32_t index,
                    const sl_exact_direction *direction) {
  const sl_wall *wall = &envelope->walls.items[index];
  if (index == SL_BLOCKED_WALL) return envelope->eye;
  if (!sl_wall_is_round(wall)) return sl_point_on_wall(envelope, wall, direction);
  return sl_add(envelope->eye, sl_offset_on_circle(envelope, wall, direction));
}
