#include "stream.h"

#include "map.h"
#include "writer.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { LONGEST_LINE = 1 << 20 };

typedef struct stream {
  const command *command;
  const query *defaults;
  map map;
  size_t line_number;
  bool all_answered;
  writer out;
} stream;

// ---- One line ----

static bool value_from_json(option_id id, const json_t *json, value *out, problem *why) {
  const option_spec *spec = &option_specs[id];
  if (json_is_string(json)) return value_from_text(id, json_string_value(json), out, why);
  if (json_is_null(json) || (json_is_boolean(json) && !spec->form)) {
    *out = (value){.given = json_is_true(json)};
    return true;
  }
  double numbers[MOST_NUMBERS] = {0};
  size_t count = json_is_array(json) ? json_array_size(json) : 1;
  for (size_t i = 0; i < count && i < MOST_NUMBERS; i++) {
    const json_t *item = json_is_array(json) ? json_array_get(json, i) : json;
    if (!json_is_number(item))
      return refuse(why, BAD_INPUT, "%s takes %s", spec->name,
                    spec->numbers > 1 ? "an array of numbers" : "a plain value");
    numbers[i] = json_number_value(item);
  }
  return value_from_numbers(id, numbers, count, out, why);
}

/// Of options that exclude each other, any one on the line replaces the defaults of all.
static void drop_rivals(const option_id *rivals, size_t count, const query *line, query *q) {
  bool is_on_line = false;
  for (size_t i = 0; i < count; i++) is_on_line |= line->of[rivals[i]].given;
  for (size_t i = 0; i < count && is_on_line; i++) q->of[rivals[i]] = line->of[rivals[i]];
}

static bool answer_object(stream *s, json_t *object, problem *why) {
  const command *c = s->command;
  const json_t *op = json_object_get(object, "op");
  if (op) c = json_is_string(op) ? find_command(json_string_value(op)) : NULL;
  if (!c || !c->answer) return refuse(why, BAD_INPUT, "op must be light, cast or sees");

  query q = *s->defaults, line = {0};
  for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
    const char *key = json_object_iter_key(at);
    if (strcmp(key, "op") == 0 || strcmp(key, "id") == 0) continue;
    option_id id = find_option(c, key);
    if (id >= QUERY_OPTION_COUNT) return refuse(why, BAD_INPUT, "%s has no key '%s'", c->name, key);
    if (!value_from_json(id, json_object_iter_value(at), &line.of[id], why)) return false;
    q.of[id] = line.of[id];
  }
  if (c == &cast_command) {
    drop_rivals((option_id[]){OPT_DIR, OPT_ANGLE, OPT_TO}, 3, &line, &q);
    drop_rivals((option_id[]){OPT_ALL, OPT_BOUNCES}, 2, &line, &q);
  }
  return c->answer(&s->map, &q, &s->out, why);
}

static void echo_id(writer *out, const json_t *object) {
  const json_t *id = json_object_get(object, "id");
  if (!id) return;
  char *text = allocated(json_dumps(id, JSON_ENCODE_ANY | JSON_COMPACT));
  put_raw(out, "id", text);
  free(text);
}

static bool answer_text(stream *s, const char *text, size_t length, problem *why) {
  if (length >= LONGEST_LINE)
    return refuse(why, BAD_INPUT, "it is longer than %d bytes", LONGEST_LINE - 1);
  if (memchr(text, '\0', length)) return refuse(why, BAD_INPUT, "it is not UTF-8 text");
  json_error_t error;
  json_t *object = json_loadb(text, length, JSON_REJECT_DUPLICATES, &error);
  // Jansson refuses whole numbers past 64 bits, unless it reads them all as doubles.
  if (!object && json_error_code(&error) == json_error_numeric_overflow)
    object = json_loadb(text, length, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
  if (!object) return refuse(why, BAD_INPUT, "column %d: %s", error.column, error.text);
  echo_id(&s->out, object);
  bool answered = json_is_object(object) ? answer_object(s, object, why)
                                         : refuse(why, BAD_INPUT, "it is not a JSON object");
  json_decref(object);
  return answered;
}

static void answer_line(stream *s, const char *text, size_t length) {
  s->line_number++;
  if (length < LONGEST_LINE) {
    // Files that were joined may each have begun with a byte-order mark.
    size_t skipped = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    text += skipped;
    length -= skipped;
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t')) length--;
    if (length == 0) return;
  }
  problem why;
  put_open(&s->out, NULL, '{');
  if (!answer_text(s, text, length, &why)) {
    warn("standard input: line %zu: %s", s->line_number, why.text);
    put_text(&s->out, "error", why.text);
    put_count(&s->out, "line", s->line_number);
    s->all_answered = false;
  }
  put_end(&s->out);
}

// ---- Cutting the input into lines ----

typedef struct line_buffer {
  size_t used;
  bool after_return; ///< So a line feed now belongs to the line that has just ended.
  bool overlong;     ///< The line in hand has been refused, and the rest of it is dropped.
  char bytes[LONGEST_LINE + 1];
} line_buffer;

/// Answers the whole lines that `added` more bytes make, and keeps what follows them.
static void take_lines(stream *s, line_buffer *in, size_t added) {
  char *line = in->bytes, *end = in->bytes + in->used + added;
  *end = '\0';
  for (char *at = line + in->used; (at += strcspn(at, "\r\n")) < end; at++) {
    if (*at == '\0') continue;
    bool ends_pair = in->after_return && at == line && *at == '\n';
    if (!ends_pair && !in->overlong) answer_line(s, line, (size_t)(at - line));
    in->after_return = *at == '\r';
    in->overlong = false;
    line = at + 1;
  }
  in->used = (size_t)(end - line);
  if (in->used == LONGEST_LINE) {
    if (!in->overlong) answer_line(s, line, in->used);
    in->overlong = true;
    in->after_return = false;
    in->used = 0;
  }
  memmove(in->bytes, line, in->used);
}

static void read_lines(stream *s) {
  line_buffer *in = allocated(calloc(1, sizeof *in));
  for (;;) {
    // A program at the other end of a pipe may wait for its answers before it asks again.
    writer_flush(&s->out);
    ssize_t added = read(STDIN_FILENO, in->bytes + in->used, LONGEST_LINE - in->used);
    if (added < 0) quit(BAD_INPUT, "standard input: %s", strerror(errno));
    if (added == 0) break;
    take_lines(s, in, (size_t)added);
  }
  if (!in->overlong) answer_line(s, in->bytes, in->used);
  writer_flush(&s->out);
  free(in);
}

bool answer_stream(const request *r) {
  if (r->of[OPT_OUTPUT].given) quit(BAD_USAGE, "--stdin draws no picture: leave out -o");
  if (r->eye_count > 1) quit(BAD_USAGE, "--stdin takes one --at at most");
  stream s = {.command = r->command,
              .defaults = r->eye_count ? r->eyes : &r->query,
              .map = map_open(r),
              .all_answered = true};
  read_lines(&s);
  map_close(&s.map);
  return s.all_answered;
}
