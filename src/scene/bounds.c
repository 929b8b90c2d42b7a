// Runs are grouped by number, and a binary heap has a box around each group's enabled runs: node i
// covers nodes 2i and 2i + 1, and the groups are the second half. An edit only ever widens these.
// When what defined a side of the scene has left it, the groups that claim that side are measured
// again until one is right. Each wrong claim comes from one edit, so no order of edits costs more
// than a logarithm apiece.
#include "scene/bounds.h"

bool sl_reserve_groups(sl_scene *scene, size_t count) {
  size_t old = scene->groups.count / 2;
  if (SL_LIKELY(count <= old * SL_GROUP_RUNS)) return true;
  if (!SL_RESERVE(&scene->allocator, scene->groups, 2 * (count / SL_GROUP_RUNS + 1))) return false;
  sl_box *boxes = scene->groups.items;
  size_t groups = scene->groups.capacity / 2;
  scene->groups.count = 2 * groups;
  for (size_t i = groups; i-- > 0;) boxes[groups + i] = i < old ? boxes[old + i] : sl_box_empty();
  for (size_t i = groups; --i > 0;) boxes[i] = sl_box_union(boxes[2 * i], boxes[2 * i + 1]);
  return true;
}

// How far the box reaches towards one of the four sides: -x, -y, +x or +y.
static double reach_towards(sl_box box, unsigned side) {
  sl_vec2 corner = side < 2 ? sl_negate(box.min) : box.max;
  return side % 2 ? corner.y : corner.x;
}

static sl_box measure_group(const sl_scene *scene, size_t group) {
  sl_box box = sl_box_empty();
  size_t first = group * SL_GROUP_RUNS;
  for (size_t i = first; i < first + SL_GROUP_RUNS && i < scene->runs.count; i++) {
    const sl_run *run = &scene->runs.items[i];
    if (run->count && run->layers) box = sl_box_union(box, sl_run_bounds(run));
  }
  return box;
}

// Corrects the group that claims to reach farthest, and returns how far it does.
static double check_farthest_group(sl_scene *scene, unsigned side) {
  sl_box *boxes = scene->groups.items;
  size_t groups = scene->groups.count / 2;
  size_t at = 1;
  while (at < groups)
    at = 2 * at + (reach_towards(boxes[2 * at + 1], side) > reach_towards(boxes[2 * at], side));
  sl_box box = boxes[at] = measure_group(scene, at - groups);
  while (at /= 2) boxes[at] = sl_box_union(boxes[2 * at], boxes[2 * at + 1]);
  return reach_towards(box, side);
}

void sl_update_bounds(sl_scene *scene, sl_box before, sl_box after) {
  if (!scene->groups.count) return;
  const sl_box *all = &scene->groups.items[1];
  if ((before.min.x <= all->min.x) | (before.min.y <= all->min.y) | (before.max.x >= all->max.x) |
      (before.max.y >= all->max.y))
    for (unsigned side = 0; side < 4; side++) {
      if (reach_towards(before, side) < reach_towards(*all, side)) continue;
      for (double known = reach_towards(after, side); known < reach_towards(*all, side);)
        known = sl_max(known, check_farthest_group(scene, side));
    }
  scene->bounds = *all;
}
