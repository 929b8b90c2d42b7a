#define _GNU_SOURCE
#include "reading.h"

#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_KEPT = 8192 };

static sl_level *levels[MOST_KEPT];
static char *texts[MOST_KEPT];
static size_t level_count, text_count;
static char *folder;

static char *keep_text(char *text) {
  CHECK(text && text_count < MOST_KEPT);
  return texts[text_count++] = text;
}

static const sl_level *keep_level(sl_level *level, const sl_level_error *error) {
  CHECK(level, "%s", error->message);
  CHECK(level_count < MOST_KEPT);
  return levels[level_count++] = level;
}

const sl_level *open_level(const char *path, const sl_level_options *options) {
  sl_level_error error;
  return keep_level(sl_level_open(path, options, &error), &error);
}

const sl_level *read_level(const char *text, const sl_level_options *options) {
  sl_level_error error;
  return keep_level(sl_level_read(text, strlen(text), MAPS "text", options, &error), &error);
}

void expect_refusal(const char *text, const sl_level_options *options, sl_level_fault fault,
                    const char *phrase) {
  sl_level_error error;
  sl_level *level = sl_level_read(text, strlen(text), MAPS "text", options, &error);
  CHECK(!level && error.fault == fault && strstr(error.message, phrase),
        "expected fault %d and \"%s\", got %d and \"%s\"", fault, phrase, error.fault,
        error.message);
  sl_level_destroy(level);
}

const char *outlines(const sl_level *level) {
  const char *path = scratch_file("outlines.wkt", NULL);
  remove(path); // Replacing a file would wait for the disk.
  CHECK(sl_level_save(level, SL_LEVEL_WKT, path, NULL));
  return file_text(path);
}

const char *drawing(const sl_level_obstacle *grid) {
  CHECK(grid->is_tiles);
  const sl_tiles *tiles = &grid->tiles;
  char *text = keep_text(calloc((tiles->columns + 1) * tiles->rows + 1, 1));
  char *at = text;
  for (size_t cell = 0; cell < tiles->columns * tiles->rows; cell++) {
    *at++ = tiles->solid[cell] ? '#' : '.';
    if ((cell + 1) % tiles->columns == 0) *at++ = '|';
  }
  return text;
}

bool warns(const sl_level *level, const char *phrase) {
  for (size_t i = 0; i < level->warning_count; i++) {
    if (strstr(level->warnings[i], phrase)) return true;
  }
  return false;
}

char *formatted(const char *format, ...) {
  char *text = NULL;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  return keep_text(length < 0 ? NULL : text);
}

char *repeated(const char *text, size_t times) {
  char *all = keep_text(calloc(strlen(text) * times + 1, 1));
  for (char *at = all; times > 0; times--) at = stpcpy(at, text);
  return all;
}

char *file_text(const char *path) {
  FILE *file = fopen(path, "rb");
  CHECK(file, "cannot open %s", path);
  char *text = NULL;
  size_t room = 0;
  CHECK(getdelim(&text, &room, '\0', file) > 0);
  fclose(file);
  return keep_text(text);
}

const char *scratch_file(const char *name, const char *text) {
  if (!folder) folder = mkdtemp(formatted("%s/levels-XXXXXX", BUILD_DIR));
  CHECK(folder);
  const char *path = formatted("%s/%s", folder, name);
  if (text) CHECK(sl_level_write_file(path, text, strlen(text), NULL));
  return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

void end_test(void) {
  if (folder) nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
  while (level_count > 0) sl_level_destroy(levels[--level_count]);
  while (text_count > 0) free(texts[--text_count]);
  folder = NULL;
}
