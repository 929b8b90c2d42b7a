#include "move/depenetrate.h"

#include "move/contacts.h"
#include "move/surface.h"
#include "move/walls.h"
#include "overlap/obstacles.h"
#include "scene/solid.h"
#include "shape/least_push.h"

enum {
  DEFAULT_PUSH_SIZES = 2, // A door that is three times the mover's width still pushes it aside.
  LEAST_PUSH_SKINS = 16,  // For a mover of no size.
  DEPENETRATION_STEPS = 256,
  MOST_HOLDING_SOLIDS = 8,
  MOST_CORNER_STEPS = 3,
  PUSH_SAMPLES = 16 // Along a push, which at the default limit is eight to the mover's size.
};

// The deepest overlap among some walls.
typedef struct wall_overlap {
  double depth, skin; // 0 if there is none.
  sl_id id;
} wall_overlap;

typedef struct depenetration {
  sl_push_problem problem;
  sl_move_state *move;
  bool ignores_moving;
  wall_overlap deepest;
  unsigned solid_count;
  const sl_obstacle *solids[MOST_HOLDING_SOLIDS]; // Those that the mover's centre must leave.
} depenetration;

// Whether the wall has a say in the push. A one-way wall does if the mover is in front of it, or
// has got into it from the front otherwise than by passing through: by rounding, or as the wall
// moved.
static bool wall_confines(const depenetration *task, const sl_near_wall *wall) {
  const sl_move_state *move = task->move;
  if (task->ignores_moving && sl_obstacle_of(move->scene, wall->id)->options.moving) return false;
  if (!sl_is_one_way(wall)) return true;
  sl_proximity near = sl_cobstacle_proximity(&wall->shape, move->position);
  // Being rounded out of one that it was passing is not clearing it: there may be no room there.
  if (move->memory
          ? near.distance <= move->misplacement && sl_was_passing(move->memory, wall->id, wall->tag)
          : sl_is_overlap(wall, near.distance) && -near.distance > move->misplacement)
    return false;
  return sl_wall_holds_at(move, wall, move->position, &near, (sl_vec2){0, 0}) ||
         sl_holds_past_joint(move, wall, near.normal);
}

static bool must_leave(const depenetration *task, sl_id id) {
  for (unsigned i = 0; i < task->solid_count; i++)
    if (task->solids[i]->id == id) return true;
  return false;
}

// ---- What the mover starts in ----

typedef struct overlap_search {
  const depenetration *task;
  sl_id only; // SL_NO_ID for every obstacle.
  wall_overlap found;
} overlap_search;

static void keep_deepest_overlap(void *context, sl_near_wall *wall) {
  overlap_search *search = context;
  if (search->only != SL_NO_ID && wall->id != search->only) return;
  double depth = -sl_wall_proximity(wall, search->task->move->position).distance;
  if (!sl_is_overlap(wall, -depth) || !wall_confines(search->task, wall)) return;
  wall_overlap *found = &search->found;
  if (depth > found->depth || (depth == found->depth && wall->id < found->id)) found->id = wall->id;
  found->depth = sl_max(found->depth, depth);
  found->skin = sl_max(found->skin, wall->shape.skin);
}

static wall_overlap find_overlap(const depenetration *task, sl_id only) {
  overlap_search search = {task, only, {0, 0, SL_NO_ID}};
  sl_vec2 at = task->move->position;
  sl_each_near_wall(task->move, (sl_box){at, at}, keep_deepest_overlap, &search);
  return search.found;
}

static bool list_if_holding(void *context, const sl_obstacle *obstacle) {
  depenetration *task = context;
  const sl_move_state *move = task->move;
  if (!sl_has_edged_solid(obstacle) || (task->ignores_moving && obstacle->options.moving))
    return true;
  bool swallows = sl_can_swallow(move, obstacle);
  if (!swallows && task->deepest.depth == 0) return true;
  double least_depth = swallows || obstacle->options.room ? 0 : move->misplacement;
  if (!(swallows && move->mover) && find_overlap(task, obstacle->id).depth <= least_depth)
    return true;
  if (sl_obstacle_contains(move->scene, obstacle, sl_add(move->position, move->body.center)))
    task->solids[task->solid_count++] = obstacle;
  return task->solid_count < MOST_HOLDING_SOLIDS;
}

// ---- Whether a push crosses a wall ----

typedef struct crossing_search {
  const depenetration *task;
  sl_vec2 from, to; // The path of the mover's centre.
  bool found;
} crossing_search;

static void find_crossed_wall(void *context, sl_near_wall *wall) {
  crossing_search *search = context;
  sl_vec2 a = wall->shape.a;
  sl_vec2 b = wall->shape.b;
  search->found |=
      sl_orient(a, b, search->from) * sl_orient(a, b, search->to) < 0 &&
      sl_orient(search->from, search->to, a) * sl_orient(search->from, search->to, b) <= 0 &&
      !must_leave(search->task, wall->id) && wall_confines(search->task, wall);
}

// Looks for the wall that a position is deepest in, among those that the mover starts clear of.
typedef struct intrusion_search {
  const depenetration *task;
  sl_vec2 position;
  sl_proximity deepest; // Its distance is 0 if there is none.
} intrusion_search;

