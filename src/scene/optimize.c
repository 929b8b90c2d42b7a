// Settles a scene. Everything is built on the side and swapped in once nothing can fail.
#include "scene/optimize.h"

#include "base/order.h"
#include "scene/runs.h"

typedef struct settling {
  sl_scene *scene;
  sl_statics statics;
  SL_ARRAY(uint32_t) runs;   // Those in use, with neighbours together.
  SL_ARRAY(uint32_t) chosen; // The walls that have a length, or are points.
  SL_ARRAY(bool) meshed;     // For each wall.
  size_t run_counts[SL_PARTITIONS];
} settling;

void sl_statics_free(sl_statics *statics, const sl_allocator *allocator) {
  SL_FREE_ARRAY(allocator, statics->walls);
  sl_grid_free(&statics->grid, allocator);
  SL_FREE_ARRAY(allocator, statics->occupancy.counts);
  sl_mesh_free(&statics->mesh, allocator);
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
  sl_statics *statics = &work->statics;
  size_t most = scene->edge_count;
  if (!SL_RESERVE(&scene->allocator, statics->walls, most) ||
      !SL_RESERVE(&scene->allocator, work->chosen, most))
    return false;
  for (size_t i = 0; i < work->runs.count; i++) {
    prefetch_listed(work, i);
    const sl_run *run = &scene->runs.items[work->runs.items[i]];
    if (!sl_run_can_settle(scene, run)) continue;
    bool is_straight = !(run->tag & SL_WALL_ROUND);
    statics->run_count += is_straight;
    statics->passable_count += is_straight && (run->layers == 0 || run->tag & SL_WALL_ONE_WAY);
    for (unsigned k = 0; k < run->count; k++) {
      size_t index = statics->walls.count++;
      statics->walls.items[index] = sl_run_wall(run, k);
      if (!sl_run_skips(run, &statics->walls.items[index]))
        work->chosen.items[work->chosen.count++] = (uint32_t)index;
    }
  }
  SL_TRIM(&scene->allocator, statics->walls);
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
  run.partition = run.unmeshed ? SL_STATIC_UNMESHED : SL_STATIC_MESHED;
  return run;
}

static void trade_trees(sl_tree *trees) {
  sl_tree loose = trees[SL_DYNAMIC];
  trees[SL_DYNAMIC] = trees[SL_STATIC_MESHED];
  trees[SL_STATIC_MESHED] = loose;
}

// The last step that can fail. The new trees will take over the old ones' nodes, so that there are
// never two sets, and the larger of the loose and the meshed tree gets the larger set.
static bool reserve_trees(settling *work) {
  sl_tree *trees = work->scene->trees;
  uint32_t next_wall = 0;
  for (size_t i = 0; i < work->runs.count; i++) {
    prefetch_listed(work, i);
    work->run_counts[settled_run(work, i, &next_wall).partition]++;
  }
  bool trades = (trees[SL_DYNAMIC].nodes.capacity > trees[SL_STATIC_MESHED].nodes.capacity) !=
                (work->run_counts[SL_DYNAMIC] > work->run_counts[SL_STATIC_MESHED]);
  bool reserved = true;
  if (trades) trade_trees(trees);
  for (unsigned partition = 0; reserved && partition < SL_PARTITIONS; partition++)
    reserved = sl_tree_reserve_load(&trees[partition], &work->scene->allocator,
                                    work->run_counts[partition]);
  if (trades && !reserved) trade_trees(trees);
  return reserved;
}

typedef struct homed_runs {
  const sl_run *runs;
  unsigned partition;
} homed_runs;

static bool bound_homed_run(const void *context, uint32_t index, sl_box *box) {
  const homed_runs *homed = context;
  if (homed->runs[index].partition != homed->partition) return false;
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
    if (run->partition == SL_DYNAMIC)
      sl_occupy_box(&work->statics.occupancy, &work->statics.grid, sl_run_bounds(run), 1);
  }
  for (unsigned partition = 0; partition < SL_PARTITIONS; partition++) {
    homed_runs homed = {scene->runs.items, partition};
    sl_tree_load(&scene->trees[partition], scene->places.items, work->runs.items,
                 work->run_counts[partition] ? work->runs.count : 0, bound_homed_run, &homed);
    SL_TRIM(&scene->allocator, scene->trees[partition].nodes);
  }
  sl_statics old = scene->statics;
  scene->statics = work->statics;
  work->statics = old;
  scene->pending_edge_count = 0;
}

static bool build_grid(settling *work) {
  const sl_allocator *allocator = &work->scene->allocator;
  sl_statics *statics = &work->statics;
  sl_wall_list walls = {statics->walls.items, work->chosen.items, work->chosen.count};
  bool built = sl_grid_build(&statics->grid, allocator, walls);
  SL_FREE_ARRAY(allocator, work->chosen);
  return built && sl_occupancy_init(&statics->occupancy, allocator, &statics->grid);
}

// Where nearly all walls cross, the few in the mesh hide little and leave only slivers to cross.
static bool is_mesh_worth_keeping(const settling *work) {
  const sl_statics *statics = &work->statics;
  if (!statics->grid.levels.count) return false; // Rounding has left no wall any length.
  size_t meshed = 0;
  for (size_t i = 0; i < statics->walls.count; i++) meshed += work->meshed.items[i];
  return 16 * meshed >= statics->walls.count - statics->grid.circle_count;
}

static bool build_mesh(settling *work) {
  const sl_allocator *allocator = &work->scene->allocator;
  sl_statics *statics = &work->statics;
  if (!SL_RESERVE(allocator, work->meshed, statics->walls.count) ||
      !sl_mesh_build(&statics->mesh, allocator, statics->walls.items, statics->walls.count,
                     work->meshed.items))
    return false;
  if (is_mesh_worth_keeping(work))
    return sl_mesh_find_starts(&statics->mesh, allocator, &statics->grid);
  sl_mesh_free(&statics->mesh, allocator);
  return true;
}

// Gives back the room that arrays have grown ahead by, before memory is at its peak.
static void trim_scene(sl_scene *scene) {
  SL_TRIM(&scene->allocator, scene->runs);
  SL_TRIM(&scene->allocator, scene->obstacles);
  SL_TRIM(&scene->allocator, scene->trees[SL_DYNAMIC].nodes);
}

sl_status sl_scene_optimize(sl_scene *scene) {
  if (scene->edge_count > SL_MESH_MOST_WALLS) return SL_ERROR_LIMIT;
  const sl_allocator *allocator = &scene->allocator;
  trim_scene(scene);
  settling work = {.scene = scene};
  bool built = list_runs(&work) && copy_walls(&work) && build_grid(&work) && build_mesh(&work) &&
               reserve_trees(&work);
  if (built) swap_in_settled(&work);

  sl_statics_free(&work.statics, allocator);
  SL_FREE_ARRAY(allocator, work.runs);
  SL_FREE_ARRAY(allocator, work.chosen);
  SL_FREE_ARRAY(allocator, work.meshed);
  return built ? SL_OK : SL_ERROR_MEMORY;
}
