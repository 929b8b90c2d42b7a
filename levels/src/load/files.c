#include "load/files.h"

bool sl_check_file_size(sl_load *load, uint64_t size) {
  if (size <= SL_LEVEL_MAX_FILE) return true;
  return sl_fail(load, SL_LEVEL_LIMIT, "too large: the limit for a file is %u MB",
                 SL_LEVEL_MAX_FILE >> 20);
}

static void list_file(sl_load *load, const char *kept) {
  sl_list_once(load, &load->files, &load->listed_files, kept);
}

bool sl_read_bytes(sl_load *load, sl_bytes *bytes) {
  list_file(load, sl_keep_text(load, load->file));
  return sl_host_read_file(load, bytes);
}

bool sl_copy_bytes(sl_load *load, const void *from, size_t size, sl_bytes *bytes) {
  if (!sl_check_file_size(load, size)) return false;
  *bytes = (sl_bytes){sl_allocate_block(load, size + 1, 1), size};
  if (bytes->start && size) memcpy(bytes->start, from, size);
  return bytes->start != NULL;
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

bool sl_decode_text(sl_load *load, sl_bytes bytes, sl_text *text) {
  bool is_little = sl_starts_with(bytes.start, "\xFF\xFE");
  if ((is_little || sl_starts_with(bytes.start, "\xFE\xFF")) &&
      !sl_host_convert_text(load, is_little ? "UTF-16LE" : "UTF-16BE", &bytes))
    return SL_MALFORMED(load, "its UTF-16 text is broken or cut off");
  if (memchr(bytes.start, '\0', bytes.size))
    return SL_MALFORMED(load, "not a level: it holds zero bytes, so it is not UTF-8 text or a PNG");
  size_t mark = sl_starts_with(bytes.start, "\xEF\xBB\xBF") ? 3 : 0;
  *text = (sl_text){bytes.start + mark, bytes.size - mark};
  unify_line_ends(text);
  return true;
}

const char *sl_resolve_path(sl_load *load, const char *path) {
  char *forward = sl_allocate_block(load, strlen(path) + 1, 1);
  if (!forward) return "";
  for (size_t i = 0; path[i]; i++) forward[i] = (char)(path[i] == '\\' ? '/' : path[i]);
  const char *resolved = sl_host_resolve_path(load, load->file, forward);
  sl_free_block(load, forward);
  return resolved;
}

void sl_note_file(sl_load *load, const char *path) {
  if (*path) list_file(load, sl_resolve_path(load, path));
}

sl_file_state sl_find_file(sl_load *load, const char *resolved) {
  if (!sl_host_is_allowed(load, resolved)) return SL_FILE_FORBIDDEN;
  sl_file_state state = sl_host_find_file(load, resolved);
  load->is_waiting |= state == SL_FILE_PENDING;
  return state;
}

bool sl_fail_file(sl_load *load, const char *resolved, const char *role, sl_file_state state) {
  const char *cause = "is missing";
  if (state == SL_FILE_FORBIDDEN) cause = "is outside the allowed folder";
  if (state == SL_FILE_SPECIAL) cause = "is not an ordinary file";
  return sl_fail(load, SL_LEVEL_IO, "its %s \"%s\" %s", role, resolved, cause);
}

bool sl_follow_path(sl_load *load, const char *resolved, const char *role, sl_text *text) {
  sl_file_state state = sl_find_file(load, resolved);
  if (state == SL_FILE_PENDING) return false;
  if (state != SL_FILE_READY) return sl_fail_file(load, resolved, role, state);
  load->file = resolved;
  sl_clear_place(load);
  sl_bytes bytes;
  return sl_read_bytes(load, &bytes) && sl_decode_text(load, bytes, text);
}

const char *sl_resolve_picture(sl_load *load, const char *name) {
  bool is_url = sl_starts_with(name, "http://") || sl_starts_with(name, "https://");
  if (!strchr(name, '.') || (is_url && !strstr(name, ".."))) return sl_keep_text(load, name);
  const char *path = sl_host_canonical_path(load, sl_resolve_path(load, name));
  if (!sl_host_is_allowed(load, path)) sl_fail_file(load, path, "picture", SL_FILE_FORBIDDEN);
  list_file(load, path);
  return path;
}

const char *sl_resolve_art(sl_load *load, const char *path) {
  if (!*path) return "";
  const char *resolved = sl_host_canonical_path(load, sl_resolve_path(load, path));
  list_file(load, resolved);
  return sl_host_is_allowed(load, resolved) ? resolved : "";
}

const char *sl_base_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}
