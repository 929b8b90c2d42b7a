// The vector half of tree_walk.h.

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
static inline uint32_t SL_TARGET(sl_tree_walk_next)(sl_tree_walk *walk, double t_max) {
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
