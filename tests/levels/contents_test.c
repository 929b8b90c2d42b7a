// What a level keeps besides its walls: objects, tile numbers, worlds and classes.
#include "reading.h"

#include <sys/stat.h>

FIXTURE(contents, NULL, end_test);

static const char *property(const sl_level_object *object, const char *name) {
  const char *value = sl_level_find_property(object->properties, name);
  return value ? value : "(none)";
}

TEST(contents, every_object_is_kept) {
  const sl_level *level = read_level(
      "<map tilewidth='8' tileheight='8'><objectgroup name='Walls'><object width='1' height='1'/>"
      "</objectgroup><objectgroup name='Things' offsetx='100'>"
      "<object id='5' type='chest' x='20' y='20' width='8' height='6' rotation='90'/>"
      "<object id='6' width='2' height='2'><ellipse/></object></objectgroup></map>",
      NULL);
  CHECK(level->object_count == 3 && level->obstacle_count == 1 && level->obstacles->object == 0);
  const sl_level_object *chest = &level->objects[1];
  CHECK(!*chest->name && !chest->solid && strcmp(chest->id, "5") == 0);
  CHECK(strcmp(chest->class_name, "chest") == 0 && strcmp(chest->layer, "Things") == 0);
  CHECK(sl_shape_area(&chest->shape) == 48 && chest->size.x == 8 && chest->angle == SL_PI / 2);
  CHECK(chest->position.x == 117 && chest->position.y == 24);
  CHECK(level->objects[2].shape.radius == 1 && sl_level_find_marker(level, "chest")->object == 1);
}

TEST(contents, cells_keep_their_tile_numbers) {
  const sl_level *level = open_level(MAPS "cellar.tmx", NULL);
  const uint32_t numbers[] = {1, 1, 1, 1, 1, 3, 4, 2, 1, 0, 0, 0};
  CHECK(memcmp(level->layers->chunks->tile_numbers, numbers, sizeof numbers) == 0);
  CHECK(sl_level_tile_at(level->obstacles, 4) == 1 && sl_level_tile_at(level->obstacles, 12) == 0);
  CHECK(sl_level_tile_at(&level->obstacles[1], SL_NO_CELL) == 2);
  const sl_level_tile *brick = sl_level_find_tile(level, level->obstacles, 1);
  CHECK(brick->solid && sl_level_find_property(brick->properties, "collides"));
  CHECK(!sl_level_find_tile(level, level->obstacles, 5));
  CHECK(sl_level_layer_tile(level->layers, 1) == brick && !sl_level_layer_tile(level->layers, 0));

  CHECK(sl_level_tile_at(open_level(MAPS "encodings.tmx", NULL)->obstacles, 0) != 0);
  CHECK(sl_level_tile_at(read_level("0,7\n0,0", NULL)->obstacles, 1) == 7);
  CHECK(sl_level_tile_at(read_level("-1,7\n0,0", NULL)->obstacles, 1) == 8);
  CHECK(sl_level_tile_at(read_level("#.", NULL)->obstacles, 0) == '#');
  CHECK(sl_level_tile_at(open_level(MAPS "caves.ldtk", OPTIONS(.level = "1"))->obstacles, 1) == 6);

  sl_level_art art = open_level(MAPS "world/field-2-1.tmx", NULL)->layers->tiles->art;
  CHECK_TEXT(art.path, MAPS "world/art/field.png");
  CHECK(art.x == 11 && art.y == 11 && art.width == 8);
}

TEST(contents, a_project_gives_classes_their_defaults) {
  const sl_level *level = open_level(MAPS "world/inn.tmx", NULL);
  const sl_level_object *all = level->objects;
  CHECK(all[0].solid && !all[1].solid && !all[2].solid && level->obstacles->height == 3);
  CHECK_TEXT(property(&all[0], "hp"), "2");
  CHECK_TEXT(property(&all[0], "body"), "{\"solid\":true,\"mass\":5}");
  CHECK_TEXT(property(&all[1], "hp"), "10");
  CHECK_TEXT(property(&all[1], "body"), "{\"solid\":false,\"mass\":1}");
  CHECK_TEXT(sl_level_find_property(level->properties, "music"), "jig");
  CHECK(open_level(MAPS "world/inn.tmx", OPTIONS(PROPERTY("body.mass=5")))->obstacle_count == 1);

  const char *moved = scratch_file("inn.tmx", file_text(MAPS "world/inn.tmx"));
  CHECK_TEXT(property(&open_level(moved, NULL)->objects[1], "hp"), "(none)");
  level = open_level(moved, OPTIONS(.project = MAPS "world/town.tiled-project"));
  CHECK_TEXT(property(&level->objects[1], "hp"), "10");
}

