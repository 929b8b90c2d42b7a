// Keeps the scene's bounds exact. When what defined a side has left it, the trees find what does
// now.
#include "scene/runs.h"

// How far the box reaches towards one of the four sides: -x, -y, +x or +y.
static double reach_towards(sl_box box, unsigned side) {
  const double reaches[4] = {-box.min.x, -box.min.y, box.max.x, box.max.y};
  return reaches[side];
}

static double farthest_reach(const sl_scene *scene, const sl_tree *tree, unsigned side,
                             double best) {
  struct {
    double reach;
    uint32_t child;
  } stack[SL_TREE_STACK];
  stack[0].reach = HUGE_VAL;
  stack[0].child = tree->root;
  for (size_t depth = tree->height > 0; depth > 0;) {
    uint32_t child = stack[--depth].child;
    if (stack[depth].reach <= best) continue;
    if (child & SL_TREE_ITEM) {
      const sl_run *run = &scene->runs.items[child ^ SL_TREE_ITEM];
      if (run->layers) best = sl_max(best, reach_towards(sl_run_bounds(run), side));
      continue;
    }
    const sl_node *node = &tree->nodes.items[child];
    size_t first = depth;
    for (unsigned lane = 0; lane < node->count; lane++) {
      double reach = reach_towards(sl_node_box(node, lane), side);
      // The most promising goes on top.
      size_t at = depth++;
      if (at > first && stack[at - 1].reach > reach) {
        stack[at] = stack[at - 1];
        at--;
      }
      stack[at].reach = reach;
      stack[at].child = node->children[lane];
    }
  }
  return best;
}

void sl_update_bounds(sl_scene *scene, sl_box before, sl_box after) {
  sl_box old = scene->bounds;
  scene->bounds = sl_box_union(old, after);
  if ((before.min.x > old.min.x) & (before.min.y > old.min.y) & (before.max.x < old.max.x) &
      (before.max.y < old.max.y))
    return;
  double reaches[4];
  for (unsigned side = 0; side < 4; side++) {
    reaches[side] = reach_towards(scene->bounds, side);
    if (reach_towards(before, side) < reaches[side]) continue;
    if (reach_towards(after, side) == reaches[side]) continue;
    reaches[side] = reach_towards(after, side);
    for (unsigned home = 0; home < SL_HOMES; home++)
      reaches[side] = farthest_reach(scene, &scene->trees[home], side, reaches[side]);
  }
  scene->bounds = (sl_box){{-reaches[0], -reaches[1]}, {reaches[2], reaches[3]}};
}
