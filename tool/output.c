#include "output.h"

#include "problem.h"

#include <glib.h>
#include <string.h>
#include <sys/stat.h>

// The chunk's length, type, keyword, text and CRC.
const char png_signature[] = "\0\0\0\x12"
                             "tEXtSoftware\0Sightline"
                             "\xF5\xEA\x87\x9C";
_Static_assert(sizeof png_signature == PNG_SIGNATURE_SIZE + 1,
               "the size leaves out the terminator");

static bool holds_data(const char *path, struct stat *status) {
  return path && strcmp(path, "-") != 0 && stat(path, status) == 0 && S_ISREG(status->st_mode) &&
         status->st_size > 0;
}

void protect_sources(const char *path, const sl_level *level) {
  struct stat target, source;
  if (!holds_data(path, &target)) return;
  for (size_t i = 0; i < level->file_count; i++) {
    if (stat(level->files[i], &source) == 0 && source.st_dev == target.st_dev &&
        source.st_ino == target.st_ino)
      quit(BAD_USAGE, "%s is part of the level being read: give -o another name", path);
  }
}

static bool is_demo_as(sl_level_output output, const char *bytes, size_t size) {
  sl_level *demo = allocated(sl_level_demo());
  size_t demo_size = 0;
  char *text = allocated(sl_level_write(demo, output, NULL, &demo_size));
  bool same = size == demo_size && memcmp(bytes, text, size) == 0;
  free(text);
  sl_level_destroy(demo);
  return same;
}

static bool is_own_output(const char *path) {
  enum { SIGNATURE_WITHIN = 200, LARGEST_COPY = 1 << 16 };
  FILE *file = fopen(path, "rb");
  if (!file) return false;
  g_autofree char *start = g_malloc(LARGEST_COPY);
  size_t size = fread(start, 1, LARGEST_COPY, file);
  (void)fclose(file);
  return memmem(start, MIN(size, SIGNATURE_WITHIN), png_signature, PNG_SIGNATURE_SIZE) ||
         memmem(start, MIN(size, SIGNATURE_WITHIN), SVG_SIGNATURE, strlen(SVG_SIGNATURE)) ||
         is_demo_as(SL_LEVEL_GEOJSON, start, size) || is_demo_as(SL_LEVEL_WKT, start, size);
}

void protect_from_demo(const char *path) {
  struct stat status;
  if (holds_data(path, &status) && !is_own_output(path))
    quit(BAD_USAGE,
         "no map is given, so the demo level would replace %s. Name the map to read, or delete "
         "that file first",
         path);
}
