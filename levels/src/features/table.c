// A table with a column of WKT, as GIS programs, databases and spreadsheets export it (RFC 4180).
// Each row is a feature, and its other columns are its properties.
#include "features/features.h"
#include "formats/formats.h"
#include "load/projection.h"

// The header must be among this many rows. So must a geometry, unless the header names its column.
enum { ROWS_SEARCHED = 20 };

typedef struct table_reader {
  sl_load *load;
  char separator;
  const char *at;
  size_t line;
  // The last row. Its fields lie in `text`, each with a terminator.
  sl_string text;
  SL_LIST(size_t) starts;
  bool is_cut; // It ends inside quotes.
} table_reader;

static const char *field_of(const table_reader *table, size_t index) {
  return index < table->starts.count ? table->text.items + table->starts.items[index] : "";
}

static void read_quoted(table_reader *table) {
  for (table->at++;; table->at++) {
    size_t length = strcspn(table->at, "\"");
    sl_append(table->load, &table->text, table->at, length);
    table->at += length;
    table->is_cut = !*table->at;
    if (table->is_cut || *++table->at != '"') return;
    sl_append(table->load, &table->text, "\"", 1);
  }
}

// People leave WKT unquoted, so a separator inside its brackets does not end it.
static void read_unquoted(table_reader *table) {
  const char *start = table->at;
  bool is_geometry = (sl_is_alpha(*start)) && sl_starts_wkt(start);
  const char *end = start;
  if (is_geometry && sl_starts_with(start, "SRID=")) end += strcspn(start, ";\n");
  if (end > start && *end == ';') end++;
  for (int depth = 0; *end && *end != '\n' && (*end != table->separator || depth > 0); end++)
    depth += is_geometry ? (*end == '(') - (*end == ')') : 0;
  table->at = end;
  while (end > start && sl_is_space(end[-1])) end--;
  sl_append(table->load, &table->text, start, (size_t)(end - start));
}

// Reads the next row that is not blank. False at the end.
static bool read_row(table_reader *table) {
  for (bool is_blank = true; is_blank;) {
    if (!*table->at || !sl_sound(table->load)) return false;
    const char *start = table->at;
    table->text.count = table->starts.count = 0;
    do {
      (void)SL_PUSH(table->load, table->starts, table->text.count);
      table->at += strspn(table->at, " ");
      if (*table->at == '"') read_quoted(table);
      read_unquoted(table);
      sl_append(table->load, &table->text, "", 1);
    } while (*table->at && *table->at++ != '\n' && sl_sound(table->load));
    sl_set_place(table->load, "line %zu", table->line);
    for (; start < table->at; start++) table->line += *start == '\n';
    is_blank = table->text.count == table->starts.count;
  }
  return sl_sound(table->load);
}

// The number of fields up to the last that is not blank.
static size_t filled_count(const table_reader *table) {
  size_t count = table->starts.count;
  while (count > 0 && !*field_of(table, count - 1)) count--;
  return count;
}

static bool holds_geometry(const table_reader *table, size_t column) {
  return sl_is_alpha(*field_of(table, column)) && sl_starts_wkt(field_of(table, column));
}

// The column with the longest geometry, as any other is likely its centre; SIZE_MAX if none.
static size_t find_geometry(const table_reader *table) {
  size_t found = SIZE_MAX, longest = 0;
  for (size_t column = 0; column < table->starts.count; column++) {
    size_t length = holds_geometry(table, column) ? strlen(field_of(table, column)) : 0;
    if (length > longest) found = column;
    longest = SL_GREATER(longest, length);
  }
  return found;
}

static bool is_comment(const char *field) {
  return *field == '#' || sl_starts_with(field, "--") || sl_starts_with(field, "//");
}

static bool names_geometry(const char *field) {
  return sl_is_one_of(field, " wkt geometry geom thegeom shape wktgeom geomwkt stastext ");
}

// The first column that `header` names as geometry, and that has one in `data` unless that is NULL.
static size_t find_named_column(const table_reader *header, const table_reader *data) {
  for (size_t column = 0; column < header->starts.count; column++) {
    if (names_geometry(field_of(header, column)) && (!data || holds_geometry(data, column)))
      return column;
  }
  return SIZE_MAX;
}

// Reads on to the first row with a geometry, and returns its number; ROWS_SEARCHED if there is
// none.
static size_t find_data(table_reader *data) {
  for (size_t row = 0; row < ROWS_SEARCHED && read_row(data); row++) {
    if (find_geometry(data) != SIZE_MAX && !is_comment(field_of(data, 0))) return row;
  }
  return ROWS_SEARCHED;
}

// The header is the first row before the data that names a column as geometry, or else the first
// that is as wide as the data. Both readers start at the top. The width is 0 if this is no table.
static sl_table_layout find_layout(table_reader *header, table_reader *data) {
  size_t first = find_data(data);
  bool has_data = first < ROWS_SEARCHED;
  sl_table_layout layout = {data->separator, SIZE_MAX, 0, 0};
  if (has_data) layout.column = find_geometry(data), layout.width = filled_count(data);
  for (size_t row = 0; row < first && read_row(header); row++) {
    size_t width = filled_count(header);
    bool is_row = width > 1 && !is_comment(field_of(header, 0));
    size_t named = find_named_column(header, has_data ? data : NULL);
    if (named != SIZE_MAX && (has_data || is_row))
      return (sl_table_layout){data->separator, row, named, has_data ? layout.width : width};
    if (has_data && is_row && layout.header == SIZE_MAX && width >= layout.width &&
        *field_of(header, layout.column))
      layout.header = row;
  }
  if (layout.header == SIZE_MAX && (layout.column == 0 || first > 0)) layout.width = 0;
  return layout;
}

