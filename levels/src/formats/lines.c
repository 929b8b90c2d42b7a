#include "formats/lines.h"

bool sl_next_line(const char *text, sl_line *line) {
  if (line->number) {
    text = line->end + strcspn(line->end, "\n");
    if (!*text++) return false;
  }
  const char *end = text + strcspn(text, "\n");
  while (end > text && sl_is_space(end[-1])) end--;
  *line = (sl_line){text, end, line->number + 1};
  return true;
}

// Whether the line is words, not cells: a title, a comment or the names of columns.
static bool is_caption(sl_line line) {
  const char *start = line.start + strspn(line.start, " \t");
  if (sl_starts_with(start, "//") || sl_starts_with(start, "```")) return true;
  size_t letters = 0;
  size_t cells = 0;
  uint32_t seen = 0;
  for (const char *at = start; at < line.end; at++) {
    cells += *at == '#' || *at == '.' || sl_is_digit(*at);
    if (!sl_is_alpha(*at)) continue;
    letters++;
    seen |= 1U << (sl_to_lower(*at) - 'a');
  }
  bool is_walled = *start == '#' && line.end[-1] == '#' && start[1] != ' ';
  return letters > cells && __builtin_popcount(seen) >= 3 && !is_walled;
}

bool sl_find_rows(sl_load *load, sl_text text, sl_rows *rows) {
  *rows = (sl_rows){0};
  size_t caption = 0;
  for (sl_line line = {0}; sl_next_line(text.start, &line);) {
    if (line.start == line.end) continue;
    if (is_caption(line)) {
      if (!caption) caption = line.number;
      continue;
    }
    if (!rows->first.number) rows->first = line;
    rows->last_number = line.number;
  }
  if (caption && (caption < rows->first.number || caption > rows->last_number))
    sl_warn(load, "Line %zu is taken as a title or comment, not as a row of the grid.", caption);
  return rows->first.number != 0;
}

bool sl_next_row(const sl_rows *rows, sl_line *line) {
  if (line->number) return line->number < rows->last_number && sl_next_line("", line);
  *line = rows->first;
  return true;
}

bool sl_begin_grid(sl_load *load, sl_cell_layer *layer) {
  load->level->cell_size = 1;
  load->level->place.size = (sl_vec2){layer->chunks->columns, layer->chunks->rows};
  sl_clear_place(load);
  sl_traits none = sl_read_traits(load, "", "", NULL);
  layer->index = sl_add_layer(load, &none, "grid");
  layer->cell_size = (sl_vec2){1, 1};
  return sl_sound(load) && sl_index_cells(load, layer);
}

void sl_judge_cells(sl_load *load, sl_cell_kind *kind, const char *name, bool by_default) {
  sl_traits traits = sl_read_traits(load, "", name, NULL);
  kind->solid = sl_options_choose(load) ? traits.chosen > 0 : by_default;
  kind->label = (sl_label){.name = "", .layer = "", .class_name = "", .object = SL_LEVEL_NO_OBJECT};
}

const char *sl_character_name(sl_load *load, uint32_t character) {
  static const uint8_t first_bits[] = {0, 0xC0, 0xE0, 0xF0};
  char name[5] = "";
  size_t more = (size_t)(character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  for (size_t i = more; i > 0; i--, character >>= 6) name[i] = (char)(0x80 | (character & 0x3F));
  name[0] = (char)(first_bits[more] | character);
  return sl_keep_text(load, name);
}
