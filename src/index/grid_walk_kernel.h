// The vector half of grid_walk.h: a block of a cell's pieces against the walk's ray. Along and
// across are from the middle of the cell, and from the ray's line.

typedef struct SL_TARGET(sl_pieces) {
  sl_u32v middles, normals;
  sl_i32v middle_across, half_across;
  sl_i32v clearance; // How far the piece stays from the line, less the error bound.
  sl_i32v near;      // Below zero if the ray may meet it.
} SL_TARGET(sl_pieces);

// A block of the walk's cell, given the across of its middle. Lanes past the cell's last piece hold
// anything.
SL_INLINE SL_TARGET(sl_pieces)
    SL_TARGET(sl_place_pieces)(const sl_cell_walk *walk, const uint32_t *words, sl_u32v across) {
  SL_TARGET(sl_pieces) pieces;
  pieces.middles = sl_u32_load(words + walk->cell->first);
  pieces.normals = sl_u32_load(words + (walk->cell->first + walk->cell->capacity));
  pieces.middle_across =
      (sl_i32v)((sl_u32v)sl_halves_dot(pieces.middles, sl_u32_all(walk->side)) + across);
  pieces.half_across = sl_halves_dot(pieces.normals, sl_u32_all(sl_walk_heading(walk)));
  sl_u32v reach = sl_i32_size(pieces.half_across) + SL_WALK_ERROR;
  pieces.near = pieces.clearance = (sl_i32v)(sl_i32_size(pieces.middle_across) - reach);
  return pieces;
}

// The block from piece i.
SL_INLINE SL_TARGET(sl_pieces)
    SL_TARGET(sl_load_pieces)(const sl_cell_walk *walk, const uint32_t *words, size_t i) {
  return SL_TARGET(sl_place_pieces)(walk, words + i, sl_u32_all((uint32_t)sl_walk_across(walk)));
}

// For the walk's first cell: rules out the walls that the line certainly crosses behind the start.
// It crosses at t = dot(normal, middle - start) / half_across. The dividend's error is under one
// SL_WALK_ERROR. If the divisor's sign is wrong it is within half of one of zero, and t within the
// cell is under two, so three cover both.
SL_INLINE void SL_TARGET(sl_drop_pieces_behind)(const sl_cell_walk *walk, const uint32_t *sources,
                                                SL_TARGET(sl_pieces) * pieces) {
  sl_u32v gap = (sl_u32v)sl_halves_dot(pieces->normals, pieces->middles) -
                (sl_u32v)(sl_halves_dot(pieces->normals, sl_u32_all(walk->start)) >> 1);
  sl_u32v ahead = gap ^ (sl_u32v)(pieces->half_across >> 31);
  // A ray that starts in a box need not cross a diagonal to meet what the box holds.
  pieces->near &= (sl_i32v)((0U - 3 * SL_WALK_ERROR - ahead) | sl_u32_load(sources));
}

// Whether there is more to the walk's cell than pieces that the ray passes by. `pieces` is its
// first block. An empty cell is tested like the rest, which costs less than a branch. A second
// block is common enough to be worth testing here, since a look in vain costs several wrong
// guesses.
SL_INLINE bool SL_TARGET(sl_cell_needs_a_look)(const sl_cell_walk *walk, const uint32_t *words,
                                               const SL_TARGET(sl_pieces) * pieces) {
  const unsigned state = walk->cell->state;
  unsigned near = sl_i32_signs(pieces->near);
  if (SL_UNLIKELY(state > SL_F32_LANES)) {
    if (state > 2 * SL_F32_LANES) return true;
    SL_TARGET(sl_pieces) second = SL_TARGET(sl_load_pieces)(walk, words, SL_F32_LANES);
    near |= sl_i32_signs(second.near) << SL_F32_LANES;
  }
  return (near & ((1U << state) - 1)) != 0;
}

// Steps on to the next cell that needs a look, and loads its first block. False if the walk leaves
// `last` before that.
SL_INLINE bool SL_TARGET(sl_scan_cells)(sl_cell_walk *walk, const uint32_t *words,
                                        const sl_grid_cell *last, SL_TARGET(sl_pieces) * pieces) {
  // The phase is kept in a vector too, as a signed number that is four times the across.
  sl_u32v phases = sl_u32_all(walk->phase ^ 0x80000000);
  do {
    if (walk->cell == last) return false;
    sl_step_cell_walk(walk);
    phases -= walk->dx;
    *pieces = SL_TARGET(sl_place_pieces)(walk, words, (sl_u32v)((sl_i32v)phases >> 2));
  } while (SL_LIKELY(!SL_TARGET(sl_cell_needs_a_look)(walk, words, pieces)));
  return true;
}

// A bit for each of the block's first `count` pieces that the ray may meet.
SL_INLINE unsigned SL_TARGET(sl_near_pieces)(const SL_TARGET(sl_pieces) * pieces, size_t count) {
  return sl_i32_signs(pieces->near) & ((1U << (count < SL_F32_LANES ? count : SL_F32_LANES)) - 1);
}

