// The glance itself: see glance.h. Part of the kernel that includes it.

// ---- The plain look at a cell, which settles most and is written for the shortest wait ----

// Whether some piece surely crosses the beam with both its ends in the part that matters.
SL_INLINE bool SL_TARGET(has_plain_crossing)(const SL_TARGET(sl_pieces) * pieces,
                                             glance_window window) {
  int32_t origin = window.origin + SL_WALK_MARGIN;
  int32_t end = window.end - SL_WALK_MARGIN;
  return sl_f32_bits(SL_TARGET(sl_surely_crossing)(pieces) & (pieces->along_a > origin) &
                     (pieces->along_b > origin) & (pieces->along_a < end) &
                     (pieces->along_b < end)) != 0;
}

// The lane of the open piece that is surely crossed first, or -1. It is guessed from the pieces'
// middles and checked afterwards, so that work on its wall need not wait for a division.
SL_INLINE int SL_TARGET(plainly_first_lane)(const SL_TARGET(sl_pieces) * pieces, sl_i32v open,
                                            glance_window window, float *latest) {
  sl_f32v middles =
      sl_f32_select(open, sl_u32_to_f32((sl_u32v)((pieces->along_a >> 1) + (pieces->along_b >> 1))),
                    sl_f32_all(INFINITY));
  unsigned lane = sl_lowest_bit(sl_f32_bits(middles == sl_f32_least(middles)));
  sl_f32v earliests;
  sl_f32v latests;
  SL_TARGET(sl_cross_pieces)(pieces, &earliests, &latests);
  float stored[SL_F32_LANES];
  sl_f32_store(stored, latests);
  *latest = stored[lane];
  unsigned rivals = sl_f32_bits(open & (earliests <= *latest));
  unsigned sure = sl_f32_bits(SL_TARGET(sl_surely_crossing)(pieces) &
                              (earliests > (float)window.origin) & (latests < (float)window.end));
  return SL_LIKELY(rivals == 1U << lane && (sure & rivals)) ? (int)lane : -1;
}

// The same for pieces that lie abreast of either end: 0, SL_GLANCE_CLEAR or GLANCE_AGAIN.
SL_INLINE int32_t SL_TARGET(any_crossing)(const SL_TARGET(sl_pieces) * pieces,
                                          glance_window window) {
  sl_f32v earliest;
  sl_f32v latest;
  SL_TARGET(sl_cross_pieces)(pieces, &earliest, &latest);
  if (sl_f32_bits(SL_TARGET(sl_surely_crossing)(pieces) & (earliest > (float)window.origin) &
                  (latest < (float)window.end)))
    return 0;
  return sl_f32_bits(pieces->near_line & (latest >= (float)window.origin) &
                     (earliest <= (float)window.end))
             ? GLANCE_AGAIN
             : SL_GLANCE_CLEAR;
}

// `pieces` is the cell's first block that is near the line, and `indexes` its walls. Returns a
// wall, SL_GLANCE_CLEAR, or GLANCE_AGAIN if the cell needs the full look.
SL_INLINE int32_t SL_TARGET(look_plainly)(const SL_TARGET(sl_pieces) * pieces,
                                          const uint32_t *indexes, glance_window window,
                                          bool is_last, bool any_will_do, float *latest) {
  if (any_will_do && SL_TARGET(has_plain_crossing)(pieces, window)) return 0;
  if (!is_last) return GLANCE_AGAIN;
  if (any_will_do) return SL_TARGET(any_crossing)(pieces, window);
  int32_t behind = window.origin - SL_WALK_MARGIN;
  sl_i32v open = pieces->near_line & ((pieces->along_a > behind) | (pieces->along_b > behind));
  if (!sl_f32_bits(open)) return SL_GLANCE_CLEAR;
  int lane = SL_TARGET(plainly_first_lane)(pieces, open, window, latest);
  return lane < 0 ? GLANCE_AGAIN : (int32_t)indexes[lane];
}

SL_INLINE bool SL_TARGET(is_last_near_block)(const sl_cell_walk *walk, const uint32_t *words,
                                             uint32_t block) {
  uint32_t count = (uint32_t)walk->cell->count;
  while (SL_UNLIKELY((block += SL_F32_LANES) < count))
    if (sl_f32_bits(SL_TARGET(sl_load_pieces)(walk, words, count, block).near_line)) return false;
  return true;
}

