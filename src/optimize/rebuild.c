// Builds the walls, the mesh and the trees afresh. All is built on the side, and swapped in once
// nothing can fail.
#include "base/hilbert.h"
#include "optimize/optimize.h"

typedef struct scene_rebuild {
  sl_scene *scene;
  sl_statics statics;
  SL_ARRAY(uint32_t)
  runs; // Those in use, with neighbours together. Walls are copied in this order.
  size_t run_counts[SL_PARTITIONS];
} scene_rebuild;

static bool list_runs(scene_rebuild *work) {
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
                sl_hilbert_order(allocator, middles, count, work->runs.items);
  for (size_t i = 0; listed && i < count; i++)
    if (runs[work->runs.items[i]].count) work->runs.items[work->runs.count++] = work->runs.items[i];
  sl_release(allocator, middles, count, sizeof *middles);
  return listed;
}

// Runs that are listed together may lie anywhere in memory, so load them and theirs in good time.
SL_INLINE sl_run *listed_run(const scene_rebuild *work, size_t listed) {
  enum { AHEAD = 8 };
  sl_run *runs = work->scene->runs.items;
  if (listed + AHEAD + AHEAD < work->runs.count) {
    const sl_run *soon = &runs[work->runs.items[listed + AHEAD]];
    SL_PREFETCH(&runs[work->runs.items[listed + AHEAD + AHEAD]].id);
    SL_PREFETCH(soon->points);
    SL_PREFETCH(soon->points + soon->count - 1);
    SL_PREFETCH(&sl_obstacle_of(work->scene, soon->id)->options);
  }
  return &runs[work->runs.items[listed]];
}

static bool copy_walls(scene_rebuild *work) {
  const sl_scene *scene = work->scene;
  sl_statics *statics = &work->statics;
  if (!sl_reserve_walls(statics, &scene->allocator, scene->edge_count)) return false;
  uint32_t count = 0;
  for (size_t i = 0; i < work->runs.count; i++) {
    const sl_run *run = listed_run(work, i);
    if (!sl_run_may_be_static(scene, run)) continue;
    for (unsigned k = 0; k < run->count; k++, count++) {
      statics->walls.items[count] = sl_static_wall(run, k);
      statics->next_walls.items[count] = count + 1;
    }
  }
  statics->walls.count = statics->placed.count = statics->next_walls.count = count;
  SL_TRIM(&scene->allocator, statics->walls);
  return true;
}

// The run as it will be. `*next_wall` counts through the walls as they were copied.
static sl_run rebuilt_run(const scene_rebuild *work, size_t listed, uint32_t *next_wall) {
  sl_run run = *listed_run(work, listed);
  if (!sl_run_may_be_static(work->scene, &run)) return run;
  unsigned unmeshed = 0;
  for (unsigned k = 0; k < run.count; k++)
    unmeshed |= (unsigned)!work->statics.placed.items[*next_wall + k].is_meshed << k;
  sl_mark_static(&run, *next_wall, unmeshed);
  *next_wall += run.count;
  return run;
}

static void trade_trees(sl_tree *trees) {
  sl_tree dynamic = trees[SL_DYNAMIC];
  trees[SL_DYNAMIC] = trees[SL_STATIC_MESHED];
  trees[SL_STATIC_MESHED] = dynamic;
}

// The last step that can fail. The new trees will take over the old ones' nodes, so that there are
// never two sets, and the larger of the dynamic and the meshed tree gets the larger set.
static bool reserve_trees(scene_rebuild *work) {
  sl_tree *trees = work->scene->trees;
  uint32_t next_wall = 0;
  for (size_t i = 0; i < work->runs.count; i++)
    work->run_counts[rebuilt_run(work, i, &next_wall).partition]++;
  bool trades = (trees[SL_DYNAMIC].nodes.capacity > trees[SL_STATIC_MESHED].nodes.capacity) !=
                (work->run_counts[SL_DYNAMIC] > work->run_counts[SL_STATIC_MESHED]);
  bool reserved = true;
  if (trades) trade_trees(trees);
  for (unsigned i = 0; reserved && i < SL_PARTITIONS; i++)
    reserved = sl_tree_reserve_load(&trees[i], &work->scene->allocator, work->run_counts[i]);
  if (trades && !reserved) trade_trees(trees);
  return reserved;
}

typedef struct partition_runs {
  const sl_run *runs;
  unsigned partition;
} partition_runs;

static bool bound_partition_run(const void *context, uint32_t index, sl_box *box) {
  const partition_runs *chosen = context;
  if (chosen->runs[index].partition != chosen->partition) return false;
  *box = sl_run_bounds(&chosen->runs[index]);
  return true;
}

static void swap_in_statics(scene_rebuild *work) {
  sl_scene *scene = work->scene;
  uint32_t next_wall = 0;
  for (size_t i = 0; i < work->runs.count; i++)
    scene->runs.items[work->runs.items[i]] = rebuilt_run(work, i, &next_wall);
  for (unsigned i = 0; i < SL_PARTITIONS; i++) {
    sl_tree_load(&scene->trees[i], scene->places.items, work->runs.items,
                 work->run_counts[i] ? work->runs.count : 0, bound_partition_run,
                 &(partition_runs){scene->runs.items, i});
    SL_TRIM(&scene->allocator, scene->trees[i].nodes);
  }
  for (uint32_t i = 0; i < next_wall; i++) sl_enlist_wall(&work->statics, &scene->allocator, i);
  work->statics.edits = 0;
  sl_statics old = scene->statics;
  scene->statics = work->statics;
  work->statics = old;
  sl_clear_pending_runs(scene);
}

// Gives back the room that arrays have grown ahead by, before memory is at its peak.
static void trim_scene(sl_scene *scene) {
  SL_TRIM(&scene->allocator, scene->runs);
  SL_TRIM(&scene->allocator, scene->obstacles);
  SL_TRIM(&scene->allocator, scene->trees[SL_DYNAMIC].nodes);
}

bool sl_rebuild_statics(sl_scene *scene) {
  const sl_allocator *allocator = &scene->allocator;
  trim_scene(scene);
  scene_rebuild work = {.scene = scene};
  sl_statics *statics = &work.statics;
  bool built = list_runs(&work) && copy_walls(&work) &&
               sl_mesh_build(&statics->mesh, allocator, statics->walls.items, statics->walls.count,
                             statics->placed.items) &&
               reserve_trees(&work);
  if (built) swap_in_statics(&work);
  sl_statics_free(statics, allocator);
  SL_FREE_ARRAY(allocator, work.runs);
  return built;
}
