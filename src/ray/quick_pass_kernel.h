// The hot loop of quick_pass.h. With `any_will_do` it looks for any hit, and otherwise for the
// first.
//
// A ray's time goes mostly on branches that cannot be guessed. So the walk has one, at the first
// cell where the ray may meet something, and the look at that cell has none in the common case.

// One block of a cell, with the walls that may be in the way.
typedef struct SL_TARGET(sl_quick_block) {
  SL_TARGET(sl_crossings) at;
  const uint32_t *sources;
  unsigned open;    // A bit for each wall that may be crossed within the window.
  unsigned crossed; // And for each that certainly is.
} SL_TARGET(sl_quick_block);

SL_INLINE void SL_TARGET(sl_quick_find_any)(const sl_quick_query *query,
                                            const SL_TARGET(sl_quick_block) * block,
                                            sl_cell_window *window) {
  const sl_wall *walls = query->scene->statics.walls.items;
  // If none is crossed this loads wall 0, which any scene with a ray grid has.
  uint32_t is_hit = block->crossed != 0;
  uint32_t index =
      block->sources[sl_lowest_bit(block->crossed | 1U << (SL_F32_LANES - 1))] & (0 - is_hit);
  if (SL_LIKELY(sl_as_one_test((is_hit & sl_always_stops(query, &walls[index])) | !block->open))) {
    // Half of all lines are blocked, so a branch on that could not be guessed.
    is_hit = sl_opaque_count(is_hit);
    window->certainty = (window->certainty & (is_hit - 1)) | is_hit * SL_CERTAINLY_HIT;
    return;
  }
  for (unsigned open = block->open; open && window->certainty != SL_CERTAINLY_HIT;
       open &= open - 1) {
    bool is_crossed = block->crossed >> sl_lowest_bit(open) & 1;
    if (!sl_lets_ray_by(*query, &walls[block->sources[sl_lowest_bit(open)]], is_crossed))
      window->certainty = is_crossed ? SL_CERTAINLY_HIT : SL_UNCERTAIN;
  }
}

// Leaves the first wall of this block and of the cell's earlier blocks in the window. The window is
// all that a block needs to know of those: nothing in them is in the way before `clear_until`, and
// the ray is over by `end`. Say that they have a certain hit between 10 and 12, which are then
// those two. A wall that is crossed between 20 and 22 is not open. One between 3 and 5 is in
// `crossed`, and becomes the hit. One between 11 and 13 is open but not in `crossed`, so the window
// is uncertain, until a later block has a certain hit before 10.
//
// `lane` is a guess that is checked here, so that loading its wall need not wait for a division. If
// it is wrong, the earliest open wall is tried; and one that lets the ray by is closed.
SL_INLINE void SL_TARGET(sl_quick_find_first)(const sl_quick_query *query,
                                              const SL_TARGET(sl_quick_block) * block,
                                              unsigned lane, sl_cell_window *window) {
  float earliests[SL_F32_LANES];
  float latests[SL_F32_LANES];
  sl_f32_store(latests, block->at.latest);
  for (unsigned open = block->open;;) {
    unsigned rivals = open & sl_f32_bits(block->at.earliest <= latests[lane]);
    // It is certainly crossed, and its own only rival.
    bool is_first = ((rivals ^ 1U << lane) | (rivals & ~block->crossed)) == 0;
    if (SL_UNLIKELY(!is_first)) {
      if (!open) return;
      unsigned guess = lane;
      lane = SL_TARGET(sl_earliest_piece)(&block->at, open);
      if (lane != guess) continue;
    }
    const sl_wall *wall = &query->scene->statics.walls.items[block->sources[lane]];
    if (SL_UNLIKELY(!is_first || !sl_always_stops(query, wall)) &&
        sl_lets_ray_by(*query, wall, block->crossed >> lane & 1)) {
      open ^= 1U << lane;
      continue;
    }
    sl_f32_store(earliests, block->at.earliest);
    window->certainty = is_first ? SL_CERTAINLY_HIT : SL_UNCERTAIN;
    window->wall = wall;
    if (is_first) window->end = latests[lane];
    if (earliests[lane] < window->clear_until) window->clear_until = earliests[lane];
    return;
  }
}