// Walks on to a block that is near the line. False at the limit, or at a cell with no count. An
// empty cell is tested like the rest: that costs less than a branch that cannot be guessed.
SL_INLINE bool SL_TARGET(walk_to_near_block)(sl_glance *glance, glance_form form,
                                             sl_cell_walk *walk, const sl_walk_steps *steps,
                                             int64_t limit, uint32_t *block,
                                             SL_TARGET(sl_pieces) * pieces) {
  const sl_settled *settled = glance->settled;
  const uint32_t *words = settled->grid.words.items;
  for (; !sl_walk_is_past(walk, limit) && walk->cell->count >= 0; sl_step_cell_walk(walk, steps)) {
    uint32_t count = (uint32_t)walk->cell->count;
    if (form == GLANCE_WATCHFUL)
      glance->watched |= settled->watch.counts.items[walk->cell - settled->grid.cells.items];
    *block = 0;
    *pieces = SL_TARGET(sl_load_pieces)(walk, words + walk->cell->first, count, 0);
    if (sl_f32_bits(pieces->near_line)) return true;
    while (SL_UNLIKELY((*block += SL_F32_LANES) < count)) {
      *pieces = SL_TARGET(sl_load_pieces)(walk, words + walk->cell->first, count, *block);
      if (sl_f32_bits(pieces->near_line)) return true;
    }
  }
  return false;
}

// ---- The full look at a cell ----

// Leaves out the walls that the filter or a one-way rule lets the beam through.
static SL_NOINLINE sl_i32v SL_TARGET(walls_that_stop)(const sl_glance *glance,
                                                      const uint32_t *indexes, unsigned lanes) {
  uint32_t stopping = 0;
  for (; lanes; lanes &= lanes - 1) {
    const sl_wall *wall = &glance->settled->walls.items[indexes[sl_lowest_bit(lanes)]];
    bool stops = sl_filter_admits(glance->filter, wall->layers, wall->id) &&
                 !sl_passes_one_way(glance->beam, wall);
    stopping |= (uint32_t)stops << sl_lowest_bit(lanes);
  }
  return (sl_u32_load((const uint32_t[]){1, 2, 4, 8, 16, 32, 64, 128}) & stopping) != 0;
}

// For each lane, the piece that may be crossed first, and how early any other may be.
typedef struct SL_TARGET(first_pieces) {
  sl_f32v earliest, latest; // The latest is infinite unless it is surely crossed.
  sl_f32v runner_up;
  sl_u32v walls;
} SL_TARGET(first_pieces);

// Whether any piece of the cell but those of the wall `skipped` may be crossed before `limit`.
SL_INLINE bool SL_TARGET(find_first_pieces)(const sl_glance *glance, const sl_cell_walk *walk,
                                            int64_t limit, bool is_plain, uint32_t skipped,
                                            SL_TARGET(first_pieces) * first) {
  const uint32_t *words = glance->settled->grid.words.items + walk->cell->first;
  const uint32_t count = (uint32_t)walk->cell->count;
  const sl_f32v never = sl_f32_all(INFINITY);
  glance_window window = window_in_cell(walk, limit);
  *first = (SL_TARGET(first_pieces)){never, never, never, sl_u32_all(0)};
  unsigned any = 0;
  for (uint32_t i = 0; i < count; i += SL_F32_LANES) {
    SL_TARGET(sl_pieces) pieces = SL_TARGET(sl_load_pieces)(walk, words, count, i);
    if (!is_plain && !sl_f32_bits(pieces.near_line)) continue;
    SL_TARGET(sl_place_pieces)(walk, &pieces);
    sl_f32v earliest;
    sl_f32v latest;
    SL_TARGET(sl_cross_pieces)(&pieces, &earliest, &latest);
    const uint32_t *indexes = words + 2 * (size_t)count + i;
    sl_i32v open =
        pieces.near_line & (latest >= (float)window.origin) & (earliest <= (float)window.end);
    if (skipped != SL_NONE) open &= sl_u32_load(indexes) != skipped;
    if (!is_plain && glance->filter)
      open &= SL_TARGET(walls_that_stop)(glance, indexes, sl_f32_bits(open));
    any |= sl_f32_bits(open);
    sl_i32v is_sure = SL_TARGET(sl_surely_crossing)(&pieces) & (earliest > (float)window.origin) &
                      (latest < (float)window.end);
    earliest = sl_f32_select(open, earliest, never);
    sl_i32v is_first = earliest < first->earliest;
    first->runner_up = sl_f32_min(first->runner_up, sl_f32_max(earliest, first->earliest));
    first->earliest = sl_f32_min(earliest, first->earliest);
    first->latest = sl_f32_select(is_first, sl_f32_select(is_sure, latest, never), first->latest);
    first->walls = sl_u32_select(is_first, sl_u32_load(indexes), first->walls);
  }
  return any != 0;
}

