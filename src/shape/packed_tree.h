// A tree of boxes over a fixed row of leaves (Kamel and Faloutsos, On Packing R-trees, 1993). Eight
// leaves in a row share a node, as do eight nodes in a row, so the tree needs no pointers.
#ifndef SL_SHAPE_PACKED_TREE_H
#define SL_SHAPE_PACKED_TREE_H

#include "base/node_boxes.h"

enum {
  SL_PACKED_LEVELS = 9, // Of nodes. 8^9 leaves are more than SL_MAX_POINTS.
  SL_PACKED_STACK = SL_PACKED_LEVELS * SL_TREE_WIDTH // Holds a depth-first walk.
};

// A leaf at level 0, and above that a node with all that is under it.
typedef struct sl_subtree {
  uint32_t level, index;
} sl_subtree;

typedef struct sl_packed_tree {
  sl_subtree root;
  sl_node_boxes *levels[SL_PACKED_LEVELS]; // From level 1.
} sl_packed_tree;

SL_INLINE sl_subtree sl_subtree_child(sl_subtree node, unsigned lane) {
  return (sl_subtree){node.level - 1, node.index * SL_TREE_WIDTH + lane};
}

// Pushes the children in `lanes` on a stack, and returns its new depth.
SL_INLINE unsigned sl_push_children(sl_subtree *stack, unsigned depth, sl_subtree node,
                                    unsigned lanes) {
  for (; lanes; lanes &= lanes - 1) stack[depth++] = sl_subtree_child(node, sl_lowest_bit(lanes));
  SL_ASSERT(depth <= SL_PACKED_STACK);
  return depth;
}

// The index of the first leaf under a subtree.
SL_INLINE uint32_t sl_first_leaf(sl_subtree subtree) {
  return subtree.index << (SL_TREE_WIDTH_BITS * subtree.level);
}

// How many subtrees a level has. There is at least one leaf.
SL_INLINE uint32_t sl_level_size(uint32_t leaves, uint32_t level) {
  return ((leaves - 1) >> (SL_TREE_WIDTH_BITS * level)) + 1;
}

SL_INLINE const sl_node_boxes *sl_packed_boxes(const sl_packed_tree *tree, sl_subtree node) {
  SL_ASSERT(node.level > 0 && node.level <= tree->root.level);
  return &tree->levels[node.level - 1][node.index];
}

size_t sl_packed_node_count(uint32_t leaves);

// Builds the tree in `nodes`, which has room for sl_packed_node_count of them.
sl_packed_tree sl_pack_tree(uint32_t leaves, sl_box (*box_of)(const void *context, uint32_t leaf),
                            const void *context, sl_node_boxes *nodes);

// A visitor returns false to stop the walk.
typedef bool sl_leaf_pair_visitor(void *context, uint32_t first, uint32_t second);

// Visits each pair of leaves whose boxes meet. There are at least two leaves.
void sl_each_meeting_leaf_pair(const sl_packed_tree *tree, uint32_t leaves,
                               sl_leaf_pair_visitor *visit, void *context);

#endif
