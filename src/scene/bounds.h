// Keeps the scene's bounds exact as runs come, move and go.
#ifndef SL_SCENE_BOUNDS_H
#define SL_SCENE_BOUNDS_H

#include "scene/state.h"

enum { SL_GROUP_RUNS = 8 };

// Makes room for runs numbered below `count`. False if memory runs out.
bool sl_reserve_groups(sl_scene *scene, size_t count);

// Call when an enabled run has new bounds, or a run has been enabled.
SL_INLINE void sl_widen_groups(sl_scene *scene, uint32_t run, sl_box bounds) {
  sl_box *boxes = scene->groups.items;
  size_t at = scene->groups.count / 2 + run / SL_GROUP_RUNS;
  for (; at > 0 && !sl_box_covers(boxes[at], bounds); at /= 2)
    boxes[at] = sl_box_union(boxes[at], bounds);
}

// Call after enabled runs within `before` have given way to ones whose bounds are `after`.
void sl_update_bounds(sl_scene *scene, sl_box before, sl_box after);

#endif
