// The two public calls.
#include "optimize/optimize.h"

enum {
  // An edge takes about as long to repair as this many steps on the grid or the hints.
  STEPS_PER_EDGE = 28,
  // Repairs cost more for each edge than a rebuild, and leave things less tidy. They serve
  // sl_scene_optimize until one wall in this many has changed.
  WALLS_PER_REPAIR = 8
};

// Spends on the grid and the hints the time of this many edges. The hints come second, as a new
// grid replaces them, but always get an eighth.
static sl_status finish_optimizing(sl_scene *scene, bool has_memory, size_t edges) {
  sl_statics *statics = &scene->statics;
  size_t steps = edges < SIZE_MAX / STEPS_PER_EDGE ? edges * STEPS_PER_EDGE : SIZE_MAX;
  size_t left = steps - steps / 8;
  has_memory = has_memory && sl_regrid_some(scene, &left);
  sl_refresh_hints(&statics->hints, &statics->mesh, steps / 8 + left);
  // Often enough that checking costs a fixed amount for each edge.
  if (SL_IS_CHECKED && (statics->walls.count < 256 || statics->walls.count / 16 < edges ||
                        statics->edits % (statics->walls.count / 16) < edges))
    sl_validate_statics(scene);
  return has_memory ? SL_OK : SL_ERROR_MEMORY;
}

sl_status sl_scene_optimize_some(sl_scene *scene, size_t edges) {
  if (scene->edge_count > SL_MESH_MOST_WALLS) return SL_ERROR_LIMIT;
  // Loose edges slow queries most, so they go first. They are charged half, which leaves enough for
  // the grid to keep up with a world that never stops growing.
  size_t loose = sl_scene_summarize(scene).loose_edges;
  size_t repaired = loose < edges ? loose : edges;
  return finish_optimizing(scene, sl_repair_statics(scene, edges), edges - repaired / 2);
}

sl_status sl_scene_optimize(sl_scene *scene) {
  if (scene->edge_count > SL_MESH_MOST_WALLS) return SL_ERROR_LIMIT;
  const sl_statics *statics = &scene->statics;
  bool has_few_changes =
      statics->edits + scene->pending_edge_count <= statics->walls.count / WALLS_PER_REPAIR;
  bool has_memory =
      has_few_changes ? sl_repair_statics(scene, SIZE_MAX) : sl_rebuild_statics(scene);
  return finish_optimizing(scene, has_memory, SIZE_MAX);
}