// The wall that may be crossed first. `*latest` is infinite unless it surely is.
SL_INLINE uint32_t SL_TARGET(first_wall)(const SL_TARGET(first_pieces) * first, float *latest) {
  float latests[SL_F32_LANES];
  uint32_t walls[SL_F32_LANES];
  sl_f32_store(latests, first->latest);
  sl_u32_store(walls, first->walls);
  unsigned lane = sl_lowest_bit(sl_f32_bits(first->earliest == sl_f32_least(first->earliest)));
  *latest = latests[lane];
  unsigned rivals = sl_f32_bits(first->earliest <= *latest) ^ 1U << lane;
  if (SL_UNLIKELY(rivals | sl_f32_bits(first->runner_up <= *latest))) *latest = INFINITY;
  return walls[lane];
}

SL_INLINE int32_t SL_TARGET(look_fully)(const sl_glance *glance, const sl_cell_walk *walk,
                                        int64_t limit, bool any_will_do, bool is_plain,
                                        float *latest) {
  for (uint32_t skipped = SL_NONE;;) {
    SL_TARGET(first_pieces) first;
    if (!SL_TARGET(find_first_pieces)(glance, walk, limit, is_plain, skipped, &first))
      return SL_GLANCE_CLEAR;
    if (any_will_do && SL_LIKELY(sl_f32_bits(first.latest < INFINITY))) return 0;
    uint32_t index = SL_TARGET(first_wall)(&first, latest);
    if (SL_LIKELY(*latest < INFINITY)) return (int32_t)index;
    // A ray that starts a hair from a wall, as a bounce does, needs that one wall ruled out
    // exactly.
    if (!sl_f32_bits(first.earliest <= (float)window_in_cell(walk, limit).origin))
      return SL_GLANCE_UNSURE;
    if (is_plain) return GLANCE_AGAIN;
    const sl_wall *wall = &glance->settled->walls.items[index];
    sl_touch touch;
    if (skipped != SL_NONE || sl_touch_edge(glance->beam, wall->a, wall->b, &touch))
      return SL_GLANCE_UNSURE;
    skipped = index;
  }
}

// ---- The walk ----

static int32_t SL_TARGET(glance_in_full)(sl_glance *glance, uint32_t level, bool any_will_do);

// NOLINTBEGIN(misc-no-recursion): no deeper than SL_GRID_DEEPEST.
SL_INLINE int32_t SL_TARGET(look_into_nested)(sl_glance *glance, const sl_cell_walk *walk,
                                              bool any_will_do, float *latest) {
  int32_t found = SL_TARGET(glance_in_full)(glance, walk->cell->first, any_will_do);
  double place = (double)(sl_walk_place(walk, glance->latest) - walk->along);
  *latest = (float)sl_clamp(place, -0x1p31, 0x1p31) + SL_WALK_MARGIN;
  return found;
}

