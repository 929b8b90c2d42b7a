// Keeps the runs, their trees and the scene's bounds in step with the outlines.
#ifndef SL_SCENE_RUNS_H
#define SL_SCENE_RUNS_H

#include "scene/bounds.h"

// Makes sure that `added` runs can be added, and `moved` ones moved, without allocating.
bool sl_reserve_runs(sl_scene *scene, size_t added, size_t moved);

// How many runs this many edges in a row are cut into.
SL_INLINE size_t sl_runs_for(size_t edges) { return (edges + SL_RUN_EDGES - 1) / SL_RUN_EDGES; }

// Gives an outline new runs. Where it can, it uses the old ones again, which saves their places in
// the trees. The old points must last until it ends.
typedef struct sl_run_builder {
  sl_scene *scene;
  sl_outline *outline;
  uint32_t old_runs; // The list of those not used again, in the order of their adding.
  sl_box bounds;     // Of the runs that are new.
} sl_run_builder;

// `outline` is the new one, with no runs yet; `old_runs` is the first of the old, or SL_NONE.
sl_run_builder sl_begin_runs(sl_scene *scene, sl_outline *outline, uint32_t old_runs);
// Adds a dynamic run to the front of the outline's list, in the slot of an old run if one is left.
void sl_replace_run(sl_run_builder *builder, const sl_run *run);
// Moves an old run with the same edges to the front of the outline's list, which keeps it static if
// it was. If there is none, adds the run there as a dynamic one.
void sl_keep_or_add_run(sl_run_builder *builder, const sl_run *run);
// Removes a list of runs, such as the old ones that a builder leaves, and returns their bounds.
sl_box sl_remove_runs(sl_scene *scene, uint32_t first);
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

// ---- For optimize/ ----

SL_INLINE bool sl_run_may_be_static(const sl_scene *scene, const sl_run *run) {
  return !sl_obstacle_of(scene, run->id)->options.moving;
}

SL_INLINE bool sl_run_is_pending(const sl_scene *scene, const sl_run *run) {
  return run->count && run->partition == SL_DYNAMIC && sl_run_may_be_static(scene, run);
}

SL_INLINE sl_wall_list sl_walls_of_run(const sl_run *run) {
  SL_ASSERT(run->partition != SL_DYNAMIC);
  return (sl_wall_list){run->first_wall, run->count};
}

// A dynamic run's box in its tree and in the ray grid, which may have room for it to move.
SL_INLINE sl_box sl_dynamic_box(const sl_scene *scene, uint32_t index) {
  return sl_tree_box_at(&scene->trees[SL_DYNAMIC], scene->places.items[index]);
}

SL_INLINE void sl_mark_static(sl_run *run, uint32_t first_wall, unsigned unmeshed) {
  run->first_wall = first_wall;
  run->unmeshed = (uint8_t)unmeshed;
  run->partition = unmeshed ? SL_STATIC_UNMESHED : SL_STATIC_MESHED;
}

// There must be a pending run. The second call takes it off the queue.
const sl_run *sl_oldest_pending_run(sl_scene *scene);
uint32_t sl_next_pending_run(sl_scene *scene);
// For when all have become static at once.
void sl_clear_pending_runs(sl_scene *scene);
// For a pending run whose walls have been copied. Its new tree has room.
void sl_move_to_static_tree(sl_scene *scene, uint32_t index, uint32_t first_wall,
                            unsigned unmeshed);

#endif
