// The tree of wide obstacles, which finds those whose solid reaches beyond the boxes of their runs.
//
// A ring of one or two runs lies within those runs' boxes, so small obstacles need no entry here.
#ifndef SL_SCENE_WIDE_H
#define SL_SCENE_WIDE_H

#include "scene/state.h"

// Tile grids are wide too. `options` may be NULL.
SL_INLINE bool sl_is_wide(const sl_shape *shape, const sl_obstacle_options *options) {
  return shape->count > (size_t)2 * SL_RUN_EDGES || shape->ring_count > 1 ||
         (options && options->room);
}

// A box that holds the obstacle's solid and outline.
SL_INLINE sl_box sl_obstacle_extent(const sl_obstacle *obstacle) {
  const double reach = 4 * SL_MAX_COORDINATE;
  return obstacle->options.room ? (sl_box){{-reach, -reach}, {reach, reach}} : obstacle->bounds;
}

// Makes sure that one obstacle can enter the tree, or move in it, without allocating.
bool sl_reserve_wide(sl_scene *scene);

void sl_refile_wide(sl_scene *scene, sl_obstacle *obstacle, bool is_wide);

// Call after an obstacle has come, gone or changed its bounds.
SL_INLINE void sl_set_wide(sl_scene *scene, sl_obstacle *obstacle, bool is_wide) {
  if (is_wide || obstacle->is_wide) sl_refile_wide(scene, obstacle, is_wide);
}

#endif
