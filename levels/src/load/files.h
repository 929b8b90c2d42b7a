// Files to text, and the paths by which files name each other.
#ifndef SL_LOAD_FILES_H
#define SL_LOAD_FILES_H

#include "host.h"

// A file's text, without a byte-order mark, with lines that end in '\n' and a terminator. It lasts
// as long as the load, and a reader may write over it.
typedef struct sl_text {
  char *start;
  size_t size;
} sl_text;

// Fails if a file of this many bytes is past the limit.
bool sl_check_file_size(sl_load *load, uint64_t size);

// The bytes of load->file, which may also be a pipe.
bool sl_read_bytes(sl_load *load, sl_bytes *bytes);
bool sl_copy_bytes(sl_load *load, const void *from, size_t size, sl_bytes *bytes);
// Takes over the bytes.
bool sl_decode_text(sl_load *load, sl_bytes bytes, sl_text *text);

// Where a path that stands in load->file leads.
const char *sl_resolve_path(sl_load *load, const char *path);
// Lists a file that load->file names but that is not read, such as a tileset's image.
void sl_note_file(sl_load *load, const char *path);

// Whether the file is there and may be opened. One that is pending makes the load wait.
sl_file_state sl_find_file(sl_load *load, const char *resolved);
// Fails because the file that load->file refers to as its `role` is not ready.
bool sl_fail_file(sl_load *load, const char *resolved, const char *role, sl_file_state state);
// The text of such a file. On success it becomes load->file. If it is pending, this returns false
// although the load has not failed.
bool sl_follow_path(sl_load *load, const char *resolved, const char *role, sl_text *text);

// Where a picture that load->file names is, as a canonical path. A name with no dot stays a name,
// and a URL stays as it is.
const char *sl_resolve_picture(sl_load *load, const char *name);

// The same for a tileset's image, which a level can do without: "" if it is not allowed.
const char *sl_resolve_art(sl_load *load, const char *path);

// The part of a path after its last slash.
const char *sl_base_name(const char *path);

#endif
