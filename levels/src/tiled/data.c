// A tile layer's cells, in any encoding and compression.
#include "tiled/tiled.h"

// `json` is a chunk, or a layer whose size `chunk` holds unless it has its own.
static bool size_chunk(sl_load *load, const sl_node *json, sl_chunk *chunk) {
  chunk->column = sl_whole_member(load, json, "x", 0, INT32_MIN, INT32_MAX);
  chunk->row = sl_whole_member(load, json, "y", 0, INT32_MIN, INT32_MAX);
  int64_t columns = sl_whole_member(load, json, "width", chunk->columns, 0, INT32_MAX);
  int64_t rows = sl_whole_member(load, json, "height", chunk->rows, 0, INT32_MAX);
  return sl_sound(load) && sl_size_chunk(load, chunk, (uint64_t)columns, (uint64_t)rows);
}

bool sl_tiled_list_chunks(tiled_map *map, const sl_node *json, sl_cell_layer *cells) {
  sl_load *load = map->load;
  const sl_node *chunks = sl_array_member(load, json, "chunks");
  if (!chunks && map->is_infinite && !*sl_skip_space(sl_text_member(json, "data")))
    return sl_sound(load);
  size_t count = chunks ? chunks->count : 1;
  cells->chunks = sl_scratch(load, count, sizeof *cells->chunks);
  if (!cells->chunks) return false;
  if (!chunks)
    *cells->chunks = (sl_chunk){.columns = map->columns, .rows = (uint32_t)map->grid.rows};
  for (size_t i = 0; i < count; i++) {
    if (!size_chunk(load, chunks ? sl_item(chunks, i) : json, &cells->chunks[i])) return false;
  }
  cells->chunk_count = count;
  return true;
}

bool sl_tiled_read_cells(tiled_map *map, const sl_node *json, sl_cell_layer *cells) {
  sl_load *load = map->load;
  const sl_node *chunks = sl_member(json, "chunks");
  const char *encoding = sl_text_member(json, "encoding");
  const char *compression = sl_text_member(json, "compression");
  bool is_packed = sl_is_key(encoding, "base64");
  if (*encoding && !is_packed && !sl_is_key(encoding, "csv"))
    return SL_MALFORMED(load, "the encoding \"%.40s\" is not csv or base64", encoding);
  if (!sl_allocate_cells(load, cells)) return false;
  for (size_t i = 0; i < cells->chunk_count; i++) {
    const char *text = sl_string_of(sl_member(chunks ? sl_item(chunks, i) : json, "data"));
    if (!text)
      return SL_MALFORMED(load, "its \"data\" is missing, or is not a list of tile numbers");
    if (!(is_packed ? sl_unpack_cells(load, text, compression, &cells->chunks[i])
                    : sl_parse_cells(load, text, &cells->chunks[i])))
      return false;
  }
  return sl_index_cells(load, cells);
}

bool sl_tiled_read_cells_again(tiled_map *map, const sl_node *json, sl_cell_layer *cells) {
  sl_cell_kind *judged = cells->kinds;
  bool read = sl_tiled_read_cells(map, json, cells);
  cells->kinds = judged; // The same data gives the same kinds in the same order.
  return read;
}
