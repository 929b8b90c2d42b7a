// A ray's first hit, and lines of sight: the quick pass, and then the exact search if need be.
#include "ray/cast.h"

#include "ray/hit.h"
#include "ray/quick_pass.h"

bool sl_search_first_hit(sl_search *search, const sl_scene *scene, const sl_ray *ray,
                         const sl_filter *filter, int32_t clear_steps) {
  bool is_ordinary = sl_point_is_valid(ray->origin) && sl_direction_is_ordinary(ray->direction);
  if (!(is_ordinary || sl_ray_check(ray) == SL_OK) || !(ray->range > 0)) return false;
  sl_exact_ray exact = sl_exact_ray_along(ray->origin, ray->direction);
  sl_isect limit = sl_isect_at_range(&exact, ray->range);
  sl_search_begin(search, scene, &exact, filter, SL_GOAL_NEAREST, &limit);
  sl_search_run(search, clear_steps);
  return search->found;
}

SL_NOINLINE bool sl_cast_exactly(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter,
                                 sl_hit *hit, bool bounces, int32_t clear_steps) {
  sl_search search;
  if (!sl_search_first_hit(&search, scene, ray, filter, clear_steps)) return false;
  if (!hit) return true;
  sl_describe_first_hit(&search, bounces, hit);
  hit->distance = sl_min(hit->distance, ray->range);
  // The quick pass certifies only hits that have no other wall near, so only these need it.
  if (bounces) sl_clear_for_bounce(&search, hit);
  return true;
}

#define SL_KERNEL "ray/cast_kernel.h"
#include "base/each_target.h"

bool sl_cast_ray(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter, sl_hit *hit,
                 bool bounces) {
  return SL_DISPATCH(cast_ray)(scene, ray, filter, hit, bounces);
}

bool sl_cast(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter, sl_hit *hit) {
  return SL_DISPATCH(cast_ray)(scene, ray, filter, hit, false);
}

bool sl_sees(const sl_scene *scene, sl_vec2 from, sl_vec2 to, const sl_filter *filter) {
  return SL_DISPATCH(is_in_sight)(scene, from, to, filter);
}

size_t sl_cast_batch(const sl_scene *scene, const sl_ray *rays, size_t count,
                     const sl_filter *filter, sl_hit *hits) {
  size_t found = 0;
  for (size_t i = 0; i < count; i++) {
    if (sl_cast(scene, &rays[i], filter, &hits[i])) found++;
    else hits[i] = (sl_hit){.distance = HUGE_VAL, .cell = SL_NO_CELL};
  }
  return found;
}

size_t sl_sees_batch(const sl_scene *scene, const sl_vec2 *from, const sl_vec2 *to, size_t count,
                     const sl_filter *filter, bool *seen) {
  size_t clear = 0;
  for (size_t i = 0; i < count; i++) {
    seen[i] = sl_sees(scene, from[i], to[i], filter);
    clear += seen[i];
  }
  return clear;
}
