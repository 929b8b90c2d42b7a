// The tile grids that a layer's solid cells become.
#ifndef SL_LOAD_GRIDS_H
#define SL_LOAD_GRIDS_H

#include "load/cells.h"

// Fails if solid layers of this many more cells would be past the limit, but counts nothing.
bool sl_can_add_solid_cells(sl_load *load, size_t count);
// Counts the layer against the limit on cells, if any of its kinds is solid.
bool sl_count_solid_cells(sl_load *load, const sl_cell_layer *layer);

// Adds a tile grid for each style among the kinds that fill their cells. A grid keeps a name or
// class if all its kinds share it.
bool sl_add_cell_grids(sl_load *load, const sl_cell_layer *layer);

// Both, and then sl_keep_cells, for a layer in which every solid cell is a square.
bool sl_add_square_cells(sl_load *load, sl_cell_layer *layer);

#endif