// With `any_will_do`, the wall need not be the first, nor its number right.
SL_INLINE int32_t SL_TARGET(glance_at_level)(sl_glance *glance, uint32_t level, bool any_will_do,
                                             glance_form form) {
  const bool is_plain = form != GLANCE_FULL;
  const sl_grid *grid = &glance->settled->grid;
  sl_cell_walk walk;
  sl_walk_steps steps;
  if (!sl_begin_cell_walk(&walk, &steps, grid, &grid->levels.items[level], glance->beam, 0))
    return SL_GLANCE_CLEAR;
  glance->watched = walk.enters > 0;
  for (int64_t limit = sl_walk_place(&walk, glance->limit);; sl_step_cell_walk(&walk, &steps)) {
    uint32_t block;
    SL_TARGET(sl_pieces) pieces;
    float latest = 0;
    int32_t found = GLANCE_AGAIN;
    if (SL_LIKELY(
            SL_TARGET(walk_to_near_block)(glance, form, &walk, &steps, limit, &block, &pieces))) {
      const uint32_t *words = grid->words.items + walk.cell->first;
      const uint32_t count = (uint32_t)walk.cell->count;
      const uint32_t *indexes = words + 2 * (size_t)count + block;
      // Usually this is the wall, and otherwise next to it.
      if (!any_will_do)
        SL_PREFETCH(
            &glance->settled->walls.items[indexes[sl_lowest_bit(sl_f32_bits(pieces.near_line))]].b);
      SL_TARGET(sl_place_pieces)(&walk, &pieces);
      if (is_plain)
        found = SL_TARGET(look_plainly)(&pieces, indexes, window_in_cell(&walk, limit),
                                        any_will_do
                                            ? block + SL_F32_LANES >= count
                                            : SL_TARGET(is_last_near_block)(&walk, words, block),
                                        any_will_do, &latest);
      if (found == GLANCE_AGAIN)
        found = SL_TARGET(look_fully)(glance, &walk, limit, any_will_do, is_plain, &latest);
    } else if (walk.cell->count != SL_GRID_NESTED || sl_walk_is_past(&walk, limit)) {
      return SL_GLANCE_CLEAR;
    } else if (!is_plain) {
      found = SL_TARGET(look_into_nested)(glance, &walk, any_will_do, &latest);
    }
    if (found == SL_GLANCE_CLEAR) continue;
    if (found < 0 || any_will_do) return found;
    if (!is_plain) glance->latest = walk.enters + ((double)walk.along + latest) / walk.stretch;
    return SL_LIKELY(sl_walk_is_in_cell(&walk, &steps, (int64_t)latest)) ? found : SL_GLANCE_UNSURE;
  }
}

static SL_NOINLINE int32_t SL_TARGET(glance_in_full)(sl_glance *glance, uint32_t level,
                                                     bool any_will_do) {
  return SL_TARGET(glance_at_level)(glance, level, any_will_do, GLANCE_FULL);
}
// NOLINTEND(misc-no-recursion)

static SL_NOINLINE int32_t SL_TARGET(glance_at_any_scene)(const sl_settled *settled, sl_beam beam,
                                                          const sl_filter *filter, double limit,
                                                          bool any_will_do) {
  sl_filter chosen = sl_filter_or_default(filter);
  if (sl_most_settled_are_open(settled)) return SL_GLANCE_UNSURE;
  sl_glance glance = {&beam, settled, sl_all_settled_stop(settled, &chosen) ? NULL : &chosen,
                      limit, 0,       0};
  return SL_TARGET(glance_in_full)(&glance, 0, any_will_do);
}

// `limit` is in lengths of the beam's direction. `*is_alone` says whether the wall that is
// returned, if any, is known to have no loose wall before it.
SL_INLINE int32_t SL_TARGET(sl_glance_along)(const sl_scene *scene, const sl_beam *beam,
                                             const sl_filter *filter, double limit,
                                             bool any_will_do, glance_form form, bool *is_alone) {
  const sl_settled *settled = &scene->settled;
  *is_alone = false;
  if (SL_UNLIKELY(!(fabs(beam->origin.x) + fabs(beam->origin.y) < settled->grid.farthest_glance)))
    return SL_GLANCE_UNSURE;
  sl_glance glance = {beam, settled, NULL, limit, 0, 0};
  sl_filter chosen = sl_filter_or_default(filter);
  int32_t found = sl_all_settled_stop(settled, &chosen)
                      ? SL_TARGET(glance_at_level)(&glance, 0, any_will_do, form)
                      : GLANCE_AGAIN;
  if (found == GLANCE_AGAIN)
    return SL_TARGET(glance_at_any_scene)(settled, *beam, filter, limit, any_will_do);
  *is_alone = form == GLANCE_WATCHFUL && !glance.watched && !settled->watch.unwatched;
  return found;
}
