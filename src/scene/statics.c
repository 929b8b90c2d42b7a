#include "scene/statics.h"

bool sl_reserve_walls(sl_statics *statics, const sl_allocator *allocator, size_t count) {
  return SL_RESERVE(allocator, statics->walls, count) &&
         SL_RESERVE(allocator, statics->placed, count) &&
         SL_RESERVE(allocator, statics->next_walls, count);
}

void sl_statics_free(sl_statics *statics, const sl_allocator *allocator) {
  SL_FREE_ARRAY(allocator, statics->walls);
  SL_FREE_ARRAY(allocator, statics->placed);
  SL_FREE_ARRAY(allocator, statics->next_walls);
  SL_FREE_ARRAY(allocator, statics->hints.triangles);
  sl_grid_free(&statics->grid, allocator);
  sl_grid_free(&statics->regrid.grid, allocator);
  sl_mesh_free(&statics->mesh, allocator);
  *statics = (sl_statics){0};
}

// Whether the grid that is being built has got past this wall or run, which `phase` deals with.
static bool regrid_has_passed(const sl_regrid *regrid, sl_regrid_phase phase, uint32_t index) {
  return regrid->phase > phase || (regrid->phase == phase && index < regrid->done);
}

// `change` is 1 or -1.
static void count_wall(sl_statics *statics, uint32_t index, int change) {
  statics->straight_count += sl_wall_is_round(&statics->walls.items[index]) ? 0 : (size_t)change;
  statics->meshed_count += statics->placed.items[index].is_meshed ? (size_t)change : 0;
  statics->edits++;
  statics->plan.edits++;
}

void sl_enlist_wall(sl_statics *statics, const sl_allocator *allocator, uint32_t index) {
  const sl_wall *wall = &statics->walls.items[index];
  sl_regrid *regrid = &statics->regrid;
  if (wall->id == SL_NO_ID) return;
  count_wall(statics, index, 1);
  if (statics->grid.cells.count) sl_grid_add_wall(&statics->grid, allocator, wall, index);
  if (regrid_has_passed(regrid, SL_REGRID_ADD_WALLS, index))
    sl_grid_add_wall(&regrid->grid, allocator, wall, index);
}

void sl_retire_walls(sl_statics *statics, sl_wall_list walls) {
  if (!statics->retired.count) statics->retired_bounds = sl_box_empty();
  while (walls.count) {
    uint32_t index = sl_pop_wall(statics, &walls);
    sl_wall *wall = &statics->walls.items[index];
    sl_push_wall(statics, &statics->retired, index);
    wall->layers = 0;
    if (wall->id == SL_NO_ID) continue;
    wall->id = SL_NO_ID;
    if (!sl_wall_is_round(wall))
      statics->retired_bounds = sl_box_union(statics->retired_bounds, sl_box_of(wall->a, wall->b));
    count_wall(statics, index, -1);
    if (statics->grid.cells.count) sl_grid_remove_wall(&statics->grid, wall, index);
    if (regrid_has_passed(&statics->regrid, SL_REGRID_ADD_WALLS, index))
      sl_grid_remove_wall(&statics->regrid.grid, wall, index);
  }
}

void sl_set_wall_layers(sl_statics *statics, sl_wall_list walls, uint32_t layers) {
  while (walls.count) statics->walls.items[sl_pop_wall(statics, &walls)].layers = layers;
}

void sl_add_run_to_grids(sl_statics *statics, const sl_allocator *allocator, uint32_t run,
                         sl_box box) {
  if (statics->grid.cells.count) sl_grid_add_run(&statics->grid, allocator, box, run);
  if (regrid_has_passed(&statics->regrid, SL_REGRID_ADD_RUNS, run))
    sl_grid_add_run(&statics->regrid.grid, allocator, box, run);
}

void sl_remove_run_from_grids(sl_statics *statics, uint32_t run, sl_box box) {
  if (statics->grid.cells.count) sl_grid_remove_run(&statics->grid, box, run);
  if (regrid_has_passed(&statics->regrid, SL_REGRID_ADD_RUNS, run))
    sl_grid_remove_run(&statics->regrid.grid, box, run);
}
