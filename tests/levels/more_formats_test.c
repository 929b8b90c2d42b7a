// Tables with WKT, longitude and latitude, Universal VTT and pictures.
#include "compare.h"
#include "reading.h"

#include <stdio.h>

FIXTURE(formats, NULL, end_test);

TEST(formats, a_table_has_a_feature_a_row) {
  const sl_level *level = open_level(MAPS "fences.csv", NULL);
  CHECK_TEXT(level->format, "CSV with WKT");
  CHECK(level->obstacle_count == 2 && level->obstacles->height == 2.5);
  CHECK_TEXT(level->obstacles[1].name, "fence, \"low\"");
  CHECK(strcmp(level->objects[1].id, "2") == 0 && sl_level_find_start(level)->position.x == 6);
}

TEST(formats, tables_as_people_save_them) {
  const char *spellings[] = {
      "WKT,name\n\"LINESTRING (0 0,9 4)\",a\n",
      "name;geom\na;LINESTRING (0 0, 9 4)\n;\n",
      "sep=;\nMy walls;;\n\n\"name\";\"geom\"\n\"a\";\"LINESTRING (0 0, 9 4)\"",
      "point_id\tname\tthe shape\n1\ta\tLINESTRING (0 0, 9 4)\n",
      "name, geometry\na, LINESTRING (0 0, 9 4)\n",
      "name;geom\na;SRID=3857;LINESTRING (0 0, 9 4)\n",
      "name,centre,outline\na,POINT (4 2),\"LINESTRING (0 0,9 4)\"\n",
      "name,box,WKT\na,\"POLYGON ((0 0,9 0,9 4,0 4,0 0))\",\"LINESTRING (0 0,9 4)\"\n",
      "name,note,geom\na,Point (north),\"LINESTRING (0 0,9 4)\"\n",
      ",name,geometry\n0,b,None\n1,a,\"LINESTRING (0 0,9 4)\"\n2,c,NA\n3,d,\\N\n",
      formatted("name,wkt\n%sa,\"LINESTRING (0 0,9 4)\"\n", repeated("b,\n", 50)),
      "name,note,wkt\na,\"two\nlines\",\"LINESTRING (0 0,\n9 4)\"\n"};
  for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
    const sl_level *level = read_level(spellings[i], NULL);
    CHECK_TEXT(outlines(level), "LINESTRING (0 0, 9 4)\n", "%s", spellings[i]);
    CHECK_TEXT(level->obstacles->name, "a", "%s", spellings[i]);
  }
  CHECK(read_level("7,\"POINT (1 2)\"\n8,\"POINT (3 4)\"\n", NULL)->obstacle_count == 2);
  CHECK(read_level("wkt\nPOINT (1 2)\n", NULL)->obstacle_count == 1);
  const char *bad[][2] = {{"2,POINT (1 x)", "line 3: bad WKT"},
                          {"2,\"POINT (1 2", "line 3: the table is cut off"},
                          {"2,POINT (1 2),3", "line 3: the row has 3 fields"}};
  for (size_t i = 0; i < 3; i++)
    expect_refusal(formatted("id,wkt\n1,POINT (0 0)\n%s", bad[i][0]), NULL, SL_LEVEL_MALFORMED,
                   bad[i][1]);
}