// Narrows the window to the walls in these lanes.
SL_INLINE void SL_TARGET(sl_quick_test_walls)(const sl_quick_query *query, const sl_cell_walk *walk,
                                              const SL_TARGET(sl_pieces) * pieces,
                                              const uint32_t *sources, unsigned lanes,
                                              bool any_will_do, sl_cell_window *window) {
  // The first lane is often the only one, and its wall is seldom in the cache.
  const sl_wall *likely = &query->scene->statics.walls.items[sources[sl_lowest_bit(lanes)]];
  SL_PREFETCH(&likely->layers);
  if (!any_will_do) SL_PREFETCH(likely);
  unsigned guess = any_will_do ? 0 : SL_TARGET(sl_guess_first_piece)(walk, pieces, lanes);
  SL_TARGET(sl_quick_block) block = {SL_TARGET(sl_cross_pieces)(walk, pieces), sources, 0, 0};
  block.open = lanes & SL_TARGET(sl_crossings_between)(&block.at, window->start, window->end);
  block.crossed =
      lanes & SL_TARGET(sl_straddling_pieces)(pieces) &
      sl_f32_bits((block.at.earliest > window->start) & (block.at.latest < window->clear_until));
  if (any_will_do) SL_TARGET(sl_quick_find_any)(query, &block, window);
  else SL_TARGET(sl_quick_find_first)(query, &block, guess, window);
}

// `pieces` is the first block of a cell that has no flags.
SL_INLINE void SL_TARGET(sl_quick_test_cell)(const sl_quick_query *query, const sl_cell_walk *walk,
                                             SL_TARGET(sl_pieces) pieces, bool any_will_do,
                                             sl_cell_window *window, sl_box_hit *box_hit) {
  const sl_grid *grid = &query->scene->statics.grid;
  const size_t count = walk->cell->state;
  const uint32_t *sources = sl_cell_sources(grid, walk->cell);
  unsigned near = SL_TARGET(sl_near_pieces)(&pieces, count);
  unsigned boxes = near & sl_i32_signs((sl_i32v)sl_u32_load(sources));
  // Most cells are one block of walls. A first hit needs so many registers that it pays to keep
  // those out of the loop.
  if (!any_will_do && SL_LIKELY(sl_as_one_test((count <= SL_F32_LANES) & !boxes))) {
    SL_TARGET(sl_quick_test_walls)(query, walk, &pieces, sources, near, false, window);
    return;
  }
  for (size_t i = 0;;) {
    if (SL_LIKELY(near ^ boxes)) {
      unsigned walls = near ^ boxes;
      SL_TARGET(sl_quick_test_walls)(query, walk, &pieces, sources + i, walls, any_will_do, window);
    }
    if (SL_UNLIKELY(boxes)) sl_examine_boxes(*query, sources + i, boxes, box_hit);
    i += SL_F32_LANES;
    if (SL_LIKELY(i >= count) || (any_will_do && window->certainty == SL_CERTAINLY_HIT)) return;
    pieces = SL_TARGET(sl_load_pieces)(walk, grid->words.items, i);
    near = SL_TARGET(sl_near_pieces)(&pieces, count - i);
    boxes = near & sl_i32_signs((sl_i32v)sl_u32_load(sources + i));
  }
}

// Decides between what was found in boxes, which is something, and what was found among the walls.
SL_INLINE sl_quick_result SL_TARGET(sl_weigh_box_hit)(const sl_cell_walk *walk,
                                                      const sl_cell_window *window,
                                                      const sl_box_hit *hit, bool any_will_do) {
  const sl_quick_result uncertain = {SL_UNCERTAIN, 0, NULL};
  if (hit->certainty == SL_UNCERTAIN) return uncertain;
  if (any_will_do || window->certainty == SL_CERTAINLY_CLEAR ||
      sl_walk_along_at(walk, hit->latest) + SL_WALK_ERROR < window->clear_until)
    return (sl_quick_result){SL_CERTAINLY_HIT, 0, &hit->wall};
  bool is_after = sl_walk_along_at(walk, hit->earliest) - SL_WALK_ERROR > window->end;
  return is_after ? (sl_quick_result){window->certainty, 0, window->wall} : uncertain;
}

