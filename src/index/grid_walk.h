// Walks the cells of a grid along a ray, in integers and without a branch.
//
// The walk is mirrored so that the ray runs towards +x and +y, and its direction is scaled so that
// dx + dy is 1. A point's "along" is then x + y, which every step raises by one cell. Its "across"
// is x * dy - y * dx, which every step lowers by dx, modulo one cell. So no step waits for more
// than an addition (Bresenham, Algorithm for Computer Control of a Digital Plotter, 1965).
#ifndef SL_INDEX_GRID_WALK_H
#define SL_INDEX_GRID_WALK_H

#include "base/isect.h"
#include "base/pair.h"
#include "index/grid.h"

// Along and across are dot products of a piece's offsets with pairs of 16 bits.
enum {
  SL_WALK_ACROSS = 1 << 30, // The width of a cell across the ray.
  SL_WALK_ALONG = 1 << 29,  // A step along it.
  // Bounds the error of either. An across is x * dy - y * dx plus the cell's own, where x and y
  // reach about 2^14, and dx + dy is 2^15. Its error has three parts, and an along's is less:
  //   2^15  from x and y, which are each off by 1, times dy and dx;
  //   2^15  from dx and dy, which are each off by 1, times y and x;
  //   2^14  at most from the phase, whose start is off by 2^-20 of a cell, which is 2^10, and which
  //         drifts by 2^-32 of a cell in each of up to 2^13 steps, which is 2^11.
  SL_WALK_ERROR = 3 << 15,
  SL_WALK_FRACTION = 20, // The bits of a cell that the start is known to.
  SL_WALK_WHOLE = 1 << SL_WALK_FRACTION
};

// From this many cells off, the place where a ray enters the grid is known to no better than that.
#define SL_WALK_FARTHEST_ORIGIN 0x1p33

typedef struct sl_cell_walk {
  const sl_grid_cell *cell;
  ptrdiff_t y_step, turn; // In bytes: a step in y, and what one in x adds to that.
  int64_t along;          // Of the cell's middle, from the walk's start.
  uint32_t phase;         // Its across, plus half a cell, in 2^-32 of a cell.
  uint32_t dx;            // In the same unit.
  uint32_t side, ahead;   // The pairs that turn a piece's middle into across and along.
  uint32_t start;         // The start's offset from its cell's middle, in 2^-16 of a cell.
  double t_start;         // The ray's t at the start.
  double along_per_t;
} sl_cell_walk;

// Moves `*at`, which is the ray's origin in cells, on to `*t`, and further if need be to get inside
// the border. False if the ray never does.
bool sl_enter_grid(const sl_grid_layout *layout, sl_vec2 direction, sl_vec2 *at, double *t);

// Whether a point, in cells, is past the first border and before `end`.
SL_INLINE bool sl_is_inside_border(sl_pair at, sl_vec2 end) {
  return (sl_pair_above(at, sl_pair_all(1)) & sl_pair_above(sl_pair_of(end), at)) == 3;
}

SL_INLINE sl_pair sl_pair_in_cells(const sl_grid_layout *layout, sl_vec2 p) {
  return sl_pair_mul(sl_pair_sub(sl_pair_of(p), sl_pair_of(layout->corner)),
                     sl_pair_all(layout->cells_per_unit));
}

