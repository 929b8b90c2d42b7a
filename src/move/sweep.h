// The first wall in the way of a mover that follows a line or an arc.
#ifndef SL_MOVE_SWEEP_H
#define SL_MOVE_SWEEP_H

#include "move/state.h"

// A path from the mover's position. Progress along a line is a distance. Along an arc it is the
// tangent of half the angle turned, which gives points without trigonometry.
typedef struct sl_leg {
  sl_vec2 direction; // At the start, of unit length.
  double length;     // The progress that is wanted.
  double horizon;    // A wall is in the way if the path sinks into it by this progress.
  double turn;       // 0 for a line; 1 for an arc that turns from +x towards +y, -1 for the other.
  sl_vec2 center;    // An arc's.
  const sl_near_wall *support; // The wall whose outline it follows, or NULL.
} sl_leg;

SL_INLINE sl_leg sl_free_leg(sl_vec2 direction, double length) {
  return (sl_leg){.direction = direction, .length = length, .horizon = HUGE_VAL};
}

// Where the leg leads from `start`.
sl_vec2 sl_leg_point(const sl_leg *leg, sl_vec2 start, double progress);

// The tangent of half the angle from one vector to another of the same length, turning the given
// way. It is below zero if `to` is behind, and at least 1 from a quarter turn on.
SL_INLINE double sl_half_tangent(sl_vec2 from, sl_vec2 to, double turn) {
  double sum = sl_dot(from, sl_add(from, to));
  return sum > sl_dot(from, from) / 2 ? turn * sl_cross(from, to) / sum : HUGE_VAL;
}

typedef struct sl_sweep_hit {
  double progress;
  sl_near_wall wall;
} sl_sweep_hit;

// Whether a wall is in the way within the leg's length. If not, `hit->progress` is that length.
bool sl_sweep_leg(sl_move_state *move, const sl_leg *leg, sl_sweep_hit *hit);

#endif
