// What a move reports, and what it remembers for the next one.
#ifndef SL_MOVE_CONTACTS_H
#define SL_MOVE_CONTACTS_H

#include "move/state.h"

// Records that the mover, where it is now, presses on the wall along this normal.
void sl_note_press(sl_move_state *move, const sl_near_wall *wall, sl_vec2 normal);

// Records all that it touches where it is now, as met on the way.
void sl_note_touches(sl_move_state *move);

// Writes the position, flags, contacts and memory of the finished move.
void sl_report_move(sl_move_state *move, sl_mover *mover);

// Whether the mover was part of the way through this one-way wall when its last move ended.
bool sl_was_passing(const sl_mover_memory *memory, sl_id id, uint32_t tag);

#endif
