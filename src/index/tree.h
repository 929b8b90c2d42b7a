// An eight-wide tree of boxes that takes insertions and removals at any time (after Guttman,
// R-trees, 1984). An oversized item, one much larger than its neighbours, sits higher up so that it
// does not swell their boxes.
//
// Items are numbers. A place is node * SL_TREE_WIDTH + lane, and the caller's array `places` holds
// that of each item.
#ifndef SL_INDEX_TREE_H
#define SL_INDEX_TREE_H

#include "base/memory.h"
#include "base/node_boxes.h"

#define SL_NONE UINT32_MAX

enum {
  SL_TREE_TALLEST = 36, // The height of a tree of 2^32 items is below this.
  SL_TREE_STACK = 256   // Holds a depth-first walk of such a tree.
};

// Set in a child that is an item and not a node.
#define SL_TREE_ITEM 0x80000000U

typedef struct sl_node {
  sl_node_boxes boxes;
  uint32_t children[SL_TREE_WIDTH];
  uint32_t count;     // Of children, which fill the first lanes.
  uint32_t place;     // In its parent; SL_NONE for the root.
  uint32_t next_free; // While it is on the free list.
} sl_node;

// All zeros is an empty tree.
typedef struct sl_tree {
  SL_ARRAY(sl_node) nodes;
  uint32_t root;
  uint32_t height; // 0 when empty.
  uint32_t first_free, free_count;
  uint32_t unvalidated_edits; // Matters only with SL_CHECKED.
} sl_tree;

SL_INLINE sl_box sl_node_box(const sl_node *node, unsigned lane) {
  return sl_lane_box(&node->boxes, lane);
}

SL_INLINE void sl_set_node_box(sl_node *node, unsigned lane, sl_box box) {
  sl_set_lane_box(&node->boxes, lane, box);
}

SL_INLINE sl_box sl_tree_box_at(const sl_tree *tree, uint32_t place) {
  return sl_node_box(&tree->nodes.items[place / SL_TREE_WIDTH], place % SL_TREE_WIDTH);
}

// Makes sure that this many insertions or moves cannot run out of nodes.
bool sl_tree_reserve(sl_tree *tree, const sl_allocator *allocator, size_t insertions);
// `near` is an item of the tree that is likely to be close by, or SL_NONE.
void sl_tree_insert(sl_tree *tree, uint32_t *places, uint32_t item, sl_box box, uint32_t near);
void sl_tree_remove(sl_tree *tree, uint32_t *places, uint32_t item);
void sl_tree_move(sl_tree *tree, uint32_t *places, uint32_t item, sl_box box);

// Makes sure that loading this many items cannot run out of nodes.
bool sl_tree_reserve_load(sl_tree *tree, const sl_allocator *allocator, size_t count);
// Replaces all that the tree holds, which is quicker than inserting and takes fewer nodes. The
// items are listed with neighbours together; those for which `box_of` returns false are left out.
void sl_tree_load(sl_tree *tree, uint32_t *places, const uint32_t *items, size_t count,
                  bool (*box_of)(const void *context, uint32_t item, sl_box *box),
                  const void *context);

#ifdef SL_CHECKED
// Asserts every invariant of the tree. Edits call it themselves, as often as is cheap.
void sl_tree_validate(const sl_tree *tree, const uint32_t *places);
#endif

// A bit for each lane of the node whose box meets `box`.
unsigned sl_node_lanes_meeting(const sl_node *node, const sl_box *box);

// Calls `visit` with each item whose box meets `box`. False if `visit` returned false to stop it.
bool sl_tree_each_in_box(const sl_tree *tree, sl_box box,
                         bool (*visit)(void *context, uint32_t item), void *context);

#endif
