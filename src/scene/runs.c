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
         SL_RESERVE(&scene->allocator, scene->places, needed) &&
         SL_RESERVE(&scene->allocator, scene->pending.next, needed) &&
         sl_reserve_groups(scene, needed) &&
         sl_tree_reserve(&scene->trees[SL_DYNAMIC], &scene->allocator, added + moved);
}

// ---- The queue of pending runs ----

static void queue_run(sl_run_queue *queue, uint32_t index) {
  if (queue->next.items[index] != SL_NONE) return;
  *(queue->first == SL_NONE ? &queue->first : &queue->next.items[queue->last]) = index;
  queue->last = queue->next.items[index] = index;
}

static uint32_t dequeue_run(sl_run_queue *queue) {
  uint32_t index = queue->first;
  SL_ASSERT(index != SL_NONE);
  queue->first = index == queue->last ? SL_NONE : queue->next.items[index];
  queue->next.items[index] = SL_NONE;
  return index;
}

const sl_run *sl_oldest_pending_run(sl_scene *scene) {
  for (;; dequeue_run(&scene->pending)) {
    const sl_run *run = &scene->runs.items[scene->pending.first];
    if (sl_run_is_pending(scene, run)) return run;
  }
}

uint32_t sl_next_pending_run(sl_scene *scene) {
  sl_oldest_pending_run(scene);
  return dequeue_run(&scene->pending);
}

void sl_clear_pending_runs(sl_scene *scene) {
  while (scene->pending.first != SL_NONE) dequeue_run(&scene->pending);
  scene->pending_edge_count = 0;
}

// ---- The trees ----

static size_t pending_edges(const sl_scene *scene, const sl_run *run) {
  return sl_run_is_pending(scene, run) ? run->count : 0;
}

static void mark_dynamic(sl_scene *scene, uint32_t index) {
  sl_run *run = &scene->runs.items[index];
  run->partition = SL_DYNAMIC;
  run->unmeshed = (uint8_t)((1U << run->count) - 1);
  if (!sl_run_is_pending(scene, run)) return;
  scene->pending_edge_count += run->count;
  queue_run(&scene->pending, index);
}

// `near` is a run that is likely to be close by, or SL_NONE.
static void enter_dynamic_tree(sl_scene *scene, uint32_t index, sl_box box, uint32_t near) {
  if (near != SL_NONE && scene->runs.items[near].partition != SL_DYNAMIC) near = SL_NONE;
  mark_dynamic(scene, index);
  sl_tree_insert(&scene->trees[SL_DYNAMIC], scene->places.items, index, box, near);
  sl_add_run_to_grids(&scene->statics, &scene->allocator, index, box);
}

static void move_in_dynamic_tree(sl_scene *scene, uint32_t index, sl_box box) {
  sl_remove_run_from_grids(&scene->statics, index, sl_dynamic_box(scene, index));
  sl_tree_move(&scene->trees[SL_DYNAMIC], scene->places.items, index, box);
  sl_add_run_to_grids(&scene->statics, &scene->allocator, index, box);
}

static void leave_tree(sl_scene *scene, uint32_t index) {
  const sl_run *run = &scene->runs.items[index];
  if (run->partition == SL_DYNAMIC)
    sl_remove_run_from_grids(&scene->statics, index, sl_dynamic_box(scene, index));
  else sl_retire_walls(&scene->statics, sl_walls_of_run(run));
  sl_tree_remove(&scene->trees[run->partition], scene->places.items, index);
  scene->pending_edge_count -= pending_edges(scene, run);
}

void sl_move_to_static_tree(sl_scene *scene, uint32_t index, uint32_t first_wall,
                            unsigned unmeshed) {
  sl_run *run = &scene->runs.items[index];
  leave_tree(scene, index);
  sl_mark_static(run, first_wall, unmeshed);
  sl_tree_insert(&scene->trees[run->partition], scene->places.items, index, sl_run_bounds(run),
                 SL_NONE);
}

// ---- Outlines ----

static uint32_t take_free_run(sl_scene *scene) {
  if (!scene->free_run_count) {
    scene->pending.next.items[scene->runs.count] = SL_NONE;
    return (uint32_t)scene->runs.count++;
  }
  uint32_t index = scene->free_run;
  scene->free_run = scene->runs.items[index].next;
  scene->free_run_count--;
  return index;
}

static void push_run(sl_scene *scene, uint32_t *list, uint32_t index) {
  scene->runs.items[index].next = *list;
  *list = index;
}

static uint32_t pop_run(const sl_scene *scene, uint32_t *list) {
  uint32_t index = *list;
  *list = scene->runs.items[index].next;
  return index;
}

sl_run_builder sl_begin_runs(sl_scene *scene, sl_outline *outline, uint32_t old_runs) {
  sl_run_builder builder = {scene, outline, SL_NONE, sl_box_empty()};
  while (old_runs != SL_NONE) push_run(scene, &builder.old_runs, pop_run(scene, &old_runs));
  return builder;
}

