#include "load/grids.h"

// Columns and rows from `left` and `top` up to, but without, `right` and `bottom`.
typedef struct cell_span {
  int64_t left, top, right, bottom;
} cell_span;

static const cell_span no_span = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};

static void widen(cell_span *span, int64_t column, int64_t row, int64_t columns, int64_t rows) {
  *span =
      (cell_span){SL_LESSER(span->left, column), SL_LESSER(span->top, row),
                  SL_GREATER(span->right, column + columns), SL_GREATER(span->bottom, row + rows)};
}

// The cells of one style.
typedef struct cell_group {
  sl_label label;
  cell_span span;
  uint8_t *solid;
  uint32_t *numbers; // NULL where the layer's own cells serve.
} cell_group;

typedef struct grid_maker {
  sl_load *load;
  const sl_cell_layer *layer;
  cell_group **group_of; // For each cell value; NULL where it is not solid.
  size_t group_count;
  SL_LIST(cell_group *) present; // The groups that have cells among the chunks in hand.
} grid_maker;

// A style as bytes with no padding between them.
typedef struct style_key {
  double fields[9];
} style_key;

static style_key key_of_style(const sl_style *s) {
  return (style_key){{s->base, s->height, (double)sl_address_key(s->texture), s->color, s->layers,
                      s->has_base, s->room, s->one_way, s->moving}};
}

static bool same_style(const sl_style *style, const style_key *key) {
  style_key own = key_of_style(style);
  for (size_t i = 0; i < SL_LENGTH(own.fields); i++) {
    if (own.fields[i] != key->fields[i]) return false;
  }
  return true;
}

static cell_group *find_group(grid_maker *maker, sl_table *by_style, const sl_label *label) {
  sl_load *load = maker->load;
  style_key style = key_of_style(&label->style);
  uint64_t key = sl_bytes_key(load, &style, sizeof style);
  cell_group *group = NULL;
  while ((group = sl_table_get(load, by_style, key)) && !same_style(&group->label.style, &style))
    key++;
  if (group) return group;
  group = sl_scratch(load, 1, sizeof *group);
  if (!group || !sl_table_put(load, by_style, key, group)) return NULL;
  *group = (cell_group){.label = *label, .span = no_span};
  group->label.properties = load->layers.items[maker->layer->index].properties;
  maker->group_count++;
  return group;
}

static bool group_kinds(grid_maker *maker) {
  const sl_cell_layer *layer = maker->layer;
  sl_load *load = maker->load;
  maker->group_of = (cell_group **)sl_scratch(load, layer->kind_count + 1, sizeof(cell_group *));
  sl_table by_style = {0};
  for (size_t i = 0; i < layer->kind_count && sl_sound(load); i++) {
    const sl_label *label = &layer->kinds[i].label;
    cell_group *group = layer->kinds[i].fills ? find_group(maker, &by_style, label) : NULL;
    if (!group) continue;
    if (strcmp(group->label.name, label->name) != 0) group->label.name = "";
    if (strcmp(group->label.class_name, label->class_name) != 0) group->label.class_name = "";
    maker->group_of[i + 1] = group;
  }
  // With room for every group, measure_groups cannot fail.
  // NOLINTNEXTLINE(bugprone-sizeof-expression): its items are pointers.
  return sl_sound(load) && SL_LIST_RESERVE(load, maker->present, maker->group_count);
}

static void measure_groups(grid_maker *maker, const sl_chunk *chunk) {
  const uint32_t *cell = chunk->cells;
  for (int64_t row = chunk->row; row < chunk->row + chunk->rows; row++) {
    for (int64_t column = chunk->column; column < chunk->column + chunk->columns; column++) {
      cell_group *group = maker->group_of[*cell++];
      if (!group) continue;
      if (group->span.left == no_span.left) maker->present.items[maker->present.count++] = group;
      widen(&group->span, column, row, 1, 1);
    }
  }
}

