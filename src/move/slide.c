// A move is a sequence of legs. Each goes straight if the motion is free, and otherwise follows the
// outline of one touched wall. In the plane, the part of a motion that a set of contacts allows
// lies along one of them, so trying each blocking wall in turn solves for all of them together.
#include "move/slide.h"

#include "move/contacts.h"
#include "move/glide.h"
#include "move/surface.h"
#include "move/walls.h"

enum {
  MOST_LEGS = 256,
  MOST_BLOCKERS = 8,       // Tried at one place. Two decide it, and the rest are their like.
  MOST_SURFACING_SKINS = 8 // Further than this, a way out of two skins runs along a gap.
};

// Steps to the wall's outline, if only rounding lies between. That is exact for a level or upright
// wall, so a mover on whole-numbered tiles rests at whole numbers.
static sl_proximity land_on(sl_move_state *move, sl_near_wall *wall) {
  sl_proximity near = sl_wall_proximity(wall, move->position);
  if (near.on_face && fabs(near.distance) <= sl_least_step(wall))
    move->position = sl_step(move->position, near.normal, -near.distance);
  return near;
}

bool sl_advance(sl_move_state *move, sl_vec2 direction, double distance, sl_wall_touch *touch) {
  sl_leg leg = sl_free_leg(direction, distance);
  sl_sweep_hit hit;
  bool blocked = sl_sweep_leg(move, &leg, &hit);
  move->position = sl_step(move->position, direction, hit.progress);
  if (!blocked) return false;
  touch->proximity = land_on(move, &hit.wall);
  touch->wall = hit.wall;
  return true;
}

// The walls that have stopped the mover where it is now. Each sweep writes to the first free place.
typedef struct blocker_list {
  unsigned count;
  sl_sweep_hit hits[MOST_BLOCKERS + 1];
} blocker_list;

// Keeps the wall of the last sweep, if it is new.
static void keep_blocker(blocker_list *list) {
  for (unsigned i = 0; i < list->count; i++)
    if (sl_cobstacles_same(&list->hits[i].wall.shape, &list->hits[list->count].wall.shape)) return;
  list->count += list->count < MOST_BLOCKERS;
}

// Whether a surface in line with the glide's lies just behind the mover.
static bool continues_a_surface(sl_move_state *move, const sl_glide *glide) {
  double back = SL_CORNER_SKINS * glide->leg.support->shape.skin;
  sl_vec2 here = move->position;
  sl_leg press = sl_free_leg(sl_negate(glide->normal), back);
  sl_sweep_hit hit;
  move->position = sl_step(here, glide->leg.direction, -back);
  bool found = sl_sweep_leg(move, &press, &hit);
  move->position = here;
  return found;
}

// At a sharp corner the mover could go along either face. A gap that was a little wider would catch
// it, so it prefers the face that it has not been following. Failing that, it prefers a floor.
static unsigned glide_preference(sl_move_state *move, const sl_glide *glide) {
  bool turns = sl_dot(glide->leg.direction, move->heading) < 1 - SL_NORMAL_TOLERANCE;
  if (!glide->is_held) return 0;
  if (!continues_a_surface(move, glide)) return 3U + glide->on_floor;
  return 1U + turns;
}

// Writes the ways along the wall, the best first, and returns how many.
static unsigned plan_glides(sl_move_state *move, sl_near_wall *wall, sl_vec2 motion, bool walks,
                            sl_glide glides[SL_MOST_SIDES]) {
  sl_proximity nearest = sl_wall_proximity(wall, move->position);
  sl_proximity sides[SL_MOST_SIDES];
  unsigned side_count = sl_touched_sides(wall, move->position, &nearest, sides);
  if (side_count == 1) sl_note_press(move, wall, sides[0].normal);
  unsigned count = 0;
  for (unsigned i = 0; i < side_count; i++)
    count += sl_plan_glide(move, wall, sides[i], motion, walks, &glides[count]);
  if (count < 2) return count;
  unsigned first = glide_preference(move, &glides[0]);
  unsigned second = glide_preference(move, &glides[1]);
  if (second != first ? second > first : glides[1].speed > glides[0].speed) {
    sl_glide better = glides[1];
    glides[1] = glides[0];
    glides[0] = better;
  }
  return count;
}

