// The two queries that matter most, each in one piece: a glance, and a search only if need be.

#include "ray/glance_kernel.h"

static bool SL_TARGET(cast_any_ray)(const sl_scene *scene, const sl_ray *ray,
                                    const sl_filter *filter, sl_hit *hit, bool stop_short);
static bool SL_TARGET(is_in_any_sight)(const sl_scene *scene, sl_vec2 from, sl_vec2 to,
                                       const sl_filter *filter);

// NOLINTBEGIN(misc-no-recursion): the plain form calls the full one, which calls neither.
SL_INLINE bool SL_TARGET(cast_in_form)(const sl_scene *scene, const sl_ray *ray,
                                       const sl_filter *filter, bool stop_short, glance_form form,
                                       sl_hit *hit) {
  // The glance itself turns down an invalid origin.
  if (SL_UNLIKELY(!sl_direction_is_ordinary(ray->direction) || !(ray->range > 0)))
    return cast_by_search(scene, ray, filter, SL_NO_GLIMPSE, stop_short, hit);
  sl_vec2 direction = sl_load_point(ray->direction);
  const sl_exact_ray exact = {sl_load_point(ray->origin), {0, 0}, direction, direction};
  double limit = sl_isect_at_range(&exact, ray->range).t;
  bool is_alone;
  sl_glimpse glimpse =
      SL_TARGET(sl_glance_along)(scene, &exact, filter, limit, false, form, &is_alone);
  bool has_loose = form == GLANCE_FULL && scene->trees[SL_DYNAMIC].height;
  if (SL_LIKELY(glimpse.found >= 0)) {
    if (!hit) return true;
    const sl_wall *wall = &scene->statics.walls.items[glimpse.found];
    is_alone |= !has_loose;
    if (form == GLANCE_FULL && sl_wall_is_round(wall)) {
      if (is_alone && !stop_short && sl_describe_lone_entry(exact, wall, hit)) return true;
    } else if (SL_LIKELY((is_alone ||
                          !sl_loose_may_matter(scene, exact.origin, direction, filter, wall)) &&
                         sl_describe_lone_crossing(scene, &exact, wall, stop_short, hit))) {
      return true;
    }
  }
  if (glimpse.found == SL_GLANCE_CLEAR && !has_loose) return false;
  if (form == GLANCE_PLAIN && glimpse.found == SL_GLANCE_AGAIN)
    return SL_TARGET(cast_any_ray)(scene, ray, NULL, hit, false);
  return cast_by_search(scene, ray, filter, glimpse, stop_short, hit);
}

static SL_NOINLINE bool SL_TARGET(cast_any_ray)(const sl_scene *scene, const sl_ray *ray,
                                                const sl_filter *filter, sl_hit *hit,
                                                bool stop_short) {
  return SL_TARGET(cast_in_form)(scene, ray, filter, stop_short, GLANCE_FULL, hit);
}

static bool SL_TARGET(cast_plain_ray)(const sl_scene *scene, const sl_ray *ray, sl_hit *hit) {
  return SL_TARGET(cast_in_form)(scene, ray, NULL, false, GLANCE_PLAIN, hit);
}

SL_INLINE bool SL_TARGET(sees_in_form)(const sl_scene *scene, sl_vec2 from, sl_vec2 to,
                                       const sl_filter *filter, glance_form form) {
  const sl_exact_ray ray = sl_exact_ray_between(sl_load_point(from), sl_load_point(to));
  sl_glimpse glimpse = SL_NO_GLIMPSE;
  bool is_alone;
  if (SL_LIKELY(sl_direction_is_ordinary(ray.direction)))
    glimpse = SL_TARGET(sl_glance_along)(scene, &ray, filter, 1, true, form, &is_alone);
  if (glimpse.found >= 0) return false;
  bool has_loose = form == GLANCE_FULL && scene->trees[SL_DYNAMIC].height;
  if (glimpse.found == SL_GLANCE_CLEAR && !has_loose) return sl_point_is_valid(ray.head);
  if (form == GLANCE_PLAIN && glimpse.found == SL_GLANCE_AGAIN)
    return SL_TARGET(is_in_any_sight)(scene, ray.origin, ray.head, NULL);
  return finds_nothing_between(scene, filter, SL_GOAL_SIGHT, glimpse, ray.origin, ray.head);
}

static SL_NOINLINE bool SL_TARGET(is_in_any_sight)(const sl_scene *scene, sl_vec2 from, sl_vec2 to,
                                                   const sl_filter *filter) {
  return SL_TARGET(sees_in_form)(scene, from, to, filter, GLANCE_FULL);
}

static bool SL_TARGET(is_in_plain_sight)(const sl_scene *scene, sl_vec2 from, sl_vec2 to) {
  return SL_TARGET(sees_in_form)(scene, from, to, NULL, GLANCE_PLAIN);
}
// NOLINTEND(misc-no-recursion)
