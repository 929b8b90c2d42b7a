// Well-known text (OGC Simple Features, part 1, section 7). Rings and lines may be open or short.
#include "features/features.h"
#include "formats/formats.h"
#include "load/projection.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct wkt_type {
  const char *name;
  sl_shape_kind kind; // SL_LOOP is a chain that is closed.
  bool is_multi, is_collection;
} wkt_type;

static const wkt_type types[] = {
    {"POINT", SL_POINT, false, false},      {"MULTIPOINT", SL_POINT, true, false},
    {"LINESTRING", SL_CHAIN, false, false}, {"MULTILINESTRING", SL_CHAIN, true, false},
    {"POLYGON", SL_POLYGON, false, false},  {"MULTIPOLYGON", SL_POLYGON, true, false},
    {"LINEARRING", SL_LOOP, false, false},  {"GEOMETRYCOLLECTION", SL_POINT, true, true}};

typedef struct wkt_reader {
  sl_features *features;
  const char *file_text; // For the line and column of an error; NULL to leave the place alone.
  const char *at;        // Never at a blank.
  int depth;
} wkt_reader;

static bool is_word(const char *at, size_t length, const char *word) {
  return length == strlen(word) && sl_starts_with(at, word);
}

static bool is_dimension(const char *at, size_t length) {
  return is_word(at, length, "Z") || is_word(at, length, "M") || is_word(at, length, "ZM");
}

// The type that the word names, with or without Z or M joined to it; else NULL.
static const wkt_type *find_type(const char *word, size_t length) {
  for (size_t i = 0; i < SL_LENGTH(types); i++) {
    size_t size = strlen(types[i].name);
    if (length >= size && sl_starts_with(word, types[i].name) &&
        (length == size || is_dimension(word + size, length - size)))
      return &types[i];
  }
  return NULL;
}

// Skips blanks and comments, which run from #, -- or // to the end of the line.
static const char *skip_blanks(const char *at) {
  for (;;) {
    at = sl_skip_space(at);
    if (sl_starts_with(at, "\xC2\xA0")) at += 2;
    else if (sl_starts_with(at, "\xEF\xBB\xBF")) at += 3; // Left by joining files.
    else if (*at == '#' || (*at && at[1] == *at && strchr("-/", *at))) at += strcspn(at, "\n");
    else return at;
  }
}

// Skips what may stand between geometries: also separators, quotes and "SRID=4326;".
static const char *skip_to_geometry(const char *at) {
  for (;;) {
    at = skip_blanks(at);
    if (*at && strchr(",;\"'", *at)) at++;
    else if (sl_starts_with(at, "SRID")) at += 4 + strspn(at + 4, " =-0123456789");
    else return at;
  }
}

bool sl_is_wkt(sl_text text) {
  enum { BYTES_SEARCHED = 1000 };
  const char *start = skip_to_geometry(text.start);
  if (find_type(start, strspn(start, LETTERS))) return true;
  // A misspelled type or a heading is best explained by this reader too.
  for (const char *at = start; *at && at < start + BYTES_SEARCHED; at++) {
    if (!sl_is_alpha(*at)) continue;
    const char *after = at + 1 + strspn(at + 1, " ");
    if (*after != '(') continue;
    const char *number = after + strspn(after, "( -");
    size_t length = strspn(number, "0123456789.");
    if (length && number[length] == ' ' && strspn(number + length, " -0123456789") > 1) return true;
  }
  return false;
}

// Skips a type's name and its dimension. NULL, with `*at` left alone, if there is no type.
static const wkt_type *skip_type(const char **at) {
  size_t length = strspn(*at, LETTERS);
  const wkt_type *type = find_type(*at, length);
  if (!type) return NULL;
  *at = skip_blanks(*at + length);
  length = strspn(*at, LETTERS);
  if (is_dimension(*at, length)) *at = skip_blanks(*at + length);
  return type;
}

bool sl_starts_wkt(const char *text) {
  const char *at = skip_to_geometry(text);
  return skip_type(&at) && (*at == '(' || sl_starts_with(at, "EMPTY"));
}

static bool fail_here(const wkt_reader *reader, const char *expected) {
  sl_load *load = reader->features->load;
  if (reader->file_text) sl_set_place_in_text(load, reader->file_text, reader->at);
  if (!*reader->at) return SL_MALFORMED(load, "the WKT is cut off: expected %s", expected);
  size_t length = SL_LESSER(40, strcspn(reader->at, " \n\t(),"));
  return SL_MALFORMED(load, "bad WKT: expected %s, found \"%.*s\"", expected,
                      (int)SL_GREATER(length, 1), reader->at);
}

static bool skip_sign(wkt_reader *reader, char sign) {
  if (*reader->at != sign) return false;
  reader->at = skip_blanks(reader->at + 1);
  return true;
}

static bool skip_empty(wkt_reader *reader) {
  if (!sl_starts_with(reader->at, "EMPTY")) return false;
  reader->at = skip_blanks(reader->at + strlen("EMPTY"));
  return true;
}

