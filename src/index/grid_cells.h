// The list of pieces in one cell of a grid.
#ifndef SL_INDEX_GRID_CELLS_H
#define SL_INDEX_GRID_CELLS_H

#include "index/grid.h"

// A segment in cells, from the middle of the cell that it lies in.
typedef struct sl_cell_piece {
  sl_vec2 middle, half;
} sl_cell_piece;

// Appends the piece; for a box, whose source says so, both diagonals. False, with the cell as it
// was, if memory runs out or a tree would serve rays better than a list so long.
bool sl_list_piece(sl_grid *grid, const sl_allocator *allocator, sl_grid_cell *cell,
                   sl_cell_piece piece, uint32_t source);

// Takes out the pieces that have this source. False if there were none.
bool sl_unlist_source(sl_grid *grid, sl_grid_cell *cell, uint32_t source);

// Empties the cell for good, and flags it as crowded.
void sl_give_up_cell(sl_grid *grid, sl_grid_cell *cell);

#endif
