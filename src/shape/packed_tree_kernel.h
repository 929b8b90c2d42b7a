// Joins a packed tree with itself. Each function returns false once the visitor has.

// Pairs the leaves of node `first`, whose box is `box`, with those of node `second`, at level 1.
static bool SL_TARGET(join_nodes)(const sl_packed_tree *tree, uint32_t first, sl_box box,
                                  uint32_t second, sl_leaf_pair_visitor *visit, void *context) {
  const sl_node_boxes *nodes = tree->levels[0];
  for (unsigned rows = SL_TARGET(sl_lanes_meeting)(&nodes[second], box); rows; rows &= rows - 1) {
    unsigned row = sl_lowest_bit(rows);
    unsigned columns = SL_TARGET(sl_lanes_meeting)(&nodes[first], sl_lane_box(&nodes[second], row));
    if (second == first) columns &= (1U << row) - 1;
    for (; columns; columns &= columns - 1)
      if (!visit(context, first * SL_TREE_WIDTH + sl_lowest_bit(columns),
                 second * SL_TREE_WIDTH + row))
        return false;
  }
  return true;
}

// Pairs the leaves of a node at level 1 with each other, and with those of later nodes.
static bool SL_TARGET(join_later_nodes)(const sl_packed_tree *tree, uint32_t first,
                                        sl_leaf_pair_visitor *visit, void *context) {
  sl_box box = SL_TARGET(sl_lanes_bounds)(&tree->levels[0][first]);
  sl_subtree stack[SL_PACKED_STACK];
  stack[0] = tree->root;
  for (unsigned depth = 1; depth > 0;) {
    sl_subtree node = stack[--depth];
    if (node.index < first >> (SL_TREE_WIDTH_BITS * (node.level - 1))) continue;
    if (node.level > 1)
      depth = sl_push_children(stack, depth, node,
                               SL_TARGET(sl_lanes_meeting)(sl_packed_boxes(tree, node), box));
    else if (!SL_TARGET(join_nodes)(tree, first, box, node.index, visit, context)) return false;
  }
  return true;
}
