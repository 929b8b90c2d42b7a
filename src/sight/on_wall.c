// An eye on the outline of a solid sees nothing in the directions that lead into it. The edges
// through the eye cut the view into sectors, and each sector is all in or all out.
#include "scene/solid.h"
#include "sight/survey.h"

static void add_spoke(sl_survey *survey, sl_id id, sl_bearing bearing) {
  if (SL_SURVEY_RESERVE(survey, spokes, survey->spokes.count + 1))
    survey->spokes.items[survey->spokes.count++] = (sl_spoke){bearing, id};
}

static bool list_spokes(void *context, const sl_run *run) {
  sl_survey *survey = context;
  const sl_horizon *horizon = &survey->horizon;
  if (!(run->tag & (SL_WALL_SOLID_LEFT | SL_WALL_SOLID_RIGHT)) || run->tag & SL_WALL_ROUND)
    return true;
  for (unsigned k = 0; k < run->count; k++) {
    sl_wall wall = sl_run_wall(run, k);
    if (!sl_on_segment(wall.a, wall.b, horizon->eye)) continue;
    if (run->is_point) add_spoke(survey, run->id, sl_bearing_along(horizon, (sl_vec2){1, 0}));
    if (!sl_same(wall.a, horizon->eye)) add_spoke(survey, run->id, sl_bearing_to(horizon, wall.a));
    if (!sl_same(wall.b, horizon->eye)) add_spoke(survey, run->id, sl_bearing_to(horizon, wall.b));
  }
  return true;
}

// The same obstacle's spoke that comes before this one, going round; itself if there is no other.
static const sl_spoke *spoke_before(const sl_survey *survey, const sl_spoke *spoke) {
  const sl_horizon *horizon = &survey->horizon;
  const sl_spoke *before = NULL;
  const sl_spoke *last = spoke;
  for (size_t i = 0; i < survey->spokes.count; i++) {
    const sl_spoke *other = &survey->spokes.items[i];
    if (other->id != spoke->id) continue;
    if (sl_bearing_order(horizon, &other->bearing, &last->bearing) > 0) last = other;
    if (sl_bearing_order(horizon, &other->bearing, &spoke->bearing) < 0 &&
        (!before || sl_bearing_order(horizon, &other->bearing, &before->bearing) > 0))
      before = other;
  }
  return before ? before : last;
}

void sl_shut_solid_directions(sl_survey *survey) {
  const sl_scene *scene = survey->scene;
  sl_vec2 eye = survey->horizon.eye;
  survey->spokes.count = 0;
  sl_each_run_in_box(scene, (sl_box){eye, eye}, &survey->filter, list_spokes, survey);
  for (size_t i = 0; i < survey->spokes.count; i++) {
    const sl_spoke *spoke = &survey->spokes.items[i];
    sl_exact_ray ray = spoke->bearing.kind == SL_BEARING_CORNER
                           ? sl_exact_ray_between(eye, spoke->bearing.corner)
                           : sl_exact_ray_along(eye, spoke->bearing.direction);
    if (sl_is_solid_on_right(scene, sl_obstacle_of(scene, spoke->id), &ray) &&
        sl_begin_merging(survey))
      sl_merge_blocked(survey, &spoke_before(survey, spoke)->bearing, &spoke->bearing);
  }
}
