#include "compare.h"
#include "reading.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

FIXTURE(tiled, NULL, end_test);

static const char *map_of(const char *body) {
  return formatted("<map width='2' height='1' tilewidth='8' tileheight='8'>%s</map>", body);
}

static const char *layer(const char *name, const char *cells) {
  return formatted("<layer name='%s'><data encoding='csv'>%s</data></layer>", name, cells);
}

static const char *packed(const char *compression, const char *data) {
  return map_of(
      formatted("<layer name='solid'><data encoding='base64' compression='%s'>%s</data></layer>",
                compression, data));
}

TEST(tiled, reads_tiles_objects_and_templates) {
  const sl_level *level = open_level(MAPS "cellar.tmx", NULL);
  CHECK(level->obstacle_count == 5);
  const sl_level_obstacle *all = level->obstacles;
  CHECK_TEXT(drawing(&all[0]), "####|#...|#...|");
  CHECK_TEXT(all[0].name, "brick");
  CHECK(all[1].height == 4.5 && strcmp(all[1].layer, "Ground") == 0);
  CHECK(strstr(outlines(level), "POLYGON ((48 32, 64 32, 64 16, 48 32))"));
  CHECK(all[2].shape.kind == SL_CIRCLE && all[2].shape.radius == 4);
  CHECK(all[2].shape.held[0].x == 104 && all[2].shape.held[0].y == 14);
  CHECK(all[3].options.one_way);
  CHECK(strstr(outlines(level),
               "LINESTRING (120 10, 120 20)\nPOLYGON ((140 26, 172 26, 172 10, 140 26))"));
  CHECK(strcmp(all[4].name, "chute") == 0 && all[4].color == 0x80FF0000 && all[4].height == 4.5);
  CHECK_TEXT(all[4].texture, MAPS "art/slate.png");
  CHECK(level->layers[0].items == 9 && level->layers[0].solid == 7);
  const sl_level_marker *start = sl_level_find_marker(level, "START");
  CHECK(start && start->position.x == 24);
  CHECK_NEAR(start->angle, SL_PI / 6, 1e-15);
  CHECK_TEXT(sl_level_find_property(start->properties, "Greeting"), "Bonjour, \"café\"");
  CHECK_TEXT(sl_level_find_property(start->properties, "keys"), "[true]");
}

TEST(tiled, json_reads_like_xml) {
  const char *difference =
      level_difference(open_level(MAPS "cellar.tmx", NULL), open_level(MAPS "cellar.tmj", NULL));
  CHECK(!difference, "%s", difference);
}

TEST(tiled, a_layer_may_be_named_like_a_part_of_geojson) {
  const char *map =
      "{\"tilewidth\": 8, \"tileheight\": 8, \"width\": 2, \"height\": 1, \"layers\": ["
      "{\"name\": \"geometry\", \"data\": [0, 1]}, {\"name\": \"coordinates\", \"data\": [0, 0]}]}";
  CHECK_TEXT(drawing(read_level(map, OPTIONS(LAYER("geometry")))->obstacles), ".#|");
}

TEST(tiled, json_before_1_2) {
  CHECK_TEXT(outlines(open_level(MAPS "old.json", NULL)),
             "POLYGON ((8 0, 8 8, 0 8, 0 0, 8 0))\nPOLYGON ((18 2, 22 2, 22 6, 18 6, 18 2))\n");
}

TEST(tiled, every_encoding_of_an_infinite_map) {
  const sl_level *level = open_level(MAPS "encodings.tmx", NULL);
  CHECK(level->obstacle_count == 6);
  for (const sl_level_obstacle *grid = level->obstacles; grid < level->obstacles + 6; grid++) {
    CHECK_TEXT(drawing(grid), "#.|##|", "%s", grid->layer);
    CHECK(grid->position.x == -32 && grid->position.y == -64);
  }
}

TEST(tiled, chunks_join_unless_they_are_far_apart) {
  const char *chunks =
      "<layer name='solid'><data encoding='csv'><chunk x='-1' width='1' height='1'>1</chunk>"
      "<chunk x='%d' y='%d' width='1' height='1'>1</chunk></data></layer>";
  CHECK_TEXT(drawing(read_level(map_of(formatted(chunks, 1, 1)), NULL)->obstacles), "#..|..#|");
  const sl_level *far = read_level(map_of(formatted(chunks, 2000000000, 2000000000)), NULL);
  CHECK(far->obstacle_count == 2 && far->obstacles[1].position.y == 16e9);
}

