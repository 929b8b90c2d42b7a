// Walks the cells of one level of a grid along a beam, in integers and without a branch.
#ifndef SL_INDEX_GRID_WALK_H
#define SL_INDEX_GRID_WALK_H

#include "base/ray.h"
#include "index/grid.h"

// Places across and along the beam are dot products of stored ends with a 16-bit direction, so a
// cell is about 2^30 wide. This covers the rounding of both, and of the walk, with a third to
// spare.
enum { SL_WALK_MARGIN = 1 << 17 };

// The walk is mirrored so that it runs towards +x and +y.
typedef struct sl_cell_walk {
  const sl_grid_cell *cell;
  // Where the cell's far corner is across the beam, which says whether to step in x or in y; and
  // where its middle is along the beam, from the walk's start.
  int64_t across, along;
  int64_t half_across;  // From the middle to that corner.
  uint32_t side, ahead; // Pairs of 16 bits that turn a stored end into across and along.
  double enters;        // The place on the beam where the walk starts.
  double stretch;       // From lengths of the beam's direction to places along the walk.
} sl_cell_walk;

// What a step in y, or in x, adds to each. Looking them up takes fewer instructions than choosing.
typedef struct sl_walk_steps {
  int64_t across[2], along[2];
  ptrdiff_t cell_bytes[2];
} sl_walk_steps;

// Moves `*at`, which is the beam's origin in cells, on to `*from`, and further if need be to get
// inside the level's border. False if the beam never does.
bool sl_enter_level(const sl_grid_level *level, sl_vec2 direction, sl_vec2 *at, double *from);

// Starts at `from` on the beam, or where it enters the level. False if it never does.
SL_INLINE bool sl_begin_cell_walk(sl_cell_walk *walk, sl_walk_steps *steps, const sl_grid *grid,
                                  const sl_grid_level *level, const sl_beam *beam, double from) {
  enum { FRACTION = 20, WHOLE = 1 << FRACTION };
  // A little under 2^30 at most, so that no difference of two places in a cell overflows.
  sl_vec2 d = sl_scale(beam->direction, 0x0.FEp30 / sl_magnitude(beam->direction));
  sl_vec2 at = sl_scale(sl_sub(beam->origin, level->corner), level->cells_per_unit * WHOLE);
  int64_t x = (int64_t)at.x;
  int64_t y = (int64_t)at.y;
  walk->enters = from;
  if (SL_UNLIKELY(from > 0 || (uint64_t)((x >> FRACTION) - 1) >= (uint32_t)level->columns - 2 ||
                  (uint64_t)((y >> FRACTION) - 1) >= (uint32_t)level->rows - 2)) {
    sl_vec2 entry = sl_scale(at, 1.0 / WHOLE);
    if (!sl_enter_level(level, beam->direction, &entry, &from)) return false;
    walk->enters = from;
    x = (int64_t)(entry.x * WHOLE);
    y = (int64_t)(entry.y * WHOLE);
  }
  walk->cell =
      grid->cells.items + level->first_cell + (y >> FRACTION) * level->columns + (x >> FRACTION);

  int64_t dx = (int64_t)d.x;
  int64_t dy = (int64_t)d.y;
  int64_t way_x = dx >> 63 | 1;
  int64_t way_y = dy >> 63 | 1;
  int64_t rate_x = dx * way_x;
  int64_t rate_y = dy * way_y;
  const ptrdiff_t cell_size = sizeof *walk->cell;
  *steps = (sl_walk_steps){
      {-rate_x, rate_y},
      {rate_y, rate_x},
      {(ptrdiff_t)way_y * level->columns * cell_size, (ptrdiff_t)way_x * cell_size}};
  int64_t to_middle_x = (WHOLE / 2 - (x & (WHOLE - 1))) * way_x;
  int64_t to_middle_y = (WHOLE / 2 - (y & (WHOLE - 1))) * way_y;
  walk->half_across = (rate_y - rate_x) >> 1;
  walk->across = ((to_middle_x * rate_y - to_middle_y * rate_x) >> FRACTION) + walk->half_across;
  walk->along = (to_middle_x * rate_x + to_middle_y * rate_y) >> FRACTION;
  walk->stretch = sl_dot(beam->direction, d) * level->cells_per_unit;

  int32_t short_x = (int32_t)((dx + SL_GRID_UNIT / 2) >> SL_GRID_BITS);
  int32_t short_y = (int32_t)((dy + SL_GRID_UNIT / 2) >> SL_GRID_BITS);
  int32_t mirror = (int32_t)(way_x * way_y);
  walk->side = sl_pack_halves(short_y * mirror, -short_x * mirror);
  walk->ahead = sl_pack_halves(short_x, short_y);
  return true;
}

SL_INLINE void sl_step_cell_walk(sl_cell_walk *walk, const sl_walk_steps *steps) {
  size_t in_x = (size_t)((uint64_t)walk->across >> 63);
  walk->across += steps->across[in_x];
  walk->along += steps->along[in_x];
  walk->cell = (const sl_grid_cell *)((const char *)walk->cell + steps->cell_bytes[in_x]);
}

// Where the cell's middle is across the beam.
SL_INLINE int32_t sl_walk_middle(const sl_cell_walk *walk) {
  return (int32_t)(walk->across - walk->half_across);
}

// A place on the beam, as a place along the walk.
SL_INLINE int64_t sl_walk_place(const sl_cell_walk *walk, double along) {
  return (int64_t)sl_clamp((along - walk->enters) * walk->stretch, -0x1p60, 0x1p60);
}

// Whether all of the cell is past this place along the walk.
SL_INLINE bool sl_walk_is_past(const sl_cell_walk *walk, int64_t place) {
  return walk->along > place + (1 << 30);
}

// Whether the beam, at this place from the cell's middle, has not yet gone more than half of the
// grid's margin beyond the cell. Every wall that is near it there is then among the cell's.
SL_INLINE bool sl_walk_is_in_cell(const sl_cell_walk *walk, const sl_walk_steps *steps,
                                  int64_t place) {
  int64_t x = steps->along[1];
  int64_t y = steps->along[0];
  int64_t middle = sl_walk_middle(walk);
  int64_t half = (x * x + y * y) >> 1;
  int64_t limit = half + (half >> SL_GRID_MARGIN_BITS);
  return place * x - middle * y < limit && place * y + middle * x < limit;
}

#endif
