// Being carried by a floor that moves.
#ifndef SL_MOVE_RIDE_H
#define SL_MOVE_RIDE_H

#include "move/state.h"

// Notes where the floor is that the mover has just ended on, if there is one.
void sl_remember_floor(const sl_scene *scene, sl_mover *mover);

// Moves the mover as the point that it stood on has moved since then.
void sl_ride_floor(sl_move_state *move);

#endif
