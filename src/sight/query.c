#include "sight/query.h"

#include "sight/wedges.h"

// A larger range is infinite: it reaches far past every coordinate, and its fourth power overflows.
#define MOST_FINITE_RANGE 1e100
// The depth buffer keeps duals of up to 1e14 / extent in floats, which a smaller extent overflows.
#define LEAST_EXTENT 1e-20
// How much farther than the clip box's farthest corner to look. Any margin above rounding will do.
#define CLIP_REACH_MARGIN 1.001
// In radians. Only a cone beyond these can be rounded from no width to a whole turn, or back.
#define NEARLY_CLOSED_CONE 1.0
#define NEARLY_WHOLE_CONE 5.0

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

bool sl_is_seen_in_tie(const void *scene, const sl_wall *one, const sl_wall *other) {
  if (one->id == SL_NO_ID || other->id == SL_NO_ID) return other->id == SL_NO_ID;
  return sl_wall_wins_tie(scene, one, other);
}

// Ends a view that has no walls yet at the cone's last direction. False if that leaves it no width.
static bool end_view_at_cone(sl_envelope *envelope, const sl_eye *eye) {
  sl_exact_direction edge = sl_direction_along(envelope, sl_direction(eye->angle + eye->fov / 2));
  sl_span *spans = envelope->spans.items;
  // Rounding may carry the last direction past the first. An angle of 1e16 leaves any cone no
  // width.
  if (eye->fov >= NEARLY_WHOLE_CONE && edge.pseudo_angle <= SL_HALF_TURN) return true;
  spans[SL_END_SPAN].start = edge;
  if (eye->fov >= NEARLY_CLOSED_CONE) return edge.pseudo_angle != 0;
  return sl_turn(envelope, &spans[SL_FIRST_SPAN].start, &edge) > 0;
}

static double reach_of_clip(const sl_eye *eye) {
  if (!eye->clip) return HUGE_VAL;
  sl_vec2 low = sl_sub(eye->position, eye->clip->min);
  sl_vec2 high = sl_sub(eye->clip->max, eye->position);
  return sl_length((sl_vec2){sl_max(low.x, high.x), sl_max(low.y, high.y)}) * CLIP_REACH_MARGIN;
}

// False if the view is empty, or memory runs out.
static bool begin_query(sl_visibility_query *query, const sl_scene *scene, const sl_eye *eye) {
  sl_envelope_setup setup = {.wins_tie = sl_is_seen_in_tie, .context = scene};
  query->scene = scene;
  query->is_cone = eye->fov < 2 * SL_PI;
  query->is_abandoned = false;
  query->may_be_open = true;
  query->split_wedges = NULL;
  setup.eye = sl_flush_tiny_point(eye->position);
  setup.first_direction =
      query->is_cone ? sl_direction(eye->angle - eye->fov / 2) : query->options.first_direction;
  setup.wants_corners = query->options.wants_corners;
  setup.range = eye->range > MOST_FINITE_RANGE ? HUGE_VAL : eye->range;
  setup.reach = query->reach = sl_min(setup.range, reach_of_clip(eye));
  query->bounds =
      sl_box_with(eye->clip ? sl_box_union(scene->bounds, *eye->clip) : scene->bounds, setup.eye);
  setup.extent = sl_max(sl_magnitude(sl_sub(query->bounds.max, query->bounds.min)), LEAST_EXTENT);
  return sl_begin_envelope(&query->builder, &setup) && sl_flush_tiny(eye->range) != 0 &&
         (!query->is_cone || end_view_at_cone(&query->builder.envelope, eye));
}

static bool query_goes_on(const sl_visibility_query *query) {
  return !query->is_abandoned && !query->builder.out_of_memory;
}

bool sl_run_query(sl_visibility_query *query, const sl_scene *scene, const sl_eye *eye,
                  const sl_filter *filter, const sl_query_options *options) {
  sl_envelope_builder *builder = &query->builder;
  query->filter = sl_filter_or_default(filter);
  query->options = *options;
  if (!begin_query(query, scene, eye)) return false;
  bool has_mesh_walls =
      sl_mesh_surrounds(&scene->statics.mesh, builder->envelope.eye) && sl_expand(query);
  if (query->split_wedges) return query_goes_on(query);
  bool needs_trees = !has_mesh_walls || sl_has_walls_outside_mesh(query);
  if (needs_trees && query_goes_on(query)) sl_gather(query, has_mesh_walls);
  if (builder->is_on_wall && !options->only_fixed_walls && query_goes_on(query))
    sl_block_solid_directions(query);

  if (query_goes_on(query)) sl_finish_envelope(builder);
  return query_goes_on(query);
}

void sl_free_query(sl_visibility_query *query) {
  const sl_allocator *allocator = &query->builder.allocator;
  sl_free_builder(&query->builder);
  SL_FREE_ARRAY(allocator, query->wedges);
  SL_FREE_ARRAY(allocator, query->queue);
  SL_FREE_ARRAY(allocator, query->passing);
  SL_FREE_ARRAY(allocator, query->nodes);
  SL_FREE_ARRAY(allocator, query->incident_edges);
}
