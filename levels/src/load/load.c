#include "load/load.h"

#include <string.h>

enum { WARNINGS_OF_A_KIND = 3, NAMES_LISTED = 12, BLOCK_OVERHEAD = 32, STRING_OVERHEAD = 96 };

static sl_level_store *create_store(void) {
  sl_level_store *store = g_new0(sl_level_store, 1);
  store->level.format = store->level.rule = store->level.name = "";
  store->obstacles = g_array_new(false, false, sizeof(sl_level_obstacle));
  store->markers = g_array_new(false, false, sizeof(sl_level_marker));
  store->layers = g_array_new(false, false, sizeof(sl_level_layer));
  store->property_names = g_ptr_array_new();
  store->level_names = g_ptr_array_new();
  store->warnings = g_ptr_array_new();
  store->blocks = g_ptr_array_new_with_free_func(g_free);
  store->strings = json_object();
  return store;
}

void sl_level_destroy(sl_level *level) {
  if (!level) return;
  sl_level_store *store = (sl_level_store *)level;
  g_array_unref(store->obstacles);
  g_array_unref(store->markers);
  g_array_unref(store->layers);
  g_ptr_array_unref(store->property_names);
  g_ptr_array_unref(store->level_names);
  g_ptr_array_unref(store->warnings);
  g_ptr_array_unref(store->blocks);
  json_decref(store->strings);
  g_free(store);
}

static sl_level *publish(sl_level_store *store) {
  sl_level *level = &store->level;
  level->obstacles = (const sl_level_obstacle *)store->obstacles->data;
  level->obstacle_count = store->obstacles->len;
  level->markers = (const sl_level_marker *)store->markers->data;
  level->marker_count = store->markers->len;
  level->layers = (const sl_level_layer *)store->layers->data;
  level->layer_count = store->layers->len;
  level->property_names = (const char *const *)store->property_names->pdata;
  level->property_count = store->property_names->len;
  level->level_names = (const char *const *)store->level_names->pdata;
  level->level_count = store->level_names->len;
  level->warnings = (const char *const *)store->warnings->pdata;
  level->warning_count = store->warnings->len;
  return level;
}

void sl_load_begin(sl_load *load, const char *file, const sl_level_options *options) {
  *load = (sl_load){.store = create_store(),
                    .file = file,
                    .memory_left = SL_LEVEL_MAX_MEMORY,
                    .cells_left = SL_LEVEL_MAX_CELLS,
                    .listed_properties = g_hash_table_new(NULL, NULL),
                    .given_warnings = g_hash_table_new(NULL, NULL),
                    .scratch = g_ptr_array_new_with_free_func(g_free),
                    .held = json_array()};
  if (options) load->options = *options;
  load->layer_found = g_new0(bool, load->options.layer_count);
  load->property_found = g_new0(bool, load->options.property_count);
}

sl_level *sl_load_end(sl_load *load, sl_level_error *error) {
  g_free(load->layer_found);
  g_free(load->property_found);
  g_hash_table_unref(load->listed_properties);
  g_hash_table_unref(load->given_warnings);
  g_ptr_array_unref(load->scratch);
  json_decref(load->held);
  if (error) *error = load->error;
  if (sl_sound(load)) return publish(load->store);
  sl_level_destroy(&load->store->level);
  return NULL;
}

// Messages quote the file, whose bytes must not reach a terminal as commands.
static void make_printable(char *message) {
  const char *bad = NULL;
  for (char *at = message; !g_utf8_validate(at, -1, &bad); at += bad - at) at[bad - at] = '?';
  for (char *at = message; *at; at++) {
    if (g_ascii_iscntrl(*at)) *at = ' ';
  }
}

bool sl_fail(sl_load *load, sl_level_fault fault, const char *format, ...) {
  if (!sl_sound(load)) return false;
  char cause[1400];
  va_list arguments;
  va_start(arguments, format);
  g_vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  load->error.fault = fault;
  g_snprintf(load->error.message, sizeof load->error.message, "%.400s: %s%s%s", load->file,
             load->place, *load->place ? ": " : "", cause);
  make_printable(load->error.message);
  return false;
}

bool sl_fail_nesting(sl_load *load) {
  return sl_fail(load, SL_LEVEL_LIMIT, "nested too deeply: the limit is %d levels",
                 SL_LEVEL_MAX_NESTING);
}