// Starts at the ray's point `t`, which is at `at` in cells and inside the border.
SL_INLINE sl_cell_walk sl_begin_cell_walk(const sl_grid *grid, sl_vec2 direction, sl_pair at,
                                          double t) {
  const int32_t columns = grid->layout.columns;
  at = sl_pair_mul(at, sl_pair_all(SL_WALK_WHOLE));
  int64_t x = (int64_t)sl_pair_x(at);
  int64_t y = (int64_t)sl_pair_y(at);
  double length = fabs(direction.x) + fabs(direction.y);
  const double almost_one = 0x1p32 - 0.5; // In 32 bits of fraction, so that dx fits them.
  int64_t dx = (int64_t)(fabs(direction.x) * almost_one / length);
  int64_t back_x = sl_sign_mask(direction.x);
  int64_t back_y = sl_sign_mask(direction.y);
  int64_t x_to_go = ~(x ^ back_x) & (SL_WALK_WHOLE - 1);
  int64_t y_gone = (y ^ back_y) & (SL_WALK_WHOLE - 1);
  sl_cell_walk walk;
  walk.cell = grid->cells.items + (y >> SL_WALK_FRACTION) * columns + (x >> SL_WALK_FRACTION);
  walk.y_step = (ptrdiff_t)(back_y | 1) * columns * (ptrdiff_t)sizeof *walk.cell;
  walk.turn = (ptrdiff_t)(back_x | 1) * (ptrdiff_t)sizeof *walk.cell - walk.y_step;
  // The middle is (x_to_go - 1/2, 1/2 - y_gone) from the start, and dy is 1 - dx.
  walk.along = (x_to_go - y_gone) * (SL_WALK_ALONG / SL_WALK_WHOLE);
  walk.phase = (uint32_t)((x_to_go * (1LL << 32) + (y_gone - x_to_go) * dx) >> SL_WALK_FRACTION);
  walk.dx = (uint32_t)dx;
  // `side` is (dy, -dx) and `ahead` is (1, 1), both mirrored back. Flipping a number's bits negates
  // it, and flipping 15 of them takes it from 1, to within the rounding that it already has.
  //
  // For the direction (1, 3), dx is 1/4, and its top 15 bits are 0x1FFF. The product has that in
  // both halves, 0x1FFF1FFF, and the flip makes it 0x6000E000, which is (3/4, -1/4) in 2^-15. For
  // (-1, 3), `mirror` is 0xFFFF0000, and negates the 3/4. In `ahead`, 0x4000 is 1 in 2^-14, and
  // its sign bit makes it -1.
  uint32_t mirror = sl_pack_halves((int32_t)back_x, (int32_t)back_y);
  walk.side = (walk.dx >> (32 - SL_GRID_BITS)) * 0x10001 ^ 0x7FFFFFFF ^ mirror;
  walk.ahead = 0x40004000 | (mirror & 0x80008000);
  const int spare_bits = SL_WALK_FRACTION - 16;
  // Each half keeps 16 bits of fraction, and flipping the top one takes half a cell from that.
  walk.start = sl_pack_halves((int32_t)(x >> spare_bits), (int32_t)(y >> spare_bits)) ^ 0x80008000;
  walk.t_start = t;
  walk.along_per_t = length * (grid->layout.cells_per_unit * SL_WALK_ALONG);
  return walk;
}

// The pairs that turn a piece's normal into the across and the along of its half: (dx, dy) and
// (-1, 1), both mirrored back. Mirroring may negate both results, which is the piece's other half.
SL_INLINE uint32_t sl_walk_heading(const sl_cell_walk *walk) { return walk->side ^ 0x7FFF8000; }
SL_INLINE uint32_t sl_walk_rise(const sl_cell_walk *walk) { return walk->ahead ^ 0x80000000; }

SL_INLINE void sl_step_cell_walk(sl_cell_walk *walk) {
  ptrdiff_t step = walk->y_step + (walk->turn & -(ptrdiff_t)(walk->phase < walk->dx));
  walk->cell = (const sl_grid_cell *)((const char *)walk->cell + step);
  walk->phase -= walk->dx;
  walk->along += SL_WALK_ALONG;
}

// It may be one too few, since the first middle is up to a step either side of the start.
SL_INLINE int32_t sl_walk_steps_taken(const sl_cell_walk *walk) {
  return walk->along < 0 ? 0 : (int32_t)(walk->along / SL_WALK_ALONG);
}

SL_INLINE void sl_skip_cells(sl_cell_walk *walk, int32_t steps) {
  int64_t phase = walk->phase - (int64_t)steps * walk->dx;
  ptrdiff_t in_x = (ptrdiff_t) - (phase >> 32);
  ptrdiff_t bytes = in_x * walk->turn + steps * walk->y_step;
  walk->cell = (const sl_grid_cell *)((const char *)walk->cell + bytes);
  walk->phase = (uint32_t)phase;
  walk->along += (int64_t)steps * SL_WALK_ALONG;
}

// The across of the cell's middle.
SL_INLINE int32_t sl_walk_across(const sl_cell_walk *walk) {
  return (int32_t)(walk->phase >> 2) - SL_WALK_ACROSS / 2;
}

// The along of the ray's point `t`, from the cell's middle. It may be infinite.
SL_INLINE double sl_walk_along_at(const sl_cell_walk *walk, double t) {
  return (t - walk->t_start) * walk->along_per_t - (double)walk->along;
}

// Whether all of the cell is past the ray's point `t`.
SL_INLINE bool sl_walk_is_past(const sl_cell_walk *walk, double t) {
  return sl_walk_along_at(walk, t) < -(SL_WALK_ALONG + SL_WALK_ERROR);
}

// Whether the ray, this far along from the cell's middle, has not yet gone more than half of the
// grid's margin beyond the cell. Every wall that is near it there is then among the cell's.
SL_INLINE bool sl_walk_is_in_cell(const sl_cell_walk *walk, int64_t along) {
  const int64_t limit = (SL_WALK_ALONG + (SL_WALK_ALONG >> SL_GRID_MARGIN_BITS)) / 2;
  // The point's x from the middle, in the unit of along, is x + half.
  const int64_t half = SL_WALK_ALONG / 2;
  int64_t x = (along * walk->dx >> 32) - (walk->phase >> 3);
  return x < limit - half && along - x < limit + half;
}

#define SL_KERNEL "index/grid_walk_kernel.h"
#include "base/each_target.h"

#endif
