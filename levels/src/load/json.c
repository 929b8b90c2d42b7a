#include "load/json.h"

#include "load/words.h"

#include <string.h>

// One past the closing quote of the string that opens at `at`, or the end of the text.
static char *skip_string(char *at) {
  for (at++; *(at += strcspn(at, "\"\\")) == '\\';) at += at[1] ? 2 : 1;
  return *at ? at + 1 : at;
}

// Jansson takes 40 bytes for each number, ten times what a cell needs, and the time to match. So an
// array of cells, which follows `key`, is turned into a string where it stands. Its line ends move
// to just after it, so that later lines keep their numbers. Returns where scanning goes on.
static char *quote_cells(char *key, char *after_key, bool is_tiled) {
  if (!sl_starts_with(key, "\"intGridCsv\"") && !(is_tiled && sl_starts_with(key, "\"data\"")))
    return after_key;
  char *open = after_key + strspn(after_key, ": \t\n");
  if (*open != '[') return after_key;
  char *close = open + 1 + strspn(open + 1, "0123456789,.- \t\n");
  if (*close != ']') return after_key;
  char *to = open;
  *to++ = '"';
  for (const char *from = to; from < close; from++) {
    if (*from != '\n') *to++ = *from == '\t' ? ' ' : *from;
  }
  *to++ = '"';
  memset(to, '\n', (size_t)(close + 1 - to));
  return close + 1;
}

// Refuses, before any tree is built, a text that nests too deeply or would take too much memory.
static bool prepare(sl_load *load, sl_text text) {
  bool is_tiled = strstr(text.start, "\"tilewidth\"") || !strstr(text.start, "\"coordinates\"");
  uint64_t cost = text.size;
  int depth = 0;
  for (char *at = text.start; *at;) {
    if (*at == '"') {
      at = quote_cells(at, skip_string(at), is_tiled);
      continue;
    }
    if (*at == '{' || *at == '[') {
      cost += *at == '{' ? SL_OBJECT_COST : SL_ARRAY_COST;
      if (++depth > SL_LEVEL_MAX_NESTING) {
        sl_set_place_in_text(load, text.start, at);
        return sl_fail_nesting(load);
      }
    }
    if ((*at == '}' || *at == ']') && depth > 0) depth--;
    if (*at == ',') cost += SL_VALUE_COST;
    if (*at == ':') cost += SL_MEMBER_COST - SL_VALUE_COST;
    at++;
  }
  return sl_spend(load, (size_t)MIN(cost, SIZE_MAX), 1);
}

typedef struct json_feed {
  const sl_load *load;
  sl_text text;
  size_t fed;
} json_feed;

static size_t feed_parser(void *buffer, size_t room, void *context) {
  json_feed *feed = context;
  size_t size = MIN(room, feed->text.size - feed->fed);
  memcpy(buffer, feed->text.start + feed->fed, size);
  if ((feed->fed + size) >> 20 != feed->fed >> 20)
    sl_report_progress(feed->load, "parsing", feed->fed, feed->text.size);
  feed->fed += size;
  return size;
}

json_t *sl_parse_json(sl_load *load, sl_text text) {
  if (!prepare(load, text)) return NULL;
  json_t *documents = sl_hold(load, json_array());
  const char *at = text.start;
  do {
    json_error_t error;
    json_feed feed = {load, text, (size_t)(at - text.start)};
    json_t *document = json_load_callback(feed_parser, &feed,
                                          JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK, &error);
    at += error.position;
    if (json_array_append_new(documents, document) != 0) {
      sl_set_place_in_text(load, text.start, MAX(at - 1, text.start));
      bool is_cut = json_error_code(&error) == json_error_premature_end_of_input ||
                    (!*at && !strchr("]}", at[-1]));
      SL_MALFORMED(load, "%s: %s", is_cut ? "the JSON is cut off" : "bad JSON", error.text);
      return NULL;
    }
    at = sl_skip_space(at);
  } while (*at);
  return json_array_size(documents) == 1 ? json_array_get(documents, 0) : documents;
}

