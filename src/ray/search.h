// The exact search for what stops a ray. traverse.c offers it walls, in any order and any number of
// times; search.c knows the rules, and keeps the best.
#ifndef SL_RAY_SEARCH_H
#define SL_RAY_SEARCH_H

#include "ray/tie.h"
#include "scene/state.h"

typedef enum sl_goal {
  SL_GOAL_NEAREST, // The first hit, up to and including the limit.
  SL_GOAL_SIGHT,   // Anything that blocks sight between the origin and the limit.
  SL_GOAL_CONTACT, // Any outline past the origin, up to and including the limit.
  SL_GOAL_COLLECT  // Every hit up to and including the limit, each passed to `collect`.
} sl_goal;

// A wall, in few bytes: its source, as a piece of the ray grid has it, and for a run, which edge.
typedef struct sl_wall_name {
  uint32_t source;
  uint8_t edge;
} sl_wall_name;

// Whether a ray that leaves one end of the search sets off into an obstacle's solid. It takes a
// pass over the outline to find out, and many edges may share the point.
typedef struct sl_solid_memo {
  sl_id id;
  bool enters;
} sl_solid_memo;

typedef struct sl_search {
  sl_exact_ray ray;
  sl_filter filter; // With its defaults filled in.
  const sl_scene *scene;
  sl_goal goal;
  bool found;
  bool is_done; // Nothing that is still to be offered can change the answer.

  double t_min, t_max; // Only walls between these can matter.
  double t_certain;    // A crossing that is certainly before this is the best, with no closer look.
  double slack;        // Rounding a hit's point may confuse two crossings closer than this.

  sl_isect best;    // The limit, until something is found.
  sl_wall wall;     // Of the best.
  sl_tie tie;       // The walls at the best; none, unless a second has been offered there.
  double runner_up; // The least t of any crossing after the best.

  sl_wall_name offered;   // The wall that is being offered.
  uint32_t last_box;      // The source of the last box that the ray grid offered, or SL_NONE.
  sl_solid_memo memos[2]; // At the origin, and at the limit.
  // For SL_GOAL_COLLECT. `root` is 1 for the second point that the ray shares with a circle.
  void (*collect)(struct sl_search *search, const sl_wall *wall, const sl_isect *isect,
                  unsigned root);
} sl_search;

// As sl_search.slack: the error that docs/rules.md allows a point, in units of t.
SL_INLINE double sl_slack_of(const sl_scene *scene, const sl_exact_ray *ray) {
  return SL_POINT_ERROR * sl_size_with(scene, ray->origin) / sl_magnitude(ray->direction);
}

SL_INLINE void sl_search_set_best(sl_search *search, const sl_isect *isect) {
  search->best = *isect;
  search->t_max = isect->t + isect->error + search->slack;
  search->t_certain = isect->t - isect->error - search->slack;
}

// `filter` may be NULL. `limit` is where the ray ends.
SL_INLINE void sl_search_begin(sl_search *search, const sl_scene *scene, const sl_exact_ray *ray,
                               const sl_filter *filter, sl_goal goal, const sl_isect *limit) {
  search->ray = *ray;
  search->filter = sl_filter_or_default(filter);
  search->scene = scene;
  search->goal = goal;
  search->found = search->is_done = false;
  search->t_min = 0;
  search->slack = sl_slack_of(scene, ray);
  sl_search_set_best(search, limit);
  sl_clear_tie(&search->tie);
  search->runner_up = HUGE_VAL;
  search->last_box = SL_NONE;
  search->memos[0].id = search->memos[1].id = SL_NO_ID;
}

// Among the flags of the cells that a search has passed: the ray grid cannot serve this ray. It has
// the bit of a crowded cell, which is one cause of that.
enum { SL_NEEDS_ALL_TREES = SL_CELL_CROWDED };

// Offers every wall that may matter. The ray's first `clear_steps` cells are known to hold none.
void sl_search_run(sl_search *search, int32_t clear_steps);

// Takes any wall that the filter admits, and decides exactly.
void sl_search_weigh(sl_search *search, const sl_wall *wall);

// Whether no outline that the filter admits touches the segment, other than at `from`.
bool sl_is_clear(const sl_scene *scene, const sl_filter *filter, sl_vec2 from, sl_vec2 to);
// Runs a search from one point to another, which may be the same, and says whether it finds
// nothing. False for an invalid point.
bool sl_finds_nothing_between(const sl_scene *scene, const sl_filter *filter, sl_goal goal,
                              sl_vec2 from, sl_vec2 to, int32_t clear_steps);

// Whether this is a one-way wall that lets the ray through.
SL_INLINE bool sl_passes_one_way(const sl_exact_ray *ray, const sl_wall *wall) {
  return wall->tag & SL_WALL_ONE_WAY && sl_cross_sign(wall->a, wall->b, ray->tail, ray->head) <= 0;
}

// The points that the ray shares with a wall, in order. Returns how many there are.
SL_INLINE int sl_intersect_wall(const sl_exact_ray *ray, const sl_wall *wall, sl_isect isects[2]) {
  return sl_wall_is_round(wall) ? sl_intersect_circle(ray, wall->a, wall->b.x, isects)
                                : sl_intersect_edge(ray, wall->a, wall->b, isects);
}

// Deals with a certified crossing, if that takes no closer look. False if it does.
SL_INLINE bool sl_search_take_certified(sl_search *search, const sl_wall *wall,
                                        const sl_isect *isect) {
  if (isect->t - isect->error > search->t_max) return true;
  if (SL_UNLIKELY(!((isect->t + isect->error < search->t_certain) & (isect->t > isect->error) &
                    sl_stops_every_crossing(wall->tag) & (search->goal != SL_GOAL_COLLECT))))
    return false;
  sl_search_set_best(search, isect);
  search->wall = *wall;
  search->found = true;
  search->is_done = search->goal != SL_GOAL_NEAREST;
  sl_clear_tie(&search->tie);
  return true;
}

// sl_search_weigh for a straight wall, with the common case inline.
SL_INLINE void sl_search_offer_edge(sl_search *search, const sl_wall *wall) {
  sl_isect isect;
  int crossing =
      sl_certify_crossing(&search->ray, sl_load_point(wall->a), sl_load_point(wall->b), &isect);
  if (SL_LIKELY(crossing) && (crossing < 0 || sl_search_take_certified(search, wall, &isect)))
    return;
  sl_wall copy = *wall; // So that the common case need not put the wall in memory.
  sl_search_weigh(search, &copy);
}

// The same for a circle.
void sl_search_offer_circle(sl_search *search, const sl_wall *circle);

#endif
