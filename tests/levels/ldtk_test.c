#include "reading.h"

#include <string.h>

FIXTURE(ldtk, NULL, end_test);

#define CAVES MAPS "caves.ldtk"

TEST(ldtk, opens_the_first_level_in_its_own_pixels) {
  const sl_level *level = open_level(CAVES, NULL);
  CHECK(strcmp(level->name, "Upper/Entry") == 0 && level->level_count == 3 &&
        warns(level, "--level"));
  CHECK(level->obstacle_count == 2);
  const sl_level_obstacle *rock = level->obstacles;
  CHECK_TEXT(drawing(rock), "##.|#..|", "water is open");
  CHECK(rock->position.x == 4 && rock->color == 0xFF804020 && strcmp(rock->name, "rock") == 0);
  CHECK(level->obstacles[1].height == 6 &&
        strstr(outlines(level), "((40 0, 48 0, 48 4, 40 4, 40 0))"));
  const sl_level_marker *player = sl_level_find_marker(level, "Player");
  CHECK(player && player->position.x == 12 && player->position.y == 12);
  CHECK_TEXT(sl_level_find_property(player->properties, "lives"), "3");
}

TEST(ldtk, old_sparse_levels_in_files_of_their_own) {
  const sl_level *levels[] = {open_level(CAVES, OPTIONS(.level = "lower/hall")),
                              open_level(CAVES, OPTIONS(.level = "2")),
                              open_level(MAPS "caves/Hall.ldtkl", NULL)};
  for (size_t i = 0; i < 3; i++) {
    CHECK_TEXT(drawing(levels[i]->obstacles), ".#|..|");
    CHECK(levels[i]->markers->position.x == 4 && levels[i]->markers->position.y == 4);
  }
  const sl_level *lone =
      open_level(scratch_file("Hall.ldtkl", file_text(MAPS "caves/Hall.ldtkl")), NULL);
  CHECK(strcmp(drawing(lone->obstacles), ".#|#.|") == 0 && warns(lone, "is missing"));
}

TEST(ldtk, tagged_tiles_count_where_there_is_no_int_grid) {
  CHECK_TEXT(drawing(open_level(CAVES, OPTIONS(.level = "Upper/Hall"))->obstacles), ".#|");
}

TEST(ldtk, walls_on_a_layer_that_is_left_out_are_voiced) {
  const char *layer = "\"__type\": \"IntGrid\", \"layerDefUid\": 1, \"__gridSize\": 8, \"__cWid\": "
                      "1, \"__cHei\": 1, \"intGridCsv\": [1]";
  const sl_level *level = read_level(
      formatted("{\"defs\": {\"layers\": [{\"intGridValues\": [{\"identifier\": \"wall\"}]}]}, "
                "\"levels\": [{\"layerInstances\": ["
                "{\"__identifier\": \"Collisions\", %s}, {\"__identifier\": \"Terrain\", %s}]}]}",
                layer, layer),
      NULL);
  CHECK(level->obstacle_count == 1 && warns(level, "\"wall\" on layer \"Terrain\""));
}

TEST(ldtk, options_choose_values_and_layers) {
  CHECK_TEXT(drawing(open_level(CAVES, OPTIONS(PROPERTY("Water")))->obstacles), "..#|..#|");
  CHECK_TEXT(drawing(open_level(CAVES, OPTIONS(PROPERTY("2")))->obstacles), "..#|..#|");
  CHECK(open_level(CAVES, OPTIONS(LAYER("Biomes")))->obstacles->tiles.cell_size.x == 32);
  expect_refusal(file_text(CAVES), OPTIONS(.level = "Hall"), SL_LEVEL_CHOICE,
                 "more than one level");
  expect_refusal(file_text(CAVES), OPTIONS(.level = "3"), SL_LEVEL_CHOICE,
                 "--level: \"Upper/Entry\"");
}

TEST(ldtk, bad_files_are_named) {
  const char *linked =
      "{\"defs\": {}, \"levels\": [{\"identifier\": \"A\", \"externalRelPath\": \"%s\"}]}";
  expect_refusal(formatted(linked, "gone.ldtkl"), NULL, SL_LEVEL_IO, "level \"A\": its level file");
  const char *itself = scratch_file("self.ldtk", formatted(linked, "self.ldtk"));
  expect_refusal(formatted(linked, itself), NULL, SL_LEVEL_MALFORMED,
                 "self.ldtk: expected an LDtk level");
  const char *grid = "{\"layerInstances\": [{\"__type\": \"IntGrid\", \"__gridSize\": 8, "
                     "\"__cWid\": %d, \"__cHei\": 1000, %s}]}";
  expect_refusal(formatted(grid, 1, "\"intGridCsv\": [1]"), NULL, SL_LEVEL_MALFORMED,
                 "wrong length");
  expect_refusal(formatted(grid, 1, "\"intGrid\": [{\"coordId\": 1000}]"), NULL, SL_LEVEL_LIMIT,
                 "\"coordId\" is 1000");
  expect_refusal(formatted(grid, 1000000, "\"intGrid\": []"), NULL, SL_LEVEL_LIMIT, "too large");
}
