#include "writer.h"

#include "problem.h"

#include <errno.h>
#include <glib.h>
#include <jansson.h>
#include <stb_sprintf.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 32 };

void writer_flush(writer *w) {
  if (fwrite(w->buffer, 1, w->used, stdout) != w->used || fflush(stdout) != 0)
    quit(BAD_INPUT, "standard output: %s", strerror(errno));
  w->used = 0;
}

/// Where the next `size` bytes go.
static char *room_for(writer *w, size_t size) {
  if (w->used + size > sizeof w->buffer) writer_flush(w);
  return w->buffer + w->used;
}

static void put_char(writer *w, char c) {
  *room_for(w, 1) = c;
  w->used++;
}

static void put_chars(writer *w, const char *text) {
  for (size_t left = strlen(text), size = 0; left > 0; left -= size, text += size) {
    size = left < sizeof w->buffer ? left : sizeof w->buffer;
    memcpy(room_for(w, size), text, size);
    w->used += size;
  }
}

static void start_value(writer *w, const char *key) {
  if (w->needs_comma) put_char(w, ',');
  w->needs_comma = true;
  if (!key) return;
  put_char(w, '"');
  put_chars(w, key);
  put_char(w, '"');
  put_char(w, ':');
}

void put_open(writer *w, const char *key, char bracket) {
  start_value(w, key);
  put_char(w, bracket);
  w->needs_comma = false;
}

void put_close(writer *w, char bracket) {
  put_char(w, bracket);
  w->needs_comma = true;
}

void put_end(writer *w) {
  put_chars(w, "}\n");
  w->needs_comma = false;
}

void put_raw(writer *w, const char *key, const char *json) {
  start_value(w, key);
  put_chars(w, json);
}

void put_text(writer *w, const char *key, const char *text) {
  char *valid = g_utf8_make_valid(text, -1);
  json_t *string = json_string(valid);
  char *quoted = allocated(json_dumps(string, JSON_ENCODE_ANY));
  put_raw(w, key, quoted);
  free(quoted);
  json_decref(string);
  g_free(valid);
}

void put_key(writer *w, const char *key) {
  put_text(w, NULL, key);
  put_char(w, ':');
  w->needs_comma = false;
}

void put_bool(writer *w, const char *key, bool truth) { put_raw(w, key, truth ? "true" : "false"); }

void put_count(writer *w, const char *key, size_t count) {
  start_value(w, key);
  w->used += (size_t)stbsp_sprintf(room_for(w, LONGEST_NUMBER), "%zu", count);
}

// stb_sprintf takes a third of the time of the C library's, and numbers are most of any answer.
void put_number(writer *w, const char *key, double number) {
  if (!isfinite(number)) {
    put_raw(w, key, "null");
    return;
  }
  start_value(w, key);
  char *at = room_for(w, LONGEST_NUMBER);
  bool is_small = fabs(number) < 1e8;
  // The double nearest to a short decimal prints as that: 0.1, not 0.10000000000000001.
  bool is_short = is_small && rint(number * 1e7) / 1e7 == number;
  if (is_small && (int)number == number) w->used += (size_t)stbsp_sprintf(at, "%d", (int)number);
  else w->used += (size_t)stbsp_sprintf(at, is_short ? "%.15g" : "%.17g", number);
}

void put_point(writer *w, const char *key, sl_vec2 point) {
  put_open(w, key, '[');
  put_number(w, NULL, point.x);
  put_number(w, NULL, point.y);
  put_close(w, ']');
}
