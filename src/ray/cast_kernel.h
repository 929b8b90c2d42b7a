// The two queries that matter most, each compiled in one piece with the quick pass. The pass
// itself turns down an invalid origin.

static SL_NOINLINE bool SL_TARGET(cast_ray)(const sl_scene *scene, const sl_ray *ray,
                                            const sl_filter *filter, sl_hit *hit, bool bounces) {
  if (SL_UNLIKELY(!sl_direction_is_ordinary(ray->direction) || !(ray->range > 0)))
    return sl_cast_exactly(scene, ray, filter, hit, bounces, 0);
  sl_vec2 direction = sl_load_point(ray->direction);
  sl_quick_query query = {
      scene, filter, {sl_load_point(ray->origin), {0, 0}, direction, direction}, 0};
  query.t_max = sl_isect_at_range(&query.ray, ray->range).t;
  sl_box_hit box_hit;
  sl_quick_result result = SL_TARGET(sl_quick_pass)(&query, false, &box_hit);
  if (SL_LIKELY(result.certainty == SL_CERTAINLY_HIT)) {
    if (!hit) return true;
    if (SL_LIKELY(sl_wall_is_round(result.wall)
                      ? !bounces && sl_describe_lone_entry(query.ray, result.wall, hit)
                      : sl_describe_lone_crossing(scene, &query.ray, result.wall, bounces, hit)))
      return true;
  }
  return result.certainty != SL_CERTAINLY_CLEAR &&
         sl_cast_exactly(scene, ray, filter, hit, bounces, result.clear_steps);
}

static SL_NOINLINE bool SL_TARGET(is_in_sight)(const sl_scene *scene, sl_vec2 from, sl_vec2 to,
                                               const sl_filter *filter) {
  sl_quick_query query = {scene, filter,
                          sl_exact_ray_between(sl_load_point(from), sl_load_point(to)), 1};
  sl_quick_result result = {SL_UNCERTAIN, 0, NULL};
  sl_box_hit box_hit;
  if (SL_LIKELY(sl_direction_is_ordinary(query.ray.direction) && sl_point_is_valid(query.ray.head)))
    result = SL_TARGET(sl_quick_pass)(&query, true, &box_hit);
  if (SL_LIKELY(result.certainty != SL_UNCERTAIN)) return result.certainty == SL_CERTAINLY_CLEAR;
  return sl_finds_nothing_between(scene, filter, SL_GOAL_SIGHT, query.ray.origin, query.ray.head,
                                  result.clear_steps);
}
