#include "support/text.h"

#include "host.h"

#include <stdio.h>

bool sl_starts_with(const char *text, const char *prefix) {
  while (*prefix && sl_to_lower(*text) == sl_to_lower(*prefix)) text++, prefix++;
  return !*prefix;
}

bool sl_same_ascii(const char *a, const char *b) { return sl_starts_with(a, b) && !a[strlen(b)]; }

// How many bytes follow this first byte of a character.
static size_t continuation_count(uint8_t first) {
  return (size_t)(first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0);
}

uint32_t sl_next_character(const char **at) {
  uint32_t character = (uint8_t) * *at;
  size_t more = continuation_count((uint8_t)character);
  if (more) character &= 0x3FU >> more;
  for (++*at; more > 0; more--, ++*at) character = character << 6 | ((uint8_t) * *at & 0x3FU);
  return character;
}

// By the table of well-formed sequences in RFC 3629.
static bool is_valid_sequence(const char *at, const char *end) {
  static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
  size_t more = continuation_count((uint8_t)*at);
  if (more == 0 || (uint8_t)*at > 0xF4 || more >= (size_t)(end - at)) return false;
  for (size_t i = 1; i <= more; i++) {
    if (((uint8_t)at[i] & 0xC0) != 0x80) return false;
  }
  uint32_t character = sl_next_character(&at);
  return character >= least[more] && character <= 0x10FFFF && character >> 11 != 0xD800 >> 11;
}

const char *sl_find_bad_utf8(const char *text, size_t size) {
  for (const char *at = text, *end = text + size; at < end; at++) {
    if ((uint8_t)*at < 0x80) continue;
    if (!is_valid_sequence(at, end)) return at;
    at += continuation_count((uint8_t)*at);
  }
  return NULL;
}

static const char *skip_digits(const char *at) {
  while (sl_is_digit(*at)) at++;
  return at;
}

static const char *skip_sign(const char *at) { return at + (*at == '+' || *at == '-'); }

const char *sl_read_number(const char *text, double *number) {
  const char *start = sl_skip_space(text);
  const char *digits = skip_sign(start);
  if (!sl_is_digit(digits[*digits == '.'])) return text;
  const char *end = skip_digits(digits);
  if (*end == '.') end = skip_digits(end + 1);
  if (sl_to_lower(*end) == 'e' && sl_is_digit(*skip_sign(end + 1)))
    end = skip_digits(skip_sign(end + 1));
  *number = sl_host_parse_number(start, (size_t)(end - start));
  return end;
}

sl_digits sl_spell_number(double number) {
  static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
  sl_digits digits;
  if (number != 0 && fabs(number) <= INT32_MAX && number == floor(number)) {
    snprintf(digits.text, sizeof digits.text, "%d", (int)number);
    return digits;
  }
  for (size_t i = 0; i < SL_LENGTH(formats); i++) {
    sl_host_format_number(digits.text, sizeof digits.text, formats[i], number);
    if (sl_host_parse_number(digits.text, strlen(digits.text)) == number) break;
  }
  return digits;
}
