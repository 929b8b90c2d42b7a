// What is solid when the options do not say.
#include "reading.h"

FIXTURE(solidity, NULL, end_test);

#define BOX "width='4' height='4'"
#define SHAPES(layer) "<objectgroup name='" layer "'><object " BOX "/></objectgroup>"
#define OBJECT(layer, attributes)                                                                  \
  "<objectgroup name='" layer "'><object " BOX " " attributes "/></objectgroup>"
#define MARKED(layer, name, value)                                                                 \
  "<objectgroup name='" layer "'><object name='door' " BOX "><properties><property name='" name    \
  "' value='" value "'/></properties></object></objectgroup>"
#define TILES(layer, gid) "<layer name='" layer "'><data encoding='csv'>" #gid "</data></layer>"
#define TILESET(name, value)                                                                       \
  "<tileset firstgid='1'><tile id='0'><properties><property name='" name "' value='" value         \
  "'/></properties></tile></tileset><tileset firstgid='9'/>"
#define HITBOX(class)                                                                              \
  "<tileset firstgid='1'><tile id='0' type='" class "'>" SHAPES("") "</tile></tileset>"
#define MISSING "<tileset firstgid='1' source='gone.tsx'/>"

static const char *map_of(const char *body) {
  return formatted("<map width='1' height='1' tilewidth='8' tileheight='8'>%s</map>", body);
}

// The layers that have something solid, each with a blank after it.
static const char *solid_layers(const char *text) {
  const sl_level *level = read_level(text, OPTIONS(.allow_empty = true));
  const char *names = "";
  for (size_t i = 0; i < level->layer_count; i++) {
    if (level->layers[i].solid) names = formatted("%s%s ", names, level->layers[i].name);
  }
  return names;
}

