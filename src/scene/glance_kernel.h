// The glance itself: see glance.h. Part of the kernel that includes it.

#include "index/grid_walk_kernel.h"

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
                                            const uint32_t *words, uint32_t count, int64_t limit,
                                            bool is_plain, uint32_t skipped,
                                            SL_TARGET(first_pieces) * first) {
  const sl_f32v never = sl_f32_all(INFINITY);
  *first = (SL_TARGET(first_pieces)){never, never, never, sl_u32_all(0)};
  unsigned any = 0;
  for (uint32_t i = 0; i < count; i += SL_F32_LANES) {
    SL_TARGET(sl_pieces) pieces = SL_TARGET(sl_load_pieces)(walk, words, count, i);
    if (!sl_f32_bits(pieces.near_line)) continue;
    sl_f32v earliest;
    sl_f32v latest;
    sl_i32v is_sure = SL_TARGET(sl_cross_pieces)(walk, &pieces, &earliest, &latest);
    float origin = (float)-walk->along;
    float end = (float)(limit - walk->along);
    sl_u32v walls = sl_u32_load(words + 2 * (size_t)count + i);
    sl_i32v open = pieces.near_line & (latest >= origin) & (earliest <= end);
    if (skipped != SL_NONE) open &= walls != skipped;
    if (!is_plain && glance->filter)
      open &= SL_TARGET(walls_that_stop)(glance, words + 2 * (size_t)count + i, sl_f32_bits(open));
    any |= sl_f32_bits(open);
    latest = sl_f32_select(is_sure & (earliest > origin) & (latest < end), latest, never);
    earliest = sl_f32_select(open, earliest, never);
    sl_i32v is_first = earliest < first->earliest;
    first->runner_up = sl_f32_min(first->runner_up, sl_f32_max(earliest, first->earliest));
    first->earliest = sl_f32_min(earliest, first->earliest);
    first->latest = sl_f32_select(is_first, latest, first->latest);
    first->walls = sl_u32_select(is_first, walls, first->walls);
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

// A ray that starts a hair from a wall, as a bounce does, needs that one wall ruled out exactly.
static SL_NOINLINE int32_t SL_TARGET(glance_again)(const sl_glance *glance, sl_cell_walk walk,
                                                   int64_t limit, uint32_t doubtful,
                                                   float *latest) {
  const sl_wall *wall = &glance->settled->walls.items[doubtful];
  sl_touch touch;
  if (sl_touch_edge(glance->beam, wall->a, wall->b, &touch)) return SL_GLANCE_UNSURE;
  SL_TARGET(first_pieces) first;
  if (!SL_TARGET(find_first_pieces)(glance, &walk, glance->settled->grid.words.items + walk.cell[0],
                                    (walk.cell[1] - walk.cell[0]) / SL_GRID_WORDS, limit, false,
                                    doubtful, &first))
    return SL_GLANCE_CLEAR;
  uint32_t index = SL_TARGET(first_wall)(&first, latest);
  return *latest < INFINITY ? (int32_t)index : SL_GLANCE_UNSURE;
}

// With `any_will_do`, the wall need not be the first, nor its number right.
SL_INLINE int32_t SL_TARGET(glance_at_cell)(const sl_glance *glance, const sl_cell_walk *walk,
                                            const uint32_t *words, uint32_t count, int64_t limit,
                                            bool any_will_do, bool is_plain, float *latest) {
  SL_TARGET(first_pieces) first;
  if (!SL_TARGET(find_first_pieces)(glance, walk, words, count, limit, is_plain, SL_NONE, &first))
    return SL_GLANCE_CLEAR;
  if (any_will_do && SL_LIKELY(sl_f32_bits(first.latest < INFINITY))) return 0;
  uint32_t index = SL_TARGET(first_wall)(&first, latest);
  if (SL_LIKELY(*latest < INFINITY)) return (int32_t)index;
  if (is_plain) return GLANCE_AGAIN;
  float second_latest = 0;
  int32_t second = SL_TARGET(glance_again)(glance, *walk, limit, index, &second_latest);
  *latest = second_latest;
  return second;
}

static int32_t SL_TARGET(glance_in_full)(sl_glance *glance, uint32_t level, bool any_will_do);

// NOLINTBEGIN(misc-no-recursion): no deeper than SL_GRID_DEEPEST.
SL_INLINE int32_t SL_TARGET(glance_at_level)(sl_glance *glance, uint32_t level, bool any_will_do,
                                             bool is_plain) {
  const sl_grid *grid = &glance->settled->grid;
  sl_cell_walk walk;
  if (!sl_begin_cell_walk(&walk, grid, &grid->levels.items[level], glance->beam, 0))
    return SL_GLANCE_CLEAR;
  // Each cell is fetched a step early, so that after a wrong guess its branch need not wait again.
  sl_cell_walk next = walk;
  uint32_t next_start = next.cell[0];
  uint32_t next_end = next.cell[1];
  for (int64_t limit = sl_walk_place(&walk, glance->limit); !sl_walk_is_past(&next, limit);) {
    walk = next;
    uint32_t size = next_end - next_start;
    const uint32_t *words = grid->words.items + next_start;
    if (SL_UNLIKELY(size == SL_GRID_BORDER)) break;
    sl_step_cell_walk(&next);
    next_start = next.cell[0];
    next_end = next.cell[1];
    SL_PREFETCH(grid->words.items + next_start);
    if (!size) continue;
    float latest = 0;
    int32_t found;
    if (SL_LIKELY(size >= SL_GRID_WORDS)) {
      found = SL_TARGET(glance_at_cell)(glance, &walk, words, size / SL_GRID_WORDS, limit,
                                        any_will_do, is_plain, &latest);
    } else {
      if (is_plain) return GLANCE_AGAIN;
      found = SL_TARGET(glance_in_full)(glance, words[0], any_will_do);
      latest = (float)sl_clamp((double)(sl_walk_place(&walk, glance->latest) - walk.along), -0x1p31,
                               0x1p31) +
               SL_WALK_MARGIN;
    }
    if (found == SL_GLANCE_CLEAR) continue;
    if (found < 0 || any_will_do) return found;
    if (!is_plain) glance->latest = walk.enters + ((double)walk.along + latest) / walk.stretch;
    return SL_LIKELY(sl_walk_is_in_cell(&walk, (int64_t)latest)) ? found : SL_GLANCE_UNSURE;
  }
  return SL_GLANCE_CLEAR;
}

static SL_NOINLINE int32_t SL_TARGET(glance_in_full)(sl_glance *glance, uint32_t level,
                                                     bool any_will_do) {
  return SL_TARGET(glance_at_level)(glance, level, any_will_do, false);
}
// NOLINTEND(misc-no-recursion)

static SL_NOINLINE int32_t SL_TARGET(glance_at_any_scene)(const sl_settled *settled, sl_beam beam,
                                                          const sl_filter *filter, double limit,
                                                          bool any_will_do) {
  sl_filter chosen = sl_filter_or_default(filter);
  sl_glance glance = {&beam, settled, sl_all_settled_stop(settled, &chosen) ? NULL : &chosen, limit,
                      0};
  return SL_TARGET(glance_in_full)(&glance, 0, any_will_do);
}

// `limit` is in lengths of the beam's direction. The plain case is inline, and calls nothing.
SL_INLINE int32_t SL_TARGET(sl_glance_along)(const sl_scene *scene, const sl_beam *beam,
                                             const sl_filter *filter, double limit,
                                             bool any_will_do) {
  const sl_settled *settled = &scene->settled;
  if (SL_UNLIKELY(!(sl_magnitude(beam->origin) < settled->grid.farthest_glance)))
    return settled->grid.levels.count ? SL_GLANCE_UNSURE : SL_GLANCE_CLEAR;
  sl_glance glance = {beam, settled, NULL, limit, 0};
  sl_filter chosen = sl_filter_or_default(filter);
  int32_t found = sl_all_settled_stop(settled, &chosen)
                      ? SL_TARGET(glance_at_level)(&glance, 0, any_will_do, true)
                      : GLANCE_AGAIN;
  return found == GLANCE_AGAIN
             ? SL_TARGET(glance_at_any_scene)(settled, *beam, filter, limit, any_will_do)
             : found;
}
