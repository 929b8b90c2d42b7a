// Nested uniform grids over walls that stay put, for rays (Amanatides and Woo, A Fast Voxel
// Traversal Algorithm, 1987; Jevans and Wyvill, Adaptive Voxel Subdivision, 1989).
//
// A cell holds the piece of each wall that passes through it, rounded to 16 bits a coordinate. That
// is only a sieve: whatever it lets through is tested exactly. A circle's pieces are the two
// diagonals of a box around its part of the cell, since a line that meets the box meets one of
// them.
#ifndef SL_INDEX_GRID_H
#define SL_INDEX_GRID_H

#include "base/memory.h"
#include "index/wall.h"

enum {
  SL_GRID_MARGIN_BITS = 9, // A cell also holds what comes within 2^-9 of its width.
  SL_GRID_BITS = 15,       // Pieces are stored in 2^-15 of a cell, from its middle.
  SL_GRID_UNIT = 1 << SL_GRID_BITS,
  SL_GRID_WORDS = 3,   // For each piece.
  SL_GRID_DEEPEST = 12 // The most levels that one cell can lie under.
};

// Set in the wall of a circle's piece.
#define SL_PIECE_ROUND 0x80000000U

SL_INLINE uint32_t sl_pack_halves(int32_t x, int32_t y) {
  return (uint32_t)x << 16 | ((uint32_t)y & 0xFFFF);
}

// One uniform grid. No wall comes near its outermost cells.
typedef struct sl_grid_level {
  sl_vec2 corner;
  double cells_per_unit;
  int32_t columns, rows;
  uint32_t first_cell;
} sl_grid_level;

// In place of a cell's count: `first` is the level nested in it; or it is on a level's border,
// where walks end. Walks load a block before they ask, so first + count is a word even then.
enum { SL_GRID_NESTED = -1, SL_GRID_BORDER = -2 };

// A cell's words are its pieces' middles, then their halves (from middle to end), then their walls.
typedef struct sl_grid_cell {
  uint32_t first;
  int32_t count;
} sl_grid_cell;

// All zeros is a grid with no walls.
typedef struct sl_grid {
  SL_ARRAY(sl_grid_level) levels;
  SL_ARRAY(sl_grid_cell) cells;
  SL_ARRAY(uint32_t) words;
  double farthest_origin; // From the first level's corner. Beyond it rounding beats the margins.
  double
      farthest_glance; // From (0, 0). Beyond it a point's rounding is no longer well within them.
  size_t circle_count;
} sl_grid;

// False if memory runs out; the grid then still needs freeing.
bool sl_grid_build(sl_grid *grid, const sl_allocator *allocator, sl_wall_list list);
void sl_grid_free(sl_grid *grid, const sl_allocator *allocator);

SL_INLINE sl_vec2 sl_grid_position(const sl_grid_level *level, sl_vec2 p) {
  return sl_scale(sl_sub(p, level->corner), level->cells_per_unit);
}

// The level's cell that holds the point, or one near it.
SL_INLINE uint32_t sl_grid_cell_near(const sl_grid_level *level, sl_vec2 p) {
  sl_vec2 at = sl_grid_position(level, p);
  int32_t column = (int32_t)sl_clamp(at.x, 0, level->columns - 1);
  int32_t row = (int32_t)sl_clamp(at.y, 0, level->rows - 1);
  return level->first_cell + (uint32_t)(row * level->columns + column);
}

#endif
