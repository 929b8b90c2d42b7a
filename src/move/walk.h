// Moving under gravity: climbing steps and keeping to the floor.
#ifndef SL_MOVE_WALK_H
#define SL_MOVE_WALK_H

#include "move/state.h"

// Slides by the motion, then climbs the steps that stopped it, and follows the floor down.
// `unpushed` is where it was before any push clear of walls, which may have been down a slope.
void sl_walk_by(sl_move_state *move, sl_vec2 motion, sl_vec2 unpushed);

#endif
