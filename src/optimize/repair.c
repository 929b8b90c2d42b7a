// Local repairs of the static half of a scene, at a cost that follows the edges repaired.
#include "optimize/optimize.h"
#include "scene/locate.h"

static bool remove_retired_wall(sl_statics *statics, const sl_allocator *allocator) {
  uint32_t index = statics->retired.first;
  if (!sl_mesh_remove_wall(&statics->mesh, allocator, index, statics->placed.items[index]))
    return false;
  sl_push_wall(statics, &statics->free, sl_pop_wall(statics, &statics->retired));
  sl_distrust_hints(&statics->hints);
  // The next walls may lie anywhere, and deserve a frame of their own.
  if (statics->free.count == statics->walls.count) sl_mesh_free(&statics->mesh, allocator);
  return true;
}

static bool reserve_for_run(sl_scene *scene) {
  const sl_allocator *allocator = &scene->allocator;
  sl_statics *statics = &scene->statics;
  size_t added = statics->free.count < SL_RUN_EDGES ? SL_RUN_EDGES : 0;
  return sl_reserve_walls(statics, allocator, statics->walls.count + added) &&
         sl_tree_reserve(&scene->trees[SL_STATIC_MESHED], allocator, 1) &&
         sl_tree_reserve(&scene->trees[SL_STATIC_UNMESHED], allocator, 1);
}

static uint32_t take_wall_number(sl_statics *statics) {
  if (statics->free.count) return sl_pop_wall(statics, &statics->free);
  statics->placed.count = statics->next_walls.count = statics->walls.count + 1;
  return (uint32_t)statics->walls.count++;
}

// Copies the run's walls into the mesh and the grids. If memory runs out the run is static all the
// same, with some of its walls left out of the mesh.
static bool make_run_static(sl_scene *scene, uint32_t index) {
  sl_statics *statics = &scene->statics;
  const sl_run *run = &scene->runs.items[index];
  unsigned on_edges;
  uint32_t near = sl_mesh_surrounds(&statics->mesh, run->points[0])
                      ? sl_locate_in_mesh(scene, run->points[0], &on_edges)
                      : 0;
  bool has_memory = true;
  unsigned unmeshed = 0;
  uint32_t first_wall = SL_NONE;
  uint32_t *link = &first_wall;
  for (unsigned k = 0; k < run->count; k++) {
    uint32_t number = *link = take_wall_number(statics);
    sl_wall *wall = &statics->walls.items[number];
    sl_mesh_wall *placed = &statics->placed.items[number];
    link = &statics->next_walls.items[number];
    *wall = sl_static_wall(run, k);
    has_memory &= sl_mesh_add_wall(&statics->mesh, &scene->allocator, wall, number, &near, placed);
    unmeshed |= (unsigned)!placed->is_meshed << k;
    sl_enlist_wall(statics, &scene->allocator, number);
  }
  sl_distrust_hints(&statics->hints);
  sl_box bounds = sl_run_bounds(run);
  statics->plan.added = sl_box_union(statics->plan.added, bounds);
  statics->regrid.plan.added = sl_box_union(statics->regrid.plan.added, bounds);
  sl_move_to_static_tree(scene, index, first_wall, unmeshed);
  return has_memory;
}

// A pending run slows queries far more than a retired wall. But if it crossed one it would have to
// stay out of the mesh, and retired walls that pile up take memory.
static bool is_pending_run_next(sl_scene *scene) {
  const sl_statics *statics = &scene->statics;
  if (!scene->pending_edge_count) return false;
  return !statics->retired.count ||
         (statics->retired.count <= statics->straight_count / 4 &&
          !sl_boxes_meet(statics->retired_bounds, sl_run_bounds(sl_oldest_pending_run(scene))));
}

bool sl_repair_statics(sl_scene *scene, size_t edges) {
  for (size_t done = 0; done < edges;) {
    if (is_pending_run_next(scene)) {
      if (!reserve_for_run(scene)) return false;
      uint32_t index = sl_next_pending_run(scene);
      done += scene->runs.items[index].count;
      if (!make_run_static(scene, index)) return false;
    } else {
      if (!scene->statics.retired.count) break;
      if (!remove_retired_wall(&scene->statics, &scene->allocator)) return false;
      done++;
    }
  }
  return true;
}
