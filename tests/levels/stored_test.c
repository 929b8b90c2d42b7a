// What users have stored must open whole. maps/version1 holds what `convert` wrote in release
// 0.1.0, from the files of the same names beside that folder. Never write those again.
#include "compare.h"
#include "reading.h"

#include <stdio.h>

FIXTURE(stored, NULL, end_test);

TEST(stored, version_1_opens_as_the_level_that_it_came_from) {
  const char *sources[][2] = {{"cellar", "tmx"},
                              {"yard", "geojson"},
                              {"tiny", "geojson"},
                              {"caves", "ldtk"},
                              {"maze", "txt"}};
  for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
    const sl_level *source = open_level(formatted(MAPS "%s.%s", sources[i][0], sources[i][1]),
                                        OPTIONS(.coordinates = SL_LEVEL_FLAT));
    const char *path = formatted(MAPS "version1/%s.geojson", sources[i][0]);
    char *text = file_text(path);
    // That release spelled a nested 3 as 3.0, and stored it as text.
    char *decimal = strstr(text, "3.0}");
    if (decimal) memmove(decimal + 1, decimal + 3, strlen(decimal + 2));
    sl_level *stored = sl_level_read(text, strlen(text), path, NULL, NULL);
    CHECK(stored, "%s", path);
    const char *difference = scene_difference(source, stored);
    sl_level_destroy(stored);
    CHECK(!difference, "%s: %s differs", sources[i][0], difference);
  }
}

TEST(stored, small_coordinates_in_version_1_stay_flat) {
  const sl_level *level = open_level(MAPS "version1/tiny.geojson", NULL);
  CHECK(!level->projection.geographic && warns(level, "--coordinates degrees"));
  CHECK_TEXT(outlines(level),
             "POLYGON ((10 60, 10.0004 60, 10.0004 60.0002, 10 60.0002, 10 60))\n");
  CHECK(level->marker_count == 1 && !level->markers->is_light);
  CHECK(open_level(MAPS "tiny.geojson", NULL)->projection.geographic);
}

TEST(stored, small_flat_coordinates_stay_flat_through_convert) {
  const char *path = scratch_file("small.geojson", NULL);
  CHECK(
      sl_level_save(read_level("LINESTRING (5 5, 5.5 5.25)", NULL), SL_LEVEL_GEOJSON, path, NULL));
  CHECK_TEXT(outlines(open_level(path, NULL)), "LINESTRING (5 5, 5.5 5.25)\n");
  CHECK(!open_level(path, NULL)->projection.geographic);
}

static const char *converted(const sl_level *level) {
  const char *path = scratch_file("copy.geojson", NULL);
  remove(path);
  CHECK(sl_level_save(level, SL_LEVEL_GEOJSON, path, NULL));
  const char *difference = level_difference(level, open_level(path, NULL));
  CHECK(!difference, "%s differs in %s", difference, file_text(path));
  return file_text(path);
}

TEST(stored, geojson_keeps_features_as_they_were_written) {
  const char *features[] = {
      "{\"type\": \"Feature\", \"id\": \"w7\", \"properties\": {\"hp\": 50, \"code\": \"007\", "
      "\"color\": \"red\", \"room\": \"101\", \"loot\": [1,{\"a\":null}], \"note\": null}, "
      "\"geometry\": {\"type\": \"MultiLineString\", \"coordinates\": [[[0, 0], [9, 0]], [[0, 1], "
      "[9, 1]]]}}",
      ("{\"type\": \"Feature\", \"id\": 8, \"properties\": {\"solid\": false}, \"geometry\": "
       "{\"type\": \"Polygon\", \"coordinates\": [[[0, 0], [4, 0], [4, 4], [0, 0]]]}}"),
      "{\"type\": \"Feature\", \"properties\": {\"about\": \"no place\"}, \"geometry\": null}"};
  const char *text =
      converted(read_level(formatted("[%s, %s, %s]", features[0], features[1], features[2]), NULL));
  for (size_t i = 0; i < 3; i++) CHECK(strstr(text, features[i]), "%s", text);
}

