// WKT and GeoJSON.
#include "reading.h"

#include <string.h>

FIXTURE(geometry, NULL, end_test);

TEST(geometry, wkt_as_people_save_it) {
  CHECK_TEXT(outlines(open_level(MAPS "yard.wkt", NULL)),
             "POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0), (2 2, 4 2, 4 4, 2 2))\n"
             "LINESTRING (0.1 20, 1000 -2.5)\nPOINT (1 2)\n"
             "POLYGON ((20 0, 21 0, 21 1, 20 0))\nLINESTRING (5 5, 5 5)\n");
  const char *spellings[] = {
      "point(1 2)linestring(3 4,5 6)",
      "# Two things\nPointZM (1 2 3 4); -- first\nLINESTRING M (3 4 0,\n\n+5 6. 0)",
      "\"MULTIPOINT (1 2)\",\"srid=0;LINESTRING (3 4, 5 6)\"",
      "POINT (1 2) POLYGON EMPTY\n\xEF\xBB\xBFLINESTRING\t(3 4, 5 6)"};
  for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
    CHECK_TEXT(outlines(read_level(spellings[i], NULL)), "POINT (1 2)\nLINESTRING (3 4, 5 6)\n");
}

TEST(geometry, degenerate_shapes_load) {
  const sl_level *level =
      read_level("POLYGON ((1 1)) POLYGON ((0 0, 2 2)) POLYGON ((0 0, 2 2, 2 0, 0 2)) "
                 "LINESTRING (0 0, 1 0, 1 1, 0 0) LINEARRING (0 0, 1 0, 1 1)",
                 NULL);
  const size_t counts[] = {1, 2, 4, 3, 3};
  CHECK(level->obstacle_count == 5);
  for (size_t i = 0; i < 5; i++) {
    const sl_shape *shape = &level->obstacles[i].shape;
    CHECK(shape->count == counts[i] && shape->kind == (i < 3 ? SL_POLYGON : SL_LOOP));
    CHECK(sl_shape_check(shape) == SL_OK);
  }
  CHECK(warns(read_level("POLYGON EMPTY", NULL), "no obstacles"));
}

TEST(geometry, numbers_go_to_the_nearest_double) {
  const char *x = "0.500000000000000166533453693773481063544750213623046875000001";
  const char *y = "2.2250738585072011e-308";
  const char *texts[] = {formatted("POINT (%s %s)", x, y),
                         formatted("{\"type\": \"Point\", \"coordinates\": [%s, %s]}", x, y)};
  for (size_t i = 0; i < 2; i++) {
    sl_vec2 point = read_level(texts[i], NULL)->obstacles->shape.held[0];
    CHECK(point.x == 0x1.0000000000002p-1 && point.y == 0x0.fffffffffffffp-1022);
  }
}

TEST(geometry, geojson_properties_reach_obstacles_and_markers) {
  const sl_level *level = open_level(MAPS "yard.geojson", NULL);
  CHECK(level->obstacle_count == 4 && level->marker_count == 1);
  const sl_level_obstacle *all = level->obstacles;
  CHECK(all[0].options.room && all[0].options.layers == 5 && all[0].color == 0x80102030);
  CHECK(all[1].shape.radius == 2.5 && all[1].base == 1 && all[1].height == 12);
  CHECK_TEXT(all[1].texture, "wood");
  CHECK(all[2].options.one_way && all[2].options.moving && all[2].options.user == 2);
  CHECK_TEXT(drawing(&all[3]), "#.|.#|");
  const sl_level_marker *lamp = level->markers;
  CHECK(lamp->is_light && lamp->range == 30 && lamp->color == 0xFFFF0000);
  CHECK_TEXT(sl_level_find_property(lamp->properties, "sprite"), MAPS "art/lamp.png");
  CHECK(open_level(MAPS "yard.geojson", OPTIONS(LAYER("Walls")))->obstacle_count == 1);
}

TEST(geometry, every_geojson_document_in_a_file_is_read) {
  const char *point = "{\"Type\": \"point\", \"Coordinates\": [1, 2]}";
  CHECK(read_level(formatted("%s\n%s%s", point, point, point), NULL)->obstacle_count == 3);
  CHECK(read_level(formatted("[%s, null, %s]", point, point), NULL)->obstacle_count == 2);
}

TEST(geometry, unusable_properties_are_voiced) {
  const sl_level *level =
      read_level("{\"type\": \"Feature\", \"properties\": {\"height\": \"tall\", \"room\": true},"
                 "\"geometry\": {\"type\": \"LineString\", \"coordinates\": [[1, 2]]}}",
                 NULL);
  CHECK(warns(level, "\"height\" cannot be \"tall\"") && warns(level, "rooms"));
}

TEST(geometry, bad_files_are_named) {
  const char *point = "{\"type\": \"Feature\", \"properties\": {\"radius\": %s}, \"geometry\": "
                      "{\"type\": \"%s\", \"coordinates\": %s}}";
  const char *cases[][2] = {
      {"POINT (1 2)\nPOLYGON ((0 0, 1 1", "text: line 2, column 19: the WKT is cut off"},
      {"POINT (1 2) junk", "line 1, column 13: bad WKT"},
      {"POINT (1 2))", "found \")\""},
      {"POLYGN ((0 0, 1 1))", "found \"POLYGN\""},
      {"LINESTRING (0 0, nan 1)", "finite number"},
      {"LINESTRING (0 0, 1,5 2)", "a finite number for y"},
      {"\n\nPOINT (1e16 0)", "line 3: the point (1e+16, 0) is too large"},
      {"POLYGON (0 0, 1 1)", "line 1, column 10: bad WKT"},
      {"POINT (0 0) \x1B[2J", "found \" [2J\""},
      {formatted(point, "-1", "Point", "[0, 0]"), "feature 1: the radius -1 is negative"},
      {formatted(point, "\"big\"", "Point", "[0, 0]"), "\"radius\" should be a number"},
      {formatted(point, "1", "Point", "[0]"), "expected a position"},
      {formatted(point, "1", "Polygon", "[[0, 0], [1, 1]]"), "expected a position"},
      {formatted(point, "1", "Blob", "[]"), "\"Blob\""},
      {"{\"type\": \"Feature\",\n \"geometry\": {", "line 2, column 14: the JSON is cut off"},
      {"{\"type\": \"Feature\"} ]", "line 1, column 21"},
      {"// A level\n{\"type\": \"Feature\"}", "line 2, column 1: JSON or XML starts here"},
      {"{\"type\": \"Feature\",}", "bad JSON"},
      {"{\"name\": \"a package\"}", "not a level"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect_refusal(cases[i][0], NULL, SL_LEVEL_MALFORMED, cases[i][1]);
  expect_refusal(repeated("GEOMETRYCOLLECTION (", 100000), NULL, SL_LEVEL_LIMIT,
                 "nested too deeply");
  expect_refusal(repeated("[", 100000), NULL, SL_LEVEL_LIMIT, "nested too deeply");
  expect_refusal(formatted("[%s]", repeated("{},", 5000000)), NULL, SL_LEVEL_LIMIT, "MB of memory");
}
