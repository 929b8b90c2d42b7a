#include "load/cells.h"

#include <stdlib.h>

size_t sl_layer_cell_count(const sl_cell_layer *layer) {
  size_t count = 0;
  for (size_t i = 0; i < layer->chunk_count; i++) count += sl_cell_count(&layer->chunks[i]);
  return count;
}

double sl_declared_cells(const sl_node *json, const char *columns, const char *rows) {
  sl_vec2 size = {0, 0};
  sl_as_number(sl_member(json, columns), &size.x);
  sl_as_number(sl_member(json, rows), &size.y);
  double count = size.x * size.y;
  return count > 0 && count <= SL_LEVEL_MAX_CELLS ? count : 0;
}

bool sl_can_read_cells(sl_load *load, double count) {
  return count <= (double)load->read_cells_left ||
         sl_fail(load, SL_LEVEL_LIMIT, "too large: the limit for all layers together is %u cells",
                 SL_LEVEL_MAX_READ_CELLS);
}

bool sl_size_chunk(sl_load *load, sl_chunk *chunk, uint64_t columns, uint64_t rows) {
  if (SL_GREATER(columns, rows) > SL_LEVEL_MAX_CELLS || columns * rows > SL_LEVEL_MAX_CELLS)
    return sl_fail(load, SL_LEVEL_LIMIT,
                   "too large: %llu x %llu cells; the limit for a layer is %u",
                   (unsigned long long)columns, (unsigned long long)rows, SL_LEVEL_MAX_CELLS);
  if (!sl_can_read_cells(load, (double)(columns * rows))) return false;
  chunk->columns = rows ? (uint32_t)columns : 0;
  chunk->rows = columns ? (uint32_t)rows : 0;
  load->read_cells_left -= sl_cell_count(chunk);
  return true;
}

bool sl_allocate_cells(sl_load *load, sl_cell_layer *layer) {
  size_t count = sl_layer_cell_count(layer);
  if (count > SL_LEVEL_MAX_CELLS)
    return sl_fail(load, SL_LEVEL_LIMIT, "too large: %zu cells; the limit for a layer is %u", count,
                   SL_LEVEL_MAX_CELLS);
  layer->block = sl_allocate_block(load, count, sizeof *layer->block);
  if (!layer->block) return false;
  for (size_t i = 0, used = 0; i < layer->chunk_count; used += sl_cell_count(&layer->chunks[i++]))
    layer->chunks[i].cells = layer->block + used;
  return true;
}

bool sl_allocate_plain_cells(sl_load *load, sl_cell_layer *layer, sl_chunk *chunk, uint64_t columns,
                             uint64_t rows) {
  layer->chunks = chunk;
  layer->chunk_count = 1;
  return sl_size_chunk(load, chunk, columns, rows) && sl_allocate_cells(load, layer);
}

// ---- Filling ----

// The data holds `found` cells, or too many to count if that is SIZE_MAX.
static bool fail_cell_count(sl_load *load, const sl_chunk *chunk, size_t found) {
  return SL_MALFORMED(load, "the data has the wrong length: expected %zu cells (%u x %u), found %s",
                      sl_cell_count(chunk), chunk->columns, chunk->rows,
                      found == SIZE_MAX ? "more" : sl_keep_format(load, "%zu", found));
}

bool sl_parse_cells(sl_load *load, const char *text, sl_chunk *chunk) {
  size_t expected = sl_cell_count(chunk);
  size_t found = 0;
  for (const char *at = sl_skip_space(text); *at; found++) {
    const char *start = at;
    uint64_t value = 0;
    for (; sl_is_digit(*at) && value <= UINT32_MAX; at++)
      value = value * 10 + (uint64_t)(*at - '0');
    if (*at == '.' && at > start) at += 1 + strspn(at + 1, "0");
    if (at == start || value > UINT32_MAX || sl_is_digit(*at))
      return SL_MALFORMED(load, "cell %zu of the data is \"%.*s\", which is not a tile number",
                          found + 1, (int)SL_LESSER(20, strcspn(start, ",\n")), start);
    if (found < expected) chunk->cells[found] = (uint32_t)value;
    at = sl_skip_space(at);
    if (*at == ',') at = sl_skip_space(at + 1);
  }
  return found == expected || fail_cell_count(load, chunk, found);
}

