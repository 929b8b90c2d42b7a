#include "move/walk.h"

#include "move/contacts.h"
#include "move/slide.h"
#include "move/surface.h"

enum { MOST_STAIRS = 16 }; // Climbed in one move.

// Goes down by up to `distance`, if that ends on a floor.
static bool drop_to_floor(sl_move_state *move, double distance, sl_vec2 *contact) {
  sl_vec2 start = move->position;
  sl_wall_touch touch;
  if (sl_advance(move, sl_negate(move->up), distance, &touch)) {
    sl_proximity sides[SL_MOST_SIDES];
    for (unsigned i = sl_touched_sides(&touch.wall, move->position, &touch.proximity, sides);
         i--;) {
      if (sl_contact_kind_of(move, &touch.wall, sides[i].normal) != SL_CONTACT_FLOOR) continue;
      if (contact) *contact = sl_contact_point(move, &touch.wall, sides[i].normal);
      return true;
    }
  }
  move->position = start;
  return false;
}

// The largest skin of a wall, unless the mover is flat.
static double thickest_skin(const sl_move_state *move) {
  return SL_SKIN_PER_THICKNESS * move->body.thickness + sl_least_step_here(move);
}

// Goes up, across and down again. False, with the mover left anywhere, if that climbs no step.
static bool climb_step(sl_move_state *move, double sideways) {
  sl_vec2 start = move->position;
  sl_wall_touch touch;
  sl_advance(move, move->up, move->step_height, &touch);
  double rise = sl_dot(move->up, sl_sub(move->position, start));
  sl_vec2 ahead = sl_scale(sl_perp(move->up), sideways < 0 ? -1 : 1);
  sl_advance(move, ahead, fabs(sideways), &touch);
  sl_vec2 tread;
  if (sl_dot(ahead, sl_sub(move->position, start)) <= sl_least_step_here(move) ||
      !drop_to_floor(move, rise + thickest_skin(move), &tread))
    return false;
  // A round foot can land on an edge that is higher than it rose.
  double climbed = sl_dot(move->up, sl_sub(move->position, start));
  return climbed + sl_height_above_feet(move, tread) <= move->step_height + thickest_skin(move);
}

static bool has_met(const sl_move_state *move, unsigned since, sl_contact_kind kind) {
  for (unsigned i = since; i < move->met_count; i++)
    if (move->met[i].kind == kind) return true;
  return false;
}

// Spends on steps the sideways motion that walls have stopped. `goal` is where it would have led.
// The risers that it climbs, which were met since `first_met`, are not reported as walls.
static void climb_steps(sl_move_state *move, sl_vec2 goal, double way, unsigned first_met) {
  for (unsigned stairs = 0; stairs < MOST_STAIRS; stairs++) {
    sl_vec2 stopped = move->position;
    double left = sl_cross(move->up, sl_sub(goal, stopped));
    if (left * way <= sl_least_step_here(move)) return;
    if (!drop_to_floor(move, thickest_skin(move), NULL) || !climb_step(move, left)) {
      move->position = stopped;
      return;
    }
    unsigned kept = first_met;
    for (unsigned i = first_met; i < move->met_count; i++)
      if (move->met[i].kind != SL_CONTACT_WALL) move->met[kept++] = move->met[i];
    move->met_count = kept;
    left = sl_cross(move->up, sl_sub(goal, move->position));
    if (left * way > sl_least_step_here(move))
      sl_slide_by(move, sl_scale(sl_perp(move->up), left), true);
  }
}

// Whether walls keep it from falling, however steep they are.
static bool is_wedged(sl_move_state *move) {
  sl_vec2 here = move->position;
  sl_vec2 heading = move->heading;
  unsigned met_count = move->met_count;
  bool stopped = !sl_slide_by(move, sl_scale(move->up, -thickest_skin(move)), true);
  move->position = here;
  move->heading = heading;
  move->met_count = met_count;
  return stopped;
}

// Follows a floor that has fallen away by no more than the steepest slope and one step.
static bool keep_to_floor(sl_move_state *move, sl_vec2 start, sl_vec2 unpushed) {
  double sideways = fabs(sl_cross(move->up, sl_sub(move->position, start))) +
                    fabs(sl_cross(move->up, sl_sub(start, unpushed))) + move->misplacement;
  double fall = sideways * (move->steepest.y + SL_NORMAL_TOLERANCE) / move->steepest.x;
  return drop_to_floor(move, fall + move->step_height + move->misplacement + thickest_skin(move),
                       NULL);
}

void sl_walk_by(sl_move_state *move, sl_vec2 motion, sl_vec2 unpushed) {
  sl_vec2 start = move->position;
  unsigned first_met = move->met_count;
  bool jumps = sl_dot(move->up, motion) > sl_least_step_here(move);
  move->stood = has_met(move, 0, SL_CONTACT_FLOOR) ||
                (move->memory ? move->memory->floor != SL_NO_ID
                              : drop_to_floor(move, thickest_skin(move), NULL));
  move->position = start;
  bool stopped = !sl_slide_by(move, motion, true);
  if (jumps) return;
  if (move->step_height > 0)
    climb_steps(move, sl_add(start, motion), sl_sign(sl_cross(move->up, motion)), first_met);
  if (sl_same(move->position, move->walked_to)) return;
  bool stood = move->stood || has_met(move, first_met, SL_CONTACT_FLOOR);
  if (stood && keep_to_floor(move, start, unpushed)) return;
  move->wedged = (stood || stopped) && is_wedged(move);
}