void sl_set_place(sl_load *load, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_vsnprintf(load->place, sizeof load->place, format, arguments);
  va_end(arguments);
}

void sl_set_place_in_text(sl_load *load, const char *text, const char *at) {
  size_t line = 1;
  const char *line_start = text;
  for (const char *c = text; c < at; c++) {
    if (*c != '\n') continue;
    line++;
    line_start = c + 1;
  }
  sl_set_place(load, "line %zu, column %ld", line, g_utf8_strlen(line_start, at - line_start) + 1);
}

void sl_warn(sl_load *load, const char *format, ...) {
  size_t given = GPOINTER_TO_SIZE(g_hash_table_lookup(load->given_warnings, format));
  if (given == WARNINGS_OF_A_KIND) return;
  char warning[1400];
  va_list arguments;
  va_start(arguments, format);
  g_vsnprintf(warning, sizeof warning, format, arguments);
  va_end(arguments);
  make_printable(warning);
  void *kept = (void *)sl_keep_text(load, warning);
  if (g_ptr_array_find(load->store->warnings, kept, NULL)) return;
  g_ptr_array_add(load->store->warnings, kept);
  g_hash_table_insert(load->given_warnings, (void *)format, GSIZE_TO_POINTER(given + 1));
}

void sl_report_progress(const sl_load *load, const char *stage, size_t done, size_t total) {
  if (!load->options.progress || total == 0) return;
  load->options.progress(load->options.progress_context, stage, (double)done / (double)total);
}

const char *sl_name_list(sl_load *load, const char *const *names, size_t count) {
  GString *list = g_string_new(count ? "" : "none");
  for (size_t i = 0; i < MIN(count, NAMES_LISTED); i++)
    g_string_append_printf(list, "%s\"%.40s\"", i ? ", " : "", names[i]);
  if (count > NAMES_LISTED) g_string_append_printf(list, " and %zu more", count - NAMES_LISTED);
  const char *kept = sl_keep_text(load, list->str);
  g_string_free(list, true);
  return kept;
}

bool sl_can_spend(sl_load *load, size_t count, size_t item_size) {
  if (count <= load->memory_left / item_size) return true;
  return sl_fail(load, SL_LEVEL_LIMIT, "too large: it needs more than the limit of %u MB of memory",
                 SL_LEVEL_MAX_MEMORY >> 20);
}

bool sl_spend(sl_load *load, size_t count, size_t item_size) {
  if (!sl_can_spend(load, count, item_size)) return false;
  load->memory_left -= count * item_size;
  return true;
}

static void *allocate(sl_load *load, GPtrArray *owner, size_t count, size_t item_size) {
  if (!sl_spend(load, count, item_size) || !sl_spend(load, 1, BLOCK_OVERHEAD)) return NULL;
  void *block = g_try_malloc0_n(MAX(count, 1), item_size);
  if (block) g_ptr_array_add(owner, block);
  else sl_fail(load, SL_LEVEL_MEMORY, "out of memory");
  return block;
}

void *sl_keep(sl_load *load, size_t count, size_t item_size) {
  return allocate(load, load->store->blocks, count, item_size);
}

void *sl_scratch(sl_load *load, size_t count, size_t item_size) {
  return allocate(load, load->scratch, count, item_size);
}

json_t *sl_hold(sl_load *load, json_t *value) {
  return json_array_append_new(load->held, value) == 0 ? value : NULL;
}

const char *sl_keep_text(sl_load *load, const char *text) {
  // Repeats are counted too, which bounds the time that looking them up takes.
  if (!sl_spend(load, strlen(text), 1)) return "";
  json_t *strings = load->store->strings;
  void *entry = json_object_iter_at(strings, text);
  if (entry) return json_object_iter_key(entry);
  if (!sl_spend(load, 1, STRING_OVERHEAD)) return "";
  if (json_object_set_new_nocheck(strings, text, json_null()) == 0)
    return json_object_iter_key(json_object_iter_at(strings, text));
  sl_fail(load, SL_LEVEL_MEMORY, "out of memory");
  return "";
}

const char *sl_keep_format(sl_load *load, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  const char *kept = sl_keep_text(load, text);
  g_free(text);
  return kept;
}
