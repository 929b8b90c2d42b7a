// The two queries that matter most, each in one piece: a glance, and a search only if need be.

#include "scene/glance_kernel.h"

// Returns SL_GLANCE_CLEAR or a settled wall, and fills in the hit, if the glance is enough.
// Otherwise `*is_done` is false.
SL_INLINE int32_t SL_TARGET(cast_by_glance)(const sl_scene *scene, const sl_ray *ray,
                                            const sl_filter *filter, bool stop_short,
                                            glance_form form, sl_hit *hit, bool *is_done) {
  *is_done = false;
  // The glance itself turns down an invalid origin.
  if (SL_UNLIKELY(!sl_direction_is_ordinary(ray->direction) || !(ray->range > 0)))
    return SL_GLANCE_UNSURE;
  sl_vec2 direction = sl_fresh(ray->direction);
  const sl_beam beam = {sl_fresh(ray->origin), {0, 0}, direction, direction};
  double limit = sl_touch_at_range(&beam, ray->range).along;
  bool is_alone;
  int32_t found = SL_TARGET(sl_glance_along)(scene, &beam, filter, limit, false, form, &is_alone);
  bool has_loose = form == GLANCE_FULL && scene->trees[SL_HOME_LOOSE].height;
  *is_done = found == SL_GLANCE_CLEAR ? !has_loose : found >= 0;
  if (SL_UNLIKELY(found < 0) || !hit) return found;
  const sl_wall *wall = &scene->settled.walls.items[found];
  *is_done = (!has_loose || is_alone ||
              !sl_loose_may_matter(scene, beam.origin, direction, filter, wall)) &&
             sl_describe_lone_crossing(scene, &beam, wall, stop_short, hit);
  return found;
}

static SL_NOINLINE bool SL_TARGET(cast_any_ray)(const sl_scene *scene, const sl_ray *ray,
                                                const sl_filter *filter, sl_hit *hit,
                                                bool stop_short) {
  bool is_done;
  int32_t found =
      SL_TARGET(cast_by_glance)(scene, ray, filter, stop_short, GLANCE_FULL, hit, &is_done);
  return is_done ? found >= 0 : cast_by_search(scene, ray, filter, found, stop_short, hit);
}

static SL_NOINLINE bool SL_TARGET(cast_plain_ray)(const sl_scene *scene, const sl_ray *ray,
                                                  sl_hit *hit) {
  bool is_done;
  int32_t found = SL_TARGET(cast_by_glance)(scene, ray, NULL, false, GLANCE_PLAIN, hit, &is_done);
  return is_done ? found >= 0 : SL_TARGET(cast_any_ray)(scene, ray, NULL, hit, false);
}

SL_INLINE int32_t SL_TARGET(glance_between)(const sl_scene *scene, sl_vec2 from, sl_vec2 to,
                                            const sl_filter *filter, glance_form form) {
  const sl_beam beam = sl_beam_between(sl_fresh(from), sl_fresh(to));
  bool is_alone;
  if (SL_UNLIKELY(!sl_direction_is_ordinary(beam.direction))) return SL_GLANCE_UNSURE;
  return SL_TARGET(sl_glance_along)(scene, &beam, filter, 1, true, form, &is_alone);
}

static SL_NOINLINE bool SL_TARGET(is_in_any_sight)(const sl_scene *scene, sl_vec2 from, sl_vec2 to,
                                                   const sl_filter *filter) {
  int32_t found = SL_TARGET(glance_between)(scene, from, to, filter, GLANCE_FULL);
  if (found >= 0) return false;
  if (found == SL_GLANCE_CLEAR && !scene->trees[SL_HOME_LOOSE].height) return sl_point_is_valid(to);
  return finds_nothing_between(scene, filter, SL_GOAL_SIGHT, found, from, to);
}

static SL_NOINLINE bool SL_TARGET(is_in_plain_sight)(const sl_scene *scene, sl_vec2 from,
                                                     sl_vec2 to) {
  int32_t found = SL_TARGET(glance_between)(scene, from, to, NULL, GLANCE_PLAIN);
  if (found == SL_GLANCE_UNSURE) return SL_TARGET(is_in_any_sight)(scene, from, to, NULL);
  return found == SL_GLANCE_CLEAR && sl_point_is_valid(to);
}