json_t *sl_member(const json_t *object, const char *key) {
  enum { MOST_KEYS_SEARCHED = 64 }; // Keeps each look-up quick, however large the object.
  json_t *member = json_object_get(object, key);
  if (!member && json_object_size(object) <= MOST_KEYS_SEARCHED) {
    const char *other = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)object, other, value) {
      if (g_ascii_strcasecmp(other, key) == 0) member = value;
    }
  }
  return json_is_null(member) ? NULL : member;
}

const char *sl_text_member(const json_t *object, const char *key) {
  const char *text = json_string_value(sl_member(object, key));
  return text ? text : "";
}

bool sl_member_is(const json_t *object, const char *key, const char *text) {
  return g_ascii_strcasecmp(sl_text_member(object, key), text) == 0;
}

double sl_number_member(sl_load *load, const json_t *object, const char *key, double fallback) {
  const json_t *member = sl_member(object, key);
  double number = fallback;
  if (member && !sl_as_number(member, &number))
    SL_MALFORMED(load, "\"%s\" should be a number, not \"%.40s\"", key, sl_as_text(load, member));
  return number;
}

int64_t sl_whole_member(sl_load *load, const json_t *object, const char *key, int64_t fallback,
                        int64_t least, int64_t most) {
  double number = sl_number_member(load, object, key, NAN);
  if (isnan(number)) return fallback;
  if (number == floor(number) && number >= (double)least && number <= (double)most)
    return (int64_t)number;
  sl_fail(load, number > (double)most ? SL_LEVEL_LIMIT : SL_LEVEL_MALFORMED,
          "\"%s\" is %s; it should be a whole number from %lld to the limit of %lld", key,
          sl_spell_number(number).text, (long long)least, (long long)most);
  return fallback;
}

json_t *sl_array_member(sl_load *load, const json_t *object, const char *key) {
  json_t *member = sl_member(object, key);
  if (!member || json_is_array(member)) return member;
  SL_MALFORMED(load, "\"%s\" should be an array", key);
  return NULL;
}

bool sl_as_number(const json_t *value, double *number) {
  double read = json_number_value(value);
  if (json_is_string(value) && json_string_length(value) < 400) {
    char *end = NULL;
    read = g_ascii_strtod(json_string_value(value), &end);
    if (end == json_string_value(value) || *sl_skip_space(end) || !isfinite(read)) return false;
  } else if (!json_is_number(value)) {
    return false;
  }
  *number = read;
  return true;
}

int sl_as_truth(const json_t *value) {
  double number = 0;
  if (json_is_boolean(value)) return json_is_true(value) ? 1 : -1;
  if (sl_as_number(value, &number)) return number != 0 ? 1 : -1;
  const char *text = json_is_string(value) ? json_string_value(value) : "";
  if (sl_is_key(text, "true") || sl_is_key(text, "yes")) return 1;
  if (sl_is_key(text, "false") || sl_is_key(text, "no")) return -1;
  return 0;
}

const char *sl_as_text(sl_load *load, const json_t *value) {
  if (!value || !sl_sound(load)) return "";
  if (json_is_string(value)) return sl_keep_text(load, json_string_value(value));
  if (json_is_number(value))
    return sl_keep_text(load, sl_spell_number(json_number_value(value)).text);
  char *spelled = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(15));
  const char *kept = sl_keep_text(load, spelled ? spelled : "");
  free(spelled);
  return kept;
}

json_t *sl_pairs_to_object(sl_load *load, const json_t *pairs, const char *key, const char *value) {
  if (json_array_size(pairs) == 0) return NULL;
  json_t *object = sl_hold(load, json_object());
  for (size_t i = 0; i < json_array_size(pairs); i++) {
    const json_t *pair = json_array_get(pairs, i);
    json_object_set(object, sl_text_member(pair, key), sl_member(pair, value));
  }
  return object;
}

sl_digits sl_spell_number(double number) {
  static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
  sl_digits digits;
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    g_ascii_formatd(digits.text, sizeof digits.text, formats[i], number);
    if (g_ascii_strtod(digits.text, NULL) == number) break;
  }
  return digits;
}
