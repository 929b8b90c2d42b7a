// A move from start to end: ride the floor, get clear of overlaps, spend the motion, and report.
#include "move/contacts.h"
#include "move/depenetrate.h"
#include "move/ride.h"
#include "move/slide.h"
#include "move/walk.h"
#include "move/walls.h"

// Rounding to whole numbers moves a point by up to half the diagonal of a unit square.
#define WHOLE_NUMBER_ROUNDING 0.7072

sl_mover sl_mover_at(const sl_shape *shape, sl_vec2 position) {
  return (sl_mover){.shape = *shape, .position = position, .max_slope = SL_PI / 4};
}

// For a top-down mover with no past. The body is already set.
static void begin_move(sl_move_state *move, const sl_scene *scene, const sl_filter *filter,
                       sl_vec2 position) {
  move->scene = scene;
  move->filter = sl_filter_or_default(filter);
  move->position = position;
  move->heading = move->up = move->pressed_normal = (sl_vec2){0, 0};
  move->walked_to = (sl_vec2){HUGE_VAL, HUGE_VAL};
  move->mover = NULL;
  move->memory = NULL;
  move->steepest = (sl_vec2){1, 0};
  move->step_height = 0;
  move->drop_through = move->stood = move->wedged = false;
  move->carrier = move->pressed_id = SL_NO_ID;
  move->met_count = 0;
  move->cache.box = sl_box_empty();
  bool is_whole =
      position.x == (double)(int64_t)position.x && position.y == (double)(int64_t)position.y;
  move->misplacement = is_whole ? sl_min(WHOLE_NUMBER_ROUNDING, move->body.thickness / 4) : 0;
}

static void adopt_mover(sl_move_state *move, const sl_mover *mover) {
  move->mover = mover;
  if (mover->up.x != 0 || mover->up.y != 0) {
    move->up = sl_unit_or_zero(mover->up);
    move->steepest = sl_direction(mover->max_slope);
  }
  move->step_height = mover->step_height;
  move->drop_through = mover->drop_through;
  // One that the caller has nudged keeps its past. One that was put somewhere else starts afresh.
  double nudge = sl_length(sl_sub(mover->position, mover->memory.position));
  if (!mover->memory.has_moved || !(nudge <= move->body.thickness / 2)) return;
  move->memory = &mover->memory;
  move->misplacement = nudge;
  move->heading = mover->memory.heading;
}

// A slide along one line ends within the disc that has the motion as its diameter (Thales), so that
// disc's walls serve most moves. Others gather more as they go.
static void gather_for_motion(sl_move_state *move, sl_vec2 motion) {
  sl_vec2 middle = sl_step(move->position, motion, 0.5);
  double range = sl_length(motion) / 2 + sl_least_step_here(move);
  if (sl_has_gravity(move))
    range = 2 * range + move->step_height + move->misplacement + move->body.thickness / 16;
  sl_gather_walls(move, sl_box_padded((sl_box){middle, middle}, range));
}

// Returns false if the mover is crushed.
static bool perform_move(sl_move_state *move, sl_vec2 motion) {
  sl_vec2 start = move->position;
  bool walks = sl_has_gravity(move);
  if (walks) sl_ride_floor(move);
  gather_for_motion(move, motion);
  sl_vec2 unpushed = move->position;
  sl_freedom freedom = sl_depenetrate(move);
  // What is within one wall's skin may be through that of the next, and a one-way wall would let it
  // by.
  if (walks) sl_resurface(move);
  // Nothing inside a solid would stop a fall, so a buried mover can only go sideways.
  if (freedom == SL_BURIED) motion = sl_step(motion, move->up, -sl_dot(move->up, motion));
  if (walks && freedom != SL_BURIED) sl_walk_by(move, motion, unpushed);
  else sl_slide_by(move, motion, walks);
  sl_resurface(move);
  // A mover that walls hold still keeps its very bits.
  if ((move->pressed_id != SL_NO_ID || sl_same(motion, (sl_vec2){0, 0})) &&
      sl_magnitude(sl_sub(move->position, start)) <= sl_least_step_here(move) / 2)
    move->position = start;
  return freedom == SL_CLEAR;
}

static sl_status check_mover_length(double length) {
  if (length >= 0 && length <= SL_MAX_COORDINATE) return SL_OK;
  if (!isfinite(length)) return SL_ERROR_NOT_FINITE;
  return length < 0 ? SL_ERROR_NEGATIVE : SL_ERROR_TOO_LARGE;
}

static sl_status check_move(const sl_mover *mover, sl_vec2 motion) {
  sl_status status = sl_point_check(motion);
  if (status == SL_OK) status = sl_point_check(mover->position);
  if (status == SL_OK) status = sl_point_check(mover->up);
  if (status == SL_OK) status = check_mover_length(mover->radius);
  if (status == SL_OK) status = check_mover_length(mover->step_height);
  if (status == SL_OK) status = check_mover_length(mover->max_push);
  if (status == SL_OK) status = check_mover_length(mover->max_slope);
  if (status != SL_OK) return status;
  return mover->max_slope < SL_PI / 2 - SL_NORMAL_TOLERANCE ? SL_OK : SL_ERROR_ARGUMENT;
}

sl_status sl_move(const sl_scene *scene, sl_mover *mover, sl_vec2 motion, const sl_filter *filter) {
  sl_move_state move; // Its arrays are too large to clear.
  sl_status status = check_move(mover, motion);
  if (status == SL_OK) status = sl_mover_body_of(&mover->shape, mover->radius, &move.body);
  if (status != SL_OK) return status;
  begin_move(&move, scene, filter, mover->position);
  adopt_mover(&move, mover);
  mover->crushed = !perform_move(&move, motion);
  sl_report_move(&move, mover);
  return SL_OK;
}

bool sl_move_and_slide(const sl_scene *scene, sl_vec2 center, double radius, sl_vec2 motion,
                       const sl_filter *filter, sl_slide *slide) {
  if (!sl_point_is_valid(center) || !sl_point_is_valid(motion) ||
      check_mover_length(radius) != SL_OK)
    return false;
  sl_move_state move;
  sl_mover_body_of_disc((sl_vec2){0, 0}, radius, &move.body);
  begin_move(&move, scene, filter, center);
  perform_move(&move, motion);
  *slide = (sl_slide){move.position, sl_add(move.pressed_normal, (sl_vec2){0, 0}), move.pressed_id};
  return true;
}