TEST(formats, near_misses_are_named) {
  const char *cases[][2] = {
      {"id,WKT\n1,\"CIRCULARSTRING (0 0,1 1,2 0)\"", "line 2: bad WKT"},
      {"x1,y1,x2,y2\n0,0,10,0\n10,0,10,10\n", "no column holds WKT"},
      {"{\"type\": \"Topology\", \"arcs\": []}", "TopoJSON"},
      {"{\"features\": [{\"geometry\": {\"rings\": []}}]}", "Esri"},
      {"return {\n  version = \"1.2\",\n  data = {\n  0, 0, 1\n  }\n}", "a script"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "Git LFS"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect_refusal(cases[i][0], NULL, SL_LEVEL_MALFORMED, cases[i][1]);
}

TEST(formats, degrees_become_metres_with_north_up) {
  const sl_level *level = open_level(MAPS "tiny.geojson", NULL);
  // At 60 degrees north, WGS 84 has 55,800 m in a degree east and 111,412 m in a degree north.
  CHECK_NEAR(level->objects->size.x, 0.0004 * 55800, 0.001);
  CHECK_NEAR(level->objects->size.y, 0.0002 * 111412, 0.001);
  CHECK(level->markers->position.y < level->objects->position.y);
  sl_vec2 start = sl_level_unproject(level->projection, level->markers->position);
  CHECK(start.x == 10.0002 && start.y == 60.0003);
  CHECK_TEXT(outlines(level),
             "POLYGON ((10 60, 10.0004 60, 10.0004 60.0002, 10 60.0002, 10 60))\n");
}

TEST(formats, only_what_fits_is_taken_for_degrees) {
  const char *lines[] = {"[-0.1, 51.5], [0.1, 51.6]", "[0, 0], [0.5, 0.5]", "[10, 10], [12, 10]",
                         "[200, 5], [200.5, 5]"};
  const char *form = "{\"type\": \"LineString\", \"coordinates\": [%s]}";
  for (size_t i = 0; i < 4; i++)
    CHECK(read_level(formatted(form, lines[i]), NULL)->projection.geographic == (i == 0));
  const sl_level_options *degrees = OPTIONS(.coordinates = SL_LEVEL_DEGREES);
  CHECK(read_level(formatted(form, lines[2]), degrees)->projection.geographic);
  expect_refusal(formatted(form, lines[3]), degrees, SL_LEVEL_CHOICE, "cannot be longitude");
  CHECK(!read_level("LINESTRING (10 60, 10.1 60)", NULL)->projection.geographic);
  CHECK(read_level("SRID=4326;LINESTRING (10 60, 10.1 60)", NULL)->projection.geographic);
  CHECK(read_level("id,wkt\n1,\"LINESTRING (10 60, 10.1 60)\"", NULL)->projection.geographic);
  CHECK(
      !read_level("id;wkt\n1;SRID=3857;LINESTRING (10 60, 10.1 60)", NULL)->projection.geographic);
  CHECK(read_level("SRID=4258;LINESTRING (10 60, 10.1 60)", NULL)->projection.geographic);
}

TEST(formats, universal_vtt_is_in_the_pixels_of_its_picture) {
  const sl_level *level = open_level(MAPS "crypt.dd2vtt", NULL);
  CHECK_TEXT(outlines(level), "LINESTRING (150 100, 150 150, 50 150, 50 50, 150 50)\n"
                              "LINESTRING (200 50, 225 50, 225 75, 200 75, 200 50)\n"
                              "LINESTRING (150 50, 150 100)\n");
  CHECK(strcmp(level->obstacles[2].name, "door") == 0 && level->obstacles[2].options.moving);
  CHECK(!level->objects[3].solid && level->objects[3].shape.count == 2, "the open door");
  const sl_level_marker *light = sl_level_find_marker(level, "light");
  CHECK(light->is_light && light->range == 100 && light->color == 0xFFECCD8B);
  CHECK(level->picture_size == 67 && memcmp(level->picture, "\x89PNG", 4) == 0);
  expect_refusal("{\"line_of_sight\": []}", NULL, SL_LEVEL_MALFORMED, "pixels_per_grid");
  expect_refusal("{\"resolution\": {\"pixels_per_grid\": 9}, \"line_of_sight\": [[{\"x\": 1}]]}",
                 NULL, SL_LEVEL_MALFORMED, "item 1 of \"line_of_sight\": expected a point");
}

TEST(formats, a_picture_is_traced) {
  CHECK_TEXT(outlines(open_level(MAPS "plan.png", NULL)),
             "POLYGON ((9 1, 9 7, 1 7, 1 1, 9 1), (6 5, 6 3, 3 3, 3 5, 6 5))\n");
  sl_trace_channel light = SL_TRACE_LIGHTNESS;
  CHECK(open_level(MAPS "plan.png", OPTIONS(.trace_channel = &light))->obstacle_count == 2);
  CHECK(strstr(open_level(MAPS "../placement/flips.png", NULL)->rule, "opaque pixels"));
}

TEST(formats, broken_and_huge_pictures_are_named) {
  char bytes[512];
  FILE *file = fopen(MAPS "plan.png", "rb");
  size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  sl_level_error error;
  for (size_t cut = 4; cut < size - 12; cut += 5)
    CHECK(!sl_level_read(bytes, cut, "cut", NULL, &error) && strstr(error.message, "cut: the PNG"));
  bytes[17] = bytes[21] = 1;
  CHECK(!sl_level_read(bytes, size, "huge", NULL, &error) && error.fault == SL_LEVEL_LIMIT);
}

TEST(formats, columns_that_share_a_name_are_all_kept) {
  const sl_level *level = read_level("name,wkt,name\ngate,\"LINESTRING (0 0,9 4)\",Elm St\n", NULL);
  CHECK_TEXT(level->objects->name, "gate");
  CHECK_TEXT(sl_level_find_property(level->objects->properties, "name_3"), "Elm St");
}

TEST(formats, a_png_may_not_unpack_to_far_more_than_its_pixels) {
  enum { BLOCKS = 5, BLOCK = 5 + 0xFFFF };
  // One grey pixel, and then the start of the zeros, in blocks that are stored as they are.
  static const char start[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\0\0\0\0"
                              "CRC."
                              "\0\x05\0\x1A"
                              "IDAT\x78\x01";
  static const char end[] = "SUM.CRC.\0\0\0\0IENDCRC.";
  static char png[sizeof start + (size_t)BLOCKS * BLOCK + sizeof end];
  memcpy(png, start, sizeof start);
  char *at = png + sizeof start - 1;
  for (int i = 1; i <= BLOCKS; i++, at += BLOCK)
    memcpy(at, (const char[]){(char)(i == BLOCKS), '\xFF', '\xFF'}, 3);
  memcpy(at, end, sizeof end);
  sl_level_error error;
  CHECK(!sl_level_read(png, sizeof png, "padded.png", NULL, &error));
  CHECK(strstr(error.message, "more than its 1 x 1 pixels"), "%s", error.message);
}
