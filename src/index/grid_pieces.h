// Cuts walls into the pieces that a grid's cells hold. Places are in a level's cell units.
#ifndef SL_INDEX_GRID_PIECES_H
#define SL_INDEX_GRID_PIECES_H

#include "index/grid.h"

// Adds one to `ends` for each piece that the wall has in each cell. If `sorted` is not NULL, first
// lists the wall there, at the place that `ends` gives.
void sl_spread_wall(const sl_grid_level *level, const sl_wall *walls, uint32_t index,
                    uint32_t *ends, uint32_t *sorted);

// The walls that were listed in one cell.
typedef struct sl_cell_walls {
  const sl_grid_level *level;
  const sl_wall *walls;
  sl_vec2 middle;
  const uint32_t *listed;
  size_t count;
} sl_cell_walls;

// The ends of the cell's piece i, or for a circle, opposite corners of its box.
void sl_piece_in_cell(const sl_cell_walls *cell, size_t i, sl_vec2 ends[2]);

// Appends the cell's words to the grid's, which have room.
void sl_store_pieces(sl_grid *grid, const sl_cell_walls *cell);

#endif
