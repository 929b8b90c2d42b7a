// Walks the cells of one level of a grid along a beam, in integers and without a branch.
#ifndef SL_INDEX_GRID_WALK_H
#define SL_INDEX_GRID_WALK_H

#include "base/ray.h"
#include "index/grid.h"

// Places across and along the beam are dot products of stored ends with a 16-bit direction, so a
// cell is about 2^30 wide. This covers the rounding of both, and of the walk, with half to spare.
enum { SL_WALK_MARGIN = 1 << 17 };

// The walk is mirrored so that it runs towards +x and +y.
typedef struct sl_cell_walk {
  const uint32_t *cell; // Its entry in the grid's starts.
  // Where the cell's far corner is across the beam, which says whether to step in x or in y; and
  // where its middle is along the beam, from the walk's start.
  int64_t across, along;
  int64_t rate[2]; // The sizes of the direction's parts.
  ptrdiff_t cell_step[2];
  int32_t mirror;       // -1 if the mirroring swaps left and right, else 0.
  uint32_t side, ahead; // Pairs of 16 bits that turn a stored end into across and along.
  double enters;        // The place on the beam where the walk starts.
  double stretch;       // From lengths of the beam's direction to places along the walk.
} sl_cell_walk;

// Moves `*at`, which is the beam's origin in cells, on to `*from`, and further if need be to get
// inside the level's border. False if the beam never does.
bool sl_enter_level(const sl_grid_level *level, sl_vec2 direction, sl_vec2 *at, double *from);

// Starts at `from` on the beam, or where it enters the level. False if it never does.
SL_INLINE bool sl_begin_cell_walk(sl_cell_walk *walk, const sl_grid *grid,
                                  const sl_grid_level *level, const sl_beam *beam, double from) {
  enum { FRACTION = 20, WHOLE = 1 << FRACTION };
  // A little under 2^30 at most, so that rounding to 16 bits cannot overflow.
  sl_vec2 d = sl_scale(beam->direction, 0x0.FFp30 / sl_magnitude(beam->direction));
  sl_vec2 at = sl_grid_position(level, beam->origin);
  walk->enters = from;
  if (SL_UNLIKELY(from > 0 || !(sl_min(at.x, at.y) >= 1 && at.x < level->columns - 1 &&
                                at.y < level->rows - 1))) {
    sl_vec2 entry = at;
    if (!sl_enter_level(level, beam->direction, &entry, &from)) return false;
    walk->enters = from;
    at = sl_fresh(entry);
  }
  int64_t x = (int64_t)(at.x * WHOLE);
  int64_t y = (int64_t)(at.y * WHOLE);
  walk->cell =
      grid->starts.items + level->first_cell + (y >> FRACTION) * level->columns + (x >> FRACTION);

  int64_t dx = (int64_t)d.x;
  int64_t dy = (int64_t)d.y;
  int64_t back_x = dx >> 63;
  int64_t back_y = dy >> 63;
  int64_t rate_x = walk->rate[0] = (dx ^ back_x) - back_x;
  int64_t rate_y = walk->rate[1] = (dy ^ back_y) - back_y;
  walk->cell_step[0] = (ptrdiff_t)(back_x | 1);
  walk->cell_step[1] = (ptrdiff_t)((level->columns ^ back_y) - back_y);
  walk->mirror = (int32_t)(back_x ^ back_y);
  int64_t to_corner_x = ~(x ^ back_x) & (WHOLE - 1);
  int64_t to_corner_y = ~(y ^ back_y) & (WHOLE - 1);
  walk->across = (to_corner_x * rate_y - to_corner_y * rate_x) >> FRACTION;
  walk->along =
      ((to_corner_x - WHOLE / 2) * rate_x + (to_corner_y - WHOLE / 2) * rate_y) >> FRACTION;
  walk->stretch = sl_dot(beam->direction, d) * level->cells_per_unit;

  int32_t short_x = (int32_t)((dx + SL_GRID_UNIT / 2) >> SL_GRID_BITS);
  int32_t short_y = (int32_t)((dy + SL_GRID_UNIT / 2) >> SL_GRID_BITS);
  walk->side = sl_pack_halves(short_y, -short_x);
  walk->ahead = sl_pack_halves(short_x, short_y);
  return true;
}

SL_INLINE void sl_step_cell_walk(sl_cell_walk *walk) {
  int64_t in_x = walk->across >> 63;
  walk->across += ((walk->rate[1] + walk->rate[0]) & in_x) - walk->rate[0];
  walk->along += ((walk->rate[0] - walk->rate[1]) & in_x) + walk->rate[1];
  walk->cell += ((walk->cell_step[0] - walk->cell_step[1]) & (ptrdiff_t)in_x) + walk->cell_step[1];
}

// Where the cell's middle is across the beam.
SL_INLINE int32_t sl_walk_middle(const sl_cell_walk *walk) {
  return (int32_t)(walk->across - ((walk->rate[1] - walk->rate[0]) >> 1));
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
SL_INLINE bool sl_walk_is_in_cell(const sl_cell_walk *walk, int64_t place) {
  int64_t x = walk->rate[0];
  int64_t y = walk->rate[1];
  int64_t middle = sl_walk_middle(walk);
  int64_t half = (x * x + y * y) >> 1;
  int64_t limit = half + (half >> SL_GRID_MARGIN_BITS);
  return (place * x - middle * y < limit) & (place * y + middle * x < limit);
}

#endif
