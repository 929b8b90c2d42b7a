// The invariants of a tree, for test builds.
#include "index/tree.h"

#ifdef SL_CHECKED
// Returns the number of nodes in the subtree, which may be `height` levels tall.
// NOLINTNEXTLINE(misc-no-recursion)
static size_t validate_subtree(const sl_tree *tree, const uint32_t *places, uint32_t index,
                               uint32_t place, uint32_t height) {
  SL_ASSERT(index < tree->nodes.count && height > 0);
  const sl_node *node = &tree->nodes.items[index];
  SL_ASSERT(node->place == place && node->count > 0 && node->count <= SL_TREE_WIDTH);
  size_t nodes = 1;
  for (unsigned lane = 0; lane < SL_TREE_WIDTH; lane++) {
    sl_box box = sl_node_box(node, lane);
    uint32_t child = node->children[lane];
    uint32_t own = index * SL_TREE_WIDTH + lane;
    SL_ASSERT(place == SL_NONE || sl_box_covers(sl_tree_box_at(tree, place), box));
    if (lane >= node->count) SL_ASSERT(box.min.x > box.max.x);
    else if (child & SL_TREE_ITEM) SL_ASSERT(places[child ^ SL_TREE_ITEM] == own);
    else nodes += validate_subtree(tree, places, child, own, height - 1);
  }
  return nodes;
}

void sl_tree_validate(const sl_tree *tree, const uint32_t *places) {
  SL_ASSERT(tree->height < SL_TREE_TALLEST);
  size_t used =
      tree->height ? validate_subtree(tree, places, tree->root, SL_NONE, tree->height) : 0;
  SL_ASSERT(used + tree->free_count == tree->nodes.count);
}
#endif
