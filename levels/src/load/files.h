// Files to text, and the paths by which files name each other.
#ifndef SL_LOAD_FILES_H
#define SL_LOAD_FILES_H

#include "load/load.h"

#include <string.h>

// A file's text, without a byte-order mark, with lines that end in '\n' and a terminator. It lasts
// as long as the load, and a reader may write over it.
typedef struct sl_text {
  char *start;
  size_t size;
} sl_text;

// The text of load->file, which may also be a pipe.
bool sl_read_text(sl_load *load, sl_text *text);
bool sl_copy_text(sl_load *load, const void *bytes, size_t size, sl_text *text);

// Where a path that stands in load->file leads.
const char *sl_resolve_path(sl_load *load, const char *path);

// The text of a file that load->file refers to as its `role`. On success it becomes load->file.
bool sl_follow_path(sl_load *load, const char *resolved, const char *role, sl_text *text);
// Whether that file is there and may be opened.
bool sl_can_follow_path(const sl_load *load, const char *resolved);

// Where a picture that load->file names is, as a canonical path; but a name with no dot stays a
// name.
const char *sl_resolve_picture(sl_load *load, const char *name);

// In any letter case.
static inline bool sl_starts_with(const char *text, const char *prefix) {
  return g_ascii_strncasecmp(text, prefix, strlen(prefix)) == 0;
}

static inline const char *sl_skip_space(const char *at) {
  while (g_ascii_isspace(*at)) at++;
  return at;
}

#endif
