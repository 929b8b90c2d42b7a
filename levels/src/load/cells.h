// Layers of numbered cells, as every tile format has them. A reader sizes the chunks, allocates and
// fills the cells, indexes them, judges each kind, and then calls grids.h and sl_keep_cells.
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
  uint32_t number; // The value, which the reader may change before it becomes a tile number.
  size_t count;
  // The reader sets these:
  bool solid;
  bool fills; // It is solid as a square of a tile grid.
  sl_label label;
  sl_level_art art; // If it has any.
} sl_cell_kind;

typedef struct sl_cell_layer {
  size_t index; // In the level's list.
  sl_vec2 origin, cell_size;
  sl_chunk *chunks;
  size_t chunk_count;
  uint32_t *block; // The cells of all chunks; NULL if they are not in memory.
  bool is_held;    // They have a share of the load's spare cells.
  sl_cell_kind *kinds;
  size_t kind_count;
} sl_cell_layer;

static inline size_t sl_cell_count(const sl_chunk *chunk) {
  return (size_t)chunk->columns * chunk->rows;
}
size_t sl_layer_cell_count(const sl_cell_layer *layer);

// The product of two members, to foresee a limit. It is 0 for a size that will be refused on its
// own.
double sl_declared_cells(const sl_node *json, const char *columns, const char *rows);
// Fails if this many more cells would be past the limit for all layers, but counts nothing.
bool sl_can_read_cells(sl_load *load, double count);
// Sets the chunk's size, within the limits for one layer and for all.
bool sl_size_chunk(sl_load *load, sl_chunk *chunk, uint64_t columns, uint64_t rows);
// Gives each chunk empty cells.
bool sl_allocate_cells(sl_load *load, sl_cell_layer *layer);
// Both, for a layer whose one chunk is `chunk`.
bool sl_allocate_plain_cells(sl_load *load, sl_cell_layer *layer, sl_chunk *chunk, uint64_t columns,
                             uint64_t rows);

// Fills the chunk from just as many whole numbers, parted by commas or blanks.
bool sl_parse_cells(sl_load *load, const char *text, sl_chunk *chunk);
// The same from base64 of little-endian numbers. `compression` is "", "zlib", "gzip" or "zstd".
bool sl_unpack_cells(sl_load *load, const char *text, const char *compression, sl_chunk *chunk);
// Fails unless the text is base64, as sl_host_unpack needs it.
bool sl_check_base64(sl_load *load, const char *text, const char *what);

// Lists the layer's kinds, and turns each cell that is not empty into its kind's index plus one.
bool sl_index_cells(sl_load *load, sl_cell_layer *layer);

// Cells that are not known to be solid stay in memory while there is room to spare, and are freed
// otherwise. So any number of decorative layers can be read.
void sl_hold_cells(sl_load *load, sl_cell_layer *layer);
bool sl_has_solid_cells(const sl_cell_layer *layer);

// A picture of tiles in rows.
typedef struct sl_tile_sheet {
  const char *path; // NULL or "" if there is none.
  sl_vec2 tile_size;
  double width, margin, spacing;
} sl_tile_sheet;

// Where the tile of this index is on the sheet.
sl_level_art sl_art_on_sheet(const sl_tile_sheet *sheet, uint32_t index);

// Gives the level's layer its tiles, their counts and its cells, as tile numbers again.
bool sl_keep_cells(sl_load *load, sl_cell_layer *layer);

#endif
