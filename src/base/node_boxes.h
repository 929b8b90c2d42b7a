// The boxes of the children of one node, laid out so that vector code tests them all at once. Every
// tree of boxes is made of these: index/tree.h, which takes edits, and shape/packed_tree.h.
#ifndef SL_BASE_NODE_BOXES_H
#define SL_BASE_NODE_BOXES_H

#include "base/vec.h"

enum { SL_TREE_WIDTH_BITS = 3, SL_TREE_WIDTH = 1 << SL_TREE_WIDTH_BITS };

// Each child has a lane. Spare lanes hold empty boxes, which meet nothing.
typedef struct sl_node_boxes {
  double min[2][SL_TREE_WIDTH], max[2][SL_TREE_WIDTH]; // x, then y
} sl_node_boxes;

SL_INLINE sl_box sl_lane_box(const sl_node_boxes *boxes, unsigned lane) {
  return (sl_box){{boxes->min[0][lane], boxes->min[1][lane]},
                  {boxes->max[0][lane], boxes->max[1][lane]}};
}

SL_INLINE void sl_set_lane_box(sl_node_boxes *boxes, unsigned lane, sl_box box) {
  boxes->min[0][lane] = box.min.x;
  boxes->min[1][lane] = box.min.y;
  boxes->max[0][lane] = box.max.x;
  boxes->max[1][lane] = box.max.y;
}

// Half the perimeter: in proportion to the chance that a random line meets the box.
SL_INLINE double sl_half_perimeter(sl_box box) {
  return (box.max.x - box.min.x) + (box.max.y - box.min.y);
}

#endif
