// Moving a mover that is clear of the walls.
#ifndef SL_MOVE_SLIDE_H
#define SL_MOVE_SLIDE_H

#include "move/sweep.h"

// Spends the motion, along whatever walls it meets. `walks` is as for sl_plan_glide. False if they
// stop it with some of the motion left.
bool sl_slide_by(sl_move_state *move, sl_vec2 motion, bool walks);

// Goes straight until a wall is in the way. If one is, returns true and sets `touch`.
bool sl_advance(sl_move_state *move, sl_vec2 direction, double distance, sl_wall_touch *touch);

// Puts a mover that has sunk within the skins of walls back on their outlines, if there is room.
void sl_resurface(sl_move_state *move);

#endif
