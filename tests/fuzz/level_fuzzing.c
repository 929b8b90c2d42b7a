#include "level_fuzzing.h"

#include "levels/compare.h"
#include "write/write.h"

#include <stdio.h>
#include <stdlib.h>

static void require(bool holds, const char *otherwise) {
  if (holds) return;
  fprintf(stderr, "%s\n", otherwise);
  abort();
}

static sl_level *read_back(GString *text, const char *name) {
  sl_level_error error;
  sl_level *level =
      sl_level_read(text->str, text->len, name, &(sl_level_options){.folder = "."}, &error);
  require(level, error.message);
  g_string_free(text, true);
  return level;
}

static void check_level(const sl_level *level) {
  for (size_t i = 0; i < level->obstacle_count; i++) {
    const sl_level_obstacle *obstacle = &level->obstacles[i];
    require(obstacle->is_tiles || sl_shape_check(&obstacle->shape) == SL_OK, "an invalid shape");
  }
  GString *text = g_string_new("");
  sl_write_geojson(text, level, NULL);
  sl_level *copy = read_back(text, "copy.geojson");
  const char *difference = level_difference(level, copy);
  require(!difference, difference);
  sl_level_destroy(copy);
}

int fuzz_reader(const uint8_t *data, size_t size, bool (*read)(sl_load *load, sl_text text)) {
  static const char *const choices[] = {"Ground", "height=4.5"};
  // The input's length picks the options, so that sample files serve as they are.
  sl_level_options options = {.folder = ".",
                              .level = size % 8 == 1 ? "2" : NULL,
                              .layers = choices,
                              .layer_count = size % 8 == 2,
                              .properties = choices + 1,
                              .property_count = size % 8 == 3,
                              .tiles_as_polygons = size % 8 == 4,
                              .in_world = size % 8 == 5};
  sl_load load;
  sl_load_begin(&load, "input", &options);
  load.memory_left = 1 << 20; // Low limits keep each run quick, and are reached often.
  load.spare_cells_left = 16;
  sl_bytes bytes;
  sl_text text;
  bool succeeded = sl_copy_bytes(&load, data, size, &bytes);
  if (succeeded && read) succeeded = sl_decode_text(&load, bytes, &text) && read(&load, text);
  else if (succeeded) sl_read_level(&load, bytes);
  sl_level_error error;
  sl_level *level = sl_load_end(&load, &error);
  require(succeeded || !level, "a failure without a message");
  require(!sl_find_bad_utf8(error.message, strlen(error.message)), "a message that is not text");
  if (level) check_level(level);
  sl_level_destroy(level);
  return 0;
}

int fuzz_any_format(const uint8_t *data, size_t size) { return fuzz_reader(data, size, NULL); }
