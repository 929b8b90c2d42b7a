// A grid drawn in characters: # for a wall, and a dot or a blank for floor.
#include "formats/formats.h"

enum { TAB_WIDTH = 8, NO_BREAK_SPACE = 0xA0 };

static bool is_wall(uint32_t character) {
  return character == '#' || character == 0x2588 || character == 0x2593 || character == 0x25A0;
}

static bool is_floor(uint32_t character) {
  return character == '.' || character == '_' || character == 0xB7 || character == 0x2591;
}

// Where a drawing's cells stand among its columns of text.
typedef struct grid_layout {
  size_t indent, rows, blank_lines;
  bool has_dots;  // The floor is drawn, so a blank line is no row.
  bool is_spaced; // There is one blank or separator between any two cells.
  size_t walls_and_floors, others;
} grid_layout;

static bool is_gap(uint32_t character) {
  return character == ' ' || character == '\t' || character == NO_BREAK_SPACE;
}

static bool is_separator(uint32_t character) {
  return is_gap(character) || character == ',' || character == ';';
}

static size_t next_column(size_t column, uint32_t character) {
  return character == '\t' ? (column / TAB_WIDTH + 1) * TAB_WIDTH : column + 1;
}

static void measure_line(grid_layout *layout, sl_line line) {
  size_t column = 0;
  size_t since_indent = 0;
  for (const char *at = line.start; at < line.end;) {
    uint32_t character = sl_next_character(&at);
    if (since_indent || !is_gap(character)) {
      if (!since_indent) layout->indent = SL_LESSER(layout->indent, column);
      if (is_separator(character) != since_indent++ % 2) layout->is_spaced = false;
    }
    layout->has_dots |= is_floor(character);
    if (is_wall(character) || is_floor(character)) layout->walls_and_floors++;
    else if (!is_separator(character)) layout->others++;
    column = next_column(column, character);
  }

  layout->rows++;
  layout->blank_lines += line.start == line.end;
}

static grid_layout measure(const sl_rows *rows) {
  grid_layout layout = {.indent = SIZE_MAX, .is_spaced = true};
  for (sl_line line = {0}; sl_next_row(rows, &line);) measure_line(&layout, line);
  layout.is_spaced &= layout.has_dots;
  if (layout.has_dots) layout.rows -= layout.blank_lines;

  return layout;
}

// Returns how many cells the row has. `cells` may be NULL.
static size_t read_row(const grid_layout *layout, sl_line line, uint32_t *cells) {
  size_t column = 0;
  size_t count = 0;
  for (const char *at = line.start; at < line.end;) {
    uint32_t character = sl_next_character(&at);
    if (!(layout->is_spaced ? is_separator(character) : is_gap(character))) {
      count = layout->is_spaced ? count + 1 : column - layout->indent + 1;
      if (cells && !is_floor(character)) cells[count - 1] = character;
    }
    column = next_column(column, character);
  }
  return count;
}

static bool read_rows(sl_load *load, const sl_rows *rows, const grid_layout *layout,
                      sl_cell_layer *layer) {
  size_t columns = 0;
  for (sl_line line = {0}; sl_next_row(rows, &line);) {
    size_t count = read_row(layout, line, NULL);
    columns = SL_GREATER(columns, count);
  }
  if (!sl_allocate_plain_cells(load, layer, layer->chunks, columns, layout->rows)) return false;
  if (layout->has_dots && layout->blank_lines)
    sl_warn(load, "Blank lines within the grid are skipped. For an open row, write dots.");
  uint32_t *cells = layer->block;
  for (sl_line line = {0}; sl_next_row(rows, &line);) {
    if (layout->has_dots && line.start == line.end) continue;
    if (read_row(layout, line, cells) < columns && layout->has_dots)
      sl_warn(load, "Line %zu is shorter than the longest; the rest of it is open.", line.number);
    cells += columns;
  }
  return true;
}

// Any other character marks a place, such as @ for the start: the middle of its first cell.
static void add_markers(sl_load *load, const sl_cell_layer *layer) {
  const sl_chunk *chunk = layer->chunks;
  sl_names names = {0};
  sl_traits no_layer = sl_read_traits(load, "", "", NULL);
  // Kinds are numbered in the order of their first cells.
  for (size_t cell = 0, seen = 0; seen < layer->kind_count; cell++) {
    if (chunk->cells[cell] != seen + 1) continue;
    const sl_cell_kind *kind = &layer->kinds[seen++];
    if (kind->solid || is_wall(kind->number)) continue;
    sl_traits traits = sl_read_traits(load, sl_character_name(load, kind->number), "", NULL);
    size_t row = cell / chunk->columns;
    sl_shape middle = sl_point((sl_vec2){(double)(cell % chunk->columns) + 0.5, (double)row + 0.5});
    sl_level_object object = sl_object_of(&traits, &middle);
    sl_label label = sl_label_of(&no_layer, &traits);
    if (!sl_add_thing(load, &label, &traits, &object)) break;
    sl_add_name(load, &names, traits.name);
  }
  if (names.count && !sl_options_choose(load))
    sl_warn(load,
            "%s: taken as open floor, with a marker. To choose the walls, give --property for each "
            "character.",
            sl_name_list(load, names.items, names.count));
}

static bool read_drawing(sl_load *load, const sl_rows *rows) {
  grid_layout layout = measure(rows);
  if (layout.walls_and_floors * 4 <= layout.others && !sl_options_choose(load))
    return SL_MALFORMED(
        load,
        "not a level: it is not Tiled, LDtk, Universal VTT, PNG, GeoJSON, WKT, CSV of tile "
        "numbers, Moving AI or a grid of # and . (for other wall characters, give --property)");
  load->level->format = "text grid";
  load->level->rule = "every #";
  sl_chunk chunk = {0};
  sl_cell_layer layer = {.chunks = &chunk};
  if (!read_rows(load, rows, &layout, &layer) || !sl_begin_grid(load, &layer)) return false;
  for (size_t i = 0; i < layer.kind_count; i++) {
    uint32_t character = layer.kinds[i].number;
    sl_judge_cells(load, &layer.kinds[i], sl_character_name(load, character), is_wall(character));
  }
  add_markers(load, &layer);
  return sl_add_square_cells(load, &layer);
}

bool sl_read_grid(sl_load *load, sl_text text) {
  sl_rows rows;
  if (!sl_find_rows(load, text, &rows))
    return SL_MALFORMED(load, "not a level: it holds only words, and no grid or geometry");
  sl_line last = rows.first;
  while (last.number < rows.last_number) sl_next_row(&rows, &last);
  const char *bad = sl_find_bad_utf8(rows.first.start, (size_t)(last.end - rows.first.start));
  if (bad) {
    sl_set_place_in_text(load, text.start, bad);
    return SL_MALFORMED(load, "not a level: this is not UTF-8 text");
  }
  return sl_is_csv(&rows) ? sl_read_csv(load, &rows) : read_drawing(load, &rows);
}
