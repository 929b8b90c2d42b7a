#include "base/hit_point.h"

#include "base/meet.h"

static sl_vec2 unit_normal(sl_vec2 v) {
  double length = sl_length(v);
  return (sl_vec2){v.x / length + 0, v.y / length + 0};
}

// The side of the intersected edge or circle that a point is on.
static int side_of_outline(const sl_isect *isect, sl_vec2 p) {
  if (isect->kind == SL_ISECT_EDGE) return sl_orient(isect->a, isect->b, p);
  return sl_circle_side(isect->a, isect->b.x, p);
}

sl_vec2 sl_way_off_outline(const sl_exact_ray *ray, sl_vec2 normal) {
  sl_vec2 back = sl_ray_reverse(ray);
  double sine = sl_dot(back, normal);
  return sine > SL_SHALLOW_SINE ? sl_scale(back, 1 / sine) : normal;
}

// Moves the point along `away` until it is on the outline or on `near_side` of it.
static sl_vec2 lift_off_outline(const sl_exact_ray *ray, const sl_isect *isect, sl_vec2 point,
                                sl_vec2 away, int near_side) {
  double size = sl_max(sl_magnitude(isect->a), sl_magnitude(isect->b));
  double lift = SL_ROUNDOFF * size;
  // A circle may be too small to step into, so the search ends well within the promised error.
  double most = SL_POINT_ERROR / 4 * sl_max(size, sl_magnitude(ray->origin));
  sl_vec2 lifted = point;
  for (int tries = 0; tries < 256 && lift <= most && side_of_outline(isect, lifted) == -near_side;
       tries++) {
    lifted = sl_step(point, away, lift);
    lift *= 2;
  }
  return lifted;
}

static sl_hit_point round_shallow_crossing(const sl_exact_ray *ray, const sl_isect *isect) {
  double rate = sl_cross_precisely(ray->tail, ray->head, isect->a, isect->b);
  double t = sl_cross_precisely(ray->origin, isect->a, isect->a, isect->b) / rate;
  if (!isfinite(t)) t = isect->t; // Only below the exact range of coordinates.
  sl_vec2 normal = unit_normal(sl_scale(sl_perp(sl_sub(isect->b, isect->a)), copysign(1, rate)));
  sl_vec2 point = sl_step(ray->origin, ray->direction, t);
  if (isect->a.x == isect->b.x) point.x = isect->a.x;
  if (isect->a.y == isect->b.y) point.y = isect->a.y;
  return (sl_hit_point){lift_off_outline(ray, isect, point, normal, rate > 0 ? 1 : -1),
                        t * sl_length(ray->direction), normal};
}

static sl_hit_point round_circle_hit(const sl_exact_ray *ray, const sl_isect *isect) {
  sl_vec2 d = ray->direction;
  double radius = isect->b.x;
  double distance = isect->t * sl_length(d);
  if (radius == 0) return (sl_hit_point){isect->a, distance, sl_ray_reverse(ray)};

  // The normal comes from the ray's offset from the centre. On a small, far circle, the rounded
  // point would give a poor one.
  int near_side = isect->kind == SL_ISECT_LEAVE ? -1 : 1;
  double offset = sl_cross_value(ray->tail, ray->head, ray->origin, isect->a);
  double discriminant = sl_discriminant(ray->origin, ray->tail, ray->head, isect->a, radius);
  sl_vec2 normal = unit_normal(
      sl_step(sl_scale(d, -sqrt(sl_max(discriminant, 0))), sl_perp(d), -offset * near_side));
  sl_vec2 point = sl_step(ray->origin, d, isect->t);
  sl_vec2 away = sl_way_off_outline(ray, normal);
  sl_hit_point rounded = {lift_off_outline(ray, isect, point, away, near_side), distance, normal};
  // The centre may be the only point that a tiny circle holds.
  if (near_side < 0 && side_of_outline(isect, rounded.point) > 0) rounded.point = isect->a;
  if (isect->kind == SL_ISECT_TANGENT) rounded.normal = sl_ray_reverse(ray);
  return rounded;
}

sl_hit_point sl_round_isect(const sl_exact_ray *ray, const sl_isect *isect) {
  if (sl_isect_is_at_origin(isect)) return (sl_hit_point){ray->origin, 0, sl_ray_reverse(ray)};
  if (isect->kind == SL_ISECT_CORNER)
    return (sl_hit_point){isect->a, sl_length(sl_sub(isect->a, ray->origin)), sl_ray_reverse(ray)};
  if (isect->kind != SL_ISECT_EDGE) return round_circle_hit(ray, isect);
  sl_hit_point rounded;
  return sl_round_edge_crossing(ray, isect->a, isect->b, 0, &rounded)
             ? rounded
             : round_shallow_crossing(ray, isect);
}
