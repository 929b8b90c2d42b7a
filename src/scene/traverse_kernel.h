// The vector half of traverse.c.

#include "index/tree_walk_kernel.h"

// A block of a cell's pieces against the beam's line, in the grid's stored units. Each piece's ends
// are `across` the line, and it crosses at `crossing / rate` past the middle of the cell.
typedef struct SL_TARGET(piece_block) {
  sl_f32v least_across, most_across, rate, crossing;
} SL_TARGET(piece_block);

SL_INLINE SL_TARGET(piece_block)
    SL_TARGET(meet_pieces)(const sl_cell_walk *walk, const uint32_t *first_ends,
                           const uint32_t *second_ends) {
  sl_u32v a = sl_u32_load(first_ends);
  sl_u32v b = sl_u32_load(second_ends);
  sl_f32v ax = sl_u32_to_f32(a);
  sl_f32v ay = sl_u32_to_f32(a << 16);
  sl_f32v bx = sl_u32_to_f32(b);
  sl_f32v by = sl_u32_to_f32(b << 16);
  float middle = (float)(walk->across - walk->half_across);
  sl_f32v across_a = (ax * walk->side[0] + ay * walk->side[1]) + middle;
  sl_f32v across_b = (bx * walk->side[0] + by * walk->side[1]) + middle;
  sl_f32v along_a = ax * walk->ahead[0] + ay * walk->ahead[1];
  sl_f32v along_b = bx * walk->ahead[0] + by * walk->ahead[1];
  return (SL_TARGET(piece_block)){sl_f32_min(across_a, across_b), sl_f32_max(across_a, across_b),
                                  across_b - across_a, along_a * across_b - along_b * across_a};
}

// With a `sign` of 1, the pieces that may cross between `least` and `most`; with -1, that surely
// do.
SL_INLINE sl_i32v SL_TARGET(pieces_between)(const SL_TARGET(piece_block) * block, float least,
                                            float most, float sign) {
  sl_f32v past_least = block->crossing - block->rate * least;
  sl_f32v past_most = block->crossing - block->rate * most;
  return (block->least_across <= sign * SL_WALK_MARGIN) &
         (block->most_across >= -sign * SL_WALK_MARGIN) &
         (sl_f32_min(past_least, past_most) <= sign * SL_WALK_AREA_MARGIN) &
         (sl_f32_max(past_least, past_most) >= -sign * SL_WALK_AREA_MARGIN);
}

// Offers the walls whose pieces in the cell may matter, and says whether there were any. The
// likeliest goes first and nearly always rules out the rest, so no branch waits on its exact test.
SL_INLINE bool SL_TARGET(search_cell)(sl_search *search, const sl_cell_walk *walk,
                                      const uint32_t *words, uint32_t count) {
  float least = sl_walk_place(walk, search->from);
  bool offered = false;
  for (uint32_t i = 0; i < count; i += SL_F32_LANES) {
    SL_TARGET(piece_block) block = SL_TARGET(meet_pieces)(walk, words + i, words + count + i);
    sl_i32v open = (sl_i32v)sl_u32_ramp() < (int32_t)(count - i);
    for (;;) {
      float most = sl_walk_place(walk, search->reach);
      open &= SL_TARGET(pieces_between)(&block, least, most, 1);
      unsigned lanes = sl_f32_bits(open);
      if (!lanes) break;
      offered = true;
      if (search->any_wall_will_do &&
          sl_f32_bits(open & SL_TARGET(pieces_between)(
                                 &block, least, sl_walk_place(walk, search->plainly_before), -1))) {
        search->found = true;
        search->reach = -1;
        return true;
      }
      sl_f32v places = sl_f32_select(open, block.crossing / block.rate, sl_f32_all(INFINITY));
      unsigned nearest = sl_f32_bits(places == sl_f32_least(places)) & lanes;
      unsigned lane = sl_lowest_bit(nearest | lanes << 8) % 8;
      open &= (sl_i32v)sl_u32_ramp() != (int32_t)lane;
      const sl_wall *wall = &search->scene->settled.walls.items[words[2 * count + i + lane]];
      if (sl_filter_admits(&search->filter, wall->layers, wall->id)) sl_search_offer(search, wall);
      if (search->reach < 0) return true;
    }
  }
  return offered;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_GRID_DEEPEST.
static void SL_TARGET(search_level)(sl_search *search, const sl_grid *grid, uint32_t index) {
  sl_cell_walk walk;
  if (!sl_begin_cell_walk(&walk, grid, index, &search->beam, search->from)) return;
  for (int32_t steps = sl_walk_steps_to(&walk, search->reach), step = 0;;
       sl_step_cell_walk(&walk)) {
    uint32_t size = walk.cell[1] - walk.cell[0];
    if (size) {
      const uint32_t *words = grid->words.items + walk.cell[0];
      if (SL_UNLIKELY(size == 1)) SL_TARGET(search_level)(search, grid, words[0]);
      if (size == 1 || SL_TARGET(search_cell)(search, &walk, words, size / SL_GRID_WORDS)) {
        if (search->reach < 0) return;
        steps = sl_walk_steps_to(&walk, search->reach);
      }
    }
    if (++step > steps) return;
  }
}

static SL_NOINLINE void SL_TARGET(search_tree)(sl_search *search, const sl_tree *tree) {
  const sl_beam *beam = &search->beam;
  // The slack is a fixed share of the largest coordinate, and so bounds a cross product's error.
  double longer = sl_magnitude(beam->direction);
  double tolerance = search->slack * longer * longer / 32;
  sl_tree_walk walk;
  sl_tree_walk_begin(&walk, tree, beam->origin, beam->direction);
  for (;;) {
    uint32_t run = SL_TARGET(sl_tree_walk_next)(&walk, search->from, search->reach);
    if (run == SL_NONE) return;
    offer_run(search, &search->scene->runs.items[run], tolerance);
  }
}

static void SL_TARGET(search_scene)(sl_search *search) {
  const sl_scene *scene = search->scene;
  const sl_grid *grid = &scene->settled.grid;
  if (grid->levels.count) {
    sl_vec2 offset = sl_sub(search->beam.origin, grid->levels.items[0].corner);
    if (SL_LIKELY(sl_magnitude(offset) < grid->farthest_origin)) {
      SL_TARGET(search_level)(search, grid, 0);
    } else {
      SL_TARGET(search_tree)(search, &scene->trees[SL_HOME_MESHED]);
      SL_TARGET(search_tree)(search, &scene->trees[SL_HOME_UNMESHED]);
    }
  }
  if (scene->trees[SL_HOME_LOOSE].height && search->reach >= 0)
    SL_TARGET(search_tree)(search, &scene->trees[SL_HOME_LOOSE]);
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
