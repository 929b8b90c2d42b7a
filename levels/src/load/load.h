// One load in progress: its first error, its memory, and the level that it is building.
//
// Calls that return bool or a pointer report failure through sl_fail, and then return false or
// NULL.
#ifndef SL_LOAD_LOAD_H
#define SL_LOAD_LOAD_H

#include "base/vec.h"
#include "support/memory.h"
#include "support/text.h"

#include <sightline_levels.h>

// A level, and all that it points to.
typedef struct sl_level_store {
  sl_level level;
  sl_arena memory;
} sl_level_store;

// How a format means its properties.
typedef enum sl_dialect {
  SL_PLAIN_DIALECT,  // GeoJSON and tables, whose properties were seldom written for a game.
  SL_EDITOR_DIALECT, // More words, such as `wall` and `walkable`, say what is solid.
  SL_TILED_DIALECT   // Also a mark needs no value, and colours are #AARRGGBB.
} sl_dialect;

struct sl_load {
  sl_level_options options;
  sl_level_store *store;
  sl_level *level; // The store's. Its lists are these until the load ends:
  SL_LIST(sl_level_obstacle) obstacles;
  SL_LIST(sl_level_object) objects;
  SL_LIST(sl_level_marker) markers;
  SL_LIST(sl_level_layer) layers;
  SL_LIST(sl_level_place) level_places;
  sl_names property_names, level_names, warnings, files;

  sl_level_error error;
  const char *file; // The file being read, and the place in it, for messages.
  char place[200];
  bool is_waiting; // A file is SL_FILE_PENDING, so the level will not be used.
  sl_dialect dialect;
  bool *layer_found, *property_found; // For each option, whether anything matched it.

  size_t memory_left;
  size_t read_cells_left, solid_cells_left;
  size_t spare_cells_left; // How many more may be held that are not known to be solid.
  sl_arena scratch;
  uint64_t seed;
  sl_table texts;                           // Kept texts, by their bytes.
  sl_table listed_properties, listed_files; // Sets of kept texts.
  sl_table warning_counts;                  // By format string.
  sl_table last_property; // By kept name: the item that last had it, to find repeats in a list.
};

// False if there is no memory even to begin. Either way, sl_load_end must follow.
bool sl_load_begin(sl_load *load, const char *file, const sl_level_options *options);
// The finished level, or NULL with `error` filled if the load has failed.
sl_level *sl_load_end(sl_load *load, sl_level_error *error);

// ---- Telling the user ----

// Records the cause, with the file and place, unless there is one already. Returns false.
bool sl_fail(sl_load *load, sl_level_fault fault, const char *format, ...) SL_PRINTF(3);
#define SL_MALFORMED(load, ...) sl_fail(load, SL_LEVEL_MALFORMED, __VA_ARGS__)
bool sl_fail_nesting(sl_load *load);
bool sl_fail_memory(sl_load *load);
static inline bool sl_sound(const sl_load *load) { return load->error.fault == SL_LEVEL_OK; }

void sl_set_place(sl_load *load, const char *format, ...) SL_PRINTF(2);
static inline void sl_clear_place(sl_load *load) { load->place[0] = '\0'; }
// Sets the place to the line and column of `at` in `text`.
void sl_set_place_in_text(sl_load *load, const char *text, const char *at);

// Adds a warning. Only the first few made from one format string are kept.
void sl_warn(sl_load *load, const char *format, ...) SL_PRINTF(2);
void sl_report_progress(const sl_load *load, const char *stage, size_t done, size_t total);

// The first few names, quoted and joined with commas.
const char *sl_name_list(sl_load *load, const char *const *names, size_t count);

// Adds a kept text to the list, unless it is empty or the set has it already.
void sl_list_once(sl_load *load, sl_names *list, sl_table *set, const char *kept);

#endif
