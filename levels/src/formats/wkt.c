// Well-known text, read by GEOS. GEOS takes one geometry at a time and refuses rings and lines that
// are open or short, so each geometry is first cut out of the file and padded.
#include "formats/formats.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct wkt_type {
  const char *name;
  sl_shape_kind kind;
  bool closed;
} wkt_type;

static const wkt_type types[] = {
    {"POINT", SL_POINT, false},      {"MULTIPOINT", SL_POINT, false},
    {"LINESTRING", SL_CHAIN, false}, {"MULTILINESTRING", SL_CHAIN, false},
    {"POLYGON", SL_POLYGON, true},   {"MULTIPOLYGON", SL_POLYGON, true},
    {"LINEARRING", SL_LOOP, true},   {"GEOMETRYCOLLECTION", SL_POINT, false}};

typedef struct wkt_reader {
  sl_load *load;
  sl_text text;
  const char *at;
  GString *geometry; // The one being cut out, as GEOS will get it.
  const wkt_type *type;
  GEOSContextHandle_t geos;
  GEOSWKTReader *parser;
  char complaint[200];
  sl_label label;
  sl_rings rings;
} wkt_reader;

static bool is_word(const char *at, size_t length, const char *word) {
  return length == strlen(word) && g_ascii_strncasecmp(at, word, length) == 0;
}

static bool is_dimension(const char *at, size_t length) {
  return is_word(at, length, "Z") || is_word(at, length, "M") || is_word(at, length, "ZM");
}

// The type that the word names, with or without Z or M joined to it; else NULL.
static const wkt_type *find_type(const char *word, size_t length) {
  for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
    size_t size = strlen(types[i].name);
    if (length >= size && g_ascii_strncasecmp(word, types[i].name, size) == 0 &&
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
    if (!g_ascii_isalpha(*at)) continue;
    const char *after = at + 1 + strspn(at + 1, " ");
    if (*after != '(') continue;
    const char *number = after + strspn(after, "( -");
    size_t length = strspn(number, "0123456789.");
    if (length && number[length] == ' ' && strspn(number + length, " -0123456789") > 1) return true;
  }
  return false;
}

static bool fail_here(wkt_reader *reader, const char *expected) {
  sl_set_place_in_text(reader->load, reader->text.start, reader->at);
  if (!*reader->at) return SL_MALFORMED(reader->load, "the WKT is cut off: expected %s", expected);
  int length = (int)MAX(1, MIN(40, strcspn(reader->at, " \n\t(),")));
  return SL_MALFORMED(reader->load, "bad WKT: expected %s, found \"%.*s\"", expected, length,
                      reader->at);
}

// Copies x and y, and drops Z and M.
static bool copy_point(wkt_reader *reader) {
  for (int count = 0;; count++) {
    const char *number = reader->at;
    size_t length = strspn(number, "0123456789.+-eE");
    if (count >= 2 && (length == 0 || count == 4)) return true;
    char *end = NULL;
    double value = g_ascii_strtod(number, &end);
    if (length == 0 || end != number + length || !isfinite(value))
      return fail_here(reader, count == 1 ? "a finite number for y" : "a finite number");
    if (count < 2)
      g_string_append_c(g_string_append_len(reader->geometry, number, (gssize)length), ' ');
    reader->at = skip_blanks(end);
  }
}

// Copies a list of points, and pads it with its first. sl_add_shape takes a ring's padding off.
static bool copy_points(wkt_reader *reader) {
  GString *geometry = reader->geometry;
  size_t first = geometry->len;
  if (!copy_point(reader)) return false;
  size_t first_size = geometry->len - first;
  size_t count = 1;
  for (; *reader->at == ','; count++) {
    const char *next = skip_blanks(reader->at + 1);
    if (*next == '(' || sl_starts_with(next, "EMPTY")) return true;
    g_string_append_c(geometry, ',');
    reader->at = next;
    if (!copy_point(reader)) return false;
  }
  if (*reader->at != ')') return fail_here(reader, "\",\" or \")\"");
  size_t padding = reader->type->kind == SL_CHAIN && count == 1;
  if (reader->type->closed) padding = 3;
  while (padding--) {
    g_string_append_c(geometry, ',');
    g_string_append_len(geometry, geometry->str + first, (gssize)first_size);
  }
  return true;
}

static bool copy_word(wkt_reader *reader) {
  size_t length = strspn(reader->at, LETTERS);
  const wkt_type *type = find_type(reader->at, length);
  if (type) {
    reader->type = type;
    g_string_append_c(g_string_append(reader->geometry, type->name), ' ');
  } else if (is_word(reader->at, length, "EMPTY")) {
    g_string_append(reader->geometry, "EMPTY ");
  } else if (!is_dimension(reader->at, length)) {
    return fail_here(reader, "a finite number, a bracket or a type of geometry");
  }
  reader->at += length;
  return true;
}

// Copies a word, bracket, comma or list of points, and keeps count of the open brackets.
static bool copy_token(wkt_reader *reader, int *depth) {
  char next = *reader->at;
  if (g_ascii_isalpha(next)) return copy_word(reader);
  if (next != '(' && *depth == 0) return fail_here(reader, "\"(\" or EMPTY");
  if (!next) return fail_here(reader, "\")\"");
  if (!strchr("(),", next)) return copy_points(reader);
  g_string_append_c(reader->geometry, *reader->at++);
  *depth += (next == '(') - (next == ')');
  return *depth <= SL_LEVEL_MAX_NESTING || sl_fail_nesting(reader->load);
}

