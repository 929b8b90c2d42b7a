// The maps of the Moving AI benchmarks: movingai.com/benchmarks/formats.html.
#include "formats/formats.h"

#include <stdlib.h>

// What follows the keyword, if the line starts with it; else NULL.
static const char *after_keyword(const char *line, const char *keyword) {
  size_t length = strlen(keyword);
  line += strspn(line, " \t");
  if (!sl_starts_with(line, keyword) || sl_is_alpha(line[length])) return NULL;
  return line + length + strspn(line + length, " \t");
}

bool sl_is_moving_ai(sl_text text) {
  const char *type = after_keyword(sl_skip_space(text.start), "type");
  return type && after_keyword(type, "octile");
}

// Leaves `line` at the one that says "map".
static bool read_header(sl_load *load, sl_text text, sl_line *line, sl_cell_layer *layer) {
  uint64_t columns = 0;
  uint64_t rows = 0;
  while (sl_next_line(text.start, line)) {
    const char *width = after_keyword(line->start, "width");
    const char *height = after_keyword(line->start, "height");
    if (width) columns = strtoull(width, NULL, 10);
    if (height) rows = strtoull(height, NULL, 10);
    if (after_keyword(line->start, "map") && columns && rows)
      return sl_allocate_plain_cells(load, layer, layer->chunks, columns, rows);
  }
  return SL_MALFORMED(load, "a Moving AI header needs a height and a width above 0, then \"map\"");
}

static bool read_row(sl_load *load, sl_line line, const sl_chunk *chunk, size_t row) {
  const char *start = line.start + strspn(line.start, " \t");
  sl_set_place(load, "line %zu", line.number);
  if (row == chunk->rows)
    return SL_MALFORMED(load, "there are more rows than the height, %u", chunk->rows);
  if (line.end - start != chunk->columns)
    return SL_MALFORMED(load, "the row has the wrong length: %td cells, where the width is %u",
                        line.end - start, chunk->columns);
  for (size_t column = 0; column < chunk->columns; column++) {
    char terrain = sl_to_upper(start[column]);
    if (!strchr(".G@OTSW", terrain))
      return SL_MALFORMED(load, "\"%c\" is not one of the terrains . G @ O T S W", start[column]);
    chunk->cells[row * chunk->columns + column] = terrain == '.' ? 0 : (uint32_t)terrain;
  }
  return true;
}

bool sl_read_moving_ai(sl_load *load, sl_text text) {
  load->level->format = "Moving AI";
  load->level->rule = "out of bounds (@, O) and trees (T); not swamp (S) or water (W)";
  sl_chunk chunk = {0};
  sl_cell_layer layer = {.chunks = &chunk};
  sl_line line = {0};
  if (!read_header(load, text, &line, &layer)) return false;
  size_t row = 0;
  while (sl_next_line(text.start, &line)) {
    if (line.start != line.end && !read_row(load, line, &chunk, row++)) return false;
  }
  if (row < chunk.rows)
    return SL_MALFORMED(load, "the map is cut off after %zu of its %u rows", row, chunk.rows);
  if (!sl_begin_grid(load, &layer)) return false;
  for (size_t i = 0; i < layer.kind_count; i++) {
    uint32_t terrain = layer.kinds[i].number;
    sl_judge_cells(load, &layer.kinds[i], sl_character_name(load, terrain),
                   strchr("@OT", (int)terrain) != NULL);
  }
  return sl_add_square_cells(load, &layer);
}
