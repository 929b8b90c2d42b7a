// From the points that were asked for to free places.
#include "path/trips.h"

static void set_path_end(sl_pathfinder *finder, sl_path_end *end, sl_vec2 place, sl_vec2 shown,
                         bool is_asked) {
  end->places.count = 0;
  end->shown = shown;
  end->is_asked = is_asked;
  SL_TERRAIN_PUSH(&finder->graph.terrain, end->places, place);
}

// Beside a very long wall, rounding may put a place well away from the target, and behind another.
static bool is_beside_target(const sl_pathfinder *finder, const sl_free_place *place) {
  return sl_may_step(&finder->graph.terrain, finder->places.target, place->point, true);
}

// A point on an outline has a free place on each of its free sides, and may use any.
static void set_end_at_place(sl_pathfinder *finder, sl_path_end *end, sl_free_place place) {
  sl_terrain *terrain = &finder->graph.terrain;
  sl_vec2 target = finder->places.target;
  bool touches = terrain->radius == 0 && place.distance <= place.error &&
                 sl_is_crowded(terrain, target, 0, true) && is_beside_target(finder, &place);
  set_path_end(finder, end, place.point, touches ? target : place.shown, touches);
  for (double limit = place.error; touches && sl_next_place(&finder->places, limit, &place);) {
    bool is_new = is_beside_target(finder, &place);
    for (size_t i = 0; i < end->places.count; i++)
      is_new &= !sl_same(end->places.items[i], place.point);
    if (is_new) SL_TERRAIN_PUSH(terrain, end->places, place.point);
  }
}

// A step from outside the solids goes no further than can be seen.
static double longest_step_from(sl_pathfinder *finder, sl_vec2 from) {
  const sl_vertices *seen = sl_view_vertices(&finder->graph, from, HUGE_VAL, true);
  return seen ? sl_reach_of_box(seen->box, from) : 0;
}

bool sl_find_start(sl_pathfinder *finder, sl_vec2 from) {
  sl_terrain *terrain = &finder->graph.terrain;
  from = sl_flush_tiny_point(from);
  if (sl_is_free(terrain, from)) {
    set_path_end(finder, &finder->start, from, from, true);
    return !terrain->out_of_memory;
  }
  bool is_in_solid = sl_is_in_obstacle(terrain, from);
  sl_begin_places(&finder->places, terrain, from);
  for (int round = 0; round < 2; round++) {
    double limit = is_in_solid ? HUGE_VAL : 2 * terrain->radius + terrain->margin;
    if (round && !is_in_solid) limit = longest_step_from(finder, from);
    for (sl_free_place place; sl_next_place(&finder->places, limit, &place);) {
      if (!sl_may_step(terrain, from, place.point, is_in_solid)) continue;
      set_end_at_place(finder, &finder->start, place);
      return !terrain->out_of_memory;
    }
  }
  return false;
}

bool sl_find_goal(sl_pathfinder *finder, sl_vec2 to, bool is_first, double limit) {
  sl_terrain *terrain = &finder->graph.terrain;
  to = sl_flush_tiny_point(to);
  if (is_first) sl_begin_places(&finder->places, terrain, to);
  sl_free_place place;
  if (is_first && sl_is_free(terrain, to)) set_path_end(finder, &finder->goal, to, to, true);
  else if (sl_next_place(&finder->places, limit, &place))
    set_end_at_place(finder, &finder->goal, place);
  else return false;
  return !terrain->out_of_memory;
}
