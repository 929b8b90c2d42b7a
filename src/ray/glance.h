// A first look along a ray, at the grid's 16-bit pieces alone. With margins for their rounding it
// settles nearly every ray; for the rest it says so, and the exact search takes over.
#ifndef SL_RAY_GLANCE_H
#define SL_RAY_GLANCE_H

#include "index/grid_lanes.h"
#include "scene/state.h"

// What a glance finds, if not a settled wall that the ray surely crosses, or circle that it
// enters.
enum { SL_GLANCE_AGAIN = -3, SL_GLANCE_UNSURE = -2, SL_GLANCE_CLEAR = -1 };

typedef struct sl_glimpse {
  int32_t found;
  int32_t clear_steps; // If unsure: how many cells of the first level had nothing in the way.
} sl_glimpse;

#define SL_NO_GLIMPSE ((sl_glimpse){SL_GLANCE_UNSURE, 0})

typedef struct sl_glance {
  const sl_exact_ray *ray;
  const sl_statics *statics;
  // With its defaults filled in; NULL if every settled wall stops the ray.
  const sl_filter *filter;
  double limit;  // In lengths of the ray's direction.
  double latest; // After a glance at a nested level: the crossing is before this.
  int32_t clear_steps;
  unsigned watched; // After a full glance that found a wall: 0 if no loose wall is on the way.
} sl_glance;

// A plain glance calls nothing and takes no filter. At a nested level, or from outside the grid, it
// asks to be run again in full. A full one also settles close calls, and reads the watch.
typedef enum glance_form { GLANCE_PLAIN, GLANCE_FULL } glance_form;

// What is known of a cell so far. Places are from its middle.
typedef struct glance_window {
  float origin;
  float open_end; // Nothing after this matters,
  float sure_end; // and nothing in the way comes before this.
  int32_t found;
} glance_window;

#endif
