#include "eye.h"

#include "picture/framing.h"

enum { PLACES_A_SIDE = 24, RAYS = 32 };

bool is_inside_solid(const map *m, sl_vec2 point, const sl_filter *filter) {
  // Thousands of roundings, and still far below any size that a map has.
  double step = 1e-12 * (1 + fabs(point.x) + fabs(point.y));
  for (int i = 0; i < 4; i++) {
    sl_vec2 near = {point.x + (i & 1 ? step : -step), point.y + (i & 2 ? 0.7 : -0.7) * step};
    if (sl_obstacles_at(m->scene, near, filter, NULL, 0) == 0) return false;
  }
  return true;
}

/// The geometric mean of how far rays get, which favours the middle of a room. Rays that escape
/// count as short ones, as the outside of a map is seldom where the game is played.
static double score_place(const map *m, sl_vec2 place, double extent, double *angle) {
  if (sl_obstacles_at(m->scene, place, NULL, NULL, 0) > 0) return -HUGE_VAL;
  double score = 0, farthest = 0;
  for (int i = 0; i < RAYS; i++) {
    double way = 2 * SL_PI * i / RAYS;
    sl_ray ray = sl_ray_along(place, sl_direction(way));
    sl_hit hit;
    bool hits = sl_cast(m->scene, &ray, NULL, &hit);
    score += log(hits ? hit.distance / extent : 0.02);
    if (!hits || hit.distance <= farthest) continue;
    farthest = hit.distance;
    *angle = way;
  }
  return score;
}

sl_vec2 find_open_place(const map *m, double *angle) {
  sl_box bounds = m->summary.bounds;
  if (box_extent(bounds) < 0) bounds = (sl_box){{0, 0}, m->level->place.size};
  double extent = box_extent(bounds) > 0 ? box_extent(bounds) : 1;
  *angle = 0;
  if (m->summary.obstacles == 0) return box_middle(bounds);
  // If all is solid within the bounds, or they are flat, the best place is beside them.
  sl_vec2 best = {bounds.min.x - extent / 4, box_middle(bounds).y - extent / 4};
  double best_score = -HUGE_VAL;
  for (int row = 0; row < PLACES_A_SIDE; row++) {
    for (int column = 0; column < PLACES_A_SIDE; column++) {
      // The odd offsets keep the places off the lines of a grid of tiles.
      sl_vec2 place = {bounds.min.x +
                           (bounds.max.x - bounds.min.x) * (column + 0.47) / PLACES_A_SIDE,
                       bounds.min.y + (bounds.max.y - bounds.min.y) * (row + 0.53) / PLACES_A_SIDE};
      double way = 0, score = score_place(m, place, extent, &way);
      if (score <= best_score) continue;
      best = place;
      best_score = score;
      *angle = way;
    }
  }
  return best;
}
