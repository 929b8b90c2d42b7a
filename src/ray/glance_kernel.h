// The glance itself: see glance.h. Part of the kernel that includes it.

#include "ray/glance_round_kernel.h"

// Walks on to a cell whose first block is near the line, or that has more than that block to it.
// False at the limit. An empty cell is tested like the rest: that costs less than a branch that
// cannot be guessed.
SL_INLINE bool SL_TARGET(walk_to_near_cell)(sl_glance *glance, glance_form form, sl_cell_walk *walk,
                                            int64_t limit, SL_TARGET(sl_pieces) * pieces) {
  const sl_statics *statics = glance->statics;
  for (; !sl_walk_is_past(walk, limit); sl_step_cell_walk(walk)) {
    if (form == GLANCE_FULL)
      glance->watched |=
          sl_occupancy_at(&statics->occupancy, walk->cell - statics->grid.cells.items);
    *pieces = SL_TARGET(sl_load_pieces)(walk, statics->grid.words.items, 0);
    if (SL_TARGET(sl_first_near_line)(pieces) < (uint32_t)walk->cell->count) return true;
  }
  return false;
}

// Whether a straight wall lets the ray by: it is filtered out, or surely crossed in its one open
// way, or after a close call missed after all. A ray that starts a hair from a wall needs that.
SL_INLINE bool SL_TARGET(lets_beam_by)(const sl_glance *glance, uint32_t index, bool is_sure) {
  const sl_wall *wall = &glance->statics->walls.items[index];
  sl_isect isect;
  if (glance->filter && !sl_filter_admits(glance->filter, wall->layers, wall->id)) return true;
  if (SL_LIKELY(is_sure)) return glance->filter && sl_passes_one_way(glance->ray, wall);
  // Past a corner by a hair, the way to the hit's rounded point might touch it.
  return sl_certify_circle_miss(glance->ray, wall->a, 0) &&
         sl_certify_circle_miss(glance->ray, wall->b, 0) &&
         !sl_intersect_edge(glance->ray, wall->a, wall->b, &isect);
}

// One block of a cell, as a look at it has it.
typedef struct SL_TARGET(glance_block) {
  SL_TARGET(sl_crossings) at;
  const uint32_t *indexes; // Of the pieces' walls.
  unsigned open, sure;     // A bit for each piece that may be crossed in the window, or surely is.
} SL_TARGET(glance_block);

SL_INLINE void SL_TARGET(look_for_any)(const sl_glance *glance, glance_form form,
                                       const SL_TARGET(glance_block) * block,
                                       glance_window *window) {
  if (form == GLANCE_PLAIN) {
    if (block->open) window->found = block->open & block->sure ? 0 : SL_GLANCE_UNSURE;
    return;
  }
  for (unsigned open = block->open; open && window->found < 0; open &= open - 1) {
    bool is_sure = block->sure >> sl_lowest_bit(open) & 1;
    if (!SL_TARGET(lets_beam_by)(glance, block->indexes[sl_lowest_bit(open)], is_sure))
      window->found = is_sure ? 0 : SL_GLANCE_UNSURE;
  }
}

// `lane` is a guess that is checked here, so that work on its wall need not wait for a division. If
// it is wrong, the earliest open piece is tried; and one that lets the ray by is closed.
SL_INLINE void SL_TARGET(look_for_first)(const sl_glance *glance, glance_form form,
                                         const SL_TARGET(glance_block) * block, unsigned lane,
                                         glance_window *window) {
  float earliests[SL_F32_LANES];
  float latests[SL_F32_LANES];
  sl_f32_store(latests, block->at.latest);
  for (unsigned open = block->open;;) {
    unsigned rivals = open & sl_f32_bits(block->at.earliest <= latests[lane]);
    // It is sure, and its own only rival.
    bool is_first = ((rivals ^ 1U << lane) | (rivals & ~block->sure)) == 0;
    if (SL_UNLIKELY(!is_first)) {
      if (!open) return;
      unsigned guess = lane;
      lane = SL_TARGET(sl_earliest_piece)(&block->at, open);
      if (lane != guess) continue;
    }
    if (form == GLANCE_FULL &&
        SL_TARGET(lets_beam_by)(glance, block->indexes[lane], block->sure >> lane & 1)) {
      open ^= 1U << lane;
      continue;
    }
    sl_f32_store(earliests, block->at.earliest);
    window->found = is_first ? (int32_t)block->indexes[lane] : SL_GLANCE_UNSURE;
    if (is_first) window->open_end = latests[lane];
    if (earliests[lane] < window->sure_end) window->sure_end = earliests[lane];
    return;
  }
}

