#include "host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { WARNINGS_OF_A_KIND = 3, NAMES_LISTED = 12 };

void sl_level_destroy(sl_level *level) {
  if (!level) return;
  sl_level_store *store = (sl_level_store *)level;
  sl_arena_end(&store->memory);
  free(store);
}

static void publish(sl_load *load) {
  sl_level *level = load->level;
  level->obstacles = sl_keep_block(load, load->obstacles.items);
  level->obstacle_count = load->obstacles.count;
  level->objects = sl_keep_block(load, load->objects.items);
  level->object_count = load->objects.count;
  level->markers = sl_keep_block(load, load->markers.items);
  level->marker_count = load->markers.count;
  level->layers = sl_keep_block(load, load->layers.items);
  level->layer_count = load->layers.count;
  level->property_names = (const char **)sl_keep_block(load, (void *)load->property_names.items);
  level->property_count = load->property_names.count;
  level->level_names = (const char **)sl_keep_block(load, (void *)load->level_names.items);
  level->level_places = sl_keep_block(load, load->level_places.items);
  level->level_count = load->level_names.count;
  level->warnings = (const char **)sl_keep_block(load, (void *)load->warnings.items);
  level->warning_count = load->warnings.count;
  level->files = (const char **)sl_keep_block(load, (void *)load->files.items);
  level->file_count = load->files.count;
}

bool sl_load_begin(sl_load *load, const char *file, const sl_level_options *options) {
  *load = (sl_load){.store = malloc(sizeof *load->store),
                    .file = file,
                    .memory_left = SL_LEVEL_MAX_MEMORY,
                    .read_cells_left = SL_LEVEL_MAX_READ_CELLS,
                    .solid_cells_left = SL_LEVEL_MAX_CELLS,
                    .spare_cells_left = SL_LEVEL_MAX_CELLS,
                    .seed = sl_host_random()};
  sl_arena_begin(&load->scratch);
  if (!load->store) return sl_fail_memory(load);
  sl_arena_begin(&load->store->memory);
  load->level = &load->store->level;
  *load->level = (sl_level){.format = "", .rule = "", .name = ""};
  if (options) load->options = *options;
  load->layer_found = sl_scratch(load, load->options.layer_count, sizeof(bool));
  load->property_found = sl_scratch(load, load->options.property_count, sizeof(bool));
  return sl_sound(load);
}

sl_level *sl_load_end(sl_load *load, sl_level_error *error) {
  if (sl_sound(load)) publish(load);
  sl_arena_end(&load->scratch);
  if (error) *error = load->error;
  if (sl_sound(load)) return load->level;
  sl_level_destroy(load->level);
  return NULL;
}

// Messages quote the file, whose bytes must not reach a terminal as commands.
static void make_printable(char *message) {
  char *end = message + strlen(message);
  for (char *at = message; (at = (char *)sl_find_bad_utf8(at, (size_t)(end - at)));) *at = '?';
  for (char *at = message; *at; at++) {
    if ((uint8_t)*at < ' ' || *at == 0x7F) *at = ' ';
  }
}

bool sl_fail(sl_load *load, sl_level_fault fault, const char *format, ...) {
  if (!sl_sound(load)) return false;
  char cause[1400];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  load->error.fault = fault;
  snprintf(load->error.message, sizeof load->error.message, "%.400s: %s%s%s", load->file,
           load->place, *load->place ? ": " : "", cause);
  make_printable(load->error.message);
  return false;
}

bool sl_fail_nesting(sl_load *load) {
  return sl_fail(load, SL_LEVEL_LIMIT, "nested too deeply: the limit is %d levels",
                 SL_LEVEL_MAX_NESTING);
}

bool sl_fail_memory(sl_load *load) { return sl_fail(load, SL_LEVEL_MEMORY, "out of memory"); }

void sl_set_place(sl_load *load, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(load->place, sizeof load->place, format, arguments);
  va_end(arguments);
}

void sl_set_place_in_text(sl_load *load, const char *text, const char *at) {
  size_t line = 1;
  size_t column = 1;
  for (const char *c = text; c < at; c++) {
    line += *c == '\n';
    column = *c == '\n' ? 1 : column + (((uint8_t)*c & 0xC0) != 0x80);
  }
  sl_set_place(load, "line %zu, column %zu", line, column);
}

void sl_warn(sl_load *load, const char *format, ...) {
  size_t *given = sl_table_get(load, &load->warning_counts, sl_address_key(format));
  if (!given) given = sl_scratch(load, 1, sizeof *given);
  if (!given || *given == WARNINGS_OF_A_KIND) return;
  char warning[1400];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(warning, sizeof warning, format, arguments);
  va_end(arguments);
  make_printable(warning);
  for (size_t i = 0; i < load->warnings.count; i++) {
    if (strcmp(load->warnings.items[i], warning) == 0) return;
  }
  ++*given;
  sl_add_name(load, &load->warnings, sl_keep_text(load, warning));
  sl_table_put(load, &load->warning_counts, sl_address_key(format), given);
}

void sl_report_progress(const sl_load *load, const char *stage, size_t done, size_t total) {
  if (!load->options.progress || total == 0) return;
  load->options.progress(load->options.progress_context, stage, (double)done / (double)total);
}

const char *sl_name_list(sl_load *load, const char *const *names, size_t count) {
  const char *list = count ? "" : "none";
  for (size_t i = 0; i < SL_LESSER(count, NAMES_LISTED); i++)
    list = sl_keep_format(load, "%s%s\"%.40s\"", list, i ? ", " : "", names[i]);
  if (count <= NAMES_LISTED) return list;
  return sl_keep_format(load, "%s and %zu more", list, count - NAMES_LISTED);
}

void sl_list_once(sl_load *load, sl_names *list, sl_table *set, const char *kept) {
  if (!*kept || sl_table_get(load, set, sl_address_key(kept))) return;
  if (sl_table_put(load, set, sl_address_key(kept), kept)) sl_add_name(load, list, kept);
}
