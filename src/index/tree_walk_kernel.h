// Walks a tree along a ray, near to far. Part of the kernel that includes it.

#ifndef SL_INDEX_TREE_WALK_TYPES
#define SL_INDEX_TREE_WALK_TYPES

typedef struct sl_tree_walk {
  const sl_node *nodes;
  // For each axis: the origin, eased so that rounding never hides a box, 1 / direction, and where
  // in a node the sides are that the ray enters and leaves by.
  double entry_origin[2], exit_origin[2], entry_inverse[2], exit_inverse[2];
  size_t entry_side[2], exit_side[2];
  size_t depth;
  double alongs[SL_TREE_STACK];
  uint32_t children[SL_TREE_STACK];
} sl_tree_walk;

SL_INLINE void sl_tree_walk_aim(sl_tree_walk *walk, unsigned axis, double origin,
                                double direction) {
  double ease = copysign(fabs(origin) * (4 * SL_ROUNDOFF) + 1e-100, direction);
  walk->entry_origin[axis] = origin + ease;
  walk->exit_origin[axis] = origin - ease;
  walk->exit_inverse[axis] = 1 / copysign(sl_max(fabs(direction), 1e-250), direction);
  walk->entry_inverse[axis] = walk->exit_inverse[axis] * (1 - 16 * SL_ROUNDOFF);
  size_t backward = signbit(direction) ? offsetof(sl_node, max) : 0;
  walk->entry_side[axis] = axis * sizeof walk->nodes->min[0] + backward;
  walk->exit_side[axis] = walk->entry_side[axis] ^ offsetof(sl_node, max);
}

SL_INLINE void sl_tree_walk_begin(sl_tree_walk *walk, const sl_tree *tree, sl_vec2 origin,
                                  sl_vec2 direction) {
  sl_tree_walk_aim(walk, 0, origin.x, direction.x);
  sl_tree_walk_aim(walk, 1, origin.y, direction.y);
  walk->nodes = tree->nodes.items;
  walk->alongs[0] = 0;
  walk->children[0] = tree->root;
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
      sl_f64v near_side =
          sl_f64_load((const double *)((const char *)node + walk->entry_side[axis]) + i);
      sl_f64v far_side =
          sl_f64_load((const double *)((const char *)node + walk->exit_side[axis]) + i);
      enters =
          sl_f64_max(enters, (near_side - walk->entry_origin[axis]) * walk->entry_inverse[axis]);
      leaves = sl_f64_min(leaves, (far_side - walk->exit_origin[axis]) * walk->exit_inverse[axis]);
    }
    sl_f64_store(entries + i, enters);
    lanes |= sl_f64_bits(enters <= leaves) << i;
  }
  return lanes;
}

// The next item whose box the ray is in between `from` and `reach`, or SL_NONE.
SL_INLINE uint32_t SL_TARGET(sl_tree_walk_next)(sl_tree_walk *walk, double from, double reach) {
  for (size_t depth = walk->depth; depth > 0;) {
    if (walk->alongs[--depth] > reach) continue;
    uint32_t child = walk->children[depth];
    while (!(child & SL_TREE_ITEM)) {
      const sl_node *node = &walk->nodes[child];
      double entries[SL_TREE_WIDTH];
      unsigned lanes = SL_TARGET(sl_node_lanes_along)(walk, node, from, reach, entries);
      if (!lanes) break;
      // Go on with the nearest, and leave the rest for later.
      unsigned nearest = sl_lowest_bit(lanes);
      while (lanes &= lanes - 1) {
        unsigned lane = sl_lowest_bit(lanes);
        unsigned swap = (lane ^ nearest) & (0 - (unsigned)(entries[lane] < entries[nearest]));
        nearest ^= swap;
        walk->alongs[depth] = entries[lane ^ swap];
        walk->children[depth++] = node->children[lane ^ swap];
      }
      child = node->children[nearest];
    }
    walk->depth = depth;
    if (child & SL_TREE_ITEM) return child ^ SL_TREE_ITEM;
  }
  walk->depth = 0;
  return SL_NONE;
}
