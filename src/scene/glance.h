// A first look along a beam, at the grid's 16-bit pieces alone. With margins for their rounding it
// settles nearly every ray; for the rest it says so, and the exact search takes over.
#ifndef SL_SCENE_GLANCE_H
#define SL_SCENE_GLANCE_H

#include "index/grid_lanes.h"
#include "scene/state.h"

// What a glance returns, if not a settled wall that the beam surely crosses.
enum { SL_GLANCE_UNSURE = -2, SL_GLANCE_CLEAR = -1 };
// Between the two forms of a glance: this ray needs the full one.
enum { GLANCE_AGAIN = -3 };

typedef struct sl_glance {
  const sl_beam *beam;
  const sl_settled *settled;
  const sl_filter
      *filter;      // With its defaults filled in; NULL if every settled wall stops the beam.
  double limit;     // In lengths of the beam's direction.
  double latest;    // After a glance at a nested level: the crossing is before this.
  unsigned watched; // After a watchful glance that found a wall: 0 if no loose wall is on the way.
} sl_glance;

// A plain glance calls nothing, and so knows no filter and no nested level. A watchful one is
// plain, and also reads the watch.
typedef enum glance_form { GLANCE_PLAIN, GLANCE_WATCHFUL, GLANCE_FULL } glance_form;

// The part of the beam that matters, from the middle of one cell. Far ends are drawn in, to just
// beyond any piece.
typedef struct glance_window {
  int32_t origin, end;
} glance_window;

SL_INLINE glance_window window_in_cell(const sl_cell_walk *walk, int64_t limit) {
  const int64_t far = 3 << 29;
  int64_t end = limit - walk->along;
  return (glance_window){(int32_t)(walk->along < far ? -walk->along : -far),
                         (int32_t)(end < far ? end : far)};
}

#endif
