// Settles a scene. Everything is built on the side and swapped in once nothing can fail.
#include "scene/optimize.h"

#include "base/order.h"
#include "scene/runs.h"

typedef struct settling {
  sl_scene *scene;
  sl_settled settled;
  sl_tree trees[SL_HOMES];
  SL_ARRAY(uint32_t) runs;   // Those in use, with neighbours together.
  SL_ARRAY(uint32_t) chosen; // The walls that have a length, or are points.
  SL_ARRAY(bool) meshed;     // For each wall.
  SL_ARRAY(uint32_t) places;
} settling;

void sl_settled_free(sl_settled *settled, const sl_allocator *allocator) {
  SL_FREE_ARRAY(allocator, settled->walls);
  sl_grid_free(&settled->grid, allocator);
  SL_FREE_ARRAY(allocator, settled->watch.counts);
  sl_mesh_free(&settled->mesh, allocator);
}

static bool list_runs(settling *work) {
  const sl_scene *scene = work->scene;
  const sl_allocator *allocator = &scene->allocator;
  const sl_run *runs = scene->runs.items;
  size_t count = scene->runs.count;
  sl_vec2 *starts = sl_allocate(allocator, count, sizeof *starts);
  if (!starts) return false;
  // A free run may go anywhere.
  for (size_t i = 0; i < count; i++) starts[i] = runs[i].count ? runs[i].points[0] : (sl_vec2){0};
  bool listed = SL_RESERVE(allocator, work->runs, count) &&
                sl_order_by_place(allocator, starts, count, work->runs.items);
  for (size_t i = 0; listed && i < count; i++)
    if (runs[work->runs.items[i]].count) work->runs.items[work->runs.count++] = work->runs.items[i];
  sl_release(allocator, starts, count, sizeof *starts);
  return listed;
}

static bool copy_walls(settling *work) {
  const sl_scene *scene = work->scene;
  sl_settled *settled = &work->settled;
  size_t most = scene->edge_count;
  if (!SL_RESERVE(&scene->allocator, settled->walls, most) ||
      !SL_RESERVE(&scene->allocator, work->chosen, most) ||
      !SL_RESERVE(&scene->allocator, work->meshed, most))
    return false;
  for (size_t i = 0; i < work->runs.count; i++) {
    const sl_run *run = &scene->runs.items[work->runs.items[i]];
    if (!sl_run_can_settle(scene, run)) continue;
    settled->run_count++;
    settled->passable_count += run->layers == 0 || run->tag & SL_WALL_ONE_WAY;
    for (unsigned k = 0; k < run->count; k++) {
      size_t index = settled->walls.count++;
      settled->walls.items[index] = sl_run_wall(run, k);
      if (!sl_run_skips(run, &settled->walls.items[index]))
        work->chosen.items[work->chosen.count++] = (uint32_t)index;
    }
  }
  SL_TRIM(&scene->allocator, settled->walls);
  return true;
}

// The run as it will be once settled. `next_wall` counts through the walls as they were copied.
static sl_run settled_run(const settling *work, size_t listed, uint32_t *next_wall) {
  sl_run run = work->scene->runs.items[work->runs.items[listed]];
  if (!sl_run_can_settle(work->scene, &run)) return run;
  run.first_wall = *next_wall;
  run.unmeshed = 0;
  for (unsigned k = 0; k < run.count; k++)
    run.unmeshed |= (uint8_t)(!work->meshed.items[(*next_wall)++] << k);
  run.home = run.unmeshed ? SL_HOME_UNMESHED : SL_HOME_MESHED;
  return run;
}

static bool plant_trees(settling *work) {
  const sl_allocator *allocator = &work->scene->allocator;
  if (!SL_RESERVE(allocator, work->places, work->scene->runs.count)) return false;
  uint32_t next_wall = 0;
  for (size_t i = 0; i < work->runs.count; i++) {
    sl_run run = settled_run(work, i, &next_wall);
    sl_tree *tree = &work->trees[run.home];
    if (!sl_tree_reserve(tree, allocator, 1)) return false;
    sl_tree_insert(tree, work->places.items, work->runs.items[i], sl_run_bounds(&run));
    if (run.home == SL_HOME_LOOSE)
      sl_watch_box(&work->settled.watch, &work->settled.grid, sl_run_bounds(&run), 1);
  }
  for (unsigned home = 0; home < SL_HOMES; home++) SL_TRIM(allocator, work->trees[home].nodes);
  return true;
}

static void swap_in_settled(settling *work) {
  sl_scene *scene = work->scene;
  uint32_t next_wall = 0;
  for (size_t i = 0; i < work->runs.count; i++) {
    uint32_t index = work->runs.items[i];
    scene->runs.items[index] = settled_run(work, i, &next_wall);
    scene->places.items[index] = work->places.items[index];
  }
  for (unsigned home = 0; home < SL_HOMES; home++) {
    sl_tree old = scene->trees[home];
    scene->trees[home] = work->trees[home];
    work->trees[home] = old;
  }
  sl_settled old = scene->settled;
  scene->settled = work->settled;
  work->settled = old;
  scene->loose_edge_count = 0;
  SL_TRIM(&scene->allocator, scene->runs);
  SL_TRIM(&scene->allocator, scene->obstacles);
}

sl_status sl_scene_optimize(sl_scene *scene) {
  if (scene->edge_count > SL_MESH_MOST_WALLS) return SL_ERROR_LIMIT;
  const sl_allocator *allocator = &scene->allocator;
  settling work = {.scene = scene};
  sl_settled *settled = &work.settled;
  bool built = list_runs(&work) && copy_walls(&work);
  sl_wall_list walls = {settled->walls.items, work.chosen.items, work.chosen.count};
  built = built && sl_grid_build(&settled->grid, allocator, walls) &&
          sl_mesh_build(&settled->mesh, allocator, walls.walls, settled->walls.count,
                        work.meshed.items) &&
          sl_mesh_find_starts(&settled->mesh, allocator, &settled->grid) &&
          sl_watch_begin(&settled->watch, allocator, &settled->grid) && plant_trees(&work);
  if (built) swap_in_settled(&work);

  sl_settled_free(settled, allocator);
  for (unsigned home = 0; home < SL_HOMES; home++) SL_FREE_ARRAY(allocator, work.trees[home].nodes);
  SL_FREE_ARRAY(allocator, work.runs);
  SL_FREE_ARRAY(allocator, work.chosen);
  SL_FREE_ARRAY(allocator, work.meshed);
  SL_FREE_ARRAY(allocator, work.places);
  return built ? SL_OK : SL_ERROR_MEMORY;
}