// Narrows the window to what the block has in it. `indexes` are its `count` pieces' walls.
SL_INLINE void SL_TARGET(look_at_block)(const sl_glance *glance, glance_form form,
                                        const sl_cell_walk *walk,
                                        const SL_TARGET(sl_pieces) * pieces,
                                        const uint32_t *indexes, int32_t count, bool any_will_do,
                                        glance_window *window) {
  unsigned guess = any_will_do ? 0 : SL_TARGET(sl_guess_first_piece)(walk, pieces, count);
  SL_TARGET(sl_crossings) at = SL_TARGET(sl_cross_pieces)(walk, pieces);
  sl_i32v is_sure = pieces->clearance < -2 * SL_WALK_MARGIN;
  unsigned round = 0;
  if (form == GLANCE_FULL && glance->statics->grid.circle_count) {
    round = sl_f32_bits(SL_TARGET(sl_widen_to_circles)(walk, pieces, indexes, &at));
    unsigned ahead =
        SL_TARGET(sl_open_pieces)(pieces, &at, count, window->origin, window->open_end);
    SL_TARGET(look_at_circles)(glance, walk, indexes, round & ahead, window);
  }
  is_sure &= (at.earliest > window->origin) & (at.latest < window->sure_end);
  unsigned open =
      ~round & SL_TARGET(sl_open_pieces)(pieces, &at, count, window->origin, window->open_end);
  SL_TARGET(glance_block) block = {at, indexes, open, sl_f32_bits(is_sure)};
  if (any_will_do) SL_TARGET(look_for_any)(glance, form, &block, window);
  else SL_TARGET(look_for_first)(glance, form, &block, guess, window);
}

// `pieces` is the cell's first block.
SL_INLINE void SL_TARGET(look_at_cell)(const sl_glance *glance, glance_form form,
                                       const sl_cell_walk *walk, SL_TARGET(sl_pieces) pieces,
                                       bool any_will_do, glance_window *window) {
  const uint32_t *words = glance->statics->grid.words.items;
  const int32_t count = walk->cell->count;
  const uint32_t *indexes = words + walk->cell->first + 2 * (ptrdiff_t)count;
  for (int32_t i = 0;;) {
    int32_t near = (int32_t)SL_TARGET(sl_first_near_line)(&pieces);
    if (SL_LIKELY(near < (int32_t)SL_F32_LANES)) {
      // Usually this is the wall, and otherwise next to it.
      if (!any_will_do)
        SL_PREFETCH(&glance->statics->walls.items[indexes[i + near] & ~SL_PIECE_ROUND].b);
      SL_TARGET(look_at_block)
      (glance, form, walk, &pieces, indexes + i, count - i, any_will_do, window);
      if (any_will_do && window->found >= 0) return;
    }
    i += (int32_t)SL_F32_LANES;
    if (SL_LIKELY(i >= count)) return;
    pieces = SL_TARGET(sl_load_pieces)(walk, words, i);
  }
}

static int32_t SL_TARGET(glance_at_nested)(sl_glance *glance, uint32_t level, bool any_will_do);

// NOLINTBEGIN(misc-no-recursion): no deeper than SL_GRID_DEEPEST.
SL_INLINE void SL_TARGET(look_into_nested)(sl_glance *glance, const sl_cell_walk *walk,
                                           bool any_will_do, glance_window *window) {
  sl_exact_ray ray = *glance->ray;
  sl_glance inner = {
      .ray = &ray, .statics = glance->statics, .filter = glance->filter, .limit = glance->limit};
  window->found = SL_TARGET(glance_at_nested)(&inner, walk->cell->first, any_will_do);
  double place = (double)(sl_walk_place(walk, inner.latest) - walk->along);
  window->open_end = (float)sl_clamp(place, -0x1p31, 0x1p31) + SL_WALK_MARGIN;
}