TEST(solidity, tiled_maps_as_their_authors_meant_them) {
  const char *cases[][2] = {
      // Names of things that are not walls.
      {SHAPES("Collisions") OBJECT("A", "name='guard is blocking'"), "Collisions "},
      {TILES("Walls", 1) OBJECT("A", "name='blocker' type='event'"), "Walls "},
      {TILES("Walls", 1) OBJECT("A", "type='CameraBoundary'"), "Walls "},
      {TILES("Walls", 1) SHAPES("Camera Boundaries") OBJECT("A", "name='wall torch'"), "Walls "},
      {SHAPES("A") OBJECT("B", "name='CameraBoundary'") SHAPES("Triggers"), "A "},
      {SHAPES("A") OBJECT("B", "name='player'") OBJECT("C", "name='guard is blocking'"), "A "},
      {OBJECT("Collisions", "type='trigger'") SHAPES("Solid"), "Solid "},
      {MARKED("Collisions", "isSensor", "true") SHAPES("Solid"), "Solid "},
      {SHAPES("A") SHAPES("Enemies") SHAPES("Ladders") OBJECT("B", "type='exit'"), "A "},
      {HITBOX("crate") TILES("A", 1) TILES("Coins", 1) OBJECT("B", "gid='1' name='player'"), "A "},
      {HITBOX("enemy") TILES("A", 1) TILES("Walls", 2), "Walls "},
      {HITBOX("crate") TILES("Items", 1), "Items "},
      // Names run together, misspelled or in other languages.
      {TILES("collisionlayer", 1) TILES("multiplayer", 1), "collisionlayer "},
      {TILES("walltiles", 1) TILES("sidewall", 1), "walltiles "},
      {TILES("Collisons", 1) SHAPES("Colisão") SHAPES("A"), "Collisons Colisão "},
      {TILES("Paredes", 1) TILES("paredes fondo", 1), "Paredes "},
      // A few solid things do not displace the rest.
      {TILES("Walls", 1) OBJECT("A", "name='blocker'"), "Walls A "},
      {TILES("Walls", 1) MARKED("A", "collides", "true"), "Walls A "},
      {TILES("Walls", 1) SHAPES("Boundaries"), "Walls Boundaries "},
      {SHAPES("A") MARKED("B", "solid", "true") OBJECT("C", "type='chest'"), "A B "},
      {SHAPES("Collisions") SHAPES("Platforms") SHAPES("A"), "Collisions Platforms "},
      {TILESET("solid", "true") TILES("Props", 1) TILES("Walls", 9), "Props Walls "},
      // Art gives way to a collision layer, or to marks in its own tileset.
      {SHAPES("Collisions") TILES("Walls", 1), "Collisions "},
      {TILESET("solid", "true") TILES("Props", 1) TILES("Walls", 2), "Props "},
      // The ground is solid from the side.
      {SHAPES("Ground") SHAPES("Platforms"), "Ground Platforms "},
      {TILES("Terrain", 1) TILES("Platforms", 1) TILES("Sky", 1), "Terrain Platforms "},
      {TILES("Ground", 1) TILES("Walls", 1), "Walls "},
      {SHAPES("Ground") SHAPES("Pipes"), "Ground Pipes "},
      // Marks.
      {TILESET("blocked", "") TILES("A", 1) TILES("B", 2), "A "},
      {TILESET("walkable", "false") TILES("A", 1) TILES("B", 2), "A "},
      {TILESET("walkable", "true") TILES("A", 1), ""},
      {TILESET("type", "solid") TILES("A", 1) TILES("B", 2), "A "},
      {TILESET("type", "grass") TILES("A", 1), ""},
      {TILESET("wall", "north") TILES("A", 1), ""}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    CHECK_TEXT(solid_layers(map_of(cases[i][0])), cases[i][1], "%s", cases[i][0]);
}

TEST(solidity, the_ground_of_an_isometric_map_is_walked_on) {
  const char *map = "<map orientation='%s' width='1' height='1' tilewidth='8' tileheight='8'>"
                    "<layer name='Ground'><properties><property name='solid' value='true'/>"
                    "</properties><data encoding='csv'>1</data></layer></map>";
  CHECK_TEXT(solid_layers(formatted(map, "isometric")), "");
  CHECK_TEXT(solid_layers(formatted(map, "orthogonal")), "Ground ");
}

TEST(solidity, a_missing_tileset_matters_only_where_it_could_change_the_walls) {
  CHECK_TEXT(solid_layers(map_of(MISSING TILES("Art", 1) SHAPES("Collisions"))), "Collisions ");
  CHECK(warns(read_level(map_of(MISSING TILES("Art", 0) SHAPES("A")), NULL), "gone.tsx"));
  CHECK_TEXT(solid_layers(map_of(MISSING TILES("Art", 1) TILES("Collisions", 1))), "Collisions ");
  const char *needy[] = {MISSING TILES("Art", 1) SHAPES("A"), MISSING TILES("Walls", 1)};
  for (size_t i = 0; i < 2; i++)
    expect_refusal(map_of(needy[i]), NULL, SL_LEVEL_IO, "gone.tsx\" is missing");
  CHECK(read_level(map_of(needy[1]), OPTIONS(LAYER("Walls")))->obstacle_count == 1);
  expect_refusal(map_of(needy[1]), OPTIONS(PROPERTY("solid")), SL_LEVEL_IO, "is missing");
}

// A map of 8 by 8 cells, whose layer "Ground" fills the rows from `top` to before `bottom`.
static const char *ground_between(size_t top, size_t bottom, const char *more) {
  return formatted("<map width='8' height='8' tilewidth='8' tileheight='8'><layer name='Ground'>"
                   "<data encoding='csv'>%s%s%s</data></layer>%s</map>",
                   repeated("0,", 8 * top), repeated("1,", 8 * (bottom - top)),
                   repeated("0,", 8 * (8 - bottom)), more);
}

TEST(solidity, the_layout_of_the_ground_tells_terrain_from_floor) {
  CHECK_TEXT(solid_layers(ground_between(6, 8, OBJECT("A", "name='slime'"))), "Ground ");
  CHECK(warns(read_level(ground_between(6, 8, ""), NULL), "seen from the side"));
  CHECK_TEXT(solid_layers(ground_between(6, 8, SHAPES("A"))), "A ", "shapes are the colliders");
  CHECK_TEXT(solid_layers(ground_between(2, 6, "")), "", "an island");
  CHECK_TEXT(solid_layers(ground_between(0, 8, SHAPES("Platforms"))), "Platforms ");
  CHECK_TEXT(solid_layers(ground_between(2, 6, SHAPES("Platforms"))), "Ground Platforms ");
}

TEST(solidity, a_sensor_among_collision_shapes_blocks_nothing) {
  const char *map =
      map_of("<tileset firstgid='1'><tile id='0'><objectgroup><object " BOX "/>"
             "<object x='4' type='trigger' " BOX "/></objectgroup></tile></tileset>" TILES("A", 1));
  CHECK_TEXT(outlines(read_level(map, NULL)), "POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))\n");
}

static const char *int_grid(const char *name) {
  return formatted("{\"__identifier\": \"%s\", \"__type\": \"IntGrid\", \"layerDefUid\": 1, "
                   "\"__gridSize\": 8, \"__cWid\": 2, \"__cHei\": 1, \"intGridCsv\": [1, 2]}",
                   name);
}

static const char *project_of(const char *first, const char *second, const char *layers) {
  return formatted("{\"defs\": {\"layers\": [{\"intGridValues\": [{\"identifier\": \"%s\"}, "
                   "{\"identifier\": \"%s\"}]}]}, \"levels\": [{\"layerInstances\": [%s]}]}",
                   first, second, layers);
}

TEST(solidity, int_grid_values_and_layers) {
  const char *cases[][4] = {{"floor", "wall", "Map", ".#|"},
                            {"grass", "walls", "Map", ".#|"},
                            {"grass", "walls", "Collisions", "##|"},
                            {"dirt", "stone", "Map", "##|"},
                            {"EnemySpawn", "rock", "Collisions", ".#|"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const char *text = project_of(cases[i][0], cases[i][1], int_grid(cases[i][2]));
    CHECK_TEXT(drawing(read_level(text, NULL)->obstacles), cases[i][3], "%s", text);
  }
  const char *layers =
      formatted("%s, %s, %s", int_grid("Platforms"), int_grid("Terrain"), int_grid("Biomes"));
  CHECK_TEXT(solid_layers(project_of("a", "b", layers)), "Platforms Terrain ");
}

TEST(solidity, only_a_true_room_is_solid_outside) {
  const char *values[] = {"\"101\"", "1", "\"kitchen\"", "true", "\"yes\""};
  for (size_t i = 0; i < 5; i++) {
    const sl_level *level = read_level(
        formatted("{\"type\": \"Feature\", \"properties\": {\"room\": %s, \"radius\": 2},"
                  "\"geometry\": {\"type\": \"Point\", \"coordinates\": [0, 0]}}",
                  values[i]),
        NULL);
    CHECK(level->obstacles->options.room == (i == 3), "%s", values[i]);
  }
}

TEST(solidity, starts_go_by_their_usual_names) {
  const char *names[] = {"start", "Player", "Spawn Point", "player-start",  "playerSpawnLocation",
                         "hero",  "@",      "EnemySpawn",  "player camera", "restart"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    const char *body =
        formatted(SHAPES("Walls") "<objectgroup><object name='%s'/></objectgroup>", names[i]);
    CHECK((sl_level_find_start(read_level(map_of(body), NULL)) != NULL) == (i < 7), "%s", names[i]);
  }
}

// Whether a box on that layer is solid, with two properties.
static bool is_solid_with(const char *layer_name, const char *const properties[4]) {
  const char *text = formatted(
      "<map tilewidth='8' tileheight='8'><objectgroup name='%s'><object width='4' height='4'>"
      "<properties><property name='%s' value='%s'/><property name='%s' value='%s'/></properties>"
      "</object></objectgroup></map>",
      layer_name, properties[0], properties[1], properties[2], properties[3]);
  return read_level(text, OPTIONS(.allow_empty = true))->objects->solid;
}

TEST(solidity, what_is_no_wall_may_still_collide) {
  CHECK(is_solid_with("Items", (const char *[]){"isWall", "false", "collides", "true"}));
  CHECK(is_solid_with("Items", (const char *[]){"wall", "true", "obstacle", "false"}));
  CHECK(!is_solid_with("Items", (const char *[]){"collides", "false", "wall", "true"}));
  CHECK(!is_solid_with("Walls", (const char *[]){"wall", "false", "hp", "3"}));
}

TEST(solidity, a_mark_may_be_a_word) {
  CHECK(is_solid_with("Items", (const char *[]){"collision", "Solid", "hp", "3"}));
  CHECK(!is_solid_with("Walls", (const char *[]){"collision", "none", "hp", "3"}));
  CHECK(!is_solid_with("Items", (const char *[]){"collision", "pickup", "hp", "3"}));
}
