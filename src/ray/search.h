// The search for the first thing that stops a ray. The indexes offer it walls; it keeps the best.
#ifndef SL_RAY_SEARCH_H
#define SL_RAY_SEARCH_H

#include "base/isect.h"
#include "ray/glance.h"

typedef enum sl_goal {
  SL_GOAL_NEAREST, // The first hit, up to and including the limit.
  SL_GOAL_SIGHT,   // Anything that blocks sight between the origin and the limit.
  SL_GOAL_CONTACT, // Any outline past the origin, up to and including the limit.
  SL_GOAL_LIST     // The first few hits, for a shortlist.
} sl_goal;

typedef struct sl_search {
  sl_exact_ray ray;
  sl_filter filter;
  const sl_scene *scene;
  // Only walls between these places on the ray can matter. A `reach` below 0 ends the search.
  double from, reach;
  // A touch that is surely between these needs no closer look to become the best.
  double plainly_after, plainly_before;
  // Two touches closer than this may be confused by rounding a hit's point.
  double slack;
  double runner_up; // The nearest touch that is not the best, nor on its line at the same place.
  sl_isect best;    // The limit, until something is found.
  sl_wall wall;
  sl_wall tied;                     // If there is a tie: one of the walls in it.
  const struct sl_search *previous; // If set, only what comes after its best counts.
  struct sl_shortlist *list;        // For SL_GOAL_LIST.
  // The obstacle last asked whether a ray from the origin, and one back from the far end, enters
  // it.
  sl_id asked[2];
  bool enters[2];
  sl_id last_circle; // That was offered.
  sl_goal goal;
  bool found;
  bool has_tie;
  bool is_shared;     // Another obstacle ties with the best,
  bool may_be_inside; // and the ray may have come through the solid of one of them.
  bool at_junction;   // Walls that are not in line meet at the best touch.
} sl_search;

SL_INLINE void sl_search_set_best(sl_search *search, const sl_isect *isect) {
  search->best = *isect;
  search->reach = isect->t + isect->error + search->slack;
  search->plainly_before = isect->t - isect->error - search->slack;
}

// The largest coordinate of the scene and the origin.
SL_INLINE double sl_size_with(const sl_scene *scene, sl_vec2 origin) {
  const sl_box *bounds = &scene->bounds;
  double size =
      sl_max(sl_max(-bounds->min.x, -bounds->min.y), sl_max(bounds->max.x, bounds->max.y));
  return sl_max(size, sl_magnitude(origin));
}

// As sl_search.slack: a fixed share of that, in lengths of the direction.
SL_INLINE double sl_slack_of(const sl_scene *scene, sl_vec2 origin, sl_vec2 direction) {
  return 0x1p-43 * sl_size_with(scene, origin) / sl_magnitude(direction);
}

SL_INLINE void sl_search_begin(sl_search *search, const sl_scene *scene, const sl_filter *filter,
                               sl_goal goal, const sl_isect *limit) {
  search->filter = sl_filter_or_default(filter);
  search->scene = scene;
  search->from = search->plainly_after = 0;
  search->slack = sl_slack_of(scene, search->ray.origin, search->ray.direction);
  search->runner_up = HUGE_VAL;
  search->previous = NULL;
  search->asked[0] = search->asked[1] = search->last_circle = SL_NO_ID;
  search->goal = goal;
  search->found = search->has_tie = search->at_junction = search->is_shared = false;
  sl_search_set_best(search, limit);
}

// Whether this is a one-way wall that lets the ray through.
SL_INLINE bool sl_passes_one_way(const sl_exact_ray *ray, const sl_wall *wall) {
  return wall->tag & SL_WALL_ONE_WAY && sl_cross_sign(wall->a, wall->b, ray->tail, ray->head) <= 0;
}

// False only if the ray starts clear of the solid that the wall bounds.
SL_INLINE bool sl_may_start_in(const sl_search *search, const sl_wall *wall) {
  const sl_obstacle *obstacle = sl_obstacle_of(search->scene, wall->id);
  return obstacle->options.room | sl_box_holds(obstacle->bounds, search->ray.origin);
}

// The sign of the order in which two touches are reported: by place, then by obstacle.
int sl_hit_order(const sl_search *search, const sl_wall *wall, const sl_isect *isect,
                 const sl_wall *other_wall, const sl_isect *other_touch);

// Takes any wall that the filter admits, and decides exactly.
void sl_search_weigh(sl_search *search, const sl_wall *wall);

// Takes a touch that needs no closer look to become the best. False if this one does.
SL_INLINE bool sl_search_take_plain(sl_search *search, const sl_wall *wall, const sl_isect *isect) {
  if (SL_UNLIKELY(!((isect->t + isect->error < search->plainly_before) &
                    (isect->t - isect->error > search->plainly_after) &
                    !(wall->tag & SL_WALL_ONE_WAY))))
    return false;
  sl_search_set_best(search, isect);
  search->wall = *wall;
  search->found = true;
  search->has_tie = search->at_junction = search->is_shared = false;
  if (search->goal != SL_GOAL_NEAREST) search->reach = -1;
  return true;
}

// sl_search_weigh for a straight wall, with the common case inline.
SL_INLINE void sl_search_offer(sl_search *search, const sl_wall *wall) {
  sl_isect isect;
  int plain =
      sl_certify_crossing(&search->ray, sl_load_point(wall->a), sl_load_point(wall->b), &isect);
  if (SL_LIKELY(plain) && (plain < 0 || isect.t - isect.error > search->reach ||
                           sl_search_take_plain(search, wall, &isect)))
    return;
  sl_wall copy = *wall; // So that the common case need not put the wall in memory.
  sl_search_weigh(search, &copy);
}

// Offers every wall that may matter, given what a glance along the same ray found.
void sl_search_run(sl_search *search, sl_glimpse glimpse);

// False only if no loose wall comes within rounding of the ray before it crosses `wall`. Most rays
// that the glance has settled need no more than this.
bool sl_loose_may_matter(const sl_scene *scene, sl_vec2 origin, sl_vec2 direction,
                         const sl_filter *filter, const sl_wall *wall);

// Calls `visit` with each run of one tree whose box the ray passes through.
void sl_each_run_along(const sl_scene *scene, sl_partition partition, const sl_exact_ray *ray,
                       void (*visit)(void *context, const sl_run *run), void *context);

// Whether no outline that the filter admits touches the segment, other than at `from`.
bool sl_is_clear(const sl_scene *scene, const sl_filter *filter, sl_vec2 from, sl_vec2 to);

#endif
