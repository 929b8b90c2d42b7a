// The steps of a trip, for a pathfinder that has been prepared for its walker.
#ifndef SL_PATH_TRIPS_H
#define SL_PATH_TRIPS_H

#include "path/pathfinder.h"

// For more goals than this, spreading evenly costs less than sorting the queue for each.
enum { SL_MOST_GUIDED_GOALS = 24 };

// ---- trip_ends.c: each sets one end in the pathfinder ----

// False if there is no free place to step to.
bool sl_find_start(sl_pathfinder *finder, sl_vec2 from);
// The goal if it is free. Otherwise, and from then on, the next free place within `limit` of it.
bool sl_find_goal(sl_pathfinder *finder, sl_vec2 to, bool is_first, double limit);

// ---- trip_search.c ----

// How far views need to reach for a path of this length. There is no limit if one would save
// little.
double sl_horizon_for(const sl_pathfinder *finder, double length);
// For a trip whose ends are so far apart.
double sl_first_horizon(const sl_pathfinder *finder, double distance);
void sl_begin_search(sl_path_search *search, const sl_path_end *origin, bool is_reversed,
                     double horizon);
void sl_aim_search(sl_path_search *search, const sl_path_end *goal, bool is_guided);
// Runs the pathfinder's search between two ends, and starts it again whenever it needs a further
// horizon.
sl_search_result sl_search_trip(sl_pathfinder *finder, size_t most_labels, uint32_t *found);
// Searches from the pathfinder's start, and makes its goal the reachable place nearest to `to`.
// Returns the label there, or SL_NONE if the start is nearest.
uint32_t sl_search_nearest(sl_pathfinder *finder, sl_vec2 to);

#endif
