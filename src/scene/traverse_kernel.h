// The vector half of traverse.c.

#include "index/tree_walk_kernel.h"

// Offers the walls whose pieces in the cell may cross the part of the beam that matters.
SL_INLINE void SL_TARGET(search_cell)(sl_search *search, const grid_beam *beam, sl_vec2 middle,
                                      const uint32_t *words, uint32_t count) {
  // Places across and along the beam are in stored units. These margins cover the 16 bits of a
  // stored end and the floats below, with room to spare.
  const float across_margin = (float)(SL_GRID_UNIT * 0x1p-13);
  const float area_margin = (float)(SL_GRID_UNIT * SL_GRID_UNIT * 0x1p-11);
  sl_vec2 d = beam->direction;
  sl_vec2 to_middle = sl_sub(middle, beam->origin);
  double middle_along = sl_dot(d, to_middle);
  double stretch = beam->scale * sl_dot(d, d);
  float middle_across = (float)(sl_cross(d, to_middle) * SL_GRID_UNIT);
  float least = (float)(sl_clamp(search->from * stretch - middle_along, -2, 2) * SL_GRID_UNIT);
  float dx = (float)d.x;
  float dy = (float)d.y;

  for (uint32_t i = 0; i < count; i += SL_F32_LANES) {
    float most = (float)(sl_clamp(search->reach * stretch - middle_along, -2, 2) * SL_GRID_UNIT);
    sl_u32v a = sl_u32_load(words + i);
    sl_u32v b = sl_u32_load(words + count + i);
    sl_f32v ax = sl_u32_to_f32(a);
    sl_f32v ay = sl_u32_to_f32(a << 16);
    sl_f32v bx = sl_u32_to_f32(b);
    sl_f32v by = sl_u32_to_f32(b << 16);
    sl_f32v across_a = (ay * dx + middle_across) - ax * dy;
    sl_f32v across_b = (by * dx + middle_across) - bx * dy;
    sl_f32v rate = across_b - across_a;
    // Where the piece crosses the line, times `rate`.
    sl_f32v crossing = (ax * dx + ay * dy) * across_b - (bx * dx + by * dy) * across_a;
    sl_f32v past_least = crossing - rate * least;
    sl_f32v past_most = crossing - rate * most;
    unsigned lanes = sl_f32_bits((sl_f32_min(across_a, across_b) <= across_margin) &
                                 (sl_f32_max(across_a, across_b) >= -across_margin) &
                                 (sl_f32_min(past_least, past_most) <= area_margin) &
                                 (sl_f32_max(past_least, past_most) >= -area_margin));
    lanes &= (1U << (count - i < SL_F32_LANES ? count - i : SL_F32_LANES)) - 1;
    for (; lanes; lanes &= lanes - 1) {
      const sl_wall *wall =
          &search->scene->settled.walls.items[words[2 * count + i + sl_lowest_bit(lanes)]];
      if (sl_filter_admits(&search->filter, wall->layers, wall->id)) sl_search_offer(search, wall);
      if (search->reach < 0) return;
    }
  }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_GRID_DEEPEST.
static void SL_TARGET(search_level)(sl_search *search, const sl_grid *grid, uint32_t index) {
  const sl_grid_level *level = &grid->levels.items[index];
  const uint32_t *starts = grid->starts.items + level->first_cell;
  grid_beam beam;
  if (!aim_at_level(search, level, &beam)) return;
  cell_walk walk = begin_cell_walk(level, &beam);
  for (int32_t steps = steps_until(&walk, &beam, beam.leaves);; step_cell_walk(&walk)) {
    uint32_t size = starts[walk.cell + 1] - starts[walk.cell];
    if (size) {
      const uint32_t *words = grid->words.items + starts[walk.cell];
      sl_vec2 middle = {walk.column + 0.5, walk.row + 0.5};
      double reach = search->reach;
      if (SL_UNLIKELY(size == 1)) SL_TARGET(search_level)(search, grid, words[0]);
      else SL_TARGET(search_cell)(search, &beam, middle, words, size / SL_GRID_WORDS);
      if (search->reach != reach) {
        if (search->reach < 0) return;
        steps = steps_until(&walk, &beam,
                            sl_clamp(search->reach * beam.scale, beam.enters, beam.leaves));
      }
    }
    if (--steps < 0) return;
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
