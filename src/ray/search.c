// The rules for what stops a ray, and for which of two hits comes first.
#include "ray/search.h"

#include "ray/shortlist.h"
#include "scene/solid.h"
#include "scene/tiles.h"

typedef enum beam_end { BEAM_ORIGIN, BEAM_FAR_END } beam_end;

// Whether a ray that leaves this end, which is on the wall, sets off into the wall's solid. The
// answer is kept, since it takes a pass over the outline and many edges may share the point.
static bool sets_off_into_solid(sl_search *search, const sl_wall *wall, beam_end end) {
  if (search->asked[end] != wall->id) {
    sl_exact_ray ray = end == BEAM_ORIGIN
                           ? search->ray
                           : sl_exact_ray_between(search->ray.head, search->ray.origin);
    search->asked[end] = wall->id;
    search->enters[end] =
        sl_enters_solid(search->scene, sl_obstacle_of(search->scene, wall->id), &ray);
  }
  return search->enters[end];
}

static bool blocks_at_origin(sl_search *search, const sl_wall *wall, const sl_isect *isect) {
  return isect->kind == SL_ISECT_ALONG || sets_off_into_solid(search, wall, BEAM_ORIGIN);
}

static uint64_t order_of_wall(const sl_scene *scene, const sl_wall *wall) {
  return sl_obstacle_of(scene, wall->id)->order;
}

int sl_hit_order(const sl_search *search, const sl_wall *wall, const sl_isect *isect,
                 const sl_wall *other_wall, const sl_isect *other_touch) {
  int order = sl_isect_order(&search->ray, isect, other_touch);
  if (order || wall->id == other_wall->id) return order;
  return order_of_wall(search->scene, wall) > order_of_wall(search->scene, other_wall) ? 1 : -1;
}

static bool comes_after_previous(const sl_search *search, const sl_wall *wall,
                                 const sl_isect *isect) {
  const sl_search *previous = search->previous;
  return sl_hit_order(search, wall, isect, &previous->wall, &previous->best) > 0;
}

// A long edge of a grid is cut where it leaves a chunk, which must make no difference. Returns
// false for a ray that was already running along it.
static bool is_fresh_contact(const sl_search *search, const sl_wall *wall, const sl_isect *isect) {
  if (isect->kind != SL_ISECT_CORNER || !(wall->tag & SL_WALL_TILE)) return true;
  if (!search->previous ||
      !sl_is_chunk_seam(sl_obstacle_of(search->scene, wall->id)->grid, isect->a))
    return true;
  return sl_cross_sign(wall->a, wall->b, search->ray.tail, search->ray.head) != 0;
}

static bool is_point_wall(const sl_wall *wall) {
  return sl_wall_is_round(wall) ? wall->b.x == 0 : sl_same(wall->a, wall->b);
}

static bool are_in_line(const sl_wall *one, const sl_wall *other) {
  if (is_point_wall(one) || is_point_wall(other)) return true;
  if (sl_wall_is_round(one) || sl_wall_is_round(other))
    return sl_wall_is_round(one) && sl_wall_is_round(other) && sl_same(one->a, other->a);
  return sl_cross_sign(one->a, one->b, other->a, other->b) == 0;
}

static void take_touch(sl_search *search, const sl_wall *wall, const sl_isect *isect) {
  sl_search_set_best(search, isect);
  search->wall = *wall;
  search->found = true;
}

static void break_tie(sl_search *search, const sl_wall *wall, const sl_isect *isect) {
  if (wall->id != search->wall.id) {
    if (!search->is_shared) search->may_be_inside = sl_may_start_in(search, &search->wall);
    search->may_be_inside |= sl_may_start_in(search, wall);
    search->is_shared = true;
  }
  // A point is in line with everything, so it cannot stand for the walls that it tied with.
  if (!search->has_tie || is_point_wall(&search->tied)) search->tied = search->wall;
  if (is_point_wall(&search->tied)) search->tied = *wall;
  search->has_tie = true;
  search->at_junction = search->at_junction || !are_in_line(wall, &search->tied);
  bool wins = wall->id == search->wall.id ? sl_wall_edge(wall) < sl_wall_edge(&search->wall)
                                          : order_of_wall(search->scene, wall) <
                                                order_of_wall(search->scene, &search->wall);
  if (wins) take_touch(search, wall, isect);
}

// A long wall's touch may be in great doubt, and whether it is looked at then depends on the index.
static void note_runner_up(sl_search *search, const sl_isect *isect) {
  const sl_exact_ray *ray = &search->ray;
  double along = isect->t;
  if (isect->kind == SL_ISECT_EDGE)
    along = sl_cross_precisely(ray->origin, isect->a, isect->a, isect->b) /
            sl_cross_precisely(ray->tail, ray->head, isect->a, isect->b);
  search->runner_up = sl_min(search->runner_up, along);
}

static void weigh_for_nearest(sl_search *search, const sl_wall *wall, const sl_isect *isect,
                              int order) {
  if (order > 0) {
    if (isect->t - isect->error <= search->reach) note_runner_up(search, isect);
  } else if (order == 0 && search->found) {
    break_tie(search, wall, isect);
  } else {
    if (search->found) note_runner_up(search, &search->best);
    search->has_tie = search->at_junction = search->is_shared = false;
    take_touch(search, wall, isect);
  }
}

static void weigh_touch(sl_search *search, const sl_wall *wall, const sl_isect *isect) {
  if (search->previous && !comes_after_previous(search, wall, isect)) return;
  if (!is_fresh_contact(search, wall, isect)) return;
  if (sl_isect_is_at_origin(isect) &&
      (search->goal == SL_GOAL_CONTACT || !blocks_at_origin(search, wall, isect)))
    return;
  int order = sl_isect_order(&search->ray, isect, &search->best);
  if (search->goal == SL_GOAL_NEAREST) {
    weigh_for_nearest(search, wall, isect, order);
  } else if (search->goal == SL_GOAL_LIST) {
    if (order <= 0) sl_add_to_shortlist(search, wall, isect);
  } else if (order < 0 || (order == 0 && (search->goal == SL_GOAL_CONTACT ||
                                          sets_off_into_solid(search, wall, BEAM_FAR_END)))) {
    search->found = true;
    search->reach = search->plainly_before = -1;
  }
}

// Whether the best touch is at an end of the wall, and the ray meets none of the wall before it.
// Most ties are such, and need no touch of their own.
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
  if (search->best.kind == SL_ISECT_CORNER && search->goal == SL_GOAL_NEAREST &&
      !search->previous && starts_at_best_corner(search, wall)) {
    sl_isect corner = search->best;
    break_tie(search, wall, &corner);
    return;
  }
  sl_isect isects[2];
  int count = sl_wall_is_round(wall) ? sl_intersect_circle(&search->ray, wall->a, wall->b.x, isects)
                                     : sl_intersect_edge(&search->ray, wall->a, wall->b, isects);
  if (count && isects[0].kind == SL_ISECT_ORIGIN && wall->tag & SL_WALL_ONE_WAY) return;
  // As when it is entered plainly, a circle's far side does not crowd a hit on its near one.
  if (count && isects[0].kind == SL_ISECT_ENTER && search->goal == SL_GOAL_NEAREST &&
      !search->previous)
    count = 1;
  for (int i = 0; i < count && search->reach >= 0; i++) weigh_touch(search, wall, &isects[i]);
}