static void free_row(table_reader *table) {
  sl_free_block(table->load, table->text.items);
  sl_free_block(table->load, table->starts.items);
}

bool sl_is_wkt_table(sl_load *load, sl_text text, sl_table_layout *layout) {
  *layout = (sl_table_layout){0};
  if (sl_starts_wkt(text.start) || !strchr(text.start, '(')) return false;
  for (const char *separator = ",;\t|"; *separator; separator++) {
    table_reader header = {.load = load, .separator = *separator, .at = text.start}, data = header;
    sl_table_layout found = find_layout(&header, &data);
    if (found.width > layout->width) *layout = found;
    free_row(&header);
    free_row(&data);
  }
  sl_clear_place(load);
  return layout->width > 0 && sl_sound(load);
}

// How databases, R and pandas write a value that is missing.
static bool is_null(const char *field) {
  return !*field || sl_is_one_of(field, " null none na n/a nan \\n ");
}

// A field is a number or a truth only if it is spelled just as JSON would, so "007" stays text.
static sl_node node_of(const char *key, const char *field) {
  sl_node text = sl_string_node(key, field);
  double number = 0;
  if (sl_as_number(&text, &number) && strcmp(sl_spell_number(number).text, field) == 0)
    return sl_number_node(key, number);
  bool is_true = sl_same_ascii(field, "true");
  return is_true || sl_same_ascii(field, "false") ? sl_truth_node(key, is_true) : text;
}

static const char *key_of(sl_load *load, const sl_names *header, size_t column) {
  if (column < header->count && *header->items[column]) return header->items[column];
  return sl_keep_format(load, "field_%zu", column + 1);
}

static bool read_feature(const table_reader *table, sl_features *features, const sl_names *header,
                         size_t geometry) {
  sl_load *load = table->load;
  size_t count = filled_count(table);
  if (table->is_cut) return SL_MALFORMED(load, "the table is cut off inside quotes");
  if (header->count && count > header->count)
    return SL_MALFORMED(load, "the row has %zu fields, where the header has %zu", count,
                        header->count);
  sl_node *members = sl_allocate_block(load, count, sizeof *members);
  if (!members) return false;
  sl_node properties = sl_object_node(members, 0);
  for (size_t i = 0; i < count; i++) {
    if (i != geometry && *field_of(table, i))
      members[properties.count++] = node_of(key_of(load, header, i), field_of(table, i));
  }
  features->is_point = false;
  sl_feature feature = {.properties = &properties, .id = sl_member(&properties, "id")};
  if (is_null(field_of(table, geometry)))
    sl_warn(load, "The row on %s has no geometry.", load->place);
  else sl_gather_wkt(features, field_of(table, geometry));
  if (sl_sound(load) && sl_read_feature(features, &feature)) sl_add_parts(features, &feature);
  sl_free_block(load, members);
  return sl_sound(load);
}

// A joined table may repeat a name, and a property has only one value. So a repeat gets its
// column's number.
static void read_header(const table_reader *table, sl_names *header) {
  sl_load *load = table->load;
  sl_table seen = {0};
  for (size_t i = 0; i < table->starts.count && sl_sound(load); i++) {
    const char *name = sl_keep_text(load, field_of(table, i));
    while (*name && sl_table_get(load, &seen, sl_address_key(name)))
      name = sl_keep_format(load, "%s_%zu", name, i + 1);
    sl_table_put(load, &seen, sl_address_key(name), name);
    sl_add_name(load, header, name);
  }
}

bool sl_read_wkt_table(sl_load *load, sl_text text, const sl_table_layout *layout) {
  load->level->format = "CSV with WKT";
  load->level->rule = "every row but named points, lights and those with \"solid\" false";
  const char *bad = sl_find_bad_utf8(text.start, text.size);
  if (bad) {
    sl_set_place_in_text(load, text.start, bad);
    return SL_MALFORMED(load, "this is not UTF-8 text: save the table as CSV in UTF-8");
  }
  table_reader table = {.load = load, .separator = layout->separator, .at = text.start, .line = 1};
  sl_names header = {0};
  if (layout->header != SIZE_MAX) {
    for (size_t row = 0; row <= layout->header; row++) read_row(&table);
    read_header(&table, &header);
  }
  sl_features features = {.load = load};
  sl_level_coordinates stated = SL_LEVEL_GUESS_COORDINATES;
  for (size_t row = 1; read_row(&table); row++) {
    if (row % 4096 == 0)
      sl_report_progress(load, "rows", (size_t)(table.at - text.start), text.size);
    const char *wkt = field_of(&table, layout->column);
    if (is_comment(field_of(&table, 0)) && !sl_starts_wkt(wkt)) continue;
    if (sl_starts_with(wkt, "SRID=") && !sl_may_be_degrees(wkt + strlen("SRID=")))
      stated = SL_LEVEL_FLAT;
    if (!read_feature(&table, &features, &header, layout->column)) return false;
  }
  return sl_sound(load) && sl_choose_projection(load, stated);
}
