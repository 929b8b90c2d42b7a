#include "overlap/run_search.h"

#include "overlap/obstacles.h"

_Static_assert((int)SL_RUN_EDGES <= SL_TREE_WIDTH, "a run is one block");

typedef struct ranked_child {
  double rank;
  const sl_node *nodes; // Of its tree.
  uint32_t child;
} ranked_child;

// Writes the node's children that are within the limit, with the best one last.
static unsigned rank_children(const sl_ranking *ranking, const sl_box *box, ranked_child parent,
                              ranked_child *children) {
  const sl_node *node = &parent.nodes[parent.child];

  double ranks[SL_TREE_WIDTH];
  unsigned count = 0;
  for (unsigned lanes = sl_rank_boxes(ranking, &node->boxes, box, 1, ranks); lanes;
       lanes &= lanes - 1) {
    unsigned lane = sl_lowest_bit(lanes);
    unsigned at = count++;
    for (; at > 0 && children[at - 1].rank < ranks[lane]; at--) children[at] = children[at - 1];
    children[at] = (ranked_child){ranks[lane], parent.nodes, node->children[lane]};
  }
  return count;
}

void sl_search_runs(const sl_scene *scene, const sl_filter *filter, const sl_contour *shape,
                    sl_run_search *search) {
  sl_ranking ranking =
      sl_ranking_for(&search->pairs, sl_box_union(scene->bounds, shape->box), shape->radius);
  sl_box box = sl_contour_points_box(shape);
  ranked_child stack[SL_TREE_STACK];
  unsigned depth = 0;
  for (const sl_tree *tree = scene->trees; tree < scene->trees + SL_PARTITIONS; tree++)
    if (tree->height) stack[depth++] = (ranked_child){0, tree->nodes.items, tree->root};
  while (depth > 0) {
    ranked_child next = stack[--depth];
    if (next.rank > sl_rank_limit(&ranking)) continue;
    if (!(next.child & SL_TREE_ITEM)) {
      SL_ASSERT(depth + SL_TREE_WIDTH <= SL_TREE_STACK);
      depth += rank_children(&ranking, &box, next, stack + depth);
      continue;
    }
    const sl_run *run = &scene->runs.items[next.child ^ SL_TREE_ITEM];
    if (!sl_filter_admits(filter, run->layers, run->id)) continue;
    sl_run_contour storage;
    search->obstacle = sl_obstacle_of(scene, run->id);
    sl_search_pairs(shape, sl_contour_of_run(run, &storage), &search->pairs);
  }
}
