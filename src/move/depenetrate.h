// Pushing a mover out of what it starts in.
#ifndef SL_MOVE_DEPENETRATE_H
#define SL_MOVE_DEPENETRATE_H

#include "move/state.h"

// Takes the shortest push that crosses no other wall. False if there is none within the mover's
// `max_push`: it is then crushed, and is only pushed out of the obstacles that are not `moving`.
bool sl_depenetrate(sl_move_state *move);

#endif