static bool open_list(wkt_reader *reader) {
  if (++reader->depth > SL_LEVEL_MAX_NESTING) return sl_fail_nesting(reader->features->load);
  return skip_sign(reader, '(') || fail_here(reader, "\"(\" or EMPTY");
}

static bool close_list(wkt_reader *reader) {
  reader->depth--;
  return skip_sign(reader, ')') || fail_here(reader, "\",\" or \")\"");
}

// Gathers x and y, and drops Z and M.
static bool gather_point(wkt_reader *reader) {
  sl_load *load = reader->features->load;
  double numbers[4] = {0};
  for (size_t count = 0; count < SL_LENGTH(numbers); count++) {
    const char *end = sl_read_number(reader->at, &numbers[count]);
    if (end == reader->at && count >= 2) break;
    if (end == reader->at || !isfinite(numbers[count]) || (*end && strchr(".+-eE", *end)))
      return fail_here(reader, count == 1 ? "a finite number for y" : "a finite number");
    reader->at = skip_blanks(end);
  }
  load->level->dropped_z |= numbers[2] != 0 || numbers[3] != 0;
  return SL_PUSH(load, reader->features->rings.points, ((sl_vec2){numbers[0], numbers[1]}));
}

static bool gather_ring(wkt_reader *reader, bool is_one_point) {
  if (skip_empty(reader)) return true;
  if (!open_list(reader)) return false;
  do {
    if (!gather_point(reader)) return false;
  } while (!is_one_point && skip_sign(reader, ','));
  return close_list(reader);
}

static bool gather_rings(wkt_reader *reader) {
  sl_features *features = reader->features;
  if (skip_empty(reader)) return true;
  if (!open_list(reader)) return false;
  do {
    if (!gather_ring(reader, false) || !sl_end_ring(features->load, &features->rings)) return false;
  } while (skip_sign(reader, ','));
  return close_list(reader);
}

static bool close_ring(sl_features *features) {
  size_t count = features->rings.points.count;
  if (count == 0) return true;
  sl_vec2 first = features->rings.points.items[0];
  return sl_same(first, features->rings.points.items[count - 1]) ||
         SL_PUSH(features->load, features->rings.points, first);
}

static bool gather_part(wkt_reader *reader, const wkt_type *type) {
  // The points of a multi-point need no brackets of their own.
  bool is_bare = type->kind == SL_POINT && type->is_multi && *reader->at != '(' &&
                 !sl_starts_with(reader->at, "EMPTY");
  bool gathered = false;
  if (is_bare) gathered = gather_point(reader);
  else if (type->kind == SL_POLYGON) gathered = gather_rings(reader);
  else gathered = gather_ring(reader, type->kind == SL_POINT);
  return gathered && (type->kind != SL_LOOP || close_ring(reader->features)) &&
         sl_end_part(reader->features, type->kind == SL_LOOP ? SL_CHAIN : type->kind);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_LEVEL_MAX_NESTING.
static bool gather_geometry(wkt_reader *reader) {
  const wkt_type *type = skip_type(&reader->at);
  if (!type)
    return fail_here(reader, "POINT, LINESTRING, POLYGON, a MULTI form or GEOMETRYCOLLECTION");
  if (reader->depth == 0)
    reader->features->is_point = type->kind == SL_POINT && !type->is_collection;
  if (!type->is_multi) return gather_part(reader, type);
  if (skip_empty(reader)) return true;
  if (!open_list(reader)) return false;
  do {
    if (!(type->is_collection ? gather_geometry(reader) : gather_part(reader, type))) return false;
  } while (skip_sign(reader, ','));
  return close_list(reader);
}

bool sl_gather_wkt(sl_features *features, const char *text) {
  wkt_reader reader = {.features = features, .at = skip_to_geometry(text)};
  return gather_geometry(&reader) && (!*reader.at || fail_here(&reader, "the geometry's end"));
}

static bool read_geometries(wkt_reader *reader, sl_text text, sl_feature *feature) {
  sl_load *load = reader->features->load;
  const char *counted = text.start;
  for (size_t line = 1, done = 1; *(reader->at = skip_to_geometry(reader->at)); done++) {
    for (; counted < reader->at; counted++) line += *counted == '\n';
    sl_set_place(load, "line %zu", line);
    if (!gather_geometry(reader)) return false;
    if (reader->features->parts.count && !sl_add_parts(reader->features, feature)) return false;
    if (done % 4096 == 0)
      sl_report_progress(load, "parsing", (size_t)(counted - text.start), text.size);
  }
  return true;
}

bool sl_read_wkt(sl_load *load, sl_text text) {
  load->level->format = "WKT";
  load->level->rule = "every geometry";
  sl_features features = {.load = load};
  sl_feature feature = {0};
  wkt_reader reader = {&features, text.start, text.start, 0};
  // WKT seldom says what its numbers are, and most of it is flat.
  const char *start = skip_blanks(text.start);
  bool names_globe = sl_starts_with(start, "SRID=") && sl_may_be_degrees(start + strlen("SRID="));
  return sl_read_feature(&features, &feature) && read_geometries(&reader, text, &feature) &&
         sl_choose_projection(load, names_globe ? SL_LEVEL_GUESS_COORDINATES : SL_LEVEL_FLAT);
}