// With `any_will_do`, the wall need not be the first.
SL_INLINE int32_t SL_TARGET(glance_at_level)(sl_glance *glance, uint32_t level, bool any_will_do,
                                             glance_form form) {
  const sl_grid *grid = &glance->statics->grid;
  sl_cell_walk walk;
  if (!sl_begin_cell_walk(&walk, grid, &grid->levels.items[level], glance->ray, 0,
                          form == GLANCE_FULL))
    return form == GLANCE_FULL ? SL_GLANCE_CLEAR : SL_GLANCE_AGAIN;
  glance->watched = walk.enters > 0;
  for (int64_t limit = sl_walk_place(&walk, glance->limit);; sl_step_cell_walk(&walk)) {
    SL_TARGET(sl_pieces) pieces;
    if (!SL_TARGET(walk_to_near_cell)(glance, form, &walk, limit, &pieces)) return SL_GLANCE_CLEAR;
    float end = (float)(limit - walk.along);
    glance_window window = {(float)-walk.along, end, end, SL_GLANCE_CLEAR};
    if (SL_LIKELY(walk.cell->count > 0))
      SL_TARGET(look_at_cell)(glance, form, &walk, pieces, any_will_do, &window);
    else if (walk.cell->count == SL_GRID_BORDER) return SL_GLANCE_CLEAR;
    else if (form == GLANCE_PLAIN) return SL_GLANCE_AGAIN;
    else SL_TARGET(look_into_nested)(glance, &walk, any_will_do, &window);
    if (window.found == SL_GLANCE_CLEAR) continue;
    glance->clear_steps = sl_walk_steps_taken(&walk);
    if (window.found < 0 || any_will_do) return window.found;
    glance->latest = walk.enters + ((double)walk.along + window.open_end) / walk.stretch;
    bool is_inside = sl_walk_is_in_cell(&walk, (int64_t)window.open_end);
    return SL_LIKELY(is_inside) ? window.found : SL_GLANCE_UNSURE;
  }
}

SL_INLINE int32_t SL_TARGET(sl_glance_in_full)(sl_glance *glance, uint32_t level,
                                               bool any_will_do) {
  return SL_TARGET(glance_at_level)(glance, level, any_will_do, GLANCE_FULL);
}

static SL_NOINLINE int32_t SL_TARGET(glance_at_nested)(sl_glance *glance, uint32_t level,
                                                       bool any_will_do) {
  return SL_TARGET(sl_glance_in_full)(glance, level, any_will_do);
}
// NOLINTEND(misc-no-recursion)

// `limit` is in lengths of the ray's direction. `*is_alone` says whether the wall that a full
// glance returns, if any, is known to have no loose wall before it.
SL_INLINE sl_glimpse SL_TARGET(sl_glance_along)(const sl_scene *scene, const sl_exact_ray *ray,
                                                const sl_filter *filter, double limit,
                                                bool any_will_do, glance_form form,
                                                bool *is_alone) {
  const sl_statics *statics = &scene->statics;
  *is_alone = false;
  if (SL_UNLIKELY(!(fabs(ray->origin.x) + fabs(ray->origin.y) < statics->grid.farthest_glance)))
    return SL_NO_GLIMPSE;
  sl_glance glance = {.ray = ray, .statics = statics, .limit = limit};
  sl_filter chosen = sl_filter_or_default(filter);
  if (form == GLANCE_FULL && !sl_all_statics_block(statics, &chosen)) {
    if (sl_most_statics_are_passable(statics)) return SL_NO_GLIMPSE;
    glance.filter = &chosen;
  }
  int32_t found = form == GLANCE_FULL ? SL_TARGET(sl_glance_in_full)(&glance, 0, any_will_do)
                                      : SL_TARGET(glance_at_level)(&glance, 0, any_will_do, form);
  *is_alone = !glance.watched && !statics->occupancy.unwatched;
  return (sl_glimpse){found, glance.clear_steps};
}
