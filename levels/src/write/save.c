// Puts a written level in a file without risking the one that is there.
#include "write/write.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// These return NULL, or the cause of their failure, for g_free.

static char *last_cause(void) { return g_strdup(g_strerror(errno)); }

static char *write_stream(FILE *stream, const void *bytes, size_t size) {
  bool written = stream && fwrite(bytes, 1, size, stream) == size && !fflush(stream);
  char *cause = written ? NULL : last_cause();
  if (stream && stream != stdout) (void)fclose(stream);
  return cause;
}

static char *write_file(const char *path, const void *bytes, size_t size) {
  GStatBuf old;
  bool exists = g_stat(path, &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) return write_stream(fopen(path, "wb"), bytes, size);
  if (exists && g_access(path, W_OK) != 0) return last_cause();
  char *target = realpath(path, NULL); // A link stays a link.
  GError *error = NULL;
  g_file_set_contents_full(target ? target : path, bytes, (gssize)size,
                           G_FILE_SET_CONTENTS_CONSISTENT, exists ? (int)old.st_mode & 0777 : 0666,
                           &error);
  if (exists && !error) (void)g_chmod(path, old.st_mode & 0777); // Undoes the umask.
  free(target);
  if (!error) return NULL;
  // What comes before the last colon names a temporary file.
  const char *colon = strrchr(error->message, ':');
  char *cause = g_strdup(colon ? sl_skip_space(colon + 1) : error->message);
  g_error_free(error);
  return cause;
}

bool sl_level_write_file(const char *path, const void *bytes, size_t size, sl_level_error *error) {
  bool to_stdout = strcmp(path, "-") == 0;
  char *cause = to_stdout ? write_stream(stdout, bytes, size) : write_file(path, bytes, size);
  if (error) *error = (sl_level_error){cause ? SL_LEVEL_IO : SL_LEVEL_OK, ""};
  if (!cause) return true;
  if (error)
    g_snprintf(error->message, sizeof error->message, "%s: cannot write it: %s",
               to_stdout ? "standard output" : path, cause);
  g_free(cause);
  return false;
}

char *sl_level_write(const sl_level *level, sl_level_output output, const char *folder,
                     size_t *size) {
  g_autofree char *whole_folder = folder ? g_canonicalize_filename(folder, NULL) : NULL;
  GString *text = g_string_new("");
  if (output == SL_LEVEL_WKT) sl_write_wkt(text, level);
  else sl_write_geojson(text, level, whole_folder);
  *size = text->len;
  return g_string_free(text, false); // GLib's memory is malloc's.
}

bool sl_level_save(const sl_level *level, sl_level_output output, const char *path,
                   sl_level_error *error) {
  g_autofree char *folder = strcmp(path, "-") == 0 ? NULL : g_path_get_dirname(path);
  size_t size = 0;
  g_autofree char *text = sl_level_write(level, output, folder, &size);
  return sl_level_write_file(path, text, size, error);
}
