#include "ray/tie.h"

static bool is_same_wall(const sl_wall *one, const sl_wall *other) {
  return one->id == other->id && sl_same(one->a, other->a) && sl_same(one->b, other->b);
}

// A point is in line with everything, and circles are if they have one centre.
static bool are_in_line(const sl_wall *one, const sl_wall *other) {
  if (sl_wall_is_point(one) || sl_wall_is_point(other)) return true;
  if (sl_wall_is_round(one) || sl_wall_is_round(other))
    return sl_wall_is_round(one) && sl_wall_is_round(other) && sl_same(one->a, other->a);
  return sl_cross_sign(one->a, one->b, other->a, other->b) == 0;
}

static bool grazes(const sl_exact_ray *ray, const sl_wall *wall) {
  sl_vec2 edge = sl_sub(wall->b, wall->a);
  return sl_wall_is_round(wall) ||
         fabs(sl_cross(ray->direction, edge)) <
             SL_GRAZING_SINE * sl_magnitude(ray->direction) * sl_magnitude(edge);
}

void sl_add_to_tie(sl_tie *tie, const sl_exact_ray *ray, const sl_wall *wall) {
  for (unsigned i = 0; i < tie->count && i < 2; i++) {
    if (is_same_wall(&tie->walls[i], wall)) return;
    tie->is_shared |= wall->id != tie->walls[i].id;
    tie->is_junction = tie->is_junction || !are_in_line(wall, &tie->walls[i]);
  }
  tie->is_grazing |= grazes(ray, wall);
  if (tie->count < 2) tie->walls[tie->count] = *wall;
  else if (sl_wall_is_point(&tie->walls[0])) tie->walls[0] = *wall;
  tie->count += tie->count < SL_TIE_MANY;
}

void sl_merge_ties(sl_tie *tie, const sl_exact_ray *ray, const sl_tie *other) {
  for (unsigned i = 0; i < other->count && i < 2; i++) sl_add_to_tie(tie, ray, &other->walls[i]);
  if (other->count == SL_TIE_MANY) tie->count = SL_TIE_MANY;
  tie->is_shared |= other->is_shared;
  tie->is_junction |= other->is_junction;
  tie->is_grazing |= other->is_grazing;
}
