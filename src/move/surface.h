// What a touched wall is to the mover: a floor, wall or ceiling, or a one-way wall that lets it by.
#ifndef SL_MOVE_SURFACE_H
#define SL_MOVE_SURFACE_H

#include "move/state.h"

// The point of the wall that the mover touches from where it is, along this normal.
sl_vec2 sl_contact_point(const sl_move_state *move, const sl_near_wall *wall, sl_vec2 normal);

// How far a point is above the mover's lowest one.
double sl_height_above_feet(const sl_move_state *move, sl_vec2 point);

sl_contact_kind sl_contact_kind_of(const sl_move_state *move, const sl_near_wall *wall,
                                   sl_vec2 normal);

// Whether a one-way wall holds a mover at `position`, which touches it along this normal.
bool sl_one_way_holds(const sl_move_state *move, const sl_near_wall *wall, sl_vec2 position,
                      sl_vec2 normal);

SL_INLINE bool sl_wall_holds(const sl_move_state *move, const sl_near_wall *wall, sl_vec2 normal) {
  return !sl_is_one_way(wall) || sl_one_way_holds(move, wall, move->position, normal);
}

// Whether a one-way wall holds a mover whose nearest side of it, along `normal`, is an end. It does
// if that end is a joint with another piece, and the mover has been in front of both.
bool sl_holds_past_joint(const sl_move_state *move, const sl_near_wall *wall, sl_vec2 normal);

enum { SL_MOST_SIDES = 3 };

// Writes the parts of the outline that a mover at `position` is against, and returns how many. That
// is the nearest one, except within a skin of a sharp corner, where it is the faces on both sides.
unsigned sl_touched_sides(const sl_near_wall *wall, sl_vec2 position, const sl_proximity *nearest,
                          sl_proximity sides[SL_MOST_SIDES]);

// Whether the wall holds a mover at `position` on any of those sides that `direction` leads into.
// If the direction is (0, 0), every side counts.
bool sl_wall_holds_at(const sl_move_state *move, const sl_near_wall *wall, sl_vec2 position,
                      const sl_proximity *nearest, sl_vec2 direction);

#endif