static bool cut_out_geometry(wkt_reader *reader) {
  g_string_truncate(reader->geometry, 0);
  if (!find_type(reader->at, strspn(reader->at, LETTERS)))
    return fail_here(reader, "POINT, LINESTRING, POLYGON, a MULTI form or GEOMETRYCOLLECTION");
  for (int depth = 0;; reader->at = skip_blanks(reader->at)) {
    bool may_end = *reader->at == ')' || sl_starts_with(reader->at, "EMPTY");
    if (!copy_token(reader, &depth)) return false;
    if (may_end && depth == 0) return true;
  }
}

static void gather_points(wkt_reader *reader, const GEOSGeometry *line) {
  const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(reader->geos, line);
  unsigned count = 0;
  GEOSCoordSeq_getSize_r(reader->geos, sequence, &count);
  for (unsigned i = 0; i < count; i++) {
    sl_vec2 point;
    GEOSCoordSeq_getXY_r(reader->geos, sequence, i, &point.x, &point.y);
    g_array_append_val(reader->rings.points, point);
  }
  sl_end_ring(&reader->rings);
}

// Leaves a gathered ring with its first point repeated just once.
static void drop_padding(GArray *points) {
  const sl_vec2 *all = (const sl_vec2 *)points->data;
  while (points->len > 2 && all[points->len - 2].x == all[0].x &&
         all[points->len - 2].y == all[0].y)
    g_array_set_size(points, points->len - 1);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_LEVEL_MAX_NESTING.
static bool add_geometry(wkt_reader *reader, const GEOSGeometry *geometry) {
  GEOSContextHandle_t geos = reader->geos;
  int type = GEOSGeomTypeId_r(geos, geometry);
  if (type >= GEOS_MULTIPOINT) {
    for (int i = 0; i < GEOSGetNumGeometries_r(geos, geometry); i++) {
      if (!add_geometry(reader, GEOSGetGeometryN_r(geos, geometry, i))) return false;
    }
    return true;
  }
  if (type == GEOS_POLYGON) {
    gather_points(reader, GEOSGetExteriorRing_r(geos, geometry));
    for (int i = 0; i < GEOSGetNumInteriorRings_r(geos, geometry); i++)
      gather_points(reader, GEOSGetInteriorRingN_r(geos, geometry, i));
    return sl_add_rings(reader->load, &reader->label, SL_POLYGON, &reader->rings);
  }
  gather_points(reader, geometry);
  if (type == GEOS_LINEARRING) drop_padding(reader->rings.points);
  return sl_add_rings(reader->load, &reader->label, type == GEOS_POINT ? SL_POINT : SL_CHAIN,
                      &reader->rings);
}

static void note_complaint(const char *message, void *context) {
  wkt_reader *reader = context;
  g_strlcpy(reader->complaint, message, sizeof reader->complaint);
}

static bool read_geometry(wkt_reader *reader) {
  enum { GEOS_COST_OF_A_PART = 200, GEOS_COST_OF_A_POINT = 64 };
  if (!cut_out_geometry(reader)) return false;
  size_t cost = reader->geometry->len;
  size_t item_cost = reader->type->kind == SL_POINT ? GEOS_COST_OF_A_PART : GEOS_COST_OF_A_POINT;
  for (const char *c = reader->geometry->str; *c && cost <= SL_LEVEL_MAX_MEMORY; c++)
    cost += (*c == ',' ? item_cost : 0) + (*c == '(' || *c == 'Y' ? GEOS_COST_OF_A_PART : 0);
  if (!sl_can_spend(reader->load, cost, 1)) return false;
  GEOSGeometry *geometry =
      GEOSWKTReader_read_r(reader->geos, reader->parser, reader->geometry->str);
  if (!geometry) return SL_MALFORMED(reader->load, "bad WKT: %s", reader->complaint);
  bool added = add_geometry(reader, geometry);
  GEOSGeom_destroy_r(reader->geos, geometry);
  return added;
}

static void read_geometries(wkt_reader *reader) {
  const char *counted = reader->text.start;
  for (size_t line = 1, done = 1; *(reader->at = skip_to_geometry(reader->at)); done++) {
    for (; counted < reader->at; counted++) line += *counted == '\n';
    sl_set_place(reader->load, "line %zu", line);
    if (!read_geometry(reader)) return;
    if (done % 4096 == 0)
      sl_report_progress(reader->load, "parsing", (size_t)(counted - reader->text.start),
                         reader->text.size);
  }
}

bool sl_read_wkt(sl_load *load, sl_text text) {
  load->store->level.format = "WKT";
  load->store->level.rule = "every geometry";
  wkt_reader reader = {.load = load,
                       .text = text,
                       .at = text.start,
                       .geometry = g_string_new(""),
                       .type = types,
                       .geos = GEOS_init_r(),
                       .label = {.name = "", .layer = ""},
                       .rings = sl_rings_create()};
  GEOSContext_setErrorMessageHandler_r(reader.geos, note_complaint, &reader);
  reader.parser = GEOSWKTReader_create_r(reader.geos);
  read_geometries(&reader);
  GEOSWKTReader_destroy_r(reader.geos, reader.parser);
  GEOS_finish_r(reader.geos);
  sl_rings_destroy(&reader.rings);
  g_string_free(reader.geometry, true);
  return sl_sound(load);
}
