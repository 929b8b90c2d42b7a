// Walks a tree along a ray, near to far, by the slab test.
//
// A box's key is the t at which the ray enters it, with the child in its low 32 bits. So the least
// key of a node names the next child at once, which keeps each step's latency short.
#ifndef SL_INDEX_TREE_WALK_H
#define SL_INDEX_TREE_WALK_H

#include "base/isect.h"
#include "base/lanes.h"
#include "index/tree.h"

#define SL_KEY_OF_MISS 0x1p1000
// A key of 0 with a child in it would be subnormal, and games often have those read as 0.
#define SL_LEAST_KEY 0x1p-1000
// A child takes 32 of a key's 52 bits, and so raises it by under 2^-20. This is twice that.
#define SL_KEY_ERROR 0x1p-19
// These stand in for 0. A ray that runs along a box's side leaves it at their ratio, which is
// beyond any t that matters, and no coordinate overflows when divided by the direction.
#define SL_LEAST_PADDING 1e-100
#define SL_LEAST_DIRECTION 1e-250

typedef struct sl_tree_walk {
  const sl_node *nodes;
  // For each axis. The origins are shifted, to pad every box by more than rounding.
  double entry_origin[2], exit_origin[2], inverse[2];
  size_t entry_side[2], exit_side[2]; // The offsets in a node of the sides that face each way.
  double t_min;
  uint32_t unopened; // A node to open before those that wait, or SL_NONE.
  size_t depth;
  double waiting[SL_TREE_TALLEST][SL_TREE_WIDTH]; // The keys left in nodes above.
} sl_tree_walk;

SL_INLINE void sl_tree_walk_aim(sl_tree_walk *walk, unsigned axis, double origin, double direction,
                                double size) {
  // A slab's t takes five roundings of a length of up to twice the size.
  double padding = copysign(size * (16 * SL_ROUNDOFF) + SL_LEAST_PADDING, direction);
  walk->entry_origin[axis] = origin + padding;
  walk->exit_origin[axis] = origin - padding;
  walk->inverse[axis] = 1 / copysign(sl_max(fabs(direction), SL_LEAST_DIRECTION), direction);
  size_t backward = signbit(direction) ? offsetof(sl_node, boxes.max) : 0;
  walk->entry_side[axis] = axis * sizeof walk->nodes->boxes.min[0] + backward;
  walk->exit_side[axis] = walk->entry_side[axis] ^ offsetof(sl_node, boxes.max);
}

// No coordinate that matters is larger than `size`, and no t before `t_min` matters.
SL_INLINE void sl_tree_walk_begin(sl_tree_walk *walk, const sl_tree *tree, const sl_exact_ray *ray,
                                  double size, double t_min) {
  sl_tree_walk_aim(walk, 0, ray->origin.x, ray->direction.x, size);
  sl_tree_walk_aim(walk, 1, ray->origin.y, ray->direction.y, size);
  walk->nodes = tree->nodes.items;
  walk->t_min = sl_max(t_min, SL_LEAST_KEY);
  walk->unopened = tree->height ? tree->root : SL_NONE;
  walk->depth = 0;
}

#define SL_KERNEL "index/tree_walk_kernel.h"
#include "base/each_target.h"

#endif
