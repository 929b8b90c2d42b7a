#include "load/cells.h"

#include <string.h>

bool sl_reserve_cells(sl_load *load, sl_chunk *chunk, uint64_t columns, uint64_t rows) {
  if (MAX(columns, rows) > SL_LEVEL_MAX_CELLS || columns * rows > load->cells_left)
    return sl_fail(load, SL_LEVEL_LIMIT,
                   "too large: %llu x %llu cells; the limit for all layers together is %u",
                   (unsigned long long)columns, (unsigned long long)rows, SL_LEVEL_MAX_CELLS);
  chunk->columns = rows ? (uint32_t)columns : 0;
  chunk->rows = columns ? (uint32_t)rows : 0;
  load->cells_left -= sl_cell_count(chunk);
  chunk->cells = sl_scratch(load, sl_cell_count(chunk), sizeof *chunk->cells);
  return chunk->cells != NULL;
}

bool sl_fail_cell_count(sl_load *load, const sl_chunk *chunk, size_t found) {
  return SL_MALFORMED(load, "the data has the wrong length: expected %zu cells (%u x %u), found %s",
                      sl_cell_count(chunk), chunk->columns, chunk->rows,
                      found == SIZE_MAX ? "more" : sl_keep_format(load, "%zu", found));
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool sl_parse_cells(sl_load *load, const char *text, sl_chunk *chunk) {
  size_t expected = sl_cell_count(chunk);
  size_t found = 0;
  for (const char *at = sl_skip_space(text); *at; found++) {
    const char *start = at;
    uint64_t value = 0;
    for (; is_digit(*at) && value <= UINT32_MAX; at++) value = value * 10 + (uint64_t)(*at - '0');
    if (*at == '.' && at > start) at += 1 + strspn(at + 1, "0");
    if (at == start || value > UINT32_MAX || is_digit(*at))
      return SL_MALFORMED(load, "cell %zu of the data is \"%.*s\", which is not a tile number",
                          found + 1, (int)MIN(20, strcspn(start, ",\n")), start);
    if (found < expected) chunk->cells[found] = (uint32_t)value;
    at = sl_skip_space(at);
    if (*at == ',') at = sl_skip_space(at + 1);
  }
  return found == expected || sl_fail_cell_count(load, chunk, found);
}

typedef struct kind_index {
  GArray *kinds;
  GHashTable *by_value;
  struct {
    uint32_t value, number;
  } recent[1024]; // Spares nearly all look-ups in the table.
} kind_index;

// The index of the value's kind plus one, or 0 on failure.
static uint32_t number_kind(sl_load *load, kind_index *index, uint32_t value) {
  enum { KIND_COST = 1024 }; // With what its reader keeps for it, and the time that takes.
  uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(index->by_value, GUINT_TO_POINTER(value)));
  if (number || !sl_spend(load, 1, KIND_COST)) return number;
  sl_cell_kind kind = {.value = value};
  number = g_array_append_val(index->kinds, kind)->len;
  g_hash_table_insert(index->by_value, GUINT_TO_POINTER(value), GUINT_TO_POINTER(number));
  return number;
}

static bool index_chunk(sl_load *load, kind_index *index, const sl_chunk *chunk) {
  for (size_t i = 0, count = sl_cell_count(chunk); i < count; i++) {
    uint32_t value = chunk->cells[i];
    if (!value) continue;
    size_t slot = value * 0x9E3779B1U >> 22;
    if (index->recent[slot].value != value) {
      index->recent[slot].value = value;
      index->recent[slot].number = number_kind(load, index, value);
      if (!sl_sound(load)) return false;
    }
    chunk->cells[i] = index->recent[slot].number;
    g_array_index(index->kinds, sl_cell_kind, chunk->cells[i] - 1).count++;
  }
  return true;
}

bool sl_index_cells(sl_load *load, sl_cell_layer *layer) {
  kind_index index = {.kinds = g_array_new(false, false, sizeof(sl_cell_kind)),
                      .by_value = g_hash_table_new(NULL, NULL)};
  for (size_t i = 0; i < layer->chunk_count && index_chunk(load, &index, &layer->chunks[i]);) i++;
  g_hash_table_unref(index.by_value);
  layer->kind_count = index.kinds->len;
  layer->kinds = (sl_cell_kind *)g_array_free(index.kinds, false);
  g_ptr_array_add(load->scratch, layer->kinds);
  return sl_sound(load);
}

// Columns and rows from `left` and `top` up to, but without, `right` and `bottom`.
typedef struct cell_span {
  int64_t left, top, right, bottom;
} cell_span;

static const cell_span no_span = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};

static void widen(cell_span *span, int64_t column, int64_t row, int64_t columns, int64_t rows) {
  *span = (cell_span){MIN(span->left, column), MIN(span->top, row),
                      MAX(span->right, column + columns), MAX(span->bottom, row + rows)};
}

// The cells of one style.
typedef struct cell_group {
  sl_label label;
  cell_span span;
  uint8_t *solid;
} cell_group;

