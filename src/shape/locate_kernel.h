// See locate.c.

SL_INLINE void SL_TARGET(count_block)(const sl_edge_block *block, ray_count *count) {
  unsigned doubt = count->side != 0;
  unsigned crossed = 0;
  for (unsigned i = 0; i < SL_FAN; i += SL_F64_LANES)
    crossed |= sl_lanes_right_of(sl_edge_lanes_at(block, i), count->point, &doubt) << i;
  if (SL_UNLIKELY(doubt)) count_block_exactly(block, count);
  else count->odd ^= sl_odd_bits(crossed & sl_block_lanes(block));
}

// Only the branches whose boxes hold the point are opened.
static void SL_TARGET(count_branches)(const sl_contour *outline, ray_count *count) {
  sl_vec2 p = count->point;
  sl_branch stack[SL_BRANCH_LEVELS * SL_FAN];
  stack[0] = sl_contour_top(outline);
  // Rings listed in no order make loose boxes, which cost more to work out than they save.
  uint32_t patience = outline->index ? UINT32_MAX : 32 + outline->edge_count / 512;
  for (unsigned depth = 1; depth > 0 && !count->on_outline;) {
    if (SL_UNLIKELY(patience-- == 0)) {
      count->odd = false;
      count_every_edge(outline, count);
      return;
    }
    sl_branch branch = stack[--depth];
    if (branch.level == 0) {
      sl_edge_block scratch;
      SL_TARGET(count_block)(sl_contour_block(outline, branch.index, &scratch), count);
      continue;
    }
    const sl_branch_boxes *boxes = sl_contour_boxes(outline, branch);
    unsigned around = sl_branches_meeting(boxes, (sl_box){p, p});
    unsigned ahead = sl_branches_meeting(boxes, (sl_box){p, {outline->box.max.x, p.y}}) & ~around;
    for (; around; around &= around - 1)
      stack[depth++] = sl_branch_part(branch, sl_lowest_bit(around));
    for (; ahead; ahead &= ahead - 1)
      count->odd ^=
          branch_is_odd(outline, sl_branch_part(branch, sl_lowest_bit(ahead)), count->level);
  }
}

static bool SL_TARGET(indexed_contains)(const sl_contour *outline, sl_vec2 point) {
  ray_count count = {.point = point, .level = point.y};
  if (outline->edge_count > FEW_INDEXED_EDGES) SL_TARGET(count_branches)(outline, &count);
  else
    for (uint32_t i = 0; i * SL_FAN < outline->edge_count; i++)
      SL_TARGET(count_block)(&outline->index->blocks[i], &count);
  return count.on_outline | (count.odd & outline->filled);
}
