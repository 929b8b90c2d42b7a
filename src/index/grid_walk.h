// Walks the cells of one level of a grid along a ray, in integers and without a branch.
//
// The walk is mirrored so that the ray runs towards +x and +y, and its direction is scaled so that
// dx + dy is 1. A place along the ray is x + y, which every step raises by one cell. A place
// across it is x * dy - y * dx, which every step lowers by dx, modulo one cell. So no step waits
// for more than an addition (Bresenham, Algorithm for Computer Control of a Digital Plotter, 1965).
#ifndef SL_INDEX_GRID_WALK_H
#define SL_INDEX_GRID_WALK_H

#include "base/isect.h"
#include "index/grid.h"

// Places are dot products of stored offsets with pairs of 16 bits.
enum {
  SL_WALK_ACROSS = 1 << 30, // The width of a cell across the ray,
  SL_WALK_ALONG = 1 << 29,  // and a step along it.
  // Covers three errors. A piece's ends are off by a unit, times a pair that sums to 2^15. Each of
  // the pair is off by one, times an offset of 2^14. And the phase drifts by 2^14 at most, with its
  // start's 2^-20 of a cell and 2^13 steps of 2^-32.
  SL_WALK_MARGIN = 3 << 15
};

typedef struct sl_cell_walk {
  const sl_grid_cell *cell;
  ptrdiff_t x_step, y_step; // In bytes.
  int64_t along;            // Of the cell's middle, from the walk's start.
  uint32_t phase;           // Its place across, plus half a cell, in 2^-32 of a cell.
  uint32_t dx;              // In the same unit.
  uint32_t side, ahead;     // The pairs that turn a stored offset into across and along.
  double enters;            // The place on the ray where the walk starts.
  double stretch;           // From lengths of the ray's direction to places along the walk.
} sl_cell_walk;

// Moves `*at`, which is the ray's origin in cells, on to `*from`, and further if need be to get
// inside the level's border. False if the ray never does.
bool sl_enter_level(const sl_grid_level *level, sl_vec2 direction, sl_vec2 *at, double *from);

enum { SL_WALK_FRACTION = 20, SL_WALK_WHOLE = 1 << SL_WALK_FRACTION };

// `x` and `y` are where the walk starts, in 2^-20 of a cell.
SL_INLINE void sl_aim_cell_walk(sl_cell_walk *walk, const sl_grid_level *level, sl_vec2 direction,
                                int64_t x, int64_t y) {
  double length = fabs(direction.x) + fabs(direction.y);
  int64_t dx = (int64_t)(fabs(direction.x) * (0x1p32 - 0.5) / length);
  int64_t back_x = sl_sign_mask(direction.x);
  int64_t back_y = sl_sign_mask(direction.y);
  int64_t x_to_go = ~(x ^ back_x) & (SL_WALK_WHOLE - 1);
  int64_t y_gone = (y ^ back_y) & (SL_WALK_WHOLE - 1);
  walk->x_step = (ptrdiff_t)(back_x | 1) * (ptrdiff_t)sizeof *walk->cell;
  walk->y_step = (ptrdiff_t)(back_y | 1) * level->columns * (ptrdiff_t)sizeof *walk->cell;
  // The middle is (x_to_go - 1/2, 1/2 - y_gone) from the start, and dy is 1 - dx.
  walk->along = (x_to_go - y_gone) * (SL_WALK_ALONG / SL_WALK_WHOLE);
  walk->phase = (uint32_t)((x_to_go * (1LL << 32) + (y_gone - x_to_go) * dx) >> SL_WALK_FRACTION);
  walk->dx = (uint32_t)dx;
  // `side` is (dy, -dx) and `ahead` is (1, 1), both mirrored back. Flipping a number's bits negates
  // it, or flipping 15 of them takes it from 1, to within the rounding that it already has.
  uint32_t mirror = sl_pack_halves((int32_t)back_x, (int32_t)back_y);
  uint32_t short_dx = walk->dx >> (32 - SL_GRID_BITS);
  walk->side = short_dx * 0x10001 ^ 0x7FFFFFFF ^ mirror;
  walk->ahead = 0x40004000 | (mirror & 0x80008000);
  walk->stretch = length * (level->cells_per_unit * SL_WALK_ALONG);
}

