// A block of a cell's pieces against a walk's beam. Part of the kernel that includes it.

typedef struct SL_TARGET(sl_pieces) {
  sl_u32v first_ends, second_ends;
  sl_i32v across_a, across_b;
  sl_i32v near_line; // Those that may meet the beam's line.
} SL_TARGET(sl_pieces);

// The block from piece i of the `count` in the cell.
SL_INLINE SL_TARGET(sl_pieces)
    SL_TARGET(sl_load_pieces)(const sl_cell_walk *walk, const uint32_t *words, uint32_t count,
                              uint32_t i) {
  int32_t middle = sl_walk_middle(walk) ^ walk->mirror;
  sl_u32v a = sl_u32_load(words + i);
  sl_u32v b = sl_u32_load(words + count + i);
  sl_i32v across_a = sl_halves_dot(a, sl_u32_all(walk->side)) + middle;
  sl_i32v across_b = sl_halves_dot(b, sl_u32_all(walk->side)) + middle;
  // Both ends are clear of the line on one side if shifting them either way leaves one sign.
  sl_i32v near_line = ((across_a + SL_WALK_MARGIN) & (across_b + SL_WALK_MARGIN)) ^
                      ((across_a - SL_WALK_MARGIN) | (across_b - SL_WALK_MARGIN));
  near_line = (near_line & ((sl_i32v)sl_u32_ramp() + (int32_t)(i - count))) < 0;
  return (SL_TARGET(sl_pieces)){a, b, across_a, across_b, near_line};
}

// Bounds on where each piece crosses the line, from the cell's middle. True for those that surely
// do.
SL_INLINE sl_i32v SL_TARGET(sl_cross_pieces)(const sl_cell_walk *walk,
                                             const SL_TARGET(sl_pieces) * pieces, sl_f32v *earliest,
                                             sl_f32v *latest) {
  sl_f32v along_a =
      sl_u32_to_f32((sl_u32v)sl_halves_dot(pieces->first_ends, sl_u32_all(walk->ahead)));
  sl_f32v along_b =
      sl_u32_to_f32((sl_u32v)sl_halves_dot(pieces->second_ends, sl_u32_all(walk->ahead)));
  sl_f32v across_a = sl_u32_to_f32((sl_u32v)pieces->across_a);
  sl_f32v across_b = sl_u32_to_f32((sl_u32v)pieces->across_b);
  // The halves keep both from being zero, so that a piece along the line gets very wide bounds.
  sl_f32v slope = (along_b - along_a + 0.5F) / (across_b - across_a + 0.5F);
  sl_f32v place = along_a - across_a * slope;
  sl_f32v doubt = (sl_f32_abs(slope) + 1) * (float)SL_WALK_MARGIN;
  *earliest = place - doubt;
  *latest = place + doubt;
  return (sl_f32_min(across_a, across_b) < (float)-SL_WALK_MARGIN) &
         (sl_f32_max(across_a, across_b) > (float)SL_WALK_MARGIN);
}