TEST(stored, geojson_keeps_foreign_members) {
  const char *crs = "\"crs\": {\"type\":\"name\",\"properties\":{\"name\":\"EPSG:3857\"}}";
  const char *own = "\"_id\": \"5f\", \"tippecanoe\": {\"minzoom\":4}, \"bbox\": [0,0,9,0]";
  const char *line = "\"geometry\": {\"type\": \"LineString\", \"coordinates\": [[0, 0], [9, 0]]}";
  const sl_level *level = read_level(
      formatted("{\"name\": \"town\", %s, \"features\": [{%s, %s}]}", crs, own, line), NULL);
  const char *text = converted(level);
  CHECK(strstr(text, formatted("\"FeatureCollection\", \"name\": \"town\", %s", crs)), "%s", text);
  CHECK(strstr(text, formatted("\"Feature\", %s", own)), "%s", text);
  char losses[200];
  CHECK(!sl_level_geojson_losses(level, losses, sizeof losses));
  CHECK(sl_level_wkt_losses(level, losses, sizeof losses) && strstr(losses, "foreign members"));

  text = converted(read_level(formatted("{\"type\": \"Feature\", %s, %s}", crs, line), NULL));
  CHECK(strstr(text, formatted("\"FeatureCollection\", %s", crs)), "%s", text);
  CHECK(!strstr(strstr(text, "\"features\""), "crs"), "%s", text);
}

TEST(stored, properties_named_like_ours_survive) {
  const sl_level *level = read_level(
      "<map tilewidth='8' tileheight='8'><objectgroup name='Props'><properties>"
      "<property name='height' value='7'/></properties>"
      "<object id='3' name='box' type='crate' width='4' height='4'><properties>"
      "<property name='name' value='Bob'/><property name='layer' value='top'/>"
      "<property name='collides' value='false'/><property name='color' value='#80ff0000'/>"
      "</properties></object>"
      "<object x='9'><point/><properties><property name='radius' value='5'/></properties></object>"
      "</objectgroup></map>",
      OPTIONS(LAYER("Props")));
  CHECK(level->obstacle_count == 1 && level->obstacles->height == 7);
  CHECK(strstr(converted(level), "\"name\": \"Bob\""));
}

TEST(stored, each_format_names_what_it_loses) {
  char text[512];
  CHECK(sl_level_wkt_losses(open_level(MAPS "world/inn.tmx", NULL), text, sizeof text));
  CHECK_TEXT(
      text, "markers, shapes that are not solid, names, classes, ids, properties, layers, heights");
  CHECK(!sl_level_geojson_losses(open_level(MAPS "cellar.tmx", NULL), text, sizeof text));
  CHECK(sl_level_geojson_losses(open_level(MAPS "crypt.dd2vtt", NULL), text, sizeof text));
  CHECK_TEXT(text, "picture");
  CHECK(sl_level_geojson_losses(read_level("POINT Z (1 2 3)", NULL), text, sizeof text));
  CHECK_TEXT(text, "Z coordinates");
  const char *foreign =
      "{\"features\": [{\"type\": \"Feature\", \"serial\": 9007199254740993, "
      "\"geometry\": {\"type\": \"Point\", \"coordinates\": [0, 0], \"_type\": 1}}]}";
  CHECK(sl_level_geojson_losses(read_level(foreign, NULL), text, sizeof text));
  CHECK_TEXT(text, "last digits of whole numbers past 2^53, members \"_type\"");
  CHECK(!sl_level_geojson_losses(read_level(converted(open_level(MAPS "cellar.tmx", NULL)), NULL),
                                 text, sizeof text));
}

TEST(stored, a_grid_that_is_not_chosen_stays_open) {
  const char *grid =
      "{\"type\": \"Feature\", \"geometry\": null, \"properties\": {\"a\": false, "
      "\"tile_grid\": {\"position\": [0, 0], \"cell_size\": [1, 1], \"rows\": [\"#\"]}}}";
  const char *point =
      "{\"type\": \"Point\", \"coordinates\": [0, 0], \"properties\": {\"a\": true}}";
  const sl_level *level = read_level(formatted("[%s, %s]", grid, point), OPTIONS(PROPERTY("a")));
  CHECK(read_level(converted(level), NULL)->obstacle_count == 1);
}