static void keep_deepest_intrusion(void *context, sl_near_wall *wall) {
  intrusion_search *search = context;
  const depenetration *task = search->task;
  sl_proximity near = sl_cobstacle_proximity(&wall->shape, search->position);
  if (near.distance >= search->deepest.distance || !sl_is_overlap(wall, near.distance)) return;
  // On its way out from under a door it passes the door's other edges, at the depth that it has.
  bool is_pusher =
      wall->id == task->deepest.id || sl_obstacle_of(task->move->scene, wall->id)->options.moving;
  if (is_pusher && !sl_is_overlap(wall, near.distance + task->deepest.depth)) return;
  if (!must_leave(task, wall->id) && wall_confines(task, wall) &&
      !sl_is_overlap(wall, sl_cobstacle_proximity(&wall->shape, task->move->position).distance))
    search->deepest = near;
}

static sl_proximity find_intrusion(const depenetration *task, sl_vec2 position) {
  intrusion_search search = {.task = task, .position = position};
  sl_each_near_wall(task->move, (sl_box){position, position}, keep_deepest_intrusion, &search);
  return search.deepest;
}

// Whether a position is free, or only cuts a corner that has room beside it. Each of the edges that
// meet at that corner may take a step of its own to leave.
static bool has_room_near(const depenetration *task, sl_vec2 position) {
  for (unsigned steps = 0; steps <= MOST_CORNER_STEPS; steps++) {
    sl_proximity cut = find_intrusion(task, position);
    if (cut.distance == 0) return true;
    if (-cut.distance > task->move->body.thickness / 4) return false;
    position = sl_step(position, cut.normal, -cut.distance);
  }
  return false;
}

// A straight push may cut a corner that the mover would really slide round. It squeezes through a
// gap if there is no room beside that corner.
static bool squeezes_through(const depenetration *task, sl_vec2 end) {
  sl_vec2 start = task->move->position;
  sl_vec2 push = sl_sub(end, start);
  if (sl_length(push) <= task->move->body.thickness / PUSH_SAMPLES) return false;
  for (unsigned i = 1; i < PUSH_SAMPLES; i++)
    if (!has_room_near(task, sl_step(start, push, (double)i / PUSH_SAMPLES))) return true;
  return false;
}

static bool accepts_push(sl_push_problem *problem, sl_vec2 end) {
  const depenetration *task = (depenetration *)problem;
  sl_move_state *move = task->move;
  crossing_search path = {task, sl_add(move->position, move->body.center),
                          sl_add(end, move->body.center), false};
  for (unsigned i = 0; i < task->solid_count; i++)
    if (sl_obstacle_contains(move->scene, task->solids[i], path.to)) return false;
  sl_each_near_wall(move, sl_box_of(move->position, end), find_crossed_wall, &path);
  return !path.found && !squeezes_through(task, end);
}

// ---- The search ----

typedef struct wall_offers {
  const depenetration *task;
  sl_push_probe *probe;
} wall_offers;

static void offer_confining_wall(void *context, sl_near_wall *wall) {
  const wall_offers *offers = context;
  if (wall_confines(offers->task, wall)) sl_push_offer(offers->probe, &wall->shape);
}

static void offer_confining_walls(sl_push_problem *problem, sl_vec2 point, double range,
                                  sl_push_probe *probe) {
  wall_offers offers = {(depenetration *)problem, probe};
  sl_each_near_wall(offers.task->move, sl_box_padded((sl_box){point, point}, range),
                    offer_confining_wall, &offers);
}

static double longest_push(const sl_move_state *move) {
  return move->mover && move->mover->max_push > 0 ? move->mover->max_push
                                                  : DEFAULT_PUSH_SIZES * move->body.size;
}

static sl_freedom push_clear(sl_move_state *move, bool ignores_moving) {
  depenetration task;
  task.move = move;
  task.ignores_moving = ignores_moving;
  task.solid_count = 0;
  task.deepest = find_overlap(&task, SL_NO_ID);
  sl_vec2 center = sl_add(move->position, move->body.center);
  sl_box spot = {center, center};
  if (task.deepest.depth > 0 || (move->mover && move->cache.may_hold_center))
    sl_each_obstacle_in_box(move->scene, spot, &move->filter, list_if_holding, &task);
  else if (move->mover)
    sl_each_wide_obstacle_in_box(move->scene, spot, &move->filter, list_if_holding, &task);
  if (task.deepest.depth == 0 && task.solid_count == 0) return SL_CLEAR;

  double limit = longest_push(move) + LEAST_PUSH_SKINS * task.deepest.skin;
  task.problem = (sl_push_problem){offer_confining_walls, accepts_push, move->position, limit,
                                   DEPENETRATION_STEPS};
  sl_vec2 end;
  if (!sl_least_push(&task.problem, &end)) return task.solid_count ? SL_BURIED : SL_PINCHED;
  move->position = end;
  if (move->mover) sl_note_touches(move);
  return SL_CLEAR;
}

static bool run_stands_still(void *context, const sl_run *run) {
  const sl_move_state *move = context;
  return !sl_obstacle_of(move->scene, run->id)->options.moving;
}

sl_freedom sl_depenetrate(sl_move_state *move) {
  sl_freedom freedom = push_clear(move, false);
  if (freedom == SL_CLEAR) return freedom;
  // With nothing that moves nearby, a second search would fail as the first did.
  sl_box around = sl_box_padded((sl_box){sl_add(move->position, move->body.box.min),
                                         sl_add(move->position, move->body.box.max)},
                                longest_push(move));
  if (!sl_each_run_in_box(move->scene, around, &move->filter, run_stands_still, move))
    push_clear(move, true);
  return freedom;
}
