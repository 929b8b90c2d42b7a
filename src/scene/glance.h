// A first look along a beam, at the grid's 16-bit pieces alone. With margins for their rounding it
// settles nearly every ray; for the rest it says so, and the exact search takes over.
#ifndef SL_SCENE_GLANCE_H
#define SL_SCENE_GLANCE_H

#include "index/grid_lanes.h"
#include "scene/state.h"

// What a glance returns, if not a settled wall that the beam surely crosses.
enum { SL_GLANCE_UNSURE = -2, SL_GLANCE_CLEAR = -1 };

typedef struct sl_glance {
  const sl_beam *beam;
  const sl_settled *settled;
  // With its defaults filled in; NULL if every settled wall stops the beam.
  const sl_filter *filter;
  double limit;     // In lengths of the beam's direction.
  double latest;    // After a glance at a nested level: the crossing is before this.
  unsigned watched; // After a full glance that found a wall: 0 if no loose wall is on the way.
} sl_glance;

// A plain glance calls nothing, and so is unsure of a nested level or a close call. It takes no
// filter. A full one also reads the watch.
typedef enum glance_form { GLANCE_PLAIN, GLANCE_FULL } glance_form;

// What is known of a cell so far. Places are from its middle.
typedef struct glance_window {
  float origin;
  float open_end; // Nothing after this matters,
  float sure_end; // and nothing in the way comes before this.
  int32_t found;
} glance_window;

#endif
