// The ray grid: a uniform grid over the scene (Amanatides and Woo, A Fast Voxel Traversal
// Algorithm, 1987). It takes edits at any time, but its layout never changes: optimize/regrid.c
// replaces a grid that no longer suits its scene.
//
// A cell holds a piece of each thing that passes through it: a segment, rounded to 16 bits a
// coordinate. For a straight static wall, that is the wall cut down to the cell. For a circle or a
// dynamic run it is the two diagonals of its box there, since a line that meets a box meets one of
// them. What a cell cannot hold it flags, and a ray that comes there asks the trees.
#ifndef SL_INDEX_GRID_H
#define SL_INDEX_GRID_H

#include "base/memory.h"
#include "index/layout.h"
#include "index/wall.h"

enum {
  SL_GRID_MARGIN_BITS = 9, // A cell also holds what comes within 2^-9 of its width.
  SL_GRID_BITS = 15,       // Pieces are stored in 2^-15 of a cell, from its middle.
  SL_GRID_UNIT = 1 << SL_GRID_BITS,
  SL_PIECE_WORDS = 3,
  SL_BLOCK_CLASSES = 14 // A cell grows into a block of 2^k pieces, for k below this.
};

// A piece's source is the number of its static wall or dynamic run, with these flags.
#define SL_SOURCE_BOX 0x80000000U // The piece is a diagonal of a box.
#define SL_SOURCE_RUN 0x40000000U // The number is a run's.
#define SL_SOURCE_INDEX 0x3FFFFFFFU

// A cell's state is its count of pieces and these flags. So one comparison tells whether a vector
// or two of pieces is all that there is to the cell.
enum {
  SL_CELL_COUNT = (1 << 13) - 1,
  SL_CELL_LACKS_RUNS = 1 << 13, // Some dynamic run's box covers it, and has no pieces in it.
  SL_CELL_CROWDED = 1 << 14,    // It has given up listing anything.
  SL_CELL_BORDER = 1 << 15      // It holds nothing, and walks end there.
};

// Its block of words has three parts of `capacity` each: the pieces' middles, their normals and
// their sources. A normal is the way from the middle to an end, turned by a quarter.
typedef struct sl_grid_cell {
  uint32_t first;
  uint16_t capacity, state;
} sl_grid_cell;

// How many things the cells do not tell of in full.
typedef struct sl_grid_gaps {
  size_t beyond;  // They reach past the inner cells.
  size_t missing; // They are in no cell: too wide, or too far-flung to cut precisely.
} sl_grid_gaps;

// All zeros is no grid.
typedef struct sl_grid {
  sl_grid_layout layout;
  // The far corner of the inner cells, in cells; or (0, 0) if the pieces alone can certify no hit.
  sl_vec2 trusted_corner;
  SL_ARRAY(sl_grid_cell) cells;
  SL_ARRAY(uint32_t) words;
  sl_grid_gaps walls, runs;
  // Walls whose coordinates are so large that rounding one is not well within the margins.
  size_t coarse_walls;
  size_t piece_count;
  SL_ARRAY(uint16_t) unlisted_runs; // For each cell. A count that reaches the top stays there.
  uint32_t free_blocks[SL_BLOCK_CLASSES]; // Lists, linked by each block's first word. 0 ends one.
} sl_grid;

SL_INLINE uint32_t sl_pack_halves(int32_t x, int32_t y) {
  return (uint32_t)x << 16 | ((uint32_t)y & 0xFFFF);
}

SL_INLINE const uint32_t *sl_cell_sources(const sl_grid *grid, const sl_grid_cell *cell) {
  return grid->words.items + cell->first + 2 * (size_t)cell->capacity;
}

// ---- Making one, in steps that can be spread over many calls ----

// Reserves the cells, none of which is there yet. False if memory runs out.
bool sl_grid_begin(sl_grid *grid, const sl_allocator *allocator, sl_grid_layout layout);
// Appends a row of empty cells.
void sl_grid_add_row(sl_grid *grid);
// Once all rows are there, and until any has its blocks: asks for room for a wall's pieces. Returns
// how many there are.
size_t sl_grid_expect_wall(sl_grid *grid, const sl_wall *wall);
// Makes room for that many pieces in all. False if memory runs out.
bool sl_grid_reserve(sl_grid *grid, const sl_allocator *allocator, size_t pieces);
// Gives the cells of a row the room that they asked for, of what was reserved.
void sl_grid_allot_row(sl_grid *grid, int32_t row);
void sl_grid_free(sl_grid *grid, const sl_allocator *allocator);

// ---- Edits, once all rows have their blocks. None fails: without memory, cells are flagged ----

// Returns how many pieces the wall has.
size_t sl_grid_add_wall(sl_grid *grid, const sl_allocator *allocator, const sl_wall *wall,
                        uint32_t index);
void sl_grid_add_run(sl_grid *grid, const sl_allocator *allocator, sl_box box, uint32_t index);
// These take the very same wall or box as was added.
void sl_grid_remove_wall(sl_grid *grid, const sl_wall *wall, uint32_t index);
void sl_grid_remove_run(sl_grid *grid, sl_box box, uint32_t index);

// Asserts that the cells' blocks and flags agree. It does nothing outside test builds.
void sl_grid_validate(const sl_grid *grid);

#endif
