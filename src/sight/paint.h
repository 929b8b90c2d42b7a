// Puts walls into the horizon, wherever they are nearer than what is there.
#ifndef SL_SIGHT_PAINT_H
#define SL_SIGHT_PAINT_H

#include "sight/survey.h"

// Walls that follow one another by increasing angle, without passing the horizon's first edge.
// Their corners are in the array of spans, ready to join the list. Each wall and corner is `step`
// after the one before in its array.
typedef struct sl_wall_chain {
  uint32_t first_corner, last_corner, first_wall;
  int32_t step;
} sl_wall_chain;

// Each says whether any of the walls is now part of the horizon.
bool sl_paint_chain(sl_survey *survey, sl_wall_chain chain);
// For a first corner that is already the start of a span in the list.
bool sl_paint_from_span(sl_survey *survey, sl_wall_chain chain);
// From one bearing round to the other, past the first edge if `wraps`.
bool sl_paint_wall(sl_survey *survey, uint32_t wall, sl_bearing from, sl_bearing to, bool wraps);

#endif
