// One load in progress: its first error, its memory, and the level that it is building.
//
// Calls that return bool or a pointer report failure through sl_fail, and then return false or
// NULL.
#ifndef SL_LOAD_LOAD_H
#define SL_LOAD_LOAD_H

#include <glib.h>
#include <jansson.h>
#include <sightline_levels.h>

// A level, and all that it points to.
typedef struct sl_level_store {
  sl_level level;
  GArray *obstacles, *markers, *layers;
  GPtrArray *property_names, *level_names, *warnings, *blocks;
  json_t *strings; // Its keys. Jansson seeds its hashes, so no file can make them all collide.
} sl_level_store;

typedef struct sl_load {
  sl_level_options options;
  sl_level_store *store;
  sl_level_error error;
  const char *file; // The file being read, and the place in it, for messages.
  char place[200];
  size_t memory_left, cells_left;
  bool alpha_first; // Eight-digit colours are #AARRGGBB, as in Tiled, not #RRGGBBAA, as in CSS.
  bool *layer_found, *property_found; // For each option, whether anything matched it.
  GHashTable *listed_properties, *given_warnings;
  GPtrArray *scratch;
  json_t *held;
} sl_load;

void sl_load_begin(sl_load *load, const char *file, const sl_level_options *options);
// The finished level, or NULL with `error` filled if the load has failed.
sl_level *sl_load_end(sl_load *load, sl_level_error *error);

// ---- Telling the user ----

// Records the cause, with the file and place, unless there is one already. Returns false.
bool sl_fail(sl_load *load, sl_level_fault fault, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define SL_MALFORMED(load, ...) sl_fail(load, SL_LEVEL_MALFORMED, __VA_ARGS__)
bool sl_fail_nesting(sl_load *load);
static inline bool sl_sound(const sl_load *load) { return load->error.fault == SL_LEVEL_OK; }

void sl_set_place(sl_load *load, const char *format, ...) G_GNUC_PRINTF(2, 3);
static inline void sl_clear_place(sl_load *load) { load->place[0] = '\0'; }
// Sets the place to the line and column of `at` in `text`.
void sl_set_place_in_text(sl_load *load, const char *text, const char *at);

// Adds a warning. Only the first few made from one format string are kept.
void sl_warn(sl_load *load, const char *format, ...) G_GNUC_PRINTF(2, 3);
void sl_report_progress(const sl_load *load, const char *stage, size_t done, size_t total);

// The first few names, quoted and joined with commas.
const char *sl_name_list(sl_load *load, const char *const *names, size_t count);

// ---- Memory ----

// Counts memory that is about to be used against the limit.
bool sl_spend(sl_load *load, size_t count, size_t item_size);
// Whether sl_spend would succeed; fails as it does, but counts nothing.
bool sl_can_spend(sl_load *load, size_t count, size_t item_size);
// Cleared memory that lasts as long as the level, or only as long as the load.
void *sl_keep(sl_load *load, size_t count, size_t item_size);
void *sl_scratch(sl_load *load, size_t count, size_t item_size);
// Takes over the reference, until the load ends. NULL is allowed.
json_t *sl_hold(sl_load *load, json_t *value);

// Text that lasts as long as the level. Equal texts from sl_keep_text share one address.
const char *sl_keep_text(sl_load *load, const char *text);
const char *sl_keep_format(sl_load *load, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
