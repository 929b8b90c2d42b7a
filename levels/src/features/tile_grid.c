// A tile grid in GeoJSON. Its cells are the property "tile_grid", and its geometry is its outline,
// for other programs. If one has edited that, the edit counts.
#include "features/features.h"
#include "load/cells.h"

bool sl_has_tile_grid(const sl_node *grid) {
  const char *first = sl_string_of(sl_item(sl_member(grid, "rows"), 0));
  return first && *first;
}

static bool read_cells(sl_load *load, const sl_node *rows, sl_tiles *tiles) {
  size_t columns = sl_item(rows, 0)->count;
  for (size_t row = 0; row < rows->count; row++) {
    const char *text = sl_string_of(sl_item(rows, row));
    if (!text || strspn(text, "#.") != columns || text[columns])
      return SL_MALFORMED(load, "row %zu of its tile grid should be as many # and . as the first",
                          row + 1);
  }
  uint8_t *solid = sl_keep(load, rows->count, columns);
  if (!solid) return false;
  for (size_t row = 0; row < rows->count; row++) {
    for (size_t column = 0; column < columns; column++)
      solid[row * columns + column] = sl_item(rows, row)->text[column] == '#';
  }
  tiles->columns = (uint32_t)columns;
  tiles->rows = rows->count;
  tiles->solid = solid;
  return true;
}

static bool read_numbers(sl_load *load, const sl_node *notes, const sl_tiles *tiles,
                         sl_label *label) {
  const char *packed = sl_text_member(notes, "numbers");
  if (!*packed) return true;
  sl_chunk chunk = {.columns = tiles->columns, .rows = tiles->rows};
  label->tile_numbers = chunk.cells = sl_keep(load, sl_cell_count(&chunk), sizeof *chunk.cells);
  label->tile_stride = tiles->columns;
  return chunk.cells && sl_unpack_cells(load, packed, "zlib", &chunk);
}

typedef struct outline_match {
  const sl_features *features;
  size_t matched;
  bool differs;
} outline_match;

static bool same_polygon(const sl_shape *part, const sl_shape *patch) {
  if (part->kind != SL_POLYGON || part->count != patch->count) return false;
  for (size_t i = 0; i < patch->count; i++) {
    if (!sl_same(sl_shape_points(part)[i], patch->points[i])) return false;
  }
  return true;
}

static bool match_patch(void *context, const sl_shape *patch) {
  outline_match *match = context;
  match->differs = match->matched == match->features->parts.count ||
                   !same_polygon(&match->features->parts.items[match->matched++], patch);
  return !match->differs;
}

static bool is_outline_of(const sl_features *features, const sl_tiles *tiles, sl_vec2 position) {
  outline_match match = {.features = features};
  if (sl_trace_tiles(tiles, position, NULL, match_patch, &match) != SL_OK)
    return sl_fail_memory(features->load);
  return !match.differs && match.matched == features->parts.count;
}

bool sl_add_tile_grid(sl_features *features, sl_feature *feature, const sl_node *grid,
                      bool has_geometry) {
  sl_load *load = features->load;
  sl_tiles tiles = {0};
  sl_vec2 position = {0, 0};
  if (!sl_as_pair(sl_member(grid, "cell_size"), &tiles.cell_size) ||
      !sl_as_pair(sl_member(grid, "position"), &position))
    return SL_MALFORMED(load, "its tile grid needs a \"position\" and a \"cell_size\" as [x, y]");
  if (tiles.cell_size.x <= 0 || tiles.cell_size.y <= 0)
    return SL_MALFORMED(load, "the cell size of its tile grid should be above zero");
  if (!read_cells(load, sl_member(grid, "rows"), &tiles)) return false;
  if (has_geometry && !is_outline_of(features, &tiles, position)) {
    sl_warn(load, "The geometry of %s differs from its \"tile_grid\", which is ignored.",
            load->place);
    return false;
  }
  features->parts.count = 0;
  if (!sl_member(feature->notes, "role")) sl_count_items(load, feature->label.layer_index, 1, true);
  return read_numbers(load, feature->notes, &tiles, &feature->label) &&
         sl_add_tiles(load, &feature->label, &tiles, position);
}
