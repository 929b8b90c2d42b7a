// ASCII, UTF-8 and decimal numbers, the same in every locale.
#ifndef SL_SUPPORT_TEXT_H
#define SL_SUPPORT_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define SL_DIGITS "0123456789"

static inline bool sl_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool sl_is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static inline bool sl_is_lower(char c) { return c >= 'a' && c <= 'z'; }
static inline bool sl_is_alpha(char c) { return sl_is_upper(c) || sl_is_lower(c); }
static inline bool sl_is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static inline char sl_to_lower(char c) { return (char)(sl_is_upper(c) ? c - 'A' + 'a' : c); }
static inline char sl_to_upper(char c) { return (char)(sl_is_lower(c) ? c - 'a' + 'A' : c); }

static inline const char *sl_skip_space(const char *at) {
  while (sl_is_space(*at)) at++;
  return at;
}

// These two ignore the case of ASCII letters.
bool sl_starts_with(const char *text, const char *prefix);
bool sl_same_ascii(const char *a, const char *b);

// The character at `*at`, which must be valid UTF-8. Moves past it.
uint32_t sl_next_character(const char **at);
// The first byte that is not part of a valid UTF-8 character; NULL if there is none.
const char *sl_find_bad_utf8(const char *text, size_t size);

// Reads a decimal number, after any blanks, and returns its end; or returns `text` if there is
// none. One that is too large is infinite.
const char *sl_read_number(const char *text, double *number);

// The number in as few digits, from 15, as read back to it.
typedef struct sl_digits {
  char text[32];
} sl_digits;
sl_digits sl_spell_number(double number);

#endif
