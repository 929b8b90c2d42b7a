// Layers of numbered cells, as every tile format has them, and the tile grids made from them.
#ifndef SL_LOAD_CELLS_H
#define SL_LOAD_CELLS_H

#include "load/build.h"

// A rectangle of cells in row order. 0 is an empty cell.
typedef struct sl_chunk {
  int64_t column, row;
  uint32_t columns, rows;
  uint32_t *cells;
} sl_chunk;

// One of the values that a layer holds. What it means is worked out once, not for each cell.
typedef struct sl_cell_kind {
  uint32_t value;
  size_t count;
  bool fills;     // The reader sets this if such a cell is a solid square,
  sl_label label; // and then this.
} sl_cell_kind;

typedef struct sl_cell_layer {
  sl_vec2 origin, cell_size;
  sl_chunk *chunks;
  size_t chunk_count;
  sl_cell_kind *kinds;
  size_t kind_count;
} sl_cell_layer;

static inline size_t sl_cell_count(const sl_chunk *chunk) {
  return (size_t)chunk->columns * chunk->rows;
}

// Gives the chunk empty cells, within the limit for a load.
bool sl_reserve_cells(sl_load *load, sl_chunk *chunk, uint64_t columns, uint64_t rows);
// Fills the chunk from just as many whole numbers, parted by commas or blanks.
bool sl_parse_cells(sl_load *load, const char *text, sl_chunk *chunk);
// Fails because the data holds `found` cells, or too many to count if that is SIZE_MAX.
bool sl_fail_cell_count(sl_load *load, const sl_chunk *chunk, size_t found);

// Lists the layer's kinds, and turns each cell that is not empty into its kind's index plus one.
bool sl_index_cells(sl_load *load, sl_cell_layer *layer);

// Adds a tile grid for each style among the kinds that fill their cells. A grid keeps a name if
// all its kinds share it.
bool sl_add_cell_grids(sl_load *load, const sl_cell_layer *layer);

#endif
