#include "load/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool check_size(sl_load *load, size_t size) {
  if (size <= SL_LEVEL_MAX_FILE) return true;
  return sl_fail(load, SL_LEVEL_LIMIT, "too large: the limit for a file is %u MB",
                 SL_LEVEL_MAX_FILE >> 20);
}

static void unify_line_ends(sl_text *text) {
  char *to = strchr(text->start, '\r');
  if (!to) return;
  for (const char *from = to; *from; from++) {
    if (*from != '\r') *to++ = *from;
    else if (from[1] != '\n') *to++ = '\n';
  }
  *to = '\0';
  text->size = (size_t)(to - text->start);
}

// Takes over `bytes`, which have a terminator.
static bool decode(sl_load *load, char *bytes, size_t size, sl_text *text) {
  g_ptr_array_add(load->scratch, bytes);
  if (g_str_has_prefix(bytes, "\xFF\xFE") || g_str_has_prefix(bytes, "\xFE\xFF")) {
    bytes = g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL);
    if (!bytes) return SL_MALFORMED(load, "its UTF-16 text is broken or cut off");
    g_ptr_array_add(load->scratch, bytes);
  }
  if (memchr(bytes, '\0', size))
    return SL_MALFORMED(load, "not a level: it holds zero bytes, so it is not UTF-8 text");
  size_t mark = g_str_has_prefix(bytes, "\xEF\xBB\xBF") ? 3 : 0;
  *text = (sl_text){bytes + mark, size - mark};
  unify_line_ends(text);
  return sl_spend(load, size, 1);
}

bool sl_copy_text(sl_load *load, const void *bytes, size_t size, sl_text *text) {
  if (!check_size(load, size)) return false;
  return decode(load, g_string_free(g_string_new_len(bytes, (gssize)size), false), size, text);
}

bool sl_read_text(sl_load *load, sl_text *text) {
  FILE *file = fopen(load->file, "rb");
  if (!file) return sl_fail(load, SL_LEVEL_IO, "cannot open it: %s", g_strerror(errno));
  GString *bytes = g_string_new("");
  char block[1 << 14];
  size_t got = 0;
  while (check_size(load, bytes->len) && (got = fread(block, 1, sizeof block, file)) > 0)
    g_string_append_len(bytes, block, (gssize)got);
  if (ferror(file)) sl_fail(load, SL_LEVEL_IO, "cannot read it: %s", g_strerror(errno));
  (void)fclose(file);
  size_t size = bytes->len;
  char *kept = g_string_free(bytes, !sl_sound(load));
  return kept && decode(load, kept, size, text);
}

const char *sl_resolve_path(sl_load *load, const char *path) {
  char *forward = g_strdelimit(g_strdup(path), "\\", '/');
  char *folder = g_path_get_dirname(load->file);
  bool stands_alone = g_path_is_absolute(forward) || strcmp(folder, ".") == 0;
  const char *resolved =
      stands_alone ? sl_keep_text(load, forward) : sl_keep_format(load, "%s/%s", folder, forward);
  g_free(folder);
  g_free(forward);
  return resolved;
}

// Frees both paths.
static bool lies_within(char *path, char *folder) {
  bool within = path && folder && g_str_has_prefix(path, folder) &&
                (path[strlen(folder)] == '/' || g_str_has_suffix(folder, "/"));
  g_free(path);
  g_free(folder);
  return within;
}

static bool is_allowed(const sl_load *load, const char *path) {
  const char *folder = load->options.folder;
  if (!folder) return true;
  // First as it is spelled, so that nothing outside is touched; then with links followed.
  if (!lies_within(g_canonicalize_filename(path, NULL), g_canonicalize_filename(folder, NULL)))
    return false;
  return !g_file_test(path, G_FILE_TEST_EXISTS) ||
         lies_within(realpath(path, NULL), realpath(folder, NULL));
}

bool sl_can_follow_path(const sl_load *load, const char *resolved) {
  // A pipe or device might never end.
  return is_allowed(load, resolved) && g_file_test(resolved, G_FILE_TEST_IS_REGULAR);
}

bool sl_follow_path(sl_load *load, const char *resolved, const char *role, sl_text *text) {
  if (!sl_can_follow_path(load, resolved)) {
    const char *cause = "is missing";
    if (!is_allowed(load, resolved)) cause = "is outside the allowed folder";
    else if (g_file_test(resolved, G_FILE_TEST_EXISTS)) cause = "is not an ordinary file";
    return sl_fail(load, SL_LEVEL_IO, "its %s \"%s\" %s", role, resolved, cause);
  }
  load->file = resolved;
  sl_clear_place(load);
  return sl_read_text(load, text);
}

const char *sl_resolve_picture(sl_load *load, const char *name) {
  if (!strchr(name, '.')) return sl_keep_text(load, name);
  char *path = g_canonicalize_filename(sl_resolve_path(load, name), NULL);
  if (!is_allowed(load, path))
    sl_fail(load, SL_LEVEL_IO, "its picture \"%s\" is outside the allowed folder", path);
  const char *kept = sl_keep_text(load, path);
  g_free(path);
  return kept;
}
