// The host's text services, from GLib.
#include "load/files.h"

#include <glib.h>

bool sl_host_convert_text(sl_load *load, const char *encoding, sl_bytes *bytes) {
  size_t size = 0;
  g_autofree char *converted =
      g_convert(bytes->start, (gssize)bytes->size, "UTF-8", encoding, NULL, &size, NULL);
  if (!converted) return false;
  sl_free_block(load, bytes->start);
  return sl_copy_bytes(load, converted, size, bytes);
}

static char *fold(const char *text) {
  g_autofree char *folded = g_utf8_casefold(text, -1);
  return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT_COMPOSE);
}

bool sl_host_same_folded(const char *a, const char *b) {
  g_autofree char *folded_a = fold(a);
  g_autofree char *folded_b = fold(b);
  return strcmp(folded_a, folded_b) == 0;
}

double sl_host_parse_number(const char *digits, size_t length) {
  char *end = NULL;
  double number = g_ascii_strtod(digits, &end);
  return end > digits + length ? 0 : number; // It has read on into "0x1F".
}

void sl_host_format_number(char *text, size_t size, const char *format, double number) {
  g_ascii_formatd(text, (int)size, format, number);
}

int sl_host_match(const char *expression, const char *text, sl_vec2 *numbers) {
  g_autoptr(GRegex) regex = g_regex_new(expression, 0, 0, NULL);
  if (!regex || g_regex_get_capture_count(regex) != 2) return -1;
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_utf8_validate(text, -1, NULL) || !g_regex_match(regex, text, 0, &match)) return 0;
  g_autofree char *x = g_match_info_fetch(match, 1);
  g_autofree char *y = g_match_info_fetch(match, 2);
  *numbers = (sl_vec2){x ? (double)g_ascii_strtoll(x, NULL, 10) : 0,
                       y ? (double)g_ascii_strtoll(y, NULL, 10) : 0};
  return 1;
}

uint32_t sl_host_random(void) { return g_random_int(); }