bool sl_check_base64(sl_load *load, const char *text, const char *what) {
  const char *padding = text + strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
                                            "0123456789+/ \t\r\n");
  const char *bad = padding + strspn(padding, "= \t\r\n");
  if (*bad) return SL_MALFORMED(load, "%s is not base64: it holds \"%.8s\"", what, padding);
  size_t length = 0;
  for (const char *at = text; at < bad; at++) length += *at > ' ';
  if (length % 4 == 0 && strspn(padding, "=") <= 2) return true;
  return SL_MALFORMED(load, "%s is cut off: base64 comes in fours", what);
}

bool sl_unpack_cells(sl_load *load, const char *text, const char *compression, sl_chunk *chunk) {
  sl_compression method = SL_UNCOMPRESSED;
  if (sl_is_one_of(compression, " zlib gzip ")) method = SL_ZLIB_OR_GZIP;
  else if (sl_is_key(compression, "zstd")) method = SL_ZSTD;
  else if (*compression)
    return SL_MALFORMED(load, "the compression \"%.40s\" is not gzip, zlib or zstd", compression);
  if (!sl_check_base64(load, text, "the data")) return false;
  // Data is unpacked straight into cells of the declared size, so no stream can take more memory.
  size_t room = sl_cell_count(chunk) * sizeof *chunk->cells;
  sl_syntax_error error = {0};
  size_t found = sl_host_unpack(text, method, chunk->cells, room, &error);
  if (*error.cause)
    return SL_MALFORMED(load, "the compressed data is broken or cut off: %s", error.cause);
  if (found != room)
    return fail_cell_count(load, chunk, found > room ? SIZE_MAX : found / sizeof *chunk->cells);
  for (size_t i = 0, count = sl_cell_count(chunk); i < count; i++) {
    const uint8_t *bytes = (const uint8_t *)&chunk->cells[i];
    chunk->cells[i] = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
  }
  return true;
}

// ---- Kinds ----

typedef struct kind_index {
  SL_LIST(sl_cell_kind) kinds;
  sl_table places; // From a value to its kind's index plus one.
  struct {
    uint32_t value, place;
  } recent[1024]; // Spares nearly all look-ups in the table.
} kind_index;

// The index of the value's kind plus one, or 0 on failure.
static uint32_t place_kind(sl_load *load, kind_index *index, uint32_t value) {
  enum { KIND_COST = 512 }; // What its reader keeps for it, and the time that takes.
  uint32_t *place = sl_table_get(load, &index->places, value);
  if (place) return *place;
  place = sl_scratch(load, 1, sizeof *place);
  if (!place || !sl_spend(load, 1, KIND_COST) ||
      !sl_table_put(load, &index->places, value, place) ||
      !SL_PUSH(load, index->kinds, (sl_cell_kind){.number = value}))
    return 0;
  return *place = (uint32_t)index->kinds.count;
}

bool sl_index_cells(sl_load *load, sl_cell_layer *layer) {
  kind_index index = {0};
  for (size_t i = 0, count = sl_layer_cell_count(layer); i < count; i++) {
    uint32_t value = layer->block[i];
    if (!value) continue;
    size_t slot = value * 0x9E3779B1U >> 22;
    if (index.recent[slot].value != value) {
      index.recent[slot].value = value;
      index.recent[slot].place = place_kind(load, &index, value);
      if (!index.recent[slot].place) return false;
    }
    layer->block[i] = index.recent[slot].place;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a recent value has a kind.
    index.kinds.items[layer->block[i] - 1].count++;
  }
  sl_free_block(load, index.places.entries);
  layer->kinds = index.kinds.items;
  layer->kind_count = index.kinds.count;
  return true;
}

bool sl_has_solid_cells(const sl_cell_layer *layer) {
  for (size_t i = 0; i < layer->kind_count; i++) {
    if (layer->kinds[i].solid) return true;
  }
  return false;
}

