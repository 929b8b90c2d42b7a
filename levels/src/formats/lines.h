// What the three formats that draw a grid in lines of text share. Their cells are 1 x 1.
#ifndef SL_FORMATS_LINES_H
#define SL_FORMATS_LINES_H

#include "load/grids.h"

// A line without the blanks at its end.
typedef struct sl_line {
  const char *start, *end;
  size_t number;
} sl_line;

// Moves `line`, which starts as all zeros, to the next in `text`. False past the last.
bool sl_next_line(const char *text, sl_line *line);

// The part of a text from the first row of its grid to the last.
typedef struct sl_rows {
  sl_line first;
  size_t last_number;
} sl_rows;

// Leaves out blank lines, titles and comments before and after the grid. False if none is left.
bool sl_find_rows(sl_load *load, sl_text text, sl_rows *rows);
// Moves `line`, which starts as all zeros, to the next row. False past the last.
bool sl_next_row(const sl_rows *rows, sl_line *line);

// Lists the cells as the level's one layer, with its kinds of cell.
bool sl_begin_grid(sl_load *load, sl_cell_layer *layer);
// Makes a kind of cell, which the options know as `name`, solid as they say or else `by_default`.
void sl_judge_cells(sl_load *load, sl_cell_kind *kind, const char *name, bool by_default);

// A cell's value is its character, and this is its name.
const char *sl_character_name(sl_load *load, uint32_t character);

#endif
