// Settles a scene. Everything is built on the side and swapped in once nothing can fail.
#include "scene/optimize.h"

#include "base/order.h"
#include "scene/runs.h"

typedef struct settling {
  sl_scene *scene;
  sl_settled settled;
  SL_ARRAY(uint32_t) runs;   // Those in use, with neighbours together.
  SL_ARRAY(uint32_t) chosen; // The walls that have a length, or are points.
  SL_ARRAY(bool) meshed;     // For each wall.
  size_t run_counts[SL_HOMES];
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
  sl_vec2 *middles = sl_allocate(allocator, count, sizeof *middles);
  if (!middles) return false;
  for (size_t i = 0; i < count; i++) {
    // A free run may go anywhere.
    sl_box box = runs[i].count ? sl_run_bounds(&runs[i]) : (sl_box){0};
    middles[i] = sl_add(box.min, box.max);
  }
  bool listed = SL_RESERVE(allocator, work->runs, count) &&
                sl_order_by_place(allocator, middles, count, work->runs.items);
  for (size_t i = 0; listed && i < count; i++)
    if (runs[work->runs.items[i]].count) work->runs.items[work->runs.count++] = work->runs.items[i];
  sl_release(allocator, middles, count, sizeof *middles);
  return listed;
}

// Runs that are listed together may lie anywhere in memory, so load them and theirs in good time.
SL_INLINE void prefetch_listed(const settling *work, size_t listed) {
  enum { AHEAD = 8 };
  if (listed + AHEAD + AHEAD >= work->runs.count) return;
  const sl_run *runs = work->scene->runs.items;
  const sl_run *soon = &runs[work->runs.items[listed + AHEAD]];
  SL_PREFETCH(&runs[work->runs.items[listed + AHEAD + AHEAD]].id);
  SL_PREFETCH(soon->points);
  SL_PREFETCH(soon->points + soon->count - 1);
  SL_PREFETCH(&sl_obstacle_of(work->scene, soon->id)->options);
}

