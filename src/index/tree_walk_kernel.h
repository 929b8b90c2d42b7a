// Walks a tree along a ray, near to far, by the slab test. A kernel includes it.
//
// A box's key is the t at which the ray enters it, with the child in its low 32 bits. So the least
// key of a node names the next child at once, which keeps each step's latency short.

#ifndef SL_INDEX_TREE_WALK_TYPES
#define SL_INDEX_TREE_WALK_TYPES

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
#endif

typedef struct SL_TARGET(sl_node_keys) {
  sl_f64v parts[SL_TREE_WIDTH / SL_F64_LANES];
} SL_TARGET(sl_node_keys);

SL_INLINE void SL_TARGET(sl_key_boxes)(const sl_tree_walk *walk, const sl_node *node, double t_max,
                                       SL_TARGET(sl_node_keys) * keys) {
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES) {
    sl_f64v enters = sl_f64_all(walk->t_min);
    sl_f64v leaves = sl_f64_all(t_max);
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

// A bit for each key that may be at most `t_max`.
SL_INLINE unsigned SL_TARGET(sl_keys_within)(const SL_TARGET(sl_node_keys) * keys, double t_max) {
  unsigned lanes = 0;
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F64_LANES)
    lanes |= sl_f64_bits(keys->parts[i / SL_F64_LANES] <= t_max * (1 + SL_KEY_ERROR)) << i;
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

// The next item whose box the ray is in by `t_max`, or SL_NONE.
SL_INLINE uint32_t SL_TARGET(sl_tree_walk_next)(sl_tree_walk *walk, double t_max) {
  t_max = sl_min(t_max, SL_KEY_OF_MISS / 2);
  size_t depth = walk->depth;
  uint32_t child = walk->unopened;
  walk->unopened = SL_NONE;
  for (;;) {
    SL_TARGET(sl_node_keys) keys;
    if (child != SL_NONE) SL_TARGET(sl_key_boxes)(walk, &walk->nodes[child], t_max, &keys);
    else if (depth) SL_TARGET(sl_load_keys)(walk->waiting[--depth], &keys);
    else return SL_NONE;
    unsigned lanes = SL_TARGET(sl_keys_within)(&keys, t_max);
    child = SL_NONE;
    if (!lanes) continue;
    SL_ASSERT(depth < SL_TREE_TALLEST);
    child = SL_TARGET(sl_take_nearest)(&keys, walk->waiting[depth]);
    depth += (lanes & (lanes - 1)) != 0;
    if (child & SL_TREE_ITEM) break;
  }
  walk->depth = depth;
  return child ^ SL_TREE_ITEM;
}
