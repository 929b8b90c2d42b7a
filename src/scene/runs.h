// Keeps the runs, their trees and the scene's bounds in step with the outlines.
#ifndef SL_SCENE_RUNS_H
#define SL_SCENE_RUNS_H

#include "scene/bounds.h"

// Makes sure that `added` runs can be added, and `moved` ones moved, without allocating.
bool sl_reserve_runs(sl_scene *scene, size_t added, size_t moved);

// How many runs a stretch of this many edges is cut into.
SL_INLINE size_t sl_runs_for(size_t edges) { return (edges + SL_RUN_EDGES - 1) / SL_RUN_EDGES; }

// Adds a loose run to the front of the outline's list.
void sl_add_run(sl_scene *scene, sl_outline *outline, sl_run run);
// Removes all the outline's runs, and returns their bounds.
sl_box sl_remove_runs(sl_scene *scene, sl_outline *outline);
// Call after the outline's points have moved, by about `step`. Returns its new bounds.
sl_box sl_runs_moved(sl_scene *scene, const sl_outline *outline, sl_vec2 step);
// Returns the bounds of the runs that this switches on or off.
sl_box sl_set_run_layers(sl_scene *scene, const sl_outline *outline, uint32_t layers);

size_t sl_count_runs(const sl_scene *scene, const sl_outline *outline);
sl_box sl_outline_bounds(const sl_scene *scene, const sl_outline *outline);

// The layers that the obstacle's runs are on.
SL_INLINE uint32_t sl_active_layers(const sl_obstacle *obstacle) {
  return obstacle->enabled ? obstacle->options.layers : 0;
}

// Whether sl_scene_optimize settles this run.
SL_INLINE bool sl_run_can_settle(const sl_scene *scene, const sl_run *run) {
  return !(run->tag & SL_WALL_ROUND) && !sl_obstacle_of(scene, run->id)->options.moving;
}

#endif