// Stores a new run that is in no tree yet, and returns its bounds.
SL_INLINE sl_box store_run(sl_run_builder *builder, uint32_t index, const sl_run *run) {
  sl_scene *scene = builder->scene;
  sl_box bounds = sl_run_bounds(run);
  builder->bounds = sl_box_union(builder->bounds, bounds);
  if (run->layers) sl_widen_groups(scene, index, bounds);
  scene->edge_count += run->count;
  scene->runs.items[index] = *run;
  push_run(scene, &builder->outline->first_run, index);
  return bounds;
}

static void add_run_at(sl_run_builder *builder, uint32_t index, const sl_run *run) {
  uint32_t previous = builder->outline->first_run;
  enter_dynamic_tree(builder->scene, index, store_run(builder, index, run), previous);
}

void sl_replace_run(sl_run_builder *builder, const sl_run *run) {
  sl_scene *scene = builder->scene;
  if (builder->old_runs == SL_NONE) {
    add_run_at(builder, take_free_run(scene), run);
    return;
  }
  uint32_t index = pop_run(scene, &builder->old_runs);
  sl_run *stored = &scene->runs.items[index];
  scene->edge_count -= stored->count;
  if (stored->partition != SL_DYNAMIC) {
    leave_tree(scene, index);
    add_run_at(builder, index, run);
    return;
  }
  scene->pending_edge_count -= pending_edges(scene, stored);
  move_in_dynamic_tree(scene, index, store_run(builder, index, run));
  mark_dynamic(scene, index);
}

static bool is_same_run(const sl_run *old, const sl_run *run) {
  if (!(sl_same(old->points[0], run->points[0]) & (old->tag == run->tag) &
        (old->count == run->count) & (old->is_point == run->is_point)))
    return false;
  bool same = true;
  for (unsigned k = 1; k <= SL_RUN_EDGES; k++)
    same &= sl_same(*sl_run_point(old, k), *sl_run_point(run, k));
  return same;
}

void sl_keep_or_add_run(sl_run_builder *builder, const sl_run *run) {
  sl_scene *scene = builder->scene;
  for (uint32_t *list = &builder->old_runs; *list != SL_NONE;
       list = &scene->runs.items[*list].next) {
    sl_run *old = &scene->runs.items[*list];
    if (!is_same_run(old, run)) continue;
    old->points = run->points;
    old->last = run->last;
    push_run(scene, &builder->outline->first_run, pop_run(scene, list));
    return;
  }
  add_run_at(builder, take_free_run(scene), run);
}

sl_box sl_remove_runs(sl_scene *scene, uint32_t first) {
  sl_box bounds = sl_box_empty();
  while (first != SL_NONE) {
    uint32_t index = pop_run(scene, &first);
    sl_run *run = &scene->runs.items[index];
    bounds = sl_box_union(bounds, sl_run_bounds(run));
    leave_tree(scene, index);
    scene->edge_count -= run->count;
    run->count = 0;
    push_run(scene, &scene->free_run, index);
    scene->free_run_count++;
  }
  return bounds;
}

// A box with room for the next few steps, so that most moves leave the tree alone. Rays pay for the
// room, so the run's own size limits it. A jump gets none: another like it would not fit anyway.
static sl_box with_room_to_move(sl_box box, sl_vec2 step) {
  // All were chosen by measurement. The shares are of the run's size.
  const double steps_ahead = 4;
  const double most_share_ahead = 1.0 / 2;
  const double share_all_round = 1.0 / 32;
  double size = sl_magnitude(sl_sub(box.max, box.min));
  double most = size * most_share_ahead;
  if (sl_magnitude(step) > most) return box;
  sl_vec2 ahead = {sl_clamp(steps_ahead * step.x, -most, most),
                   sl_clamp(steps_ahead * step.y, -most, most)};
  box = sl_box_padded(box, size * share_all_round);
  return sl_box_union(box, (sl_box){sl_add(box.min, ahead), sl_add(box.max, ahead)});
}

sl_box sl_runs_moved(sl_scene *scene, const sl_outline *outline, sl_vec2 step) {
  sl_box all = sl_box_empty();
  uint32_t previous = SL_NONE;
  for (uint32_t i = outline->first_run; i != SL_NONE; previous = i, i = scene->runs.items[i].next) {
    sl_run *run = &scene->runs.items[i];
    sl_box bounds = sl_run_bounds(run);
    run->is_point = sl_same(bounds.min, bounds.max); // Rounding may have made it one.
    if (run->layers) sl_widen_groups(scene, i, bounds);
    all = sl_box_union(all, bounds);
    if (run->partition != SL_DYNAMIC) {
      leave_tree(scene, i);
      enter_dynamic_tree(scene, i, with_room_to_move(bounds, step), previous);
    } else if (!sl_box_covers(sl_dynamic_box(scene, i), bounds)) {
      move_in_dynamic_tree(scene, i, with_room_to_move(bounds, step));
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
    if (run->partition != SL_DYNAMIC)
      sl_set_wall_layers(&scene->statics, sl_walls_of_run(run), layers);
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