static void fill_groups(const grid_maker *maker, const sl_chunk *chunk) {
  const uint32_t *cell = chunk->cells;
  for (int64_t row = chunk->row; row < chunk->row + chunk->rows; row++) {
    for (int64_t column = chunk->column; column < chunk->column + chunk->columns; column++) {
      uint32_t value = *cell++;
      const cell_group *group = maker->group_of[value];
      if (!group) continue;
      cell_span span = group->span;
      int64_t at = (row - span.top) * (span.right - span.left) + column - span.left;
      group->solid[at] = 1;
      if (group->numbers) group->numbers[at] = maker->layer->kinds[value - 1].number;
    }
  }
}

static bool add_group(const grid_maker *maker, const cell_group *group) {
  const sl_cell_layer *layer = maker->layer;
  cell_span span = group->span;
  sl_tiles tiles = {.columns = (uint32_t)(span.right - span.left),
                    .rows = (uint32_t)(span.bottom - span.top),
                    .cell_size = layer->cell_size,
                    .solid = group->solid};
  sl_vec2 position = {layer->origin.x + (double)span.left * layer->cell_size.x,
                      layer->origin.y + (double)span.top * layer->cell_size.y};
  return sl_add_tiles(maker->load, &group->label, &tiles, position);
}

static bool allocate_group(const grid_maker *maker, cell_group *group, const sl_chunk *first) {
  cell_span *span = &group->span;
  bool is_plain = maker->layer->chunk_count == 1;
  // A plain layer's grid is all of it, so that a hit's cell is the one in the editor.
  if (is_plain && maker->group_count == 1)
    widen(span, first->column, first->row, first->columns, first->rows);
  size_t columns = (size_t)(span->right - span->left), rows = (size_t)(span->bottom - span->top);
  group->solid = sl_keep(maker->load, rows, columns);
  if (is_plain) {
    group->label.tile_numbers =
        first->cells + (span->top - first->row) * first->columns + span->left - first->column;
    group->label.tile_stride = first->columns;
  } else if (group->solid) {
    group->numbers = sl_keep(maker->load, rows * columns, sizeof *group->numbers);
    group->label.tile_numbers = group->numbers;
    group->label.tile_stride = columns;
  }
  return sl_sound(maker->load);
}

static bool add_grids(grid_maker *maker, const sl_chunk *chunks, size_t count) {
  maker->present.count = 0;
  for (size_t i = 0; i < count; i++) measure_groups(maker, &chunks[i]);
  for (size_t i = 0; i < maker->present.count; i++) {
    if (!allocate_group(maker, maker->present.items[i], chunks)) return false;
  }
  for (size_t i = 0; i < count; i++) fill_groups(maker, &chunks[i]);
  for (size_t i = 0; i < maker->present.count; i++) {
    if (!add_group(maker, maker->present.items[i])) return false;
    maker->present.items[i]->span = no_span;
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
  return spanned > SL_GREATER(4 * stored, 1 << 22);
}

bool sl_can_add_solid_cells(sl_load *load, size_t count) {
  return count <= load->solid_cells_left ||
         sl_fail(load, SL_LEVEL_LIMIT,
                 "too large: the limit for all solid layers together is %u cells",
                 SL_LEVEL_MAX_CELLS);
}

bool sl_count_solid_cells(sl_load *load, const sl_cell_layer *layer) {
  size_t count = sl_has_solid_cells(layer) ? sl_layer_cell_count(layer) : 0;
  if (!sl_can_add_solid_cells(load, count)) return false;
  load->solid_cells_left -= count;
  return true;
}

bool sl_add_cell_grids(sl_load *load, const sl_cell_layer *layer) {
  grid_maker maker = {.load = load, .layer = layer};
  if (!group_kinds(&maker) || maker.group_count == 0) return sl_sound(load);
  size_t step = is_scattered(layer) ? 1 : layer->chunk_count;
  for (size_t i = 0; i < layer->chunk_count && add_grids(&maker, &layer->chunks[i], step);)
    i += step;
  return sl_sound(load);
}

bool sl_add_square_cells(sl_load *load, sl_cell_layer *layer) {
  for (size_t i = 0; i < layer->kind_count; i++) layer->kinds[i].fills = layer->kinds[i].solid;
  return sl_count_solid_cells(load, layer) && sl_add_cell_grids(load, layer) &&
         sl_keep_cells(load, layer);
}
