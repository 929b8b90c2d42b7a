// The two queries that matter most, each in one piece: a glance, and a search only if need be.

#include "scene/glance_kernel.h"

SL_INLINE bool SL_TARGET(cast_in_form)(const sl_scene *scene, const sl_ray *ray,
                                       const sl_filter *filter, bool stop_short, glance_form form,
                                       sl_hit *hit) {
  // The glance itself turns down an invalid origin.
  if (SL_UNLIKELY(!sl_direction_is_ordinary(ray->direction) || !(ray->range > 0)))
    return cast_by_search(scene, ray, filter, SL_GLANCE_UNSURE, stop_short, hit);
  sl_vec2 direction = sl_fresh(ray->direction);
  const sl_beam beam = {sl_fresh(ray->origin), {0, 0}, direction, direction};
  double limit = sl_touch_at_range(&beam, ray->range).along;
  bool is_alone;
  int32_t found = SL_TARGET(sl_glance_along)(scene, &beam, filter, limit, false, form, &is_alone);
  if (found == SL_GLANCE_CLEAR && form == GLANCE_PLAIN) return false;
  if (SL_LIKELY(found >= 0)) {
    if (!hit) return true;
    const sl_wall *wall = &scene->settled.walls.items[found];
    is_alone = is_alone || form == GLANCE_PLAIN ||
               !sl_loose_may_matter(scene, beam.origin, direction, filter, wall);
    if (SL_LIKELY(is_alone && sl_describe_lone_crossing(scene, &beam, wall, stop_short, hit)))
      return true;
  }
  return cast_by_search(scene, ray, filter, found, stop_short, hit);
}

static SL_NOINLINE bool SL_TARGET(cast_among_loose)(const sl_scene *scene, const sl_ray *ray,
                                                    const sl_filter *filter, bool stop_short,
                                                    sl_hit *hit) {
  return SL_TARGET(cast_in_form)(scene, ray, filter, stop_short, GLANCE_WATCHFUL, hit);
}

static bool SL_TARGET(cast_ray)(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter,
                                bool stop_short, sl_hit *hit) {
  if (scene->trees[SL_HOME_LOOSE].height)
    return SL_TARGET(cast_among_loose)(scene, ray, filter, stop_short, hit);
  return SL_TARGET(cast_in_form)(scene, ray, filter, stop_short, GLANCE_PLAIN, hit);
}

static bool SL_TARGET(is_in_sight)(const sl_scene *scene, sl_vec2 from, sl_vec2 to,
                                   const sl_filter *filter) {
  const sl_beam beam = sl_beam_between(sl_fresh(from), sl_fresh(to));
  int32_t found = SL_GLANCE_UNSURE;
  bool is_alone;
  if (SL_LIKELY(sl_direction_is_ordinary(beam.direction)))
    found = SL_TARGET(sl_glance_along)(scene, &beam, filter, 1, true, GLANCE_PLAIN, &is_alone);
  if (found >= 0) return false;
  if (found == SL_GLANCE_CLEAR && !scene->trees[SL_HOME_LOOSE].height)
    return sl_point_is_valid(beam.head);
  return finds_nothing_between(scene, filter, SL_GOAL_SIGHT, found, beam.origin, beam.head);
}
