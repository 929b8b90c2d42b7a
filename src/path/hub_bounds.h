// A point's exact distance from a corner to the goal, by hub labels. A radius, a mover or a one-way
// wall only makes a path longer, so it guides their searches, and far better than landmarks do.
#ifndef SL_PATH_HUB_BOUNDS_H
#define SL_PATH_HUB_BOUNDS_H

#include "path/hubs.h"

typedef struct sl_hub_distance {
  float distance; // Rounded down.
  uint32_t hub;
} sl_hub_distance;

typedef struct sl_hub_range {
  uint32_t first, count;
} sl_hub_range;

// One thread's. All zeros is ready.
typedef struct sl_hub_bounds {
  sl_hub_ramps goal_ramps;
  sl_hub_distances to_goal;
  // A corner's own label has only the ways that turn around it, and a point's shortest may not. So
  // each corner gets a fuller one when a search first asks.
  SL_ARRAY(sl_hub_range) range_of_site;
  SL_ARRAY(sl_hub_distance) learned;
  // Scratch.
  sl_hub_ramps corner_ramps;
  sl_hub_distances to_corner;
  SL_ARRAY(sl_vec2) centers;
} sl_hub_bounds;

// Takes in the graph's view, which is from the goal and is not cut. Unless `is_first`, this is one
// more place of the same goal.
void sl_aim_hub_bounds(sl_hub_bounds *bounds, const sl_hub_labels *labels, sl_path_graph *graph,
                       sl_vec2 goal, bool is_first);
// No path from the corner to the goal is shorter. It may replace the graph's view.
double sl_hub_bound(sl_hub_bounds *bounds, const sl_hub_labels *labels, sl_path_graph *graph,
                    uint32_t site);
void sl_free_hub_bounds(sl_hub_bounds *bounds, const sl_allocator *allocator);

#endif