// Follows the glide as far as it is free, and takes what that used from the motion. False if it
// goes nowhere; then the wall that is in its way joins the list.
static bool follow_glide(sl_move_state *move, const sl_glide *glide, sl_vec2 *motion,
                         blocker_list *blockers) {
  sl_sweep_hit *hit = &blockers->hits[blockers->count];
  bool blocked = sl_sweep_leg(move, &glide->leg, hit);
  sl_vec2 start = move->position;
  sl_vec2 end = sl_leg_point(&glide->leg, start, hit->progress);
  if (sl_magnitude(sl_sub(end, start)) <=
      sl_least_step(blocked ? &hit->wall : glide->leg.support)) {
    if (blocked) keep_blocker(blockers);
    return false;
  }
  if (glide->is_held) sl_note_press(move, glide->leg.support, glide->normal);
  double share = sl_glide_share(move, glide, *motion, start, end, hit->progress);
  *motion = sl_scale(*motion, sl_max(1 - share, 0));
  move->position = end;
  move->heading = glide->leg.direction;
  move->stood |= glide->on_floor;
  if (glide->on_floor && glide->leg.turn == 0 && hit->progress < glide->leg.horizon)
    move->walked_to = end;
  if (blocked) land_on(move, &hit->wall);
  return true;
}

// Takes one leg along the wall that has stopped the motion, or along another that is touched here.
static bool glide_along_any(sl_move_state *move, blocker_list *blockers, sl_vec2 *motion,
                            bool walks) {
  blockers->count = 1;
  for (unsigned i = 0; i < blockers->count; i++) {
    sl_glide glides[SL_MOST_SIDES];
    unsigned count = plan_glides(move, &blockers->hits[i].wall, *motion, walks, glides);
    for (unsigned k = 0; k < count; k++)
      if (follow_glide(move, &glides[k], motion, blockers)) return true;
  }
  return false;
}

bool sl_slide_by(sl_move_state *move, sl_vec2 motion, bool walks) {
  blocker_list blockers;
  sl_sweep_hit *hit = &blockers.hits[0];
  double least = 0; // A motion of any length is tried once. What legs leave of it may be rounding.
  for (unsigned legs = 0; legs < MOST_LEGS; legs++) {
    double length = sl_length(motion);
    if (length <= least) return true;
    sl_leg leg = sl_free_leg((sl_vec2){motion.x / length, motion.y / length}, length);
    if (!sl_sweep_leg(move, &leg, hit)) {
      move->position = sl_add(move->position, motion);
      return true;
    }
    least = sl_least_step(&hit->wall);
    if (hit->progress > hit->wall.shape.rounding) {
      move->position = sl_step(move->position, leg.direction, hit->progress);
      motion = sl_scale(motion, 1 - hit->progress / length);
      land_on(move, &hit->wall);
    }
    if (!glide_along_any(move, &blockers, &motion, walks)) return false;
  }
  return true;
}

// Looks for the wall that a position has sunk furthest into.
typedef struct sinking_search {
  const sl_move_state *move;
  sl_vec2 position;
  bool found;
  sl_wall_touch deepest;
} sinking_search;

static void keep_deepest_sinking(void *context, sl_near_wall *wall) {
  sinking_search *search = context;
  sl_proximity near = sl_wall_proximity(wall, search->position);
  if (near.distance >= -SL_DRIFT_ROUNDINGS * wall->shape.rounding ||
      (sl_is_one_way(wall) && sl_is_overlap(wall, near.distance)) ||
      !sl_wall_holds(search->move, wall, near.normal))
    return;
  double deepest = search->found ? search->deepest.proximity.distance : 0;
  if (near.distance > deepest ||
      (near.distance == deepest &&
       !sl_near_wall_precedes(search->move, wall, &search->deepest.wall)))
    return;
  search->found = true;
  search->deepest = (sl_wall_touch){*wall, near};
}

static bool find_sinking(sl_move_state *move, sl_vec2 position, sinking_search *search) {
  search->move = move;
  search->position = position;
  search->found = false;
  sl_each_near_wall(move, (sl_box){position, position}, keep_deepest_sinking, search);
  return search->found;
}

void sl_resurface(sl_move_state *move) {
  sinking_search search;
  if (!find_sinking(move, move->position, &search)) return;
  sl_proximity first = search.deepest.proximity;
  if (sl_is_overlap(&search.deepest.wall, first.distance)) return;
  double most = MOST_SURFACING_SKINS * search.deepest.wall.shape.skin;
  sl_vec2 raised = sl_step(move->position, first.normal, -first.distance);
  if (find_sinking(move, raised, &search)) {
    // Go along the first wall until clear of the second.
    sl_proximity second = search.deepest.proximity;
    double along = -second.distance / sl_cross(first.normal, second.normal);
    if (!(fabs(along) <= most)) return;
    sl_vec2 slid = sl_step(raised, sl_perp(first.normal), along);
    double left = find_sinking(move, slid, &search) ? search.deepest.proximity.distance : 0;
    if (left < first.distance / 2) return;
    // In a gap that is a little too narrow, that only goes from one side to the other, and back on
    // the next move.
    if (left > second.distance / 2 || second.distance < first.distance / 2) raised = slid;
  }
  move->position = raised;
}
