// Walks a tree along a ray, near to far. Part of the kernel that includes it.

#ifndef SL_INDEX_TREE_WALK_TYPES
#define SL_INDEX_TREE_WALK_TYPES

typedef struct sl_tree_stop {
  double along;
  uint32_t child;
} sl_tree_stop;

typedef struct sl_tree_walk {
  const sl_node *nodes;
  // For each axis: the origin, eased so that rounding never hides a box, and 1 / direction.
  double entry_origin[2], exit_origin[2], inverse[2];
  bool backward[2];
  size_t depth;
  sl_tree_stop stack[SL_TREE_STACK];
} sl_tree_walk;

SL_INLINE void sl_tree_walk_aim(sl_tree_walk *walk, unsigned axis, double origin,
                                double direction) {
  double ease = copysign(fabs(origin) * (4 * SL_ROUNDOFF) + 1e-100, direction);
  walk->entry_origin[axis] = origin + ease;
  walk->exit_origin[axis] = origin - ease;
  walk->inverse[axis] = 1 / copysign(sl_max(fabs(direction), 1e-250), direction);
  walk->backward[axis] = signbit(direction) != 0;
}

SL_INLINE void sl_tree_walk_begin(sl_tree_walk *walk, const sl_tree *tree, sl_vec2 origin,
                                  sl_vec2 direction) {
  sl_tree_walk_aim(walk, 0, origin.x, direction.x);
  sl_tree_walk_aim(walk, 1, origin.y, direction.y);
  walk->nodes = tree->nodes.items;
  walk->stack[0] = (sl_tree_stop){0, tree->root};
  walk->depth = tree->height > 0;
}
#endif

// A bit for each box that the ray is in at some place from `from` to `reach`, and where it enters.
SL_INLINE unsigned SL_TARGET(sl_node_lanes_along)(const sl_tree_walk *walk, const sl_node *node,
                                                  double from, double reach, double *entries) {
  unsigned lanes = 0;
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES) {
    sl_f64v enters = sl_f64_all(from);
    sl_f64v leaves = sl_f64_all(reach);
    for (unsigned axis = 0; axis < 2; axis++) {
      const double *sides[2] = {node->min[axis] + i, node->max[axis] + i};
      sl_f64v near_side = sl_f64_load(sides[walk->backward[axis]]);
      sl_f64v far_side = sl_f64_load(sides[!walk->backward[axis]]);
      enters = sl_f64_max(enters, (near_side - walk->entry_origin[axis]) * walk->inverse[axis]);
      leaves = sl_f64_min(leaves, (far_side - walk->exit_origin[axis]) * walk->inverse[axis]);
    }
    enters *= 1 - 16 * SL_ROUNDOFF;
    sl_f64_store(entries + i, enters);
    lanes |= sl_f64_bits(enters <= leaves) << i;
  }
  return lanes;
}

// The next item whose box the ray is in between `from` and `reach`, or SL_NONE.
SL_INLINE uint32_t SL_TARGET(sl_tree_walk_next)(sl_tree_walk *walk, double from, double reach) {
  size_t depth = walk->depth;
  while (depth > 0) {
    sl_tree_stop stop = walk->stack[--depth];
    if (stop.along > reach) continue;
    if (stop.child & SL_TREE_ITEM) {
      walk->depth = depth;
      return stop.child ^ SL_TREE_ITEM;
    }
    const sl_node *node = &walk->nodes[stop.child];
    double entries[SL_TREE_WIDTH];
    size_t first = depth;
    unsigned lanes = SL_TARGET(sl_node_lanes_along)(walk, node, from, reach, entries);
    for (; lanes; lanes &= lanes - 1) {
      unsigned lane = sl_lowest_bit(lanes);
      size_t at = depth++;
      for (; at > first && walk->stack[at - 1].along < entries[lane]; at--)
        walk->stack[at] = walk->stack[at - 1];
      walk->stack[at] = (sl_tree_stop){entries[lane], node->children[lane]};
    }
  }
  walk->depth = 0;
  return SL_NONE;
}
