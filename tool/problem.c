#include "problem.h"

#include <glib.h>
#include <stdarg.h>
#include <stdlib.h>

bool refuse(problem *why, blame code, const char *format, ...) {
  va_list values;
  va_start(values, format);
  vsnprintf(why->text, sizeof why->text, format, values);
  va_end(values);
  why->blame = code;
  return false;
}

void print_plain(FILE *to, const char *text) {
  char *valid = g_utf8_make_valid(text, -1);
  GString *plain = g_string_new(NULL);
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);
    if (g_unichar_iscntrl(c)) g_string_append_printf(plain, "\\u%04x", c);
    else g_string_append_unichar(plain, c);
  }
  fputs(plain->str, to);
  g_string_free(plain, true);
  g_free(valid);
}

static void print_message(const char *format, va_list values) {
  char *text = g_strdup_vprintf(format, values);
  fputs("sightline: ", stderr);
  print_plain(stderr, text);
  fputc('\n', stderr);
  g_free(text);
}

void warn(const char *format, ...) {
  va_list values;
  va_start(values, format);
  print_message(format, values);
  va_end(values);
}

void quit(blame code, const char *format, ...) {
  va_list values;
  va_start(values, format);
  print_message(format, values);
  va_end(values);
  if (code == BAD_USAGE) fputs("Add --help for options and examples.\n", stderr);
  exit((int)code);
}

void require(sl_status status, const char *subject) {
  if (status != SL_OK) quit(BAD_INPUT, "%s: %s", subject, sl_status_text(status));
}

void *allocated(void *object) {
  if (!object) quit(BAD_INPUT, "%s", sl_status_text(SL_ERROR_MEMORY));
  return object;
}

void *resized(void *items, size_t count, size_t item_size) {
  bool fits = count < SIZE_MAX / item_size;
  return allocated(fits ? realloc(items, (count ? count : 1) * item_size) : NULL);
}

void *reserved(void *items, size_t *capacity, size_t count, size_t item_size) {
  if (count <= *capacity) return items;
  *capacity = count > 2 * *capacity ? count : 2 * *capacity;
  return resized(items, *capacity, item_size);
}
