// The rules for what stops a ray, and for which of two hits comes first.
#include "ray/search.h"

#include "scene/solid.h"

typedef enum ray_end { RAY_ORIGIN, RAY_LIMIT } ray_end;

// Whether a ray from this end, which is on the wall, towards the other goes into the wall's solid.
static bool sets_off_into_solid(sl_search *search, const sl_wall *wall, ray_end end) {
  sl_solid_memo *memo = &search->memos[end];
  if (memo->id != wall->id) {
    sl_exact_ray ray = end == RAY_ORIGIN
                           ? search->ray
                           : sl_exact_ray_between(search->ray.head, search->ray.origin);
    *memo = (sl_solid_memo){
        wall->id, sl_enters_solid(search->scene, sl_obstacle_of(search->scene, wall->id), &ray)};
  }
  return memo->enters;
}

static bool blocks_at_origin(sl_search *search, const sl_wall *wall, const sl_isect *isect) {
  return search->goal != SL_GOAL_CONTACT &&
         (isect->kind == SL_ISECT_ALONG || sets_off_into_solid(search, wall, RAY_ORIGIN));
}

static void take_isect(sl_search *search, const sl_wall *wall, const sl_isect *isect) {
  sl_search_set_best(search, isect);
  search->wall = *wall;
  search->found = true;
}

static void break_tie(sl_search *search, const sl_wall *wall, const sl_isect *isect) {
  if (!search->tie.count) sl_add_to_tie(&search->tie, &search->ray, &search->wall);
  sl_add_to_tie(&search->tie, &search->ray, wall);
  if (sl_wall_wins_tie(search->scene, wall, &search->wall)) take_isect(search, wall, isect);
}

// A long wall's t may have a wide error bound, and whether the wall is offered at all then depends
// on the index. So the runner-up is measured precisely, which gives the same bits on every path.
static void note_runner_up(sl_search *search, const sl_isect *isect) {
  const sl_exact_ray *ray = &search->ray;
  double t = isect->t;
  if (isect->kind == SL_ISECT_EDGE)
    t = sl_cross_precisely(ray->origin, isect->a, isect->a, isect->b) /
        sl_cross_precisely(ray->tail, ray->head, isect->a, isect->b);
  search->runner_up = sl_min(search->runner_up, t);
}

// `order` is that of the crossing and the best.
static void weigh_for_nearest(sl_search *search, const sl_wall *wall, const sl_isect *isect,
                              int order) {
  if (order > 0) {
    if (isect->t - isect->error <= search->t_max) note_runner_up(search, isect);
  } else if (order == 0 && search->found) {
    break_tie(search, wall, isect);
  } else {
    if (search->found) note_runner_up(search, &search->best);
    sl_clear_tie(&search->tie);
    take_isect(search, wall, isect);
  }
}

static void weigh_isect(sl_search *search, const sl_wall *wall, const sl_isect *isect,
                        unsigned root) {
  if (sl_isect_is_at_origin(isect) && !blocks_at_origin(search, wall, isect)) return;
  int order = sl_isect_order(&search->ray, isect, &search->best);
  if (search->goal == SL_GOAL_NEAREST) {
    weigh_for_nearest(search, wall, isect, order);
  } else if (search->goal == SL_GOAL_COLLECT) {
    if (order <= 0) search->collect(search, wall, isect, root);
  } else if (order < 0 || (order == 0 && (search->goal == SL_GOAL_CONTACT ||
                                          sets_off_into_solid(search, wall, RAY_LIMIT)))) {
    search->found = search->is_done = true;
  }
}

// Whether the best is at an end of the wall, and the ray meets none of the wall before it. Most
// ties are such, and need no intersection of their own.
static bool starts_at_best_corner(const sl_search *search, const sl_wall *wall) {
  const sl_exact_ray *ray = &search->ray;
  sl_vec2 corner = search->best.a;
  bool at_a = sl_same(wall->a, corner);
  if (!(at_a | sl_same(wall->b, corner)) || sl_wall_is_round(wall)) return false;
  sl_vec2 other = *(at_a ? &wall->b : &wall->a);
  return sl_cross_sign(ray->tail, ray->head, corner, other) != 0 ||
         sl_dot_sign(ray->tail, ray->head, corner, other) >= 0;
}

void sl_search_weigh(sl_search *search, const sl_wall *wall) {
  if (sl_passes_one_way(&search->ray, wall)) return;
  bool wants_nearest = search->goal == SL_GOAL_NEAREST;
  if (wants_nearest && search->best.kind == SL_ISECT_CORNER &&
      starts_at_best_corner(search, wall)) {
    sl_isect corner = search->best;
    break_tie(search, wall, &corner);
    return;
  }
  sl_isect isects[2];
  int count = sl_intersect_wall(&search->ray, wall, isects);
  if (!count || (isects[0].kind == SL_ISECT_ORIGIN && wall->tag & SL_WALL_ONE_WAY)) return;
  // A certified entry never looks at the circle's far side, so that must not count as a runner-up
  // here either: the hit's bits would depend on the path.
  if (wants_nearest && isects[0].kind == SL_ISECT_ENTER) count = 1;
  for (int i = 0; i < count && !search->is_done; i++)
    weigh_isect(search, wall, &isects[i], (unsigned)i);
}

void sl_search_offer_circle(sl_search *search, const sl_wall *circle) {
  sl_isect entry;
  bool is_dealt_with = sl_certify_circle_entry(&search->ray, circle->a, circle->b.x, &entry)
                           ? sl_search_take_certified(search, circle, &entry)
                           : sl_certify_circle_miss(&search->ray, circle->a, circle->b.x);
  if (!is_dealt_with) sl_search_weigh(search, circle);
}

bool sl_finds_nothing_between(const sl_scene *scene, const sl_filter *filter, sl_goal goal,
                              sl_vec2 from, sl_vec2 to, int32_t clear_steps) {
  if (!sl_point_is_valid(from) || !sl_point_is_valid(to)) return false;
  if (sl_same(from, to)) return true;
  sl_search search;
  sl_exact_ray ray = sl_exact_ray_between(from, to);
  // The direction is rounded, so `to` is at t = 1 only to within that.
  sl_isect limit = {to, to, 1, 4 * SL_ROUNDOFF, SL_ISECT_CORNER};
  sl_search_begin(&search, scene, &ray, filter, goal, &limit);
  sl_search_run(&search, clear_steps);
  return !search.found;
}

bool sl_is_clear(const sl_scene *scene, const sl_filter *filter, sl_vec2 from, sl_vec2 to) {
  return sl_finds_nothing_between(scene, filter, SL_GOAL_CONTACT, from, to, 0);
}
