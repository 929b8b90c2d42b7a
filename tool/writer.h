// Writes JSON to standard output as it is made, with no tree in between.
#ifndef TOOL_WRITER_H
#define TOOL_WRITER_H

#include <sightline.h>

/// Start from all zeros. In each call, `key` is plain ASCII, or NULL inside an array.
typedef struct writer {
  bool needs_comma;
  size_t used;
  char buffer[1 << 16];
} writer;

/// `bracket` is one of { [ ] }.
void put_open(writer *w, const char *key, char bracket);
void put_close(writer *w, char bracket);
/// Closes the outermost object, and ends its line.
void put_end(writer *w);

/// A key of any text. The value follows with a NULL key.
void put_key(writer *w, const char *key);
/// Text that is JSON already.
void put_raw(writer *w, const char *key, const char *json);
void put_text(writer *w, const char *key, const char *text);
void put_bool(writer *w, const char *key, bool truth);
void put_count(writer *w, const char *key, size_t count);
/// With digits enough to read back the same double; null if it is not finite.
void put_number(writer *w, const char *key, double number);
void put_point(writer *w, const char *key, sl_vec2 point);

/// Sends what is held on its way. Ends the program if that fails.
void writer_flush(writer *w);

#endif
