// The two public calls.
#include "optimize/optimize.h"

enum {
  // For each edge that sl_scene_optimize_some is asked for. An edge takes about as long as 40 steps
  // of either kind, so these double its cost while a new grid is under way.
  REGRID_STEPS_PER_EDGE = 24,
  HINT_STEPS_PER_EDGE = 16,
  // Repairs cost more for each edge than a rebuild, and leave things less tidy. They serve
  // sl_scene_optimize until one wall in this many has changed.
  WALLS_PER_REPAIR = 8
};

static size_t steps_for(size_t edges, size_t per_edge) {
  return edges < SIZE_MAX / per_edge ? edges * per_edge : SIZE_MAX;
}

// Spends on the grid and the hints what this many edges allow.
static sl_status finish_optimizing(sl_scene *scene, bool has_memory, size_t edges) {
  sl_statics *statics = &scene->statics;
  has_memory = has_memory && sl_regrid_some(scene, steps_for(edges, REGRID_STEPS_PER_EDGE));
  sl_refresh_hints(&statics->hints, &statics->mesh, steps_for(edges, HINT_STEPS_PER_EDGE));
  // Often enough that checking costs a fixed amount for each edge.
  if (SL_IS_CHECKED && (statics->walls.count < 256 || statics->walls.count / 16 < edges ||
                        statics->edits % (statics->walls.count / 16) < edges))
    sl_validate_statics(scene);
  return has_memory ? SL_OK : SL_ERROR_MEMORY;
}

sl_status sl_scene_optimize_some(sl_scene *scene, size_t edges) {
  if (scene->edge_count > SL_MESH_MOST_WALLS) return SL_ERROR_LIMIT;
  return finish_optimizing(scene, sl_repair_statics(scene, edges), edges);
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
