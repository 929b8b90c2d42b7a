// Moving under gravity: climbing steps and keeping to the floor.
#ifndef SL_MOVE_WALK_H
#define SL_MOVE_WALK_H

#include "move/state.h"

// Slides by the motion, then climbs the steps that stopped it, and follows the floor down.
void sl_walk_by(sl_move_state *move, sl_vec2 motion);

#endif