// The answer, once the walk has ended.
SL_INLINE sl_quick_result SL_TARGET(sl_conclude_quick_pass)(const sl_cell_walk *walk,
                                                            const sl_cell_window *window,
                                                            const sl_box_hit *box_hit,
                                                            bool any_will_do) {
  // In the cell's margin, a wall that is not listed here may come first.
  if (!any_will_do && window->certainty == SL_CERTAINLY_HIT &&
      SL_UNLIKELY(!sl_walk_is_in_cell(walk, (int64_t)window->end)))
    return (sl_quick_result){SL_UNCERTAIN, 0, NULL};
  if (SL_UNLIKELY(box_hit->certainty != SL_CERTAINLY_CLEAR))
    return SL_TARGET(sl_weigh_box_hit)(walk, window, box_hit, any_will_do);
  if (SL_UNLIKELY(window->certainty == SL_UNCERTAIN)) return sl_give_up_walk(walk, box_hit);
  return (sl_quick_result){window->certainty, 0, window->wall};
}

// Looks at cell after cell, until it has a hit, cannot tell, or has come to the ray's end.
SL_INLINE sl_quick_result SL_TARGET(sl_quick_walk)(const sl_quick_query *query, sl_cell_walk walk,
                                                   bool any_will_do, sl_box_hit *box_hit) {
  const sl_grid *grid = &query->scene->statics.grid;
  const sl_exact_ray *ray = &query->ray;
  // Rounding may take the walk past this cell at a corner. It then ends at the next that it looks
  // at.
  const sl_grid_cell *last =
      any_will_do || query->t_max < SL_ENDLESS_T ? sl_cell_at(grid, ray, query->t_max) : NULL;
  box_hit->certainty = SL_CERTAINLY_CLEAR;
  box_hit->last_source = SL_NONE;
  sl_cell_window window = {.certainty = SL_CERTAINLY_CLEAR};

  const uint32_t *words = grid->words.items;
  if (any_will_do && last) SL_PREFETCH(words + last->first); // A clear line gets there.
  SL_TARGET(sl_pieces) pieces = SL_TARGET(sl_load_pieces)(&walk, words, 0);
  SL_TARGET(sl_drop_pieces_behind)(&walk, sl_cell_sources(grid, walk.cell), &pieces);
  for (bool is_here = SL_TARGET(sl_cell_needs_a_look)(&walk, words, &pieces);
       is_here || SL_TARGET(sl_scan_cells)(&walk, words, last, &pieces); is_here = false) {
    if (SL_UNLIKELY(walk.cell->state > SL_CELL_COUNT)) {
      if (sl_is_end_of_scene(grid, walk.cell)) break;
      return sl_give_up_walk(&walk, box_hit);
    }
    window.start = (float)-(double)walk.along;
    window.end = window.clear_until = (float)sl_walk_along_at(&walk, query->t_max);
    SL_TARGET(sl_quick_test_cell)(query, &walk, pieces, any_will_do, &window, box_hit);
    if (SL_LIKELY(sl_as_one_test((window.certainty != SL_CERTAINLY_CLEAR) | (walk.cell == last))))
      break;
    if (sl_walk_is_past(&walk, query->t_max)) break;
    if (box_hit->certainty == SL_CERTAINLY_CLEAR) continue;
    if (any_will_do || box_hit->certainty == SL_UNCERTAIN) break;
    // A box's hit may lie cells ahead, and a wall may come before it. So the walk goes on to there.
    last = sl_cell_at(grid, ray, box_hit->latest);
    if (walk.cell == last || sl_walk_is_past(&walk, box_hit->latest)) break;
  }

  return SL_TARGET(sl_conclude_quick_pass)(&walk, &window, box_hit, any_will_do);
}

// `box_hit` is scratch, which the result's wall may point into.
SL_INLINE sl_quick_result SL_TARGET(sl_quick_pass)(const sl_quick_query *query, bool any_will_do,
                                                   sl_box_hit *box_hit) {
  const sl_grid *grid = &query->scene->statics.grid;
  const sl_exact_ray *ray = &query->ray;
  sl_pair at = sl_pair_in_cells(&grid->layout, ray->origin);
  double t_start = 0;
  if (SL_UNLIKELY(!sl_is_inside_border(at, grid->trusted_corner))) {
    sl_vec2 entry;
    double t;
    sl_grid_entry outcome = sl_enter_from_outside(grid, ray->origin, ray->direction, &entry, &t);
    if (outcome != SL_ENTERS_GRID) return (sl_quick_result){(sl_certainty)outcome, 0, NULL};
    at = sl_pair_of(entry);
    t_start = t;
  }
  sl_cell_walk walk = sl_begin_cell_walk(grid, ray->direction, at, t_start);
  return SL_TARGET(sl_quick_walk)(query, walk, any_will_do, box_hit);
}
