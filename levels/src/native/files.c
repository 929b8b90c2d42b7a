// The host's files, from POSIX and GLib.
#include "load/files.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

const char *sl_host_resolve_path(sl_load *load, const char *file, const char *path) {
  g_autofree char *folder = g_path_get_dirname(file);
  if (g_path_is_absolute(path) || strcmp(folder, ".") == 0) return sl_keep_text(load, path);
  return sl_keep_format(load, "%s/%s", folder, path);
}

const char *sl_host_canonical_path(sl_load *load, const char *path) {
  g_autofree char *canonical = g_canonicalize_filename(path, NULL);
  return sl_keep_text(load, canonical);
}

// Frees both paths.
static bool lies_within(char *path, char *folder) {
  bool within = path && folder && g_str_has_prefix(path, folder) &&
                (strchr("/", path[strlen(folder)]) || g_str_has_suffix(folder, "/"));
  g_free(path);
  g_free(folder);
  return within;
}

bool sl_host_is_allowed(sl_load *load, const char *path) {
  const char *folder = load->options.folder;
  if (!folder) return true;
  // First as it is spelled, so that nothing outside is touched; then with links followed.
  if (!lies_within(g_canonicalize_filename(path, NULL), g_canonicalize_filename(folder, NULL)))
    return false;
  return !g_file_test(path, G_FILE_TEST_EXISTS) ||
         lies_within(realpath(path, NULL), realpath(folder, NULL));
}

sl_file_state sl_host_find_file(sl_load *load, const char *path) {
  (void)load;
  if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) return SL_FILE_READY;
  return g_file_test(path, G_FILE_TEST_EXISTS) ? SL_FILE_SPECIAL : SL_FILE_MISSING;
}

static bool read_stream(sl_load *load, FILE *file, sl_bytes *bytes) {
  enum { STEP = 1 << 14 };
  struct stat status;
  size_t expected = 0; // A pipe does not say.
  if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode)) {
    if (!sl_check_file_size(load, (uint64_t)status.st_size)) return false;
    expected = (size_t)status.st_size;
  }
  sl_string read = {0};
  do {
    if (!sl_check_file_size(load, read.count) ||
        !SL_LIST_RESERVE(load, read, SL_GREATER(expected, read.count) + STEP))
      return false;
    read.count += fread(read.items + read.count, 1, read.capacity - read.count - 1, file);
    if (ferror(file)) return sl_fail(load, SL_LEVEL_IO, "cannot read it: %s", g_strerror(errno));
  } while (!feof(file));
  *bytes = (sl_bytes){(char *)sl_string_text(&read), read.count};
  return sl_check_file_size(load, read.count);
}

bool sl_host_read_file(sl_load *load, sl_bytes *bytes) {
  FILE *file = fopen(load->file, "rb");
  if (!file) return sl_fail(load, SL_LEVEL_IO, "cannot open it: %s", g_strerror(errno));
  bool read = read_stream(load, file, bytes);
  (void)fclose(file);
  return read;
}

bool sl_host_list_folder(sl_load *load, const char *folder, const char *suffix, sl_names *names) {
  g_autoptr(GDir) listing = sl_host_is_allowed(load, folder) ? g_dir_open(folder, 0, NULL) : NULL;
  for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
    if (g_str_has_suffix(name, suffix)) sl_add_name(load, names, sl_keep_text(load, name));
  }
  return listing != NULL;
}