TEST(contents, a_tiled_world_puts_its_maps_in_their_places) {
  const char *path = MAPS "world/town.world";
  CHECK_TEXT(outlines(open_level(path, NULL)),
             "POLYGON ((-100 50, -96 50, -96 54, -100 54, -100 50))\n"
             "POLYGON ((48 0, 48 8, 40 8, 40 0, 48 0))\n");
  const sl_level *inn = open_level(path, OPTIONS(.level = "inn"));
  CHECK(inn->level_count == 2 && inn->place.position.x == -100 && inn->objects->position.x == 2);
  CHECK(open_level(path, OPTIONS(.level = "inn", .in_world = true))->objects->position.x == -98);
  expect_refusal("{\"maps\": [{\"fileName\": \"gone.tmx\"}]}", NULL, SL_LEVEL_IO, "its map");
  expect_refusal("{\"patterns\": [{\"regexp\": \"(\"}]}", NULL, SL_LEVEL_MALFORMED, "pattern 1");
  expect_refusal("{\"patterns\": [{\"regexp\": \"(.*)*(.)!\"}]}", NULL, SL_LEVEL_LIMIT,
                 "repeats a group");
  expect_refusal(formatted("{\"patterns\": [{\"regexp\": \"(.)(.)%s!\"}]}", repeated(".*", 11)),
                 NULL, SL_LEVEL_LIMIT, "more than 10 repeats");
  expect_refusal("{\"maps\": [{\"fileName\": \"world/town.world\"}]}", NULL, SL_LEVEL_MALFORMED,
                 "a Tiled world, not a map");
}

#define ONE_WALL                                                                                   \
  "<map tilewidth='8' tileheight='8'><objectgroup name='Walls'>"                                   \
  "<object type='rock' width='4' height='4'/></objectgroup></map>"

// `expression` is spelled as in JSON.
static const sl_level *open_world_of(const char *expression) {
  const char *world = formatted("{\"patterns\": [{\"regexp\": \"%s\"}], \"properties\": "
                                "[{\"name\": \"season\", \"value\": \"winter\"}]}",
                                expression);
  return open_level(scratch_file("all.world", world), NULL);
}

TEST(contents, hidden_files_and_folders_are_no_maps_or_projects) {
  scratch_file("map-1-2.tmx", ONE_WALL);
  scratch_file(".map-1-2.tmx.swp", "an editor's");
  scratch_file("._game.tiled-project", "a Mac's");
  CHECK(mkdir(scratch_file("map-3-4", NULL), 0700) == 0);
  CHECK(open_world_of("map-(\\\\d+)-(\\\\d+)")->level_count == 1);
}

TEST(contents, a_world_keeps_its_properties) {
  scratch_file("map-1-2.tmx", ONE_WALL);
  const char *season = sl_level_find_property(open_world_of("(1)-(2)")->properties, "season");
  CHECK(season && strcmp(season, "winter") == 0);
}

TEST(contents, a_pattern_is_not_tried_on_a_name_that_could_take_too_long) {
  scratch_file("1-2.tmx", ONE_WALL);
  scratch_file(formatted("%s_3_-4.tmx", repeated("a", 200)), ONE_WALL);
  const sl_level *level = open_world_of(".*.*.*.*.*.*(\\\\d+)-(\\\\d+)");
  CHECK(level->level_count == 1 && warns(level, "too long to try"));
  level = open_world_of(".*_(-?\\\\d+)_(-?[0-9]+)\\\\.tmx");
  CHECK(level->level_count == 1 && level->warning_count == 0);
}

TEST(contents, an_ldtk_level_knows_its_place) {
  CHECK(open_level(MAPS "caves.ldtk", NULL)->place.position.x == 512);
  const sl_level *world = open_level(MAPS "caves.ldtk", OPTIONS(.in_world = true));
  CHECK(world->obstacle_count == 3 && world->obstacles->position.x == 516);
  const char *level = "{\"worldX\": -1, \"worldY\": -1, \"pxWid\": 64, \"layerInstances\": []}";
  const sl_level *second = read_level(
      formatted("{\"defs\": {}, \"worldLayout\": \"LinearHorizontal\", \"levels\": [%s, %s]}",
                level, level),
      OPTIONS(.level = "1", .allow_empty = true));
  CHECK(second->place.position.x == 64 && second->place.position.y == 0);
}

TEST(contents, hexagons_of_odd_sizes_lie_where_tiled_draws_them) {
  const sl_level *level =
      read_level(formatted("<map orientation='hexagonal' width='1' height='21' tilewidth='28' "
                           "tileheight='31' hexsidelength='15' staggeraxis='y'><layer name='Walls'>"
                           "<data encoding='csv'>%s1</data></layer></map>",
                           repeated("0,", 20)),
                 NULL);
  CHECK_TEXT(outlines(level), "POLYGON ((14 460, 28 468, 28 483, 14 491, 0 483, 0 468, 14 460))\n");
}
