// Finds which of a list of boxes meet another. Answers keep the list's order, so a mesh comes out
// the same as from a loop over the whole list.
#ifndef SL_LIGHT_BOX_INDEX_H
#define SL_LIGHT_BOX_INDEX_H

#include "base/memory.h"
#include "shape/packed_tree.h"

typedef struct sl_box_index {
  const sl_allocator *allocator;
  SL_ARRAY(sl_box) boxes;
  SL_ARRAY(uint32_t) found;
  SL_ARRAY(uint64_t) leaves; // The low half of each is a box's number, and the high half its place.
  SL_ARRAY(uint64_t) marks;  // A bit for each box, all clear between searches.
  SL_ARRAY(sl_node_boxes) nodes;
  sl_packed_tree tree;
} sl_box_index;

// Makes room for `count` boxes, for the caller to write before building. False if memory runs out.
bool sl_box_index_begin(sl_box_index *index, size_t count);
void sl_box_index_build(sl_box_index *index);

// Lists the numbers of the boxes that meet this one in `found`, from the least, and returns how
// many.
size_t sl_box_index_find(sl_box_index *index, sl_box box);

void sl_box_index_free(sl_box_index *index);

#endif