typedef struct grid_maker {
  sl_load *load;
  const sl_cell_layer *layer;
  cell_group **group_of; // For each cell value; NULL where it is not solid.
  size_t group_count;
  GPtrArray *present; // The groups that have cells among the chunks in hand.
} grid_maker;

static bool group_kinds(grid_maker *maker) {
  const sl_cell_layer *layer = maker->layer;
  maker->group_of = sl_scratch(maker->load, layer->kind_count + 1, sizeof(cell_group *));
  cell_group *groups = sl_scratch(maker->load, layer->kind_count, sizeof *groups);
  if (!maker->group_of || !groups) return false;
  GHashTable *by_style =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  for (size_t i = 0; i < layer->kind_count; i++) {
    const sl_label *label = &layer->kinds[i].label;
    if (!layer->kinds[i].fills) continue;
    GBytes *style = g_bytes_new_static(&label->style, sizeof label->style);
    cell_group *group = g_hash_table_lookup(by_style, style);
    if (!group) {
      group = &groups[maker->group_count++];
      *group = (cell_group){*label, no_span, NULL};
    }
    if (strcmp(group->label.name, label->name) != 0) group->label.name = "";
    g_hash_table_insert(by_style, style, group);
    maker->group_of[i + 1] = group;
  }
  g_hash_table_unref(by_style);
  return true;
}

static void measure_groups(grid_maker *maker, const sl_chunk *chunk) {
  const uint32_t *cell = chunk->cells;
  for (int64_t row = chunk->row; row < chunk->row + chunk->rows; row++) {
    for (int64_t column = chunk->column; column < chunk->column + chunk->columns; column++) {
      cell_group *group = maker->group_of[*cell++];
      if (!group) continue;
      if (group->span.left == no_span.left) g_ptr_array_add(maker->present, group);
      widen(&group->span, column, row, 1, 1);
    }
  }
}

static void fill_groups(const grid_maker *maker, const sl_chunk *chunk) {
  const uint32_t *cell = chunk->cells;
  for (int64_t row = chunk->row; row < chunk->row + chunk->rows; row++) {
    for (int64_t column = chunk->column; column < chunk->column + chunk->columns; column++) {
      const cell_group *group = maker->group_of[*cell++];
      if (!group) continue;
      cell_span span = group->span;
      group->solid[(row - span.top) * (span.right - span.left) + column - span.left] = 1;
    }
  }
}

static bool add_group(const grid_maker *maker, const cell_group *group) {
  const sl_cell_layer *layer = maker->layer;
  cell_span span = group->span;
  sl_tiles tiles = {(uint32_t)(span.right - span.left),
                    (uint32_t)(span.bottom - span.top),
                    layer->cell_size,
                    group->solid,
                    0,
                    0};
  sl_vec2 position = {layer->origin.x + (double)span.left * layer->cell_size.x,
                      layer->origin.y + (double)span.top * layer->cell_size.y};
  return sl_add_tiles(maker->load, &group->label, &tiles, position);
}

static bool add_grids(grid_maker *maker, const sl_chunk *chunks, size_t count) {
  g_ptr_array_set_size(maker->present, 0);
  for (size_t i = 0; i < count; i++) measure_groups(maker, &chunks[i]);
  cell_group **groups = (cell_group **)maker->present->pdata;
  for (size_t i = 0; i < maker->present->len; i++) {
    cell_span *span = &groups[i]->span;
    // A plain layer's grid is all of it, so that a hit's cell is the one in the editor.
    if (maker->layer->chunk_count == 1 && maker->group_count == 1)
      widen(span, chunks->column, chunks->row, chunks->columns, chunks->rows);
    groups[i]->solid = sl_keep(maker->load, (size_t)(span->bottom - span->top),
                               (size_t)(span->right - span->left));
    if (!groups[i]->solid) return false;
  }
  for (size_t i = 0; i < count; i++) fill_groups(maker, &chunks[i]);
  for (size_t i = 0; i < maker->present->len; i++) {
    if (!add_group(maker, groups[i])) return false;
    groups[i]->span = no_span;
  }
  return true;
}

// Whether one grid over all the chunks would be mostly the void between them.
static bool is_scattered(const sl_cell_layer *layer) {
  cell_span span = no_span;
  double stored = 0;
  for (size_t i = 0; i < layer->chunk_count; i++) {
    const sl_chunk *chunk = &layer->chunks[i];
    widen(&span, chunk->column, chunk->row, chunk->columns, chunk->rows);
    stored += (double)sl_cell_count(chunk);
  }
  double spanned = (double)(span.right - span.left) * (double)(span.bottom - span.top);
  return spanned > MAX(4 * stored, 1 << 22);
}

bool sl_add_cell_grids(sl_load *load, const sl_cell_layer *layer) {
  grid_maker maker = {.load = load, .layer = layer};
  if (!group_kinds(&maker) || maker.group_count == 0) return sl_sound(load);
  maker.present = g_ptr_array_new();
  size_t step = is_scattered(layer) ? 1 : layer->chunk_count;
  for (size_t i = 0; i < layer->chunk_count && add_grids(&maker, &layer->chunks[i], step);)
    i += step;
  g_ptr_array_unref(maker.present);
  return sl_sound(load);
}
