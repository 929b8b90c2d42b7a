#include "load/json.h"

#include <stdio.h>

// About what the host's parser needs for each part of its own tree, in bytes.
enum { OBJECT_COST = 224, ARRAY_COST = 128, MEMBER_COST = 72, VALUE_COST = 40 };

// One past the closing quote of the string that opens at `at`, or the end of the text.
static char *skip_string(char *at) {
  for (at++; *at && *at != '"'; at++) at += *at == '\\' && at[1];
  return *at ? at + 1 : at;
}

// A tree takes ten times the memory for a number that a cell needs, and the time to match. So an
// array of cells, which follows `key`, is turned into a string where it stands. Its line ends move
// to just after it, so that later lines keep their numbers. Returns where scanning goes on.
static char *quote_cells(char *key, char *after_key, bool is_tiled) {
  if (!sl_starts_with(key, "\"intGridCsv\"") && !(is_tiled && sl_starts_with(key, "\"data\"")))
    return after_key;
  char *open = after_key + strspn(after_key, ": \t\n");
  if (*open != '[') return after_key;
  char *close = open + 1 + strspn(open + 1, SL_DIGITS ",.- \t\n");
  if (*close != ']') return after_key;
  char *to = open;
  *to++ = '"';
  for (const char *from = to; from < close; from++) {
    if (*from != '\n') *to++ = (char)(*from == '\t' ? ' ' : *from);
  }
  *to++ = '"';
  memset(to, '\n', (size_t)(close + 1 - to));
  return close + 1;
}

typedef struct json_scan {
  sl_text text;
  bool is_tiled;
  char *at;
  int depth;
} json_scan;

// Moves past one document, and refuses it, before any tree is built, if it nests too deeply or
// would take too much memory. The depth stays above 0 if the text ends first.
static bool scan_document(sl_load *load, json_scan *scan) {
  uint64_t cost = 0;
  char *start = scan->at;
  for (bool ended = false; *scan->at && !ended;) {
    char next = *scan->at;
    if (next == '"') scan->at = quote_cells(scan->at, skip_string(scan->at), scan->is_tiled);
    else scan->at++;
    if (next == '{' || next == '[') {
      cost += next == '{' ? OBJECT_COST : ARRAY_COST;
      if (++scan->depth > SL_LEVEL_MAX_NESTING) {
        sl_set_place_in_text(load, scan->text.start, scan->at - 1);
        return sl_fail_nesting(load);
      }
    }
    if (next == '}' || next == ']') ended = --scan->depth <= 0;
    if (next == ',') cost += VALUE_COST;
    if (next == ':') cost += MEMBER_COST;
  }
  cost += (uint64_t)(scan->at - start);
  return sl_can_spend(load, (size_t)SL_LESSER(cost, SIZE_MAX), 1);
}

static bool parse_document(sl_tree_builder *builder, json_scan *scan) {
  sl_load *load = builder->load;
  const char *start = scan->at;
  if (*start != '{' && *start != '[') {
    sl_set_place_in_text(load, scan->text.start, start);
    return SL_MALFORMED(load, "bad JSON: expected { or [, found \"%.*s\"",
                        (int)SL_LESSER(strcspn(start, "\n"), 20), start);
  }
  if (!scan_document(load, scan)) return false;
  size_t size = (size_t)(scan->at - start);
  sl_syntax_error error = {0};
  if (sl_host_parse_json(builder, start, size, &error)) return true;
  if (error.offset == SIZE_MAX) return SL_MALFORMED(load, "bad JSON: %s", error.cause);
  const char *at = start + SL_LESSER(error.offset, size - 1);
  sl_set_place_in_text(load, scan->text.start, at);
  // A parser may blame the start of the last word or string, which the cut has left unfinished.
  bool is_cut = scan->depth > 0 && !strpbrk(at + 1, "\n{}[]");
  return SL_MALFORMED(load, "%s: %s", is_cut ? "the JSON is cut off" : "bad JSON", error.cause);
}

const sl_node *sl_parse_json(sl_load *load, sl_text text) {
  const char *bad = sl_find_bad_utf8(text.start, text.size);
  if (bad) {
    sl_set_place_in_text(load, text.start, bad);
    SL_MALFORMED(load, "bad JSON: this is not UTF-8 text");
    return NULL;
  }
  json_scan scan = {.text = text, .at = (char *)sl_skip_space(text.start)};
  scan.is_tiled = strstr(text.start, "\"tilewidth\"") ||
                  !(strstr(text.start, "\"coordinates\"") || strstr(text.start, "\"geometry\""));
  sl_tree_builder builder = {.load = load};
  do {
    if (!parse_document(&builder, &scan)) return NULL;
    // RFC 8142 starts each document of a sequence with a record separator.
    scan.at += strspn(scan.at, " \t\n\x1E");
  } while (*scan.at);
  if (builder.stack.count > 1) sl_push_parent(&builder, SL_ITEMS, builder.stack.count);
  const sl_node *root = sl_pop_node(&builder);
  sl_free_block(load, builder.stack.items);
  return root;
}

static void append_text(sl_load *load, sl_string *out, const char *text) {
  sl_append(load, out, text, strlen(text));
}

static void spell_string(sl_load *load, sl_string *out, const char *text) {
  append_text(load, out, "\"");
  for (; *text; text++) {
    char escape[8] = {'\\', *text};
    if ((uint8_t)*text < ' ') snprintf(escape, sizeof escape, "\\u%04x", (unsigned)*text);
    append_text(load, out, escape + ((uint8_t)*text >= ' ' && *text != '"' && *text != '\\'));
  }
  append_text(load, out, "\"");
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_LEVEL_MAX_NESTING.
void sl_spell_json(sl_load *load, sl_string *out, const sl_node *value) {
  static const char *const words[] = {"null", "false", "true"};
  if (value->type <= SL_TRUE) append_text(load, out, words[value->type]);
  if (value->type == SL_NUMBER) append_text(load, out, sl_spell_number(value->number).text);
  if (value->type == SL_STRING) spell_string(load, out, value->text);
  if (value->type < SL_ITEMS) return;
  append_text(load, out, value->type == SL_ITEMS ? "[" : "{");
  for (size_t i = 0; i < value->count && sl_sound(load); i++) {
    if (i) append_text(load, out, ",");
    if (value->type == SL_MEMBERS) {
      spell_string(load, out, value->children[i].key);
      append_text(load, out, ":");
    }
    sl_spell_json(load, out, &value->children[i]);
  }
  append_text(load, out, value->type == SL_ITEMS ? "]" : "}");
}
