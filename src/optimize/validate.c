// The invariants that tie a scene's runs to its static half, which test builds check.
#include "optimize/optimize.h"

static void validate_static_run(const sl_statics *statics, const sl_run *run) {
  sl_wall_list walls = sl_walls_of_run(run);
  SL_ASSERT((run->partition == SL_STATIC_MESHED) == !run->unmeshed);
  for (unsigned k = 0; k < run->count; k++) {
    uint32_t index = sl_pop_wall(statics, &walls);
    const sl_wall *wall = &statics->walls.items[index];
    sl_wall edge = sl_static_wall(run, k);
    SL_ASSERT(sl_same(wall->a, edge.a) && sl_same(wall->b, edge.b));
    SL_ASSERT(wall->id == edge.id && wall->tag == edge.tag && wall->layers == edge.layers);
    SL_ASSERT(statics->placed.items[index].is_meshed == !(run->unmeshed >> k & 1));
  }
}

static void validate_sources(const sl_scene *scene, const sl_grid_cell *cell) {
  for (size_t i = 0; i < (cell->state & SL_CELL_COUNT); i++) {
    uint32_t source = sl_cell_sources(&scene->statics.grid, cell)[i];
    uint32_t index = source & SL_SOURCE_INDEX;
    SL_ASSERT(source & SL_SOURCE_RUN ? scene->runs.items[index].count &&
                                           scene->runs.items[index].partition == SL_DYNAMIC
                                     : scene->statics.walls.items[index].id != SL_NO_ID);
  }
}

void sl_validate_statics(const sl_scene *scene) {
  if (!SL_IS_CHECKED) return;
  const sl_statics *statics = &scene->statics;
  size_t static_edges = 0;
  size_t pending_edges = 0;
  for (size_t i = 0; i < scene->runs.count; i++) {
    const sl_run *run = &scene->runs.items[i];
    if (!run->count) continue;
    if (run->partition != SL_DYNAMIC) validate_static_run(statics, run);
    static_edges += run->partition != SL_DYNAMIC ? run->count : 0;
    pending_edges += sl_run_is_pending(scene, run) ? run->count : 0;
  }
  SL_ASSERT(pending_edges == scene->pending_edge_count);
  SL_ASSERT(static_edges + statics->retired.count + statics->free.count == statics->walls.count);
  sl_mesh_validate(&statics->mesh, statics->walls.items);
  sl_grid_validate(&statics->grid);
  for (size_t i = 0; i < statics->grid.cells.count; i++)
    validate_sources(scene, &statics->grid.cells.items[i]);
}
