// See all_pairs.c. Each function returns false once the visitor has.

static bool SL_TARGET(join_leaves)(const packed_shapes *pack, uint32_t leaf, sl_box box,
                                   uint32_t other) {
  const sl_branch_boxes *leaves = pack->levels[0];
  for (unsigned rows = sl_branches_meeting(&leaves[other], box); rows; rows &= rows - 1) {
    unsigned row = sl_lowest_bit(rows);
    unsigned columns = sl_branches_meeting(&leaves[leaf], sl_branch_box(&leaves[other], row));
    if (other == leaf) columns &= (1U << row) - 1;
    for (; columns; columns &= columns - 1)
      if (!test_packed_pair(pack, leaf * SL_FAN + sl_lowest_bit(columns), other * SL_FAN + row))
        return false;
  }
  return true;
}

// Pairs a leaf's shapes with those of itself and of later leaves.
static bool SL_TARGET(join_later_leaves)(const packed_shapes *pack, uint32_t leaf) {
  sl_box box = sl_branch_bounds(&pack->levels[0][leaf]);
  sl_branch stack[(SL_BRANCH_LEVELS + 1) * SL_FAN];
  stack[0] = (sl_branch){pack->height, 0};
  for (unsigned depth = 1; depth > 0;) {
    sl_branch branch = stack[--depth];
    if (branch.index < leaf >> (SL_FAN_BITS * branch.level)) continue;
    if (branch.level == 0) {
      if (!SL_TARGET(join_leaves)(pack, leaf, box, branch.index)) return false;
      continue;
    }
    unsigned parts = sl_branches_meeting(&pack->levels[branch.level][branch.index], box);
    for (; parts; parts &= parts - 1) stack[depth++] = sl_branch_part(branch, sl_lowest_bit(parts));
  }
  return true;
}

static void SL_TARGET(join_packed_shapes)(const packed_shapes *pack) {
  for (uint32_t leaf = 0; leaf < packed_node_count(pack->count, 0); leaf++)
    if (!SL_TARGET(join_later_leaves)(pack, leaf)) return;
}
