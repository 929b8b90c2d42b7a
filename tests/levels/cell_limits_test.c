// The limits on cells, with a load whose limits are small enough to reach quickly.
#include "formats/formats.h"
#include "reading.h"

FIXTURE(cell_limits, NULL, end_test);

#define TILES(name) "<layer name='" name "'><data encoding='csv'>1,0,2,0</data></layer>"

static sl_level *read_with_room_for_one_layer(const char *layers, sl_level_error *error) {
  const char *text =
      formatted("<map width='2' height='2' tilewidth='8' tileheight='8'>%s</map>", layers);
  sl_load load;
  sl_bytes bytes;
  CHECK(sl_load_begin(&load, "map", NULL) && sl_copy_bytes(&load, text, strlen(text), &bytes));
  load.solid_cells_left = load.spare_cells_left = 4;
  sl_read_level(&load, bytes);
  return sl_load_end(&load, error);
}

TEST(cell_limits, decoration_does_not_count) {
  sl_level_error error;
  sl_level *level = read_with_room_for_one_layer(TILES("A") TILES("B") TILES("Walls"), &error);
  CHECK(level, "%s", error.message);
  CHECK_TEXT(drawing(level->obstacles), "#.|#.|");
  CHECK(sl_level_tile_at(level->obstacles, 2) == 2 && level->layers[1].items == 2);
  CHECK(level->layers[0].chunk_count == 1 && level->layers[1].chunk_count == 0);
  CHECK(warns(level, "layer \"B\" block nothing, and are left out"));
  sl_level_destroy(level);
}

TEST(cell_limits, solid_layers_do) {
  sl_level_error error;
  CHECK(!read_with_room_for_one_layer(TILES("Walls") TILES("Obstacles"), &error));
  CHECK(error.fault == SL_LEVEL_LIMIT && strstr(error.message, "all solid layers"));
}

TEST(cell_limits, too_many_in_all_are_refused_before_any_is_unpacked) {
  expect_refusal(formatted("<map width='8192' height='8192' tilewidth='8' tileheight='8'>%s</map>",
                           repeated("<layer><data/></layer>", 17)),
                 NULL, SL_LEVEL_LIMIT, "all layers together");
}

// In these, the error would be about the broken data if that were reached.

TEST(cell_limits, walls_past_the_limit_are_refused_before_the_other_layers_are_unpacked) {
  sl_level_error error;
  CHECK(!read_with_room_for_one_layer(
      TILES("Walls") TILES("Obstacles") "<layer><data>broken</data></layer>", &error));
  CHECK(strstr(error.message, "all solid layers"), "%s", error.message);
}

TEST(cell_limits, walls_that_a_later_collision_layer_makes_art_do_not_count) {
  sl_level_error error;
  sl_level *level =
      read_with_room_for_one_layer(TILES("Walls") TILES("Obstacles") TILES("Collisions"), &error);
  CHECK(level, "%s", error.message);
  sl_level_destroy(level);
}

TEST(cell_limits, stored_layers_are_measured_before_any_is_unpacked) {
  const char *layer = "{\"chunks\": [{\"columns\": 8192, \"rows\": 8192, \"numbers\": \"?\"}]},";
  expect_refusal(
      formatted("{\"features\": [], \"sightline\": {\"layers\": [%s {}]}}", repeated(layer, 4)),
      NULL, SL_LEVEL_LIMIT, "MB of memory");
}

TEST(cell_limits, ldtk_levels_are_measured_before_any_is_filled) {
  const char *level = "{\"layerInstances\": [{\"__cWid\": 8192, \"__cHei\": 8192, "
                      "\"__gridSize\": 8, \"__type\": \"IntGrid\", \"intGridCsv\": \"?\"}]}";
  expect_refusal(formatted("{\"defs\": {}, \"levels\": [%s %s]}",
                           repeated(formatted("%s,", level), 16), level),
                 OPTIONS(.in_world = true), SL_LEVEL_LIMIT, "all layers together");
}
