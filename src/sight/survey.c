#include "sight/survey.h"

static sl_status check_clip_box(const sl_box *clip) {
  sl_status status = sl_point_check(clip->min);
  if (status == SL_OK) status = sl_point_check(clip->max);
  if (status != SL_OK) return status;
  return clip->min.x > clip->max.x || clip->min.y > clip->max.y ? SL_ERROR_NEGATIVE : SL_OK;
}

sl_status sl_eye_check(const sl_eye *eye) {
  sl_status status = sl_point_check(eye->position);
  if (status != SL_OK) return status;
  if (isnan(eye->range) || isnan(eye->fov) || !isfinite(eye->angle) ||
      !isfinite(eye->arc_tolerance))
    return SL_ERROR_NOT_FINITE;
  if (eye->range < 0 || eye->fov < 0 || eye->arc_tolerance < 0) return SL_ERROR_NEGATIVE;
  return eye->clip ? check_clip_box(eye->clip) : SL_OK;
}

bool sl_wall_outranks(const sl_scene *scene, const sl_wall *one, const sl_wall *other) {
  if (one->id == other->id) return sl_wall_edge(one) < sl_wall_edge(other);
  if (one->id == SL_NO_ID || other->id == SL_NO_ID) return other->id == SL_NO_ID;
  return sl_obstacle_of(scene, one->id)->order < sl_obstacle_of(scene, other->id)->order;
}

// The horizon of an empty scene: one span, and the mark where it ends.
static void open_horizon(sl_survey *survey, const sl_eye *eye, sl_vec2 first_edge) {
  sl_horizon *horizon = &survey->horizon;
  horizon->first_edge = survey->is_cone ? sl_direction(eye->angle - eye->fov / 2) : first_edge;
  sl_bearing first = {.direction = horizon->first_edge, .kind = SL_BEARING_VECTOR};
  sl_bearing last = first;
  last.key = SL_KEY_TURN;
  if (survey->is_cone) {
    sl_bearing edge = sl_bearing_along(horizon, sl_direction(eye->angle + eye->fov / 2));
    // Rounding may carry the last edge past the first, in a cone of next to no width or all of it.
    // An angle of 1e16 leaves any cone no width.
    if (eye->fov < 1 ? sl_bearing_turn(horizon, &first, &edge) <= 0 : eye->fov < 5 && edge.key == 0)
      survey->is_empty = true;
    if (eye->fov < 5 || edge.key > 2) last = edge;
  }
  horizon->spans.items[SL_SPAN_FIRST] = (sl_span){first, SL_SEEN_RANGE, SL_SPAN_LAST, 0};
  horizon->spans.items[SL_SPAN_LAST] = (sl_span){last, SL_SEEN_BLOCKED, SL_NONE, 0};
  horizon->spans.count = survey->span_count = 2;

  sl_wall range = {horizon->eye,
                   {eye->range > 1e100 ? HUGE_VAL : eye->range, 0},
                   SL_NO_ID,
                   SL_WALL_ROUND | SL_SEEN_FROM_INSIDE,
                   0};
  double farthest = survey->range * survey->range * (1 + SL_KEY_DOUBT);
  horizon->walls.items[SL_SEEN_RANGE] = (sl_seen){range, {0, 0}, farthest, 0};
  range.b.x = 0;
  horizon->walls.items[SL_SEEN_BLOCKED] = (sl_seen){range, {0, 0}, 0, HUGE_VAL};
  horizon->walls.count = SL_SEEN_FIXED;
}

static double distance_worth_looking(const sl_eye *eye) {
  double range = eye->range > 1e100 ? HUGE_VAL : eye->range;
  if (!eye->clip) return range;
  sl_vec2 low = sl_sub(eye->position, eye->clip->min);
  sl_vec2 high = sl_sub(eye->clip->max, eye->position);
  return sl_min(range, sl_length((sl_vec2){sl_max(low.x, high.x), sl_max(low.y, high.y)}) * 1.001);
}

void sl_survey_run(sl_survey *survey, const sl_scene *scene, const sl_eye *eye,
                   const sl_filter *filter, sl_vec2 first_edge) {
  survey->scene = scene;
  survey->filter = sl_filter_or_default(filter);
  survey->horizon.eye = sl_flush_tiny_point(eye->position);
  survey->range = distance_worth_looking(eye);
  survey->is_cone = eye->fov < 2 * SL_PI;
  survey->is_empty = sl_flush_tiny(eye->range) == 0;
  survey->has_graze = survey->is_on_outline = survey->is_measured = survey->out_of_memory = false;
  survey->late_span = SL_SPAN_FIRST;
  survey->has_opening = true;
  sl_box all = sl_survey_extent(survey, eye->clip);
  survey->buckets.size = sl_max(sl_magnitude(sl_sub(all.max, all.min)), 1e-20);
  survey->buckets.hints.count = survey->needles.count = 0;
  if (!SL_SURVEY_RESERVE(survey, horizon.spans, 2) ||
      !SL_SURVEY_RESERVE(survey, horizon.walls, SL_SEEN_FIXED))
    return;
  open_horizon(survey, eye, first_edge);
  if (survey->is_empty) return;

  bool in_mesh = sl_mesh_surrounds(&scene->statics.mesh, survey->horizon.eye) && sl_expand(survey);
  if (survey->out_of_memory) return;
  if (!in_mesh || scene->trees[SL_DYNAMIC].height || scene->trees[SL_STATIC_UNMESHED].height)
    sl_gather(survey, in_mesh ? SL_STATIC_UNMESHED : SL_STATIC_MESHED);
  if (survey->is_on_outline && !survey->out_of_memory) sl_shut_solid_directions(survey);
}

void sl_survey_free(sl_survey *survey) {
  const sl_allocator *allocator = &survey->allocator;
  SL_FREE_ARRAY(allocator, survey->horizon.spans);
  SL_FREE_ARRAY(allocator, survey->horizon.walls);
  sl_free_buckets(&survey->buckets, allocator);
  SL_FREE_ARRAY(allocator, survey->needles);
  SL_FREE_ARRAY(allocator, survey->wedges);
  SL_FREE_ARRAY(allocator, survey->queue);
  SL_FREE_ARRAY(allocator, survey->waiting);
  SL_FREE_ARRAY(allocator, survey->spokes);
}
