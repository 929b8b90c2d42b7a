#include "shape/packed_tree.h"

#include "base/node_lanes.h"

#define SL_KERNEL "shape/packed_tree_kernel.h"
#include "base/each_target.h"

size_t sl_packed_node_count(uint32_t leaves) {
  size_t count = 0;
  for (uint32_t level = 0; sl_level_size(leaves, level) > 1; level++)
    count += sl_level_size(leaves, level + 1);
  return count;
}

sl_packed_tree sl_pack_tree(uint32_t leaves, sl_box (*box_of)(const void *context, uint32_t leaf),
                            const void *context, sl_node_boxes *nodes) {
  sl_packed_tree tree = {0};
  for (uint32_t level = 0, children = leaves; children > 1; level++) {
    uint32_t count = sl_level_size(leaves, level + 1);
    for (uint32_t i = 0; i < count * SL_TREE_WIDTH; i++) {
      sl_box box = sl_box_empty();
      if (i < children)
        box = level ? SL_DISPATCH(sl_lanes_bounds)(&tree.levels[level - 1][i]) : box_of(context, i);
      sl_set_lane_box(&nodes[i / SL_TREE_WIDTH], i % SL_TREE_WIDTH, box);
    }
    tree.levels[tree.root.level++] = nodes;
    nodes += count;
    children = count;
  }
  return tree;
}

void sl_each_meeting_leaf_pair(const sl_packed_tree *tree, uint32_t leaves,
                               sl_leaf_pair_visitor *visit, void *context) {
  for (uint32_t node = 0; node < sl_level_size(leaves, 1); node++)
    if (!SL_DISPATCH(join_later_nodes)(tree, node, visit, context)) return;
}
