// A block of a cell's pieces against a walk's beam. Places are from the middle of the cell.

typedef struct SL_TARGET(sl_pieces) {
  sl_u32v a, b;
  sl_i32v across_a, across_b, along_a, along_b; // Once placed.
  sl_i32v near_line;                            // Those that may meet the beam's line.
} SL_TARGET(sl_pieces);

// The block from piece i of the `count` in the cell.
SL_INLINE SL_TARGET(sl_pieces)
    SL_TARGET(sl_load_pieces)(const sl_cell_walk *walk, const uint32_t *words, uint32_t count,
                              uint32_t i) {
  sl_u32v a = sl_u32_load(words + i);
  sl_u32v b = sl_u32_load(words + count + i);
  sl_i32v across_a = sl_halves_dot(a, sl_u32_all(walk->side));
  sl_i32v across_b = sl_halves_dot(b, sl_u32_all(walk->side));
  sl_i32v low = (sl_i32v)sl_u32_all((uint32_t)(-sl_walk_middle(walk) - SL_WALK_MARGIN));
  sl_i32v high = low + 2 * SL_WALK_MARGIN;
  sl_i32v is_clear =
      ((low > across_a) & (low > across_b)) | ((across_a > high) & (across_b > high));
  sl_i32v near_line = ~is_clear & ((int32_t)(count - i) > (sl_i32v)sl_u32_ramp());
  return (SL_TARGET(sl_pieces)){
      .a = a, .b = b, .across_a = across_a, .across_b = across_b, .near_line = near_line};
}

// Most blocks are passed over before this is needed.
SL_INLINE void SL_TARGET(sl_place_pieces)(const sl_cell_walk *walk, SL_TARGET(sl_pieces) * pieces) {
  pieces->across_a += sl_walk_middle(walk);
  pieces->across_b += sl_walk_middle(walk);
  pieces->along_a = sl_halves_dot(pieces->a, sl_u32_all(walk->ahead));
  pieces->along_b = sl_halves_dot(pieces->b, sl_u32_all(walk->ahead));
}

// Of those near the line, the pieces that surely cross it.
SL_INLINE sl_i32v SL_TARGET(sl_surely_crossing)(const SL_TARGET(sl_pieces) * pieces) {
  sl_i32v a = pieces->across_a;
  sl_i32v b = pieces->across_b;
  return pieces->near_line & ((((a + SL_WALK_MARGIN) | (b + SL_WALK_MARGIN)) &
                               ~((a - SL_WALK_MARGIN) & (b - SL_WALK_MARGIN))) < 0);
}

// Bounds on where each piece crosses the line.
SL_INLINE void SL_TARGET(sl_cross_pieces)(const SL_TARGET(sl_pieces) * pieces, sl_f32v *earliest,
                                          sl_f32v *latest) {
  // Making both odd keeps them from zero, so that a piece along the line gets very wide bounds.
  sl_u32v rise = (sl_u32v)pieces->along_b - (sl_u32v)pieces->along_a;
  sl_u32v run = (sl_u32v)pieces->across_b - (sl_u32v)pieces->across_a;
  sl_f32v slope = sl_u32_to_f32(rise | 1) / sl_u32_to_f32(run | 1);
  sl_f32v place =
      sl_u32_to_f32((sl_u32v)pieces->along_a) - sl_u32_to_f32((sl_u32v)pieces->across_a) * slope;
  sl_f32v doubt = (sl_f32_abs(slope) + 1) * (float)SL_WALK_MARGIN;
  *earliest = place - doubt;
  *latest = place + doubt;
}
