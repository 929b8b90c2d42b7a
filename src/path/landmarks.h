// Lower bounds on walking distance, from the distances of every corner to a few landmarks (Goldberg
// and Harrelson, Computing the Shortest Path: A* Search Meets Graph Theory, 2005).
//
// They are measured for a point among the fixed walls. A radius, a mover or a new wall only makes
// paths longer, so the bounds hold until a fixed wall goes.
#ifndef SL_PATH_LANDMARKS_H
#define SL_PATH_LANDMARKS_H

#include "path/graph.h"

enum { SL_LANDMARKS = 32 };

// A distance for each landmark, in whole units, rounded down.
typedef struct sl_landmark_row {
  int16_t distances[SL_LANDMARKS];
} sl_landmark_row;

typedef struct sl_landmarks {
  const sl_landmark_row *rows; // NULL if there are none.
  double unit;
  SL_ARRAY(sl_landmark_row) owned;
} sl_landmarks;

// Over the sites that a goal sees: the least of (landmark to site + site to goal), and the greatest
// of (landmark to site - site to goal).
typedef struct sl_goal_bounds {
  sl_landmark_row least, greatest;
} sl_goal_bounds;

// Finds every site of an empty graph, keeps their edges for radius 0, and measures the landmarks.
// It stops early and returns false where that would take more than linear memory.
bool sl_optimize_graph(sl_path_graph *graph, sl_landmarks *landmarks);

sl_goal_bounds sl_no_goal_bounds(void);
// Takes in the graph's view, which is from the goal. False if a site in it is new.
bool sl_widen_goal_bounds(const sl_landmarks *landmarks, const sl_path_graph *graph, sl_vec2 goal,
                          sl_goal_bounds *bounds);

// No path from the corner with this row to the goal is shorter.
SL_INLINE double sl_landmark_bound(const sl_landmarks *landmarks, const sl_goal_bounds *bounds,
                                   uint32_t row) {
  const int16_t *distances = landmarks->rows[row].distances;
  int16_t most = 0;
  for (int i = 0; i < SL_LANDMARKS; i++) {
    int16_t further = (int16_t)(bounds->least.distances[i] - distances[i]);
    int16_t nearer = (int16_t)(distances[i] - bounds->greatest.distances[i]);
    int16_t bound = further > nearer ? further : nearer;
    most = bound > most ? bound : most;
  }
  // Rounding down two distances adds less than one unit to their difference.
  return (most - 1) * landmarks->unit;
}

#endif
