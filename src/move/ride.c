// A floor's motion is read from three marks on it, and not from its pose, so that one which is
// moved by being given a new shape each frame carries too. A floor whose marks have moved apart has
// changed its shape, and only pushes.
#include "move/ride.h"

#include "move/slide.h"
#include "scene/geometry.h"

enum { FLOOR_MARKS = 3 };

// Marks are as far apart as before if the difference is below this share of their coordinates: a
// few roundings to float32.
#define RIGID_TOLERANCE 0x1p-20

static void find_floor_marks(const sl_obstacle *floor, sl_vec2 marks[FLOOR_MARKS]) {
  const sl_outline *outline = &floor->outline;
  if (floor->tiles || floor->kind == SL_CIRCLE) {
    marks[0] = floor->tiles ? sl_obstacle_position(floor) : outline->points[0];
    marks[1] = marks[2] = sl_add(marks[0], sl_turn_of(sl_obstacle_angle(floor)));
    return;
  }
  for (uint32_t i = 0; i < FLOOR_MARKS; i++)
    marks[i] = outline->points[outline->count * i / FLOOR_MARKS];
}

void sl_remember_floor(const sl_scene *scene, sl_mover *mover) {
  sl_mover_memory *memory = &mover->memory;
  memory->floor = mover->on_floor ? mover->contacts[0].id : SL_NO_ID;
  if (!mover->on_floor) return;
  memory->floor_point = mover->contacts[0].point;
  find_floor_marks(sl_obstacle_of(scene, memory->floor), memory->floor_marks);
}

// Finds the unit vector that +x has become. False if the marks have not kept their distances.
static bool find_rigid_turn(const sl_vec2 *before, const sl_vec2 *now, sl_vec2 *turn) {
  double longest = 0;
  *turn = (sl_vec2){1, 0};
  for (unsigned i = 0; i < FLOOR_MARKS; i++) {
    unsigned next = (i + 1) % FLOOR_MARKS;
    sl_vec2 was = sl_sub(before[next], before[i]);
    sl_vec2 is = sl_sub(now[next], now[i]);
    double length = sl_length(was);
    if (fabs(sl_length(is) - length) > RIGID_TOLERANCE * (sl_magnitude(now[i]) + length))
      return false;
    if (length <= longest) continue;
    longest = length;
    *turn = sl_unit_or_zero((sl_vec2){sl_dot(was, is), sl_cross(was, is)});
  }
  return true;
}

void sl_ride_floor(sl_move_state *move) {
  const sl_mover_memory *memory = move->memory;
  const sl_obstacle *floor = memory ? sl_find_obstacle(move->scene, memory->floor) : NULL;
  if (!floor || !floor->enabled ||
      !sl_filter_admits(&move->filter, floor->options.layers, floor->id))
    return;
  const sl_vec2 *before = memory->floor_marks;
  sl_vec2 now[FLOOR_MARKS];
  find_floor_marks(floor, now);
  sl_vec2 turn;
  if ((sl_same(now[0], before[0]) && sl_same(now[1], before[1]) && sl_same(now[2], before[2])) ||
      !find_rigid_turn(before, now, &turn))
    return;
  sl_vec2 arm = sl_sub(memory->floor_point, before[0]);
  sl_vec2 shift = sl_add(sl_sub(now[0], before[0]), sl_sub(sl_rotate(arm, turn), arm));
  // The mover stays upright, so the floor may have tilted away from under it.
  move->misplacement += fabs(turn.y) * move->body.size;
  move->carrier = floor->id;
  move->cache.box = sl_box_empty();
  sl_slide_by(move, shift, false);
  move->carrier = SL_NO_ID;
  move->cache.box = sl_box_empty();
}
