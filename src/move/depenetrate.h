// Pushing a mover out of what it starts in.
#ifndef SL_MOVE_DEPENETRATE_H
#define SL_MOVE_DEPENETRATE_H

#include "move/state.h"

typedef enum sl_freedom {
  SL_CLEAR,
  SL_PINCHED, // Crushed, with its centre in the open.
  SL_BURIED   // Crushed, with its centre in a solid.
} sl_freedom;

// Takes the shortest push that crosses no other wall. If there is none within the mover's
// `max_push` it is crushed, and is only pushed out of the obstacles that are not `moving`.
sl_freedom sl_depenetrate(sl_move_state *move);

#endif
