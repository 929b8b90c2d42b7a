// A block of a cell's pieces against a walk's ray. Places are from the middle of the cell.

typedef struct SL_TARGET(sl_pieces) {
  sl_u32v middles, halves;
  sl_i32v middle_across, half_across;
  sl_i32v clearance; // How far the piece stays from the line, less the margin.
} SL_TARGET(sl_pieces);

// The block from piece i of the walk's cell. Lanes past the cell's last piece hold anything.
SL_INLINE SL_TARGET(sl_pieces)
    SL_TARGET(sl_load_pieces)(const sl_cell_walk *walk, const uint32_t *words, int32_t i) {
  SL_TARGET(sl_pieces) pieces;
  words += walk->cell->first;
  pieces.middles = sl_u32_load(words + i);
  pieces.halves = sl_u32_load(words + walk->cell->count + i);
  pieces.middle_across = (sl_i32v)((sl_u32v)sl_halves_dot(pieces.middles, sl_u32_all(walk->side)) +
                                   (uint32_t)sl_walk_across(walk));
  pieces.half_across = sl_halves_dot(pieces.halves, sl_u32_all(walk->side));
  sl_u32v reach = sl_i32_size(pieces.half_across) + SL_WALK_MARGIN;
  pieces.clearance = (sl_i32v)(sl_i32_size(pieces.middle_across) - reach);
  return pieces;
}

SL_INLINE sl_i32v SL_TARGET(sl_near_line)(const SL_TARGET(sl_pieces) * pieces) {
  return pieces->clearance < 0;
}

// The first piece that may meet the ray's line, or else the first of the next block.
SL_INLINE unsigned SL_TARGET(sl_first_near_line)(const SL_TARGET(sl_pieces) * pieces) {
  return sl_lowest_bit(sl_i32_signs(pieces->clearance) | 1U << SL_F32_LANES);
}

// Of the block's first `count` pieces.
SL_INLINE sl_i32v SL_TARGET(sl_counted_near_line)(const SL_TARGET(sl_pieces) * pieces,
                                                  int32_t count) {
  return SL_TARGET(sl_near_line)(pieces) & (count > (sl_i32v)sl_u32_ramp());
}

// The piece near the line whose middle comes first.
SL_INLINE unsigned SL_TARGET(sl_guess_first_piece)(const sl_cell_walk *walk,
                                                   const SL_TARGET(sl_pieces) * pieces,
                                                   int32_t count) {
  // Above zero, and with the lane in their lowest bits, the places sort as floats do.
  sl_u32v places = (sl_u32v)sl_halves_dot(pieces->middles, sl_u32_all(walk->ahead));
  sl_u32v keys = (places & ~(SL_F32_LANES - 1)) + (sl_u32_ramp() + 2 * SL_WALK_ALONG);
  keys =
      sl_u32_select(SL_TARGET(sl_counted_near_line)(pieces, count), keys, sl_u32_all(0x7F000000));
  float least = sl_f32_first(sl_f32_least(sl_f32_load((const float *)&keys)));
  uint32_t key;
  memcpy(&key, &least, sizeof key);
  return key % SL_F32_LANES;
}

// Bounds on where each piece crosses the line.
typedef struct SL_TARGET(sl_crossings) {
  sl_f32v earliest, latest;
  sl_f32v middle; // Of the piece itself.
} SL_TARGET(sl_crossings);

SL_INLINE SL_TARGET(sl_crossings)
    SL_TARGET(sl_cross_pieces)(const sl_cell_walk *walk, const SL_TARGET(sl_pieces) * pieces) {
  sl_u32v ahead = sl_u32_all(walk->ahead);
  sl_f32v middle = sl_u32_to_f32((sl_u32v)sl_halves_dot(pieces->middles, ahead));
  sl_f32v rise = sl_u32_to_f32((sl_u32v)sl_halves_dot(pieces->halves, ahead));
  // The halves keep both from zero, so that a piece along the line gets very wide bounds.
  sl_f32v slope = (rise + 0.5F) / (sl_u32_to_f32((sl_u32v)pieces->half_across) + 0.5F);
  sl_f32v place = middle - sl_u32_to_f32((sl_u32v)pieces->middle_across) * slope;
  sl_f32v doubt = (sl_f32_abs(slope) + 1) * (float)SL_WALK_MARGIN;
  return (SL_TARGET(sl_crossings)){place - doubt, place + doubt, middle};
}

// How far along the walk each piece reaches from its middle: `ahead` is the walk's, or for a
// circle's other diagonal, that with one axis reversed.
SL_INLINE sl_f32v SL_TARGET(sl_extent_of_pieces)(const SL_TARGET(sl_pieces) * pieces,
                                                 uint32_t ahead) {
  return sl_u32_to_f32(sl_i32_size(sl_halves_dot(pieces->halves, sl_u32_all(ahead))) +
                       SL_WALK_MARGIN);
}

// A circle may be met anywhere in its box. `indexes` are the pieces' walls. Returns which are
// round.
SL_INLINE sl_i32v SL_TARGET(sl_widen_to_circles)(const sl_cell_walk *walk,
                                                 const SL_TARGET(sl_pieces) * pieces,
                                                 const uint32_t *indexes,
                                                 SL_TARGET(sl_crossings) * at) {
  sl_i32v is_round = (sl_i32v)sl_u32_load(indexes) < 0;
  sl_f32v extent = sl_f32_max(SL_TARGET(sl_extent_of_pieces)(pieces, walk->ahead),
                              SL_TARGET(sl_extent_of_pieces)(pieces, walk->ahead ^ 0x8000));
  at->earliest = sl_f32_select(is_round, at->middle - extent, at->earliest);
  at->latest = sl_f32_select(is_round, at->middle + extent, at->latest);
  return is_round;
}

// Narrows the bounds to the pieces' own extents, which matters for those that lie along the line.
SL_INLINE void SL_TARGET(sl_keep_to_pieces)(const sl_cell_walk *walk,
                                            const SL_TARGET(sl_pieces) * pieces,
                                            SL_TARGET(sl_crossings) * at) {
  sl_f32v extent = SL_TARGET(sl_extent_of_pieces)(pieces, walk->ahead);
  at->earliest = sl_f32_max(at->earliest, at->middle - extent);
  at->latest = sl_f32_min(at->latest, at->middle + extent);
}

// A bit for each of the first `count` pieces that may be crossed between the two places.
SL_INLINE unsigned SL_TARGET(sl_open_pieces)(const SL_TARGET(sl_pieces) * pieces,
                                             const SL_TARGET(sl_crossings) * at, int32_t count,
                                             float from, float to) {
  return sl_f32_bits(SL_TARGET(sl_counted_near_line)(pieces, count) & (at->latest >= from) &
                     (at->earliest <= to));
}

// Which of the lanes, of which there is one at least, may be crossed first.
SL_INLINE unsigned SL_TARGET(sl_earliest_piece)(const SL_TARGET(sl_crossings) * at,
                                                unsigned lanes) {
  sl_f32v places =
      sl_f32_select((sl_u32_lane_bits() & lanes) != 0, at->earliest, sl_f32_all(INFINITY));
  return sl_lowest_bit(sl_f32_bits(places == sl_f32_least(places)));
}
