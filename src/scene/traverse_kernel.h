// The vector half of traverse.c.

#include "index/tree_walk_kernel.h"

// Offers the walls whose pieces in the cell may cross the part of the beam that matters.
SL_INLINE void SL_TARGET(search_cell)(sl_search *search, const sl_cell_walk *walk,
                                      const uint32_t *words) {
  const int32_t count = walk->cell->count;
  const uint32_t *indexes = words + walk->cell->first + 2 * (ptrdiff_t)count;
  float from = (float)(sl_walk_place(walk, search->from) - walk->along);
  for (int32_t i = 0; i < count; i += (int32_t)SL_F32_LANES) {
    SL_TARGET(sl_pieces) pieces = SL_TARGET(sl_load_pieces)(walk, words, i);
    if (!sl_f32_bits(SL_TARGET(sl_near_line)(&pieces))) continue;
    double reach = search->reach;
    float to = (float)(sl_walk_place(walk, reach) - walk->along);
    SL_TARGET(sl_crossings) at = SL_TARGET(sl_cross_pieces)(walk, &pieces);
    SL_TARGET(sl_keep_to_pieces)(walk, &pieces, &at);
    if (search->scene->settled.grid.circle_count)
      SL_TARGET(sl_widen_to_circles)(walk, &pieces, indexes + i, &at);
    unsigned open = SL_TARGET(sl_open_pieces)(&pieces, &at, count - i, from, to);
    // The earliest goes first, and usually puts the rest out of reach.
    for (unsigned lane = open ? SL_TARGET(sl_earliest_piece)(&at, open) : 0; open;) {
      offer_piece(search, (indexes + i)[lane]);
      open ^= 1U << lane;
      if (search->reach < 0) return;
      if (search->reach < reach) {
        reach = search->reach;
        open &= sl_f32_bits(at.earliest <= (float)(sl_walk_place(walk, reach) - walk->along));
      }
      lane = sl_lowest_bit(open | 1U << SL_F32_LANES);
    }
  }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_GRID_DEEPEST.
static void SL_TARGET(search_level)(sl_search *search, const sl_grid *grid, uint32_t index,
                                    int32_t clear_steps) {
  sl_cell_walk walk;
  if (!sl_begin_cell_walk(&walk, grid, &grid->levels.items[index], &search->beam, search->from,
                          true))
    return;
  sl_skip_cells(&walk, clear_steps);
  for (int64_t reach = sl_walk_place(&walk, search->reach); !sl_walk_is_past(&walk, reach);
       sl_step_cell_walk(&walk)) {
    sl_grid_cell cell = *walk.cell;
    if (!cell.count) continue;
    if (cell.count == SL_GRID_BORDER) return;
    if (cell.count == SL_GRID_NESTED) SL_TARGET(search_level)(search, grid, cell.first, 0);
    else SL_TARGET(search_cell)(search, &walk, grid->words.items);
    if (search->reach < 0) return;
    reach = sl_walk_place(&walk, search->reach);
    int64_t place = reach - walk.along + SL_WALK_MARGIN;
    if (llabs(place) < 2 * SL_WALK_ALONG && sl_walk_is_in_cell(&walk, place)) return;
  }
}

static SL_NOINLINE void SL_TARGET(search_tree)(sl_search *search, const sl_tree *tree) {
  if (!tree->height) return;
  const sl_beam *beam = &search->beam;
  rough_line line = line_of(beam->origin, beam->direction, search->slack);
  sl_tree_walk walk;
  sl_tree_walk_begin(&walk, tree, beam->origin, beam->direction);
  for (;;) {
    uint32_t run = SL_TARGET(sl_tree_walk_next)(&walk, search->from, search->reach);
    if (run == SL_NONE) return;
    offer_run(search, &search->scene->runs.items[run], &line);
  }
}

static bool SL_TARGET(has_loose_wall_near)(const sl_scene *scene, const rough_line *line,
                                           sl_filter filter, double reach) {
  sl_tree_walk walk;
  sl_tree_walk_begin(&walk, &scene->trees[SL_HOME_LOOSE], line->origin, line->direction);
  for (;;) {
    uint32_t index = SL_TARGET(sl_tree_walk_next)(&walk, 0, reach);
    if (index == SL_NONE) return false;
    const sl_run *run = &scene->runs.items[index];
    if (sl_filter_admits(&filter, run->layers, run->id) && is_near_line(line, run)) return true;
  }
}

static void SL_TARGET(search_settled)(sl_search *search, int32_t clear_steps) {
  const sl_scene *scene = search->scene;
  const sl_grid *grid = &scene->settled.grid;
  if (!grid->levels.count) return;
  sl_vec2 offset = sl_sub(search->beam.origin, grid->levels.items[0].corner);
  if (!sl_most_settled_are_open(&scene->settled) && sl_magnitude(offset) < grid->farthest_origin &&
      sl_magnitude(search->beam.direction) > 1e-100) {
    SL_TARGET(search_level)(search, grid, 0, clear_steps);
  } else {
    SL_TARGET(search_tree)(search, &scene->trees[SL_HOME_MESHED]);
    SL_TARGET(search_tree)(search, &scene->trees[SL_HOME_UNMESHED]);
  }
}

static void SL_TARGET(visit_runs_along)(const sl_scene *scene, sl_home home, const sl_beam *beam,
                                        void (*visit)(void *context, const sl_run *run),
                                        void *context) {
  sl_tree_walk walk;
  sl_tree_walk_begin(&walk, &scene->trees[home], beam->origin, beam->direction);
  for (;;) {
    uint32_t run = SL_TARGET(sl_tree_walk_next)(&walk, 0, 1e200);
    if (run == SL_NONE) return;
    visit(context, &scene->runs.items[run]);
  }
}