TEST(tiled, a_collider_that_is_its_cell_joins_the_grid_and_styles_part_it) {
  const char *tiles =
      "<tileset firstgid='1' tilewidth='8' tileheight='8'>"
      "<tile id='1'><objectgroup><object width='8' height='8'/></objectgroup></tile>"
      "<tile id='2'><properties><property name='height' value='3'/></properties></tile></tileset>";
  const sl_level *level =
      read_level(map_of(formatted("%s%s", tiles, layer("solid", "1,2684354562"))), NULL);
  CHECK(level->obstacle_count == 1 && strcmp(drawing(level->obstacles), "##|") == 0);
  level = read_level(map_of(formatted("%s%s", tiles, layer("solid", "1,3"))), NULL);
  CHECK(level->obstacle_count == 2);
  CHECK(level->obstacles[1].height == 3 && level->obstacles[1].position.x == 8);
}

TEST(tiled, layer_names_count_by_whole_words) {
  const char *solid[] = {"Collisions",       "mapCOLLIDERS2", "a_blocking",
                         "town-nonpassable", "Non Passable",  "Walls"};
  const char *open[] = {"a_nonblocking", "non-blocking", "NoCollision",
                        "sidewall",      "Ground",       "Background walls"};
  for (size_t i = 0; i < 6; i++) {
    CHECK_TEXT(drawing(read_level(map_of(layer(solid[i], "1,0")), NULL)->obstacles), "#.|");
    expect_refusal(map_of(layer(open[i], "1,0")), NULL, SL_LEVEL_CHOICE,
                   formatted("--layer: \"%s\"", open[i]));
  }
}

#define PARTS "<tileset firstgid='1' source='parts.tsx'/>"

TEST(tiled, marks_come_before_wall_layers_and_false_wins) {
  const sl_level *level = read_level(map_of(formatted(PARTS "%s", layer("Walls", "1,4"))), NULL);
  CHECK_TEXT(drawing(level->obstacles), "#.|");
  CHECK(strstr(level->rule, "\"collides\"") && warns(level, "Part of layer \"Walls\""));
  level = read_level(map_of(formatted(PARTS "%s", layer("Collision", "3,4"))), NULL);
  CHECK_TEXT(drawing(level->obstacles), ".#|");
  level = read_level(map_of(formatted(PARTS "%s", layer("Walls", "4,4"))), NULL);
  CHECK_TEXT(drawing(level->obstacles), "##|", "marks on tiles that are not used say nothing");
}

TEST(tiled, areas_are_the_last_resort) {
  const char *objects =
      "<objectgroup name='Things'><object width='4' height='4'/>"
      "<object width='4' height='4'><text>Hello</text></object><object x='3'/>%s</objectgroup>";
  const sl_level *level = read_level(map_of(formatted(objects, "")), NULL);
  CHECK(level->obstacle_count == 1 && warns(level, "Nothing is marked"));
  CHECK(level->marker_count == 1 && strcmp(level->markers->name, "Things") == 0);
  level =
      read_level(map_of(formatted(
                     objects, "<object gid='1' y='8'><properties>"
                              "<property name='bodyType' value='static'/></properties></object>")),
                 NULL);
  CHECK_TEXT(outlines(level), "POLYGON ((0 0, 8 0, 8 8, 0 8, 0 0))\n");
}

TEST(tiled, options_choose_layers_groups_and_properties) {
  const char *path = MAPS "cellar.tmx";
  CHECK_TEXT(drawing(open_level(path, OPTIONS(LAYER("ground")))->obstacles), "####|###.|#...|");
  CHECK(open_level(path, OPTIONS(LAYER("Props")))->obstacle_count == 3);
  CHECK(open_level(path, OPTIONS(PROPERTY("ramp")))->obstacle_count == 2);
  CHECK(open_level(path, OPTIONS(PROPERTY("height=4.5"), LAYER("Props")))->obstacle_count == 1);
  CHECK_TEXT(drawing(open_level(path, OPTIONS(PROPERTY("collides=false")))->obstacles),
             "....|.#..|....|");
  const char *text = file_text(path);
  expect_refusal(text, OPTIONS(LAYER("Roof")), SL_LEVEL_CHOICE,
                 "no layer \"Roof\". Layers for --layer: \"Ground\"");
  expect_refusal(text, OPTIONS(PROPERTY("hard")), SL_LEVEL_CHOICE, "property \"hard\"");
  expect_refusal(text, OPTIONS(LAYER("Things")), SL_LEVEL_CHOICE, "nothing chosen");
  expect_refusal(text, OPTIONS(.level = "1"), SL_LEVEL_CHOICE, "--level is for LDtk");
  CHECK(warns(read_level(map_of(layer("Art", "1,1")), OPTIONS(.allow_empty = true)), "--layer"));
}

