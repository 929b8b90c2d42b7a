// Lists the leaves that meet the box, in order, and returns how many. There are at least two
// leaves.
static size_t SL_TARGET(list_meeting_leaves)(const sl_packed_tree *tree, sl_box box,
                                             uint32_t *list) {
  size_t count = 0;
  sl_subtree stack[SL_PACKED_STACK];
  stack[0] = tree->root;
  for (unsigned depth = 1; depth > 0;) {
    sl_subtree node = stack[--depth];
    unsigned lanes = SL_TARGET(sl_lanes_meeting)(sl_packed_boxes(tree, node), box);
    for (; lanes && node.level == 1; lanes &= lanes - 1)
      list[count++] = sl_subtree_child(node, sl_lowest_bit(lanes)).index;
    // The last child goes on first, so that it comes off last.
    while (lanes) {
      unsigned lane = sl_highest_bit_of_word(lanes);
      lanes ^= 1U << lane;
      stack[depth++] = sl_subtree_child(node, lane);
    }
  }
  return count;
}
