#include "path/site.h"

#include "scene/solid.h"

typedef struct corner_finder {
  sl_site *site;
  sl_id mover;
  sl_id solid; // An obstacle with a solid that has a wall here.
  bool is_touched;
} corner_finder;

// Takes in the wall from the centre to `end`. False if the cone would reach a half turn.
static bool widen_cone(sl_site *site, sl_vec2 end) {
  sl_vec2 center = site->center;
  if (sl_same(end, center)) return true;
  if (sl_same(site->cone[0], center)) {
    site->cone[0] = site->cone[1] = end;
    return true;
  }
  int from_first = sl_orient(center, site->cone[0], end);
  int from_last = sl_orient(center, site->cone[1], end);
  if (!from_first && !from_last) return sl_dot_sign(center, site->cone[0], center, end) > 0;
  if (from_first == from_last) site->cone[from_first > 0] = end;
  return from_first >= from_last;
}

static bool keeps_corner_convex(void *context, const sl_barrier *barrier) {
  corner_finder *finder = context;
  sl_site *site = finder->site;
  if (barrier->kind != SL_BARRIER_FIXED && barrier->id != finder->mover) return true;
  if (barrier->form != SL_FORM_EDGE || !sl_on_segment(barrier->a, barrier->b, site->center))
    return true;
  finder->is_touched = true;
  if (barrier->is_one_way) return true;
  if (barrier->is_solid) finder->solid = barrier->id;
  return widen_cone(site, barrier->a) && widen_cone(site, barrier->b);
}

bool sl_find_corner(const sl_terrain *terrain, sl_vec2 point, sl_id mover, sl_site *site) {
  *site = sl_bare_site(point, 0);
  corner_finder finder = {site, mover, SL_NO_ID, false};
  if (!sl_each_barrier_near(terrain, SL_BARRIER_ANY, point, point, 0, keeps_corner_convex, &finder))
    return false;
  if (finder.solid == SL_NO_ID || sl_same(site->cone[0], point)) return finder.is_touched;
  // Seen from within the solid, a concave corner would be convex.
  sl_exact_ray outwards = {point, site->cone[0], point, sl_sub(point, site->cone[0])};
  return !sl_enters_solid(terrain->scene, sl_obstacle_of(terrain->scene, finder.solid), &outwards);
}

typedef struct wall_follower {
  sl_vec2 from, point;
} wall_follower;

static bool stays_at_point(void *context, const sl_barrier *barrier) {
  wall_follower *follower = context;
  sl_vec2 from = follower->from;
  sl_vec2 point = follower->point;
  if (barrier->form != SL_FORM_EDGE || !sl_on_segment(barrier->a, barrier->b, point)) return true;
  for (int i = 0; i < 2; i++) {
    sl_vec2 end = i ? barrier->b : barrier->a;
    if (sl_orient(from, point, end) != 0 || sl_dot_sign(from, point, point, end) <= 0) continue;
    follower->point = end;
    return false;
  }
  return true;
}

bool sl_follow_wall(const sl_terrain *terrain, sl_vec2 from, sl_vec2 *point) {
  wall_follower follower = {from, *point};
  bool stays =
      sl_each_barrier_near(terrain, SL_BARRIER_FIXED, *point, *point, 0, stays_at_point, &follower);
  *point = follower.point;
  return !stays;
}