// Starts at `from` on the ray, or where it enters the level. False if it never does, or without
// `may_enter`, if its origin is not already inside.
SL_INLINE bool sl_begin_cell_walk(sl_cell_walk *walk, const sl_grid *grid,
                                  const sl_grid_level *level, const sl_exact_ray *ray, double from,
                                  bool may_enter) {
  sl_vec2 at = sl_scale(sl_sub(ray->origin, level->corner), level->cells_per_unit * SL_WALK_WHOLE);
  int64_t x = (int64_t)at.x;
  int64_t y = (int64_t)at.y;
  walk->enters = from;
  if (SL_UNLIKELY(from > 0 ||
                  (uint64_t)((x >> SL_WALK_FRACTION) - 1) >= (uint32_t)level->columns - 2 ||
                  (uint64_t)((y >> SL_WALK_FRACTION) - 1) >= (uint32_t)level->rows - 2)) {
    sl_vec2 entry = sl_scale(at, 1.0 / SL_WALK_WHOLE);
    if (!may_enter || !sl_enter_level(level, ray->direction, &entry, &from)) return false;
    walk->enters = from;
    x = (int64_t)(entry.x * SL_WALK_WHOLE);
    y = (int64_t)(entry.y * SL_WALK_WHOLE);
  }
  walk->cell = grid->cells.items + level->first_cell + (y >> SL_WALK_FRACTION) * level->columns +
               (x >> SL_WALK_FRACTION);
  sl_aim_cell_walk(walk, level, ray->direction, x, y);
  return true;
}

SL_INLINE void sl_step_cell_walk(sl_cell_walk *walk) {
  ptrdiff_t in_x = -(ptrdiff_t)(walk->phase < walk->dx);
  ptrdiff_t step = walk->y_step + ((walk->x_step - walk->y_step) & in_x);
  walk->cell = (const sl_grid_cell *)((const char *)walk->cell + step);
  walk->phase -= walk->dx;
  walk->along += SL_WALK_ALONG;
}

SL_INLINE int32_t sl_walk_steps_taken(const sl_cell_walk *walk) {
  // The first middle may be up to a step either side of the start, so this may be one too few.
  return walk->along < 0 ? 0 : (int32_t)(walk->along / SL_WALK_ALONG);
}

SL_INLINE void sl_skip_cells(sl_cell_walk *walk, int32_t steps) {
  int64_t phase = walk->phase - (int64_t)steps * walk->dx;
  ptrdiff_t in_x = (ptrdiff_t) - (phase >> 32);
  ptrdiff_t bytes = in_x * walk->x_step + (steps - in_x) * walk->y_step;
  walk->cell = (const sl_grid_cell *)((const char *)walk->cell + bytes);
  walk->phase = (uint32_t)phase;
  walk->along += (int64_t)steps * SL_WALK_ALONG;
}

// Where the cell's middle is across the ray.
SL_INLINE int32_t sl_walk_across(const sl_cell_walk *walk) {
  return (int32_t)(walk->phase >> 2) - SL_WALK_ACROSS / 2;
}

// A place on the ray, as a place along the walk.
SL_INLINE int64_t sl_walk_place(const sl_cell_walk *walk, double along) {
  return (int64_t)sl_clamp((along - walk->enters) * walk->stretch, -0x1p60, 0x1p60);
}

// Whether all of the cell is past this place along the walk.
SL_INLINE bool sl_walk_is_past(const sl_cell_walk *walk, int64_t place) {
  return walk->along > place + SL_WALK_ALONG + SL_WALK_MARGIN;
}

// Whether the ray, at this place from the cell's middle, has not yet gone more than half of the
// grid's margin beyond the cell. Every wall that is near it there is then among the cell's.
SL_INLINE bool sl_walk_is_in_cell(const sl_cell_walk *walk, int64_t place) {
  const int64_t limit = (SL_WALK_ALONG + (SL_WALK_ALONG >> SL_GRID_MARGIN_BITS)) / 2;
  int64_t x = (place * (walk->dx >> 2) >> 30) - (sl_walk_across(walk) >> 1);
  return x < limit && place - x < limit;
}

#endif