static bool copy_walls(settling *work) {
  const sl_scene *scene = work->scene;
  sl_settled *settled = &work->settled;
  size_t most = scene->edge_count;
  if (!SL_RESERVE(&scene->allocator, settled->walls, most) ||
      !SL_RESERVE(&scene->allocator, work->chosen, most))
    return false;
  for (size_t i = 0; i < work->runs.count; i++) {
    prefetch_listed(work, i);
    const sl_run *run = &scene->runs.items[work->runs.items[i]];
    if (!sl_run_can_settle(scene, run)) continue;
    bool is_straight = !(run->tag & SL_WALL_ROUND);
    settled->run_count += is_straight;
    settled->passable_count += is_straight && (run->layers == 0 || run->tag & SL_WALL_ONE_WAY);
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

static void trade_trees(sl_tree *trees) {
  sl_tree loose = trees[SL_HOME_LOOSE];
  trees[SL_HOME_LOOSE] = trees[SL_HOME_MESHED];
  trees[SL_HOME_MESHED] = loose;
}

// The last step that can fail. The new trees will take over the old ones' nodes, so that there are
// never two sets, and the larger of the loose and the meshed tree gets the larger set.
static bool reserve_trees(settling *work) {
  sl_tree *trees = work->scene->trees;
  uint32_t next_wall = 0;
  for (size_t i = 0; i < work->runs.count; i++) {
    prefetch_listed(work, i);
    work->run_counts[settled_run(work, i, &next_wall).home]++;
  }
  bool trades = (trees[SL_HOME_LOOSE].nodes.capacity > trees[SL_HOME_MESHED].nodes.capacity) !=
                (work->run_counts[SL_HOME_LOOSE] > work->run_counts[SL_HOME_MESHED]);
  bool reserved = true;
  if (trades) trade_trees(trees);
  for (unsigned home = 0; reserved && home < SL_HOMES; home++)
    reserved = sl_tree_reserve_load(&trees[home], &work->scene->allocator, work->run_counts[home]);
  if (trades && !reserved) trade_trees(trees);
  return reserved;
}

typedef struct homed_runs {
  const sl_run *runs;
  unsigned home;
} homed_runs;

static bool bound_homed_run(const void *context, uint32_t index, sl_box *box) {
  const homed_runs *homed = context;
  if (homed->runs[index].home != homed->home) return false;
  *box = sl_run_bounds(&homed->runs[index]);
  return true;
}

static void swap_in_settled(settling *work) {
  sl_scene *scene = work->scene;
  uint32_t next_wall = 0;
  for (size_t i = 0; i < work->runs.count; i++) {
    prefetch_listed(work, i);
    sl_run *run = &scene->runs.items[work->runs.items[i]];
    *run = settled_run(work, i, &next_wall);
    if (run->home == SL_HOME_LOOSE)
      sl_watch_box(&work->settled.watch, &work->settled.grid, sl_run_bounds(run), 1);
  }
  for (unsigned home = 0; home < SL_HOMES; home++) {
    homed_runs homed = {scene->runs.items, home};
    sl_tree_load(&scene->trees[home], scene->places.items, work->runs.items,
                 work->run_counts[home] ? work->runs.count : 0, bound_homed_run, &homed);
    SL_TRIM(&scene->allocator, scene->trees[home].nodes);
  }
  sl_settled old = scene->settled;
  scene->settled = work->settled;
  work->settled = old;
  scene->loose_edge_count = 0;
}

static bool build_grid(settling *work) {
  const sl_allocator *allocator = &work->scene->allocator;
  sl_settled *settled = &work->settled;
  sl_wall_list walls = {settled->walls.items, work->chosen.items, work->chosen.count};
  bool built = sl_grid_build(&settled->grid, allocator, walls);
  SL_FREE_ARRAY(allocator, work->chosen);
  return built && sl_watch_begin(&settled->watch, allocator, &settled->grid);
}

// Where nearly all walls cross, the few in the mesh hide little and leave only slivers to cross.
static bool is_mesh_worth_keeping(const settling *work) {
  const sl_settled *settled = &work->settled;
  if (!settled->grid.levels.count) return false; // Rounding has left no wall any length.
  size_t meshed = 0;
  for (size_t i = 0; i < settled->walls.count; i++) meshed += work->meshed.items[i];
  return 16 * meshed >= settled->walls.count - settled->grid.circle_count;
}

static bool build_mesh(settling *work) {
  const sl_allocator *allocator = &work->scene->allocator;
  sl_settled *settled = &work->settled;
  if (!SL_RESERVE(allocator, work->meshed, settled->walls.count) ||
      !sl_mesh_build(&settled->mesh, allocator, settled->walls.items, settled->walls.count,
                     work->meshed.items))
    return false;
  if (is_mesh_worth_keeping(work))
    return sl_mesh_find_starts(&settled->mesh, allocator, &settled->grid);
  sl_mesh_free(&settled->mesh, allocator);
  return true;
}

// Gives back the room that arrays have grown ahead by, before memory is at its peak.
static void trim_scene(sl_scene *scene) {
  SL_TRIM(&scene->allocator, scene->runs);
  SL_TRIM(&scene->allocator, scene->obstacles);
  SL_TRIM(&scene->allocator, scene->trees[SL_HOME_LOOSE].nodes);
}

sl_status sl_scene_optimize(sl_scene *scene) {
  if (scene->edge_count > SL_MESH_MOST_WALLS) return SL_ERROR_LIMIT;
  const sl_allocator *allocator = &scene->allocator;
  trim_scene(scene);
  settling work = {.scene = scene};
  bool built = list_runs(&work) && copy_walls(&work) && build_grid(&work) && build_mesh(&work) &&
               reserve_trees(&work);
  if (built) swap_in_settled(&work);

  sl_settled_free(&work.settled, allocator);
  SL_FREE_ARRAY(allocator, work.runs);
  SL_FREE_ARRAY(allocator, work.chosen);
  SL_FREE_ARRAY(allocator, work.meshed);
  return built ? SL_OK : SL_ERROR_MEMORY;
}
