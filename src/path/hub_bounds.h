// A point's exact distance from a corner to the goal, by hub labels. A radius, a mover or a one-way
// wall only makes a path longer, so it guides their searches, and far better than landmarks do.
#ifndef SL_PATH_HUB_BOUNDS_H
#define SL_PATH_HUB_BOUNDS_H

#include "path/hubs.h"

// From one place to the hubs of the corners that it sees.
typedef struct sl_hub_distances {
  SL_ARRAY(double) to_hub;  // For each hub; infinite if it is not known.
  SL_ARRAY(uint32_t) known; // Hubs.
} sl_hub_distances;

typedef struct sl_hub_distance {
  float distance; // Rounded down.
  uint32_t hub;
} sl_hub_distance;

typedef struct sl_hub_range {
  uint32_t first, count;
} sl_hub_range;

// One thread's. All zeros is ready.
typedef struct sl_hub_bounds {
  sl_hub_distances goal, corner;
  // A corner's own label has only the ways that turn around it, and a point's shortest may not. So
  // each corner gets a fuller one when a search first asks.
  SL_ARRAY(sl_hub_range) range_of_site;
  SL_ARRAY(sl_hub_distance) learned;
} sl_hub_bounds;

void sl_clear_hub_goal(sl_hub_bounds *bounds);
// Takes in the graph's view, which is from the goal and is not cut.
void sl_widen_hub_goal(sl_hub_bounds *bounds, const sl_hub_labels *labels, sl_path_graph *graph,
                       sl_vec2 goal);
// No path from the corner to the goal is shorter. It may replace the graph's view.
double sl_hub_bound(sl_hub_bounds *bounds, const sl_hub_labels *labels, sl_path_graph *graph,
                    uint32_t site);
void sl_free_hub_bounds(sl_hub_bounds *bounds, const sl_allocator *allocator);

#endif
