// Puts each question in cases/ to the tool. A line has an id, an op, its arguments, its shapes
// (WKT, or {"circle": [x, y, radius]}) and the exact answer. A cone is [centre, width] in degrees.
#include "shell.h"

#include <glib.h>

TOOL_SUITE(cases);

static bool is_circle(json_t *shape) { return json_is_object(shape); }

static void append_feature(GString *text, json_t *shape) {
  if (is_circle(shape)) {
    g_string_append_printf(text,
                           "{\"type\":\"Feature\",\"properties\":{\"radius\":%.17g},\"geometry\":"
                           "{\"type\":\"Point\",\"coordinates\":[%.17g,%.17g]}}",
                           number_at(shape, "circle.2"), number_at(shape, "circle.0"),
                           number_at(shape, "circle.1"));
    return;
  }
  const char *wkt = json_string_value(shape);
  GString *rings = g_string_new(strchr(wkt, '('));
  static const char *const changes[][2] = {{"), (", ")|("}, {", ", "]|["}, {" ", ","}, {"|", ","}};
  for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
    g_string_replace(rings, changes[i][0], changes[i][1], 0);
  g_string_replace(rings, "),(", "]],[[", 0);
  g_strdelimit(g_strdelimit(rings->str, "(", '['), ")", ']');
  g_string_append_printf(text,
                         "{\"type\":\"Feature\",\"properties\":{},\"geometry\":"
                         "{\"type\":\"%s\",\"coordinates\":[%s]}}",
                         *wkt == 'P' ? "Polygon" : "LineString", rings->str);
  g_string_free(rings, true);
}

/// Appends shapes as one argument: WKT, or GeoJSON if one is a circle.
static void append_shapes(GString *line, json_t *shapes, size_t first, size_t end) {
  bool round = false;
  for (size_t i = first; i < end; i++) round |= is_circle(json_array_get(shapes, i));
  g_string_append(line, round ? " '{\"type\":\"FeatureCollection\",\"features\":[" : " '");
  for (size_t i = first; i < end; i++) {
    if (i > first) g_string_append(line, round ? "," : "\n");
    if (round) append_feature(line, json_array_get(shapes, i));
    else g_string_append(line, json_string_value(json_array_get(shapes, i)));
  }
  g_string_append(line, round ? "]}'" : "'");
}

static void append_point(GString *line, json_t *question, const char *key, const char *flag) {
  if (!json_object_get(question, key)) return;
  sl_vec2 p = point_at(question, key);
  g_string_append_printf(line, " %s %.17g,%.17g", flag, p.x, p.y);
}

static json_t *answer_to(json_t *question, const char *command) {
  GString *line = g_string_new("sightline ");
  g_string_append(line, command);
  json_t *shapes = at(question, "shapes");
  size_t split = strcmp(command, "overlap") == 0;
  if (split) append_shapes(line, shapes, 0, 1);
  append_shapes(line, shapes, split, json_array_size(shapes));
  append_point(line, question, "from", strcmp(command, "light") == 0 ? "--at" : "--from");
  append_point(line, question, "dir", "--dir");
  append_point(line, question, "to", "--to");
  if (json_object_get(question, "range"))
    g_string_append_printf(line, " --range %.17g", number_at(question, "range"));
  if (json_object_get(question, "radius"))
    g_string_append_printf(line, " --radius %.17g", number_at(question, "radius"));
  if (json_object_get(question, "cone"))
    g_string_append_printf(line, " --angle %.17g --fov %.17g", number_at(question, "cone.0"),
                           number_at(question, "cone.1"));
  json_t *answer = ask_in_process(g_string_append(line, " --json")->str);
  g_string_free(line, true);
  return answer;
}

static bool is_near(sl_vec2 p, sl_vec2 q) {
  return hypot(p.x - q.x, p.y - q.y) <= 1e-9 + 1e-13 * hypot(q.x, q.y);
}

static bool all_among(json_t *points, json_t *others) {
  for (size_t i = 0; i < json_array_size(points); i++) {
    bool found = false;
    for (size_t k = 0; k < json_array_size(others); k++)
      found |=
          is_near(point_at(json_array_get(points, i), ""), point_at(json_array_get(others, k), ""));
    if (!found) return false;
  }
  return true;
}

static double area_inside(json_t *points) {
  double twice = 0;
  for (size_t i = 2; i < json_array_size(points); i++) {
    sl_vec2 o = point_at(points, "0"), a = point_at(json_array_get(points, i - 1), ""),
            b = point_at(json_array_get(points, i), "");
    twice += (a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x);
  }
  return twice / 2;
}

static bool visibility_agrees(json_t *question) {
  json_t *answer = answer_to(question, "light"), *shapes = at(question, "shapes");
  bool curved = json_object_get(question, "range");
  for (size_t i = 0; i < json_array_size(shapes); i++)
    curved |= is_circle(json_array_get(shapes, i));
  double area = number_at(question, "expect.area");
  return fabs(number_at(answer, "area") - area) <= fmax(1e-7, 1e-8 * area) &&
         fabs(area_inside(at(answer, "points")) - area) <=
             fmax(1e-7, (curved ? 1e-2 : 1e-8) * area);
}

static bool ray_agrees(json_t *question) {
  json_t *hit = at(answer_to(question, "cast"), "hit"), *expected = at(question, "expect");
  if (json_is_null(hit) || json_is_null(expected)) return json_equal(hit, expected);
  return is_near(point_at(hit, "point"), point_at(expected, "point"));
}

static bool path_agrees(json_t *question) {
  json_t *answer = answer_to(question, "path"), *expected = at(question, "expect");
  json_t *points = at(answer, "points");
  sl_vec2 end = point_at(json_array_get(points, json_array_size(points) - 1), "");
  return json_equal(at(answer, "arrives"), at(expected, "arrives")) &&
         is_near(end, point_at(question, json_object_get(expected, "end") ? "expect.end" : "to")) &&
         (!json_object_get(expected, "length") ||
          fabs(number_at(answer, "length") / number_at(expected, "length") - 1) < 1e-7);
}

static bool agrees(json_t *question) {
  const char *op = json_string_value(at(question, "op"));
  json_t *expected = at(question, "expect");
  if (strcmp(op, "visibility") == 0) return visibility_agrees(question);
  if (strcmp(op, "path") == 0) return path_agrees(question);
  if (strcmp(op, "ray") == 0) return ray_agrees(question);
  json_t *found = at(answer_to(question, strcmp(op, "sees") == 0 ? "sees" : "overlap"), op);
  if (strcmp(op, "crossings") != 0) return json_equal(found, expected);
  return json_array_size(found) <= json_array_size(expected) && all_among(found, expected) &&
         all_among(expected, found);
}

static void check_cases(const char *path) {
  char **lines = g_strsplit(read_file(path), "\n", 0);
  size_t count = g_strv_length(lines) - 1;
  CHECK(count > 0);
  for (size_t i = 0; i < count; i++) CHECK(agrees(parse(lines[i])), "%s", lines[i]);
  g_strfreev(lines);
}

#define CASES PROJECT_DIR "/tests/tool/cases/"

TEST(cases, faults_reported_in_other_libraries) { check_cases(CASES "reported.jsonl"); }
TEST(cases, degenerate) { check_cases(CASES "degenerate.jsonl"); }
TEST(cases, paths) { check_cases(CASES "paths.jsonl"); }
