// The obstacles near a box. Wide ones have a tree of their own (see scene/wide.h), and the rest are
// found through their runs.
#include "overlap/obstacles.h"
#include "scene/wide.h"

enum { RUNS_AT_ONCE = 64 };

typedef struct obstacle_visitor {
  const sl_scene *scene;
  const sl_filter *filter;
  sl_box box;
  sl_obstacle_visitor *visit;
  void *context;
  // Runs are queued and prefetched, so that their cache misses happen together.
  const sl_run *runs[RUNS_AT_ONCE];
  unsigned count;
} obstacle_visitor;

// Whether the box meets the obstacle's first run, in which case the tree reports that run too.
static bool meets_first_run(const obstacle_visitor *visitor, const sl_obstacle *obstacle) {
  if (sl_box_covers(visitor->box, obstacle->bounds)) return true;
  const sl_scene *scene = visitor->scene;
  uint32_t first = obstacle->outline.first_run;
  const sl_tree *tree = &scene->trees[scene->runs.items[first].partition];
  return sl_boxes_meet(sl_tree_box_at(tree, scene->places.items[first]), visitor->box);
}

// An obstacle that is not wide has one run or two. To visit it just once, its second run counts
// only when the box misses its first.
static bool visit_narrow_obstacles(obstacle_visitor *visitor) {
  const sl_obstacle *found[RUNS_AT_ONCE];
  unsigned count = 0;
  for (unsigned i = 0; i < visitor->count; i++) {
    const sl_run *run = visitor->runs[i];
    const sl_obstacle *obstacle = found[count] = sl_obstacle_of(visitor->scene, run->id);
    visitor->runs[count] = run;
    count += sl_filter_admits(visitor->filter, run->layers, run->id) & !obstacle->is_wide;
    SL_PREFETCH(&obstacle->bounds);
  }
  visitor->count = 0;
  for (unsigned i = 0; i < count; i++)
    if ((sl_run_is_first(visitor->runs[i]) || !meets_first_run(visitor, found[i])) &&
        !visitor->visit(visitor->context, found[i]))
      return false;
  return true;
}

static bool queue_found_run(void *context, uint32_t index) {
  obstacle_visitor *visitor = context;
  const sl_run *run = visitor->runs[visitor->count++] = &visitor->scene->runs.items[index];
  SL_ASSERT(visitor->count <= RUNS_AT_ONCE);
  SL_PREFETCH(&run->id);
  return visitor->count < RUNS_AT_ONCE || visit_narrow_obstacles(visitor);
}

static bool visit_wide_obstacle(void *context, uint32_t slot) {
  const obstacle_visitor *visitor = context;
  const sl_obstacle *obstacle = &visitor->scene->obstacles.items[slot];
  return !obstacle->enabled ||
         !sl_filter_admits(visitor->filter, obstacle->options.layers, obstacle->id) ||
         visitor->visit(visitor->context, obstacle);
}

static void begin_obstacle_visits(obstacle_visitor *visitor, const sl_scene *scene, sl_box box,
                                  const sl_filter *filter, sl_obstacle_visitor *visit,
                                  void *context) {
  // Clearing its queue would cost a small search too much.
  visitor->scene = scene;
  visitor->filter = filter;
  visitor->box = box;
  visitor->visit = visit;
  visitor->context = context;
  visitor->count = 0;
}

bool sl_each_wide_obstacle_in_box(const sl_scene *scene, sl_box box, const sl_filter *filter,
                                  sl_obstacle_visitor *visit, void *context) {
  obstacle_visitor visitor;
  begin_obstacle_visits(&visitor, scene, box, filter, visit, context);
  return sl_tree_each_in_box(&scene->wide_tree, box, visit_wide_obstacle, &visitor);
}

bool sl_each_obstacle_in_box(const sl_scene *scene, sl_box box, const sl_filter *filter,
                             sl_obstacle_visitor *visit, void *context) {
  obstacle_visitor visitor;
  begin_obstacle_visits(&visitor, scene, box, filter, visit, context);
  if (!sl_tree_each_in_box(&scene->wide_tree, box, visit_wide_obstacle, &visitor)) return false;
  for (unsigned partition = 0; partition < SL_PARTITIONS; partition++)
    if (!sl_tree_each_in_box(&scene->trees[partition], box, queue_found_run, &visitor))
      return false;
  return visit_narrow_obstacles(&visitor);
}