// ---- Keeping ----

void sl_hold_cells(sl_load *load, sl_cell_layer *layer) {
  if (layer->is_held || !layer->block) return;
  size_t count = sl_layer_cell_count(layer);
  layer->is_held = count <= load->spare_cells_left;
  if (layer->is_held) {
    load->spare_cells_left -= count;
    return;
  }
  sl_free_block(load, layer->block);
  layer->block = NULL;
}

static uint32_t to_pixels(double number) { return (uint32_t)sl_clamp(number, 0, UINT32_MAX); }

sl_level_art sl_art_on_sheet(const sl_tile_sheet *sheet, uint32_t index) {
  sl_vec2 step = {sheet->tile_size.x + sheet->spacing, sheet->tile_size.y + sheet->spacing};
  double columns = floor((sheet->width - sheet->margin + sheet->spacing) / step.x);
  if (!(columns >= 1 && columns <= UINT32_MAX)) return (sl_level_art){.path = ""};
  return (sl_level_art){sheet->path, to_pixels(sheet->margin + fmod(index, columns) * step.x),
                        to_pixels(sheet->margin + floor(index / columns) * step.y),
                        to_pixels(sheet->tile_size.x), to_pixels(sheet->tile_size.y)};
}

static int compare_tiles(const void *a, const void *b) {
  uint32_t first = ((const sl_level_tile *)a)->number, second = ((const sl_level_tile *)b)->number;
  return (first > second) - (first < second);
}

static bool keep_tiles(sl_load *load, const sl_cell_layer *layer, sl_level_layer *listed) {
  sl_level_tile *tiles = sl_keep(load, layer->kind_count, sizeof *tiles);
  if (!tiles) return false;
  for (size_t i = 0; i < layer->kind_count; i++) {
    const sl_cell_kind *kind = &layer->kinds[i];
    if (!(kind->number & SL_LEVEL_TILE_BITS) && !kind->solid) continue;
    sl_count_items(load, layer->index, kind->count, kind->solid);
    tiles[listed->tile_count++] = (sl_level_tile){kind->number, kind->solid, kind->label.class_name,
                                                  kind->label.properties, kind->art};
    if (!kind->art.path || !*kind->art.path)
      tiles[listed->tile_count - 1].art = (sl_level_art){.path = ""};
  }
  qsort(tiles, listed->tile_count, sizeof *tiles, compare_tiles);
  listed->tiles = tiles;
  return true;
}

static bool keep_chunks(sl_load *load, const sl_cell_layer *layer, sl_level_layer *listed) {
  sl_level_chunk *chunks = sl_keep(load, layer->chunk_count, sizeof *chunks);
  if (!chunks) return false;
  uint32_t *cells = sl_keep_block(load, layer->block);
  for (size_t i = 0, count = sl_layer_cell_count(layer); i < count; i++) {
    if (cells[i]) cells[i] = layer->kinds[cells[i] - 1].number;
  }
  for (size_t i = 0; i < layer->chunk_count; i++) {
    const sl_chunk *from = &layer->chunks[i];
    chunks[i] = (sl_level_chunk){from->column, from->row, from->columns, from->rows, from->cells};
  }
  listed->chunks = chunks;
  listed->chunk_count = layer->chunk_count;
  return true;
}

bool sl_keep_cells(sl_load *load, sl_cell_layer *layer) {
  if (!sl_sound(load)) return false;
  sl_level_layer *listed = &load->layers.items[layer->index];
  listed->origin = layer->origin;
  if (layer->chunk_count == 0) return true;
  listed->cell_size = layer->cell_size;
  if (!sl_has_solid_cells(layer)) sl_hold_cells(load, layer);
  if (!layer->block)
    sl_warn(load,
            "The cells of layer \"%.80s\" block nothing, and are left out: the map has over %u.",
            listed->name, SL_LEVEL_MAX_CELLS);
  return keep_tiles(load, layer, listed) && (!layer->block || keep_chunks(load, layer, listed));
}