TEST(tiled, bad_data_is_named) {
  const char *cases[][2] = {
      {map_of(layer("a", "1")),
       "layer \"a\": the data has the wrong length: expected 2 cells (2 x 1), found 1"},
      {map_of(layer("a", "1,1,1")), "found 3"},
      {map_of(layer("a", "1,4294967296")), "cell 2 of the data is \"4294967296\""},
      {packed("", "AQAAAA=="), "found 1"},
      {packed("", "AQ?A"), "not base64"},
      {packed("lzma", "AQAA"), "\"lzma\""},
      {packed("zlib", "eJxjZGBg"), "cut off"},
      {packed("zstd", "KLUv/SAQ"), "broken"},
      {packed("zlib", "eJztwTEBAAAAwqD1T20ND6AAAAAAAAAA4NcAEAAAAQ=="), "found more"},
      {map_of("<objectgroup name='a'><object id='7' x='left'/></objectgroup>"),
       "object 7: \"x\" should be a number"},
      {map_of("<objectgroup name='solid'><object x='1e99' width='1'/></objectgroup>"), "too large"},
      {"<map tilewidth='0' tileheight='8'/>", "\"tilewidth\""},
      {"\n<map tilewidth='8'>\n<layer>", "text: line 3, column 8: the XML is cut off"},
      {"{\"tilewidth\": 8, \"layers\": [{\"data\": [1,\n2\n]},\n!", "line 4"},
      {"<!DOCTYPE map [<!ENTITY a 'aaaa'>]><map/>", "entities"},
      {"<svg/>", "not a Tiled map"},
      {file_text(MAPS "parts.tsx"), "a Tiled tileset, not a map"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect_refusal(cases[i][0], NULL, SL_LEVEL_MALFORMED, cases[i][1]);
}

TEST(tiled, limits) {
  expect_refusal("<map width='100000' height='100000' tilewidth='8' "
                 "tileheight='8'><layer><data/></layer></map>",
                 NULL, SL_LEVEL_LIMIT, "100000 x 100000 cells");
  expect_refusal(map_of(repeated("<group>", 100000)), NULL, SL_LEVEL_LIMIT, "nested too deeply");
  const char *many =
      "<map width='100000' height='1' tilewidth='8' tileheight='8'><tileset firstgid='1'>"
      "<tile id='0'><objectgroup>%s</objectgroup></tile></tileset>%s</map>";
  expect_refusal(formatted(many, repeated("<object width='1' height='1'/>", 1000),
                           layer("a", repeated("1,", 100000))),
                 NULL, SL_LEVEL_LIMIT, "MB of memory");
}

static const char *using_tileset(const char *path) {
  return map_of(formatted("<tileset firstgid='1' source='%s'/>%s", path, layer("a", "1,0")));
}

TEST(tiled, references_that_lead_nowhere_or_in_circles) {
  CHECK(warns(read_level(map_of(layer("solid", "7,0")), NULL), "Tile 7 is in no tileset"));
  expect_refusal(using_tileset("gone.tsx"), NULL, SL_LEVEL_IO,
                 "text: its tileset \"" MAPS "gone.tsx\" is missing");
  expect_refusal(using_tileset("cellar.tmx"), NULL, SL_LEVEL_MALFORMED,
                 "as a tileset, but it is a map");
  expect_refusal(using_tileset(scratch_file("self.tsx", "<tileset source='self.tsx'/>")), NULL,
                 SL_LEVEL_MALFORMED, "self.tsx: a tileset file cannot refer to itself");
  const char *path = scratch_file("self.tx", "<template><object template='self.tx'/></template>");
  expect_refusal(map_of(formatted("<objectgroup><object template='%s'/></objectgroup>", path)),
                 NULL, SL_LEVEL_MALFORMED, "self.tx: a template cannot refer to itself");
  CHECK(mkfifo(scratch_file("pipe", NULL), 0600) == 0);
  expect_refusal(using_tileset(scratch_file("pipe", NULL)), NULL, SL_LEVEL_IO,
                 "not an ordinary file");
}

TEST(tiled, a_collider_may_come_from_a_template_that_does_not_lead_back) {
  const char *tileset =
      scratch_file("set.tsx", "<tileset tilewidth='8' tileheight='8'><tile id='0'><objectgroup>"
                              "<object template='post.tx' x='2'/></objectgroup></tile></tileset>");
  const char *post = "<template>%s<object width='1' height='8'/></template>";
  scratch_file("post.tx", formatted(post, ""));
  CHECK_TEXT(outlines(read_level(using_tileset(tileset), NULL)),
             "POLYGON ((2 0, 3 0, 3 8, 2 8, 2 0))\n");
  scratch_file("post.tx", formatted(post, "<tileset firstgid='1' source='set.tsx'/>"));
  expect_refusal(using_tileset(tileset), NULL, SL_LEVEL_MALFORMED,
                 "refer to itself through a template");
}

TEST(tiled, paths_may_have_accents_spaces_and_backslashes) {
  CHECK(mkdir(scratch_file("mes décors", NULL), 0700) == 0);
  scratch_file("mes décors/été.tsj",
               "\xEF\xBB\xBF{\"tiles\": [{\"id\": 0, \"class\": \"Solid\"}]}");
  const char *path = scratch_file("île 1.tmx", using_tileset("mes décors\\été.tsj"));
  CHECK_TEXT(drawing(open_level(path, NULL)->obstacles), "#.|");
}

TEST(tiled, a_folder_confines_references) {
  const char *inner = scratch_file("inner", NULL);
  const char *outside = scratch_file("inner.tsx", file_text(MAPS "parts.tsx"));
  CHECK(mkdir(inner, 0700) == 0 && symlink(outside, scratch_file("inner/link.tsx", NULL)) == 0);
  const char *paths[] = {outside, formatted("%s/../inner.tsx", inner),
                         formatted("%s/link.tsx", inner)};
  for (size_t i = 0; i < 3; i++) {
    CHECK(read_level(using_tileset(paths[i]), OPTIONS(.folder = scratch_file("", NULL)))
              ->obstacle_count == 1);
    expect_refusal(using_tileset(paths[i]), OPTIONS(.folder = inner), SL_LEVEL_IO,
                   "outside the allowed folder");
  }
  expect_refusal(file_text(MAPS "yard.geojson"), OPTIONS(.folder = inner), SL_LEVEL_IO,
                 "lamp.png\" is outside");
}

TEST(tiled, a_template_shows_its_tile_by_the_number_that_the_map_has_for_it) {
  scratch_file("props.tsx", "<tileset name='props' tilewidth='8' tileheight='8'/>");
  scratch_file("crate.tx", "<template><tileset firstgid='1' source='./props.tsx'/>"
                           "<object gid='2147483651'/></template>");
  const char *objects = "<objectgroup name='Solid'><object template='crate.tx'/>"
                        "<object template='crate.tx' gid='2'/></objectgroup>";
  const char *map = map_of(
      formatted("<tileset firstgid='1' name='land'/><tileset firstgid='101' source='props.tsx'/>%s",
                objects));
  const sl_level *level = open_level(scratch_file("yard.tmx", map), NULL);
  CHECK(level->objects[0].tile == 0x80000000U + 103 && level->objects[1].tile == 2);
  CHECK(sl_level_tile_at(level->obstacles, 0) == level->objects[0].tile);
  CHECK(open_level(scratch_file("bare.tmx", map_of(objects)), NULL)->objects[0].tile == 0);
}

TEST(tiled, a_text_object_keeps_its_words) {
  const char *maps[] = {
      map_of("<objectgroup><object><text wrap='1'>Keep &amp; out</text></object></objectgroup>"),
      ("{\"tilewidth\": 8, \"tileheight\": 8, \"layers\": [{\"objects\": "
       "[{\"text\": {\"text\": \"Keep & out\"}}]}]}")};
  for (size_t i = 0; i < 2; i++) {
    const sl_level *level = read_level(maps[i], OPTIONS(.allow_empty = true));
    const char *text = sl_level_find_property(level->objects->properties, "text");
    CHECK(text && strcmp(text, "Keep & out") == 0);
  }
}
