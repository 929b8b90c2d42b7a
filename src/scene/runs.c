#include "scene/runs.h"

// a + b, rounded up.
static double sum_upwards(double a, double b) {
  double sum = a + b;
  double b_part = sum - a;
  return (a - (sum - b_part)) + (b - b_part) > 0 ? sum + fabs(sum) * (SL_ROUNDOFF * 1.001) : sum;
}

static sl_box circle_bounds(sl_vec2 center, double radius) {
  return (sl_box){{-sum_upwards(-center.x, radius), -sum_upwards(-center.y, radius)},
                  {sum_upwards(center.x, radius), sum_upwards(center.y, radius)}};
}

sl_box sl_run_bounds(const sl_run *run) {
  sl_box box = {run->points[0], run->points[0]};
  if (run->tag & SL_WALL_ROUND) return circle_bounds(run->points[0], run->points[1].x);
  for (unsigned k = 1; k <= SL_RUN_EDGES; k++) box = sl_box_with(box, *sl_run_point(run, k));
  return box;
}

bool sl_reserve_runs(sl_scene *scene, size_t added, size_t moved) {
  size_t needed = scene->runs.count - scene->free_run_count + added;
  return needed < 1U << 28 && SL_RESERVE(&scene->allocator, scene->runs, needed) &&
         SL_RESERVE(&scene->allocator, scene->places, needed) && sl_reserve_groups(scene, needed) &&
         sl_tree_reserve(&scene->trees[SL_HOME_LOOSE], &scene->allocator, added + moved);
}

static void watch_run(sl_scene *scene, uint32_t index, int change) {
  sl_box box = sl_tree_box_at(&scene->trees[SL_HOME_LOOSE], scene->places.items[index]);
  sl_watch_box(&scene->settled.watch, &scene->settled.grid, box, change);
}

static void enter_loose_tree(sl_scene *scene, uint32_t index, sl_box box) {
  sl_run *run = &scene->runs.items[index];
  run->home = SL_HOME_LOOSE;
  run->unmeshed = (uint8_t)((1U << run->count) - 1);
  sl_tree_insert(&scene->trees[SL_HOME_LOOSE], scene->places.items, index, box);
  watch_run(scene, index, 1);
  if (sl_run_can_settle(scene, run)) scene->loose_edge_count += run->count;
}

static void set_wall_layers(sl_scene *scene, const sl_run *run, uint32_t layers) {
  if (run->home == SL_HOME_LOOSE) return;
  const sl_wall *first = &scene->settled.walls.items[run->first_wall];
  if (!(first->tag & SL_WALL_ONE_WAY))
    scene->settled.passable_count += (size_t)(layers == 0) - (first->layers == 0);
  for (unsigned k = 0; k < run->count; k++)
    scene->settled.walls.items[run->first_wall + k].layers = layers;
}

static void leave_tree(sl_scene *scene, uint32_t index) {
  const sl_run *run = &scene->runs.items[index];
  if (run->home == SL_HOME_LOOSE) watch_run(scene, index, -1);
  sl_tree_remove(&scene->trees[run->home], scene->places.items, index);
  set_wall_layers(scene, run, 0);
  if (run->home == SL_HOME_LOOSE && sl_run_can_settle(scene, run))
    scene->loose_edge_count -= run->count;
}

void sl_add_run(sl_scene *scene, sl_outline *outline, sl_run run) {
  uint32_t index = scene->free_run_count ? scene->free_run : (uint32_t)scene->runs.count++;
  if (scene->free_run_count) {
    scene->free_run = scene->runs.items[index].next;
    scene->free_run_count--;
  }
  run.next = outline->first_run;
  outline->first_run = index;
  scene->runs.items[index] = run;
  scene->edge_count += run.count;
  sl_box bounds = sl_run_bounds(&run);
  enter_loose_tree(scene, index, bounds);
  if (run.layers) sl_widen_groups(scene, index, bounds);
}

sl_box sl_remove_runs(sl_scene *scene, sl_outline *outline) {
  sl_box bounds = sl_outline_bounds(scene, outline);
  while (outline->first_run != SL_NONE) {
    uint32_t index = outline->first_run;
    sl_run *run = &scene->runs.items[index];
    leave_tree(scene, index);
    scene->edge_count -= run->count;
    outline->first_run = run->next;
    run->count = 0;
    run->next = scene->free_run;
    scene->free_run = index;
    scene->free_run_count++;
  }
  return bounds;
}

// A box with room for the next few steps, so that most moves leave the tree alone. A jump says
// nothing of the next step, so the room is limited by the run's own size.
static sl_box with_room_to_move(sl_box box, sl_vec2 step) {
  double size = sl_magnitude(sl_sub(box.max, box.min));
  sl_vec2 ahead = {sl_clamp(4 * step.x, -size / 2, size / 2),
                   sl_clamp(4 * step.y, -size / 2, size / 2)};
  box = sl_box_padded(box, size / 32);
  return sl_box_union(box, (sl_box){sl_add(box.min, ahead), sl_add(box.max, ahead)});
}

sl_box sl_runs_moved(sl_scene *scene, const sl_outline *outline, sl_vec2 step) {
  sl_tree *loose = &scene->trees[SL_HOME_LOOSE];
  sl_box all = sl_box_empty();
  for (uint32_t i = outline->first_run; i != SL_NONE; i = scene->runs.items[i].next) {
    sl_run *run = &scene->runs.items[i];
    sl_box bounds = sl_run_bounds(run);
    run->is_point = sl_same(bounds.min, bounds.max); // Rounding may have made it one.
    if (run->layers) sl_widen_groups(scene, i, bounds);
    all = sl_box_union(all, bounds);
    if (run->home != SL_HOME_LOOSE) {
      leave_tree(scene, i);
      enter_loose_tree(scene, i, with_room_to_move(bounds, step));
    } else if (!sl_box_covers(sl_tree_box_at(loose, scene->places.items[i]), bounds)) {
      watch_run(scene, i, -1);
      sl_tree_move(loose, scene->places.items, i, with_room_to_move(bounds, step));
      watch_run(scene, i, 1);
    }
  }
  return all;
}

sl_box sl_set_run_layers(sl_scene *scene, const sl_outline *outline, uint32_t layers) {
  sl_box switched = sl_box_empty();
  for (uint32_t i = outline->first_run; i != SL_NONE; i = scene->runs.items[i].next) {
    sl_run *run = &scene->runs.items[i];
    if (!run->layers != !layers) {
      sl_box bounds = sl_run_bounds(run);
      if (layers) sl_widen_groups(scene, i, bounds);
      switched = sl_box_union(switched, bounds);
    }
    run->layers = layers;
    set_wall_layers(scene, run, layers);
  }
  return switched;
}

size_t sl_count_runs(const sl_scene *scene, const sl_outline *outline) {
  size_t count = 0;
  for (uint32_t i = outline->first_run; i != SL_NONE; i = scene->runs.items[i].next) count++;
  return count;
}

sl_box sl_outline_bounds(const sl_scene *scene, const sl_outline *outline) {
  sl_box bounds = sl_box_empty();
  for (uint32_t i = outline->first_run; i != SL_NONE; i = scene->runs.items[i].next)
    bounds = sl_box_union(bounds, sl_run_bounds(&scene->runs.items[i]));
  return bounds;
}