// A bit for each piece whose ends are certainly on opposite sides of the line.
SL_INLINE unsigned SL_TARGET(sl_straddling_pieces)(const SL_TARGET(sl_pieces) * pieces) {
  return sl_f32_bits(pieces->clearance < -2 * SL_WALK_ERROR);
}

// Which of the lanes has the least value; any, if there are none. All values are above zero.
SL_INLINE unsigned SL_TARGET(sl_least_lane)(sl_u32v values, unsigned lanes) {
  // With the lane in their lowest bits, they sort as floats do.
  sl_u32v keys = (values & ~(SL_F32_LANES - 1)) + sl_u32_ramp();
  keys = sl_u32_select((sl_u32_lane_bits() & lanes) != 0, keys, sl_u32_all(0x7F000000));
  float least = sl_f32_first(sl_f32_least(sl_f32_load((const float *)&keys)));
  uint32_t key;
  memcpy(&key, &least, sizeof key);
  return key % SL_F32_LANES;
}

SL_INLINE sl_i32v SL_TARGET(sl_middles_along)(const sl_cell_walk *walk,
                                              const SL_TARGET(sl_pieces) * pieces) {
  return sl_halves_dot(pieces->middles, sl_u32_all(walk->ahead));
}

SL_INLINE sl_i32v SL_TARGET(sl_halves_along)(const sl_cell_walk *walk,
                                             const SL_TARGET(sl_pieces) * pieces) {
  return sl_halves_dot(pieces->normals, sl_u32_all(sl_walk_rise(walk)));
}

// Of these lanes, the piece whose middle comes first. It is nearly always the one crossed first.
SL_INLINE unsigned SL_TARGET(sl_guess_first_piece)(const sl_cell_walk *walk,
                                                   const SL_TARGET(sl_pieces) * pieces,
                                                   unsigned lanes) {
  sl_u32v along = (sl_u32v)SL_TARGET(sl_middles_along)(walk, pieces);
  return SL_TARGET(sl_least_lane)(along + 2 * SL_WALK_ALONG, lanes);
}

// Bounds on the along at which each piece crosses the line.
typedef struct SL_TARGET(sl_crossings) {
  sl_f32v earliest, latest;
} SL_TARGET(sl_crossings);

SL_INLINE SL_TARGET(sl_crossings)
    SL_TARGET(sl_cross_pieces)(const sl_cell_walk *walk, const SL_TARGET(sl_pieces) * pieces) {
  sl_f32v middle = sl_u32_to_f32((sl_u32v)SL_TARGET(sl_middles_along)(walk, pieces));
  sl_f32v rise = sl_u32_to_f32((sl_u32v)SL_TARGET(sl_halves_along)(walk, pieces));
  // The added halves keep both from zero, so that a piece along the line gets very wide bounds.
  sl_f32v slope = (rise + 0.5F) / (sl_u32_to_f32((sl_u32v)pieces->half_across) + 0.5F);
  sl_f32v along = middle - sl_u32_to_f32((sl_u32v)pieces->middle_across) * slope;
  sl_f32v error = (sl_f32_abs(slope) + 1) * (float)SL_WALK_ERROR;
  return (SL_TARGET(sl_crossings)){along - error, along + error};
}

// Narrows the bounds to the pieces' own extents, which matters for those that lie along the line.
SL_INLINE void SL_TARGET(sl_keep_to_pieces)(const sl_cell_walk *walk,
                                            const SL_TARGET(sl_pieces) * pieces,
                                            SL_TARGET(sl_crossings) * at) {
  sl_f32v middle = sl_u32_to_f32((sl_u32v)SL_TARGET(sl_middles_along)(walk, pieces));
  sl_f32v extent =
      sl_u32_to_f32(sl_i32_size(SL_TARGET(sl_halves_along)(walk, pieces)) + SL_WALK_ERROR);
  at->earliest = sl_f32_max(at->earliest, middle - extent);
  at->latest = sl_f32_min(at->latest, middle + extent);
}

// A bit for each piece that may cross the line between two alongs.
SL_INLINE unsigned SL_TARGET(sl_crossings_between)(const SL_TARGET(sl_crossings) * at, float from,
                                                   float to) {
  return sl_f32_bits((at->latest >= from) & (at->earliest <= to));
}

// Which of the lanes, of which there is one at least, may be crossed first.
SL_INLINE unsigned SL_TARGET(sl_earliest_piece)(const SL_TARGET(sl_crossings) * at,
                                                unsigned lanes) {
  sl_f32v alongs =
      sl_f32_select((sl_u32_lane_bits() & lanes) != 0, at->earliest, sl_f32_all(INFINITY));
  return sl_lowest_bit(sl_f32_bits(alongs == sl_f32_least(alongs)));
}
