// Walks a tree along a ray, near to far. Part of the kernel that includes it.
//
// Each step waits for the last, so it is kept short. A box's key is the place where the ray enters
// it, with the child in its low bits: a node's least key then names the next node at once.

#ifndef SL_INDEX_TREE_WALK_TYPES
#define SL_INDEX_TREE_WALK_TYPES

#define SL_KEY_OF_MISS 0x1p1000

typedef struct sl_tree_walk {
  const sl_node *nodes;
  // For each axis: the origin, eased so that rounding never hides a box, 1 / direction, and where
  // in a node the sides are that the ray enters and leaves by.
  double entry_origin[2], exit_origin[2], inverse[2];
  size_t entry_side[2], exit_side[2];
  double from;
  uint32_t root; // SL_NONE once the walk is under way.
  size_t depth;
  double waiting[SL_TREE_TALLEST][SL_TREE_WIDTH]; // The keys left in nodes above.
} sl_tree_walk;

SL_INLINE void sl_tree_walk_aim(sl_tree_walk *walk, unsigned axis, double origin, double direction,
                                double size) {
  double ease = copysign(size * (16 * SL_ROUNDOFF) + 1e-100, direction);
  walk->entry_origin[axis] = origin + ease;
  walk->exit_origin[axis] = origin - ease;
  walk->inverse[axis] = 1 / copysign(sl_max(fabs(direction), 1e-250), direction);
  size_t backward = signbit(direction) ? offsetof(sl_node, max) : 0;
  walk->entry_side[axis] = axis * sizeof walk->nodes->min[0] + backward;
  walk->exit_side[axis] = walk->entry_side[axis] ^ offsetof(sl_node, max);
}

// No coordinate that matters is larger than `size`, and no place before `from` matters.
SL_INLINE void sl_tree_walk_begin(sl_tree_walk *walk, const sl_tree *tree, const sl_exact_ray *ray,
                                  double size, double from) {
  sl_tree_walk_aim(walk, 0, ray->origin.x, ray->direction.x, size);
  sl_tree_walk_aim(walk, 1, ray->origin.y, ray->direction.y, size);
  walk->nodes = tree->nodes.items;
  // A key of 0 with a child in it would be subnormal, and games often have those read as 0.
  walk->from = sl_max(from, 0x1p-1000);
  walk->root = tree->height ? tree->root : SL_NONE;
  walk->depth = 0;
}
#endif

typedef struct SL_TARGET(sl_node_keys) {
  sl_f64v parts[SL_TREE_WIDTH / SL_F64_LANES];
} SL_TARGET(sl_node_keys);

SL_INLINE void SL_TARGET(sl_key_boxes)(const sl_tree_walk *walk, const sl_node *node, double reach,
                                       SL_TARGET(sl_node_keys) * keys) {
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES) {
    sl_f64v enters = sl_f64_all(walk->from);
    sl_f64v leaves = sl_f64_all(reach);
    for (unsigned axis = 0; axis < 2; axis++) {
      sl_f64v near_side =
          sl_f64_load((const double *)((const char *)node + walk->entry_side[axis]) + i);
      sl_f64v far_side =
          sl_f64_load((const double *)((const char *)node + walk->exit_side[axis]) + i);
      enters = sl_f64_max(enters, (near_side - walk->entry_origin[axis]) * walk->inverse[axis]);
      leaves = sl_f64_min(leaves, (far_side - walk->exit_origin[axis]) * walk->inverse[axis]);
    }
    keys->parts[i / SL_F64_LANES] = sl_f64_select(
        enters <= leaves, sl_f64_tagged(enters, node->children + i), sl_f64_all(SL_KEY_OF_MISS));
  }
}

SL_INLINE void SL_TARGET(sl_load_keys)(const double *from, SL_TARGET(sl_node_keys) * keys) {
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES)
    keys->parts[i / SL_F64_LANES] = sl_f64_load(from + i);
}

// A bit for each key. The child in it may have raised it by 2^-20.
SL_INLINE unsigned SL_TARGET(sl_keys_within)(const SL_TARGET(sl_node_keys) * keys, double reach) {
  unsigned lanes = 0;
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES)
    lanes |= sl_f64_bits(keys->parts[i / SL_F64_LANES] <= reach * (1 + 0x1p-19)) << i;
  return lanes;
}

// Returns the child in the least key, and stores the others in `rest`.
SL_INLINE uint32_t SL_TARGET(sl_take_nearest)(const SL_TARGET(sl_node_keys) * keys, double *rest) {
  sl_f64v least = keys->parts[0];
  for (unsigned i = 1; i < SL_TREE_WIDTH / SL_F64_LANES; i++)
    least = sl_f64_min(least, keys->parts[i]);
  double nearest = sl_f64_least(least);
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES) {
    sl_f64v part = keys->parts[i / SL_F64_LANES];
    sl_f64_store(rest + i, sl_f64_select(part == nearest, sl_f64_all(SL_KEY_OF_MISS), part));
  }
  return sl_tag_of(nearest);
}

// The next item whose box the ray is in by `reach`, or SL_NONE.
SL_INLINE uint32_t SL_TARGET(sl_tree_walk_next)(sl_tree_walk *walk, double reach) {
  reach = sl_min(reach, SL_KEY_OF_MISS / 2);
  size_t depth = walk->depth;
  uint32_t child = walk->root;
  walk->root = SL_NONE;
  for (;;) {
    SL_TARGET(sl_node_keys) keys;
    if (child != SL_NONE) SL_TARGET(sl_key_boxes)(walk, &walk->nodes[child], reach, &keys);
    else if (depth) SL_TARGET(sl_load_keys)(walk->waiting[--depth], &keys);
    else return SL_NONE;
    unsigned lanes = SL_TARGET(sl_keys_within)(&keys, reach);
    child = SL_NONE;
    if (!lanes) continue;
    child = SL_TARGET(sl_take_nearest)(&keys, walk->waiting[depth]);
    depth += (lanes & (lanes - 1)) != 0;
    if (child & SL_TREE_ITEM) break;
  }
  walk->depth = depth;
  return child ^ SL_TREE_ITEM;
}
