// Rows of tile numbers, parted by commas, semicolons, tabs or blanks, or of single digits.
#include "formats/formats.h"

#define PADDING " \"'[]{}" // Rows are also pasted from spreadsheets and source code.

// A cell holds its tile's number plus two, or this for Tiled's -1.
enum { MINUS_ONE = 1, FIRST_TILE = 2 };

// A few stray characters leave it CSV, so that they are reported where they stand.
bool sl_is_csv(const sl_rows *rows) {
  size_t digits = 0;
  size_t separators = 0;
  size_t others = 0;
  for (sl_line line = {0}; sl_next_row(rows, &line);) {
    for (const char *at = line.start; at < line.end; at++) {
      if (sl_is_digit(*at)) digits++;
      else if (*at == ',' || *at == ';' || *at == '\t') separators++;
      else others += *at != '-' && !strchr(PADDING, *at);
    }
  }
  return digits > 0 && (others == 0 || (separators > 0 && others < digits));
}

// Reads the field at `*at`, and moves to the next.
static bool read_field(sl_load *load, const char **at, sl_line line, uint32_t *cell) {
  const char *start = *at + strspn(*at, PADDING);
  const char *end = start + strcspn(start, PADDING ",;\t\n");
  *cell = 0;
  if (end > start) {
    double number = 0;
    const char *after = sl_read_number(start, &number);
    // Tiled writes a flipped tile's flags too, which can make it a large negative number.
    bool is_tile = number >= -1 || (number < -(double)SL_LEVEL_TILE_BITS && number >= INT32_MIN);
    if (after != end || !is_tile || number > UINT32_MAX || number != floor(number)) {
      sl_set_place(load, "line %zu, column %td", line.number, start - line.start + 1);
      return SL_MALFORMED(load, "\"%.*s\" is not a tile number%s", (int)SL_LESSER(end - start, 20),
                          start, line.number > 2 ? "" : ", and no column holds WKT");
    }
    *cell =
        number == -1 ? MINUS_ONE : ((uint32_t)(int64_t)number & SL_LEVEL_TILE_BITS) + FIRST_TILE;
  }
  end += strspn(end, PADDING);
  if (*end == ',' && end > line.start && end[-1] == ']' && end[1 + strspn(end + 1, " ")] == '[') {
    sl_set_place(load, "line %zu", line.number);
    return SL_MALFORMED(load, "each row of a grid needs a line of its own");
  }
  *at = end + (*end && strchr(",;\t", *end));
  return true;
}

// Writes up to `room` cells, and returns how many there are up to the last that is not blank.
static size_t read_row(sl_load *load, sl_line line, bool is_packed, uint32_t *cells, size_t room) {
  size_t filled = 0;
  const char *at = line.start + strspn(line.start, is_packed ? " " : "");
  for (size_t count = 0; at < line.end; count++) {
    uint32_t cell = 0;
    if (is_packed) cell = (uint32_t)(*at++ - '0') + FIRST_TILE;
    else if (!read_field(load, &at, line, &cell)) break;
    if (count < room) cells[count] = cell;
    if (cell) filled = count + 1;
  }
  return filled;
}

// Whether a field before the last number is blank.
static bool has_blank_fields(sl_line line) {
  while (line.end > line.start && !sl_is_digit(line.end[-1])) line.end--;
  for (const char *at = line.start; at < line.end; at++) {
    if (strchr(",;\t", *at) && (at == line.start || at[-1] == *at)) return true;
  }
  return false;
}

typedef struct csv_layout {
  bool is_packed; // A digit a cell, with nothing between.
  bool is_sparse; // Open cells are left blank, as in a spreadsheet, so rows may end early.
  size_t columns, rows;
} csv_layout;

static csv_layout measure(sl_load *load, const sl_rows *rows) {
  csv_layout layout = {.is_packed = true};
  for (sl_line line = {0}; sl_next_row(rows, &line);) {
    const char *start = line.start + strspn(line.start, " ");
    layout.is_packed &= start + strspn(start, SL_DIGITS) >= line.end;
  }
  for (sl_line line = {0}; sl_sound(load) && sl_next_row(rows, &line);) {
    size_t count = read_row(load, line, layout.is_packed, NULL, 0);
    layout.columns = SL_GREATER(layout.columns, count);
    layout.rows += count > 0;
    layout.is_sparse |= has_blank_fields(line);
  }
  return layout;
}

static bool read_rows(sl_load *load, const sl_rows *rows, sl_cell_layer *layer) {
  sl_chunk *chunk = layer->chunks;
  csv_layout layout = measure(load, rows);
  if (layout.is_sparse) layout.rows = rows->last_number - rows->first.number + 1;
  if (!sl_sound(load) || !sl_allocate_plain_cells(load, layer, chunk, layout.columns, layout.rows))
    return false;
  size_t row = 0;
  for (sl_line line = {0}; row < layout.rows && sl_next_row(rows, &line);) {
    uint32_t *cells = chunk->cells + row * layout.columns;
    size_t count = read_row(load, line, layout.is_packed, cells, layout.columns);
    row += count > 0 || layout.is_sparse;
    if (count == 0 || count == layout.columns || layout.is_sparse) continue;
    sl_set_place(load, "line %zu", line.number);
    return SL_MALFORMED(load, "the row has the wrong length: %zu cells, where the longest has %zu",
                        count, layout.columns);
  }
  return true;
}

// Without a choice by the options, several kinds of solid tile are a guess.
static void doubt_kinds(sl_load *load, sl_cell_layer *layer, const char *open) {
  size_t solid_kinds = 0;
  size_t solid_cells = 0;
  for (size_t i = 0; i < layer->kind_count; i++) {
    solid_kinds += layer->kinds[i].solid;
    solid_cells += layer->kinds[i].solid ? layer->kinds[i].count : 0;
  }
  if (solid_kinds <= 1) return;
  if (solid_cells < sl_cell_count(layer->chunks)) {
    sl_warn(load,
            "All %zu kinds of tile but %s are taken as solid. To choose, give --property for each "
            "number.",
            solid_kinds, open);
    return;
  }
  // With no cell open, the numbers must mean something else: the user has to say which are walls.
  for (size_t i = 0; i < layer->kind_count; i++) layer->kinds[i].solid = false;
}

bool sl_read_csv(sl_load *load, const sl_rows *rows) {
  load->level->format = "CSV";
  sl_chunk chunk = {0};
  sl_cell_layer layer = {.chunks = &chunk};
  if (!read_rows(load, rows, &layer) || !sl_begin_grid(load, &layer)) return false;
  uint32_t open = FIRST_TILE;
  for (size_t i = 0; i < layer.kind_count; i++) open = SL_LESSER(open, layer.kinds[i].number);
  load->level->rule = open == MINUS_ONE ? "every tile but -1" : "every tile but 0";
  for (size_t i = 0; i < layer.kind_count; i++) {
    sl_cell_kind *kind = &layer.kinds[i];
    sl_judge_cells(load, kind, sl_keep_format(load, "%d", (int)kind->number - FIRST_TILE),
                   kind->number != open);
    kind->number -= open;
  }
  if (!sl_options_choose(load)) doubt_kinds(load, &layer, open == MINUS_ONE ? "-1" : "0");
  return sl_add_square_cells(load, &layer);
}
