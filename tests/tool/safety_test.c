// No command replaces a file that the user has made, and none needs a place to start from.
#include "shell.h"

#include <stdio.h>

TOOL_SUITE(safety);

#define MAPS PROJECT_DIR "/tests/levels/maps/"

static void expect_kept(const char *command, const char *path, const char *words) {
  CHECK(run("cp '%s' before", path).code == 0);
  expect_refusal(command, 2, words);
  CHECK(run("cmp '%s' before", path).code == 0, "%s", command);
}

TEST(safety, a_forgotten_input_replaces_nothing) {
  CHECK(run("cp '" MAPS "plan.png' '" MAPS "cellar.tmj' .; echo '<svg/>' >logo.svg").code == 0);
  expect_kept("sightline convert -o room.wkt", "room.wkt", "no map is given");
  expect_kept("sightline convert --format geojson -o cellar.tmj", "cellar.tmj", "no map is given");
  expect_kept("sightline light -o plan.png", "plan.png", "no map is given");
  expect_kept("sightline info -o logo.svg", "logo.svg", "no map is given");
}

TEST(safety, the_demo_may_replace_its_own_output) {
  const char *commands[] = {"info --size 9x9 -o a.png", "info --size 9x9 -o a.svg",
                            "convert -o a.geojson", "convert -o a.wkt"};
  for (size_t i = 0; i < 4; i++)
    CHECK(run("sightline %s && sightline %s", commands[i], commands[i]).code == 0);
  CHECK(run("echo >>a.geojson").code == 0);
  expect_kept("sightline convert -o a.geojson", "a.geojson", "no map is given");
}

TEST(safety, no_part_of_the_level_is_written_over) {
  CHECK(run("cp -R '" MAPS "'. . && mkdir art world/art && ln -s parts.tsx link.json && "
            "cp plan.png art/slate.png && cp plan.png world/art/field.png")
            .code == 0);
  const char *cases[][2] = {
      {"convert cellar.tmx -o link.json", "parts.tsx"},
      {"convert cellar.tmx --format wkt -o ramp.tx", "ramp.tx"},
      {"convert /dev/stdin -o yard.wkt <yard.wkt", "yard.wkt"},
      {"convert caves.ldtk --format wkt -o caves/Hall.ldtkl", "caves/Hall.ldtkl"},
      {"light plan.png -o plan.png", "plan.png"},
      {"overlap plan.png room.wkt -o plan.png", "plan.png"},
      {"view cellar.tmx -o art/slate.png", "art/slate.png"},
      {"info world/town.world -o world/art/field.png", "world/art/field.png"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    char command[200];
    snprintf(command, sizeof command, "sightline %s", cases[i][0]);
    expect_kept(command, cases[i][1], "another name");
  }
}

TEST(safety, nor_is_a_file_that_a_property_names) {
  write_file("next.json", "{}");
  write_file("a.tmx", "<map tilewidth='8' tileheight='8'><objectgroup><object width='1' height='1'>"
                      "<properties><property name='exit' type='file' value='next.json'/>"
                      "</properties></object></objectgroup></map>");
  write_file("a.ldtk", "{\"defs\": {}, \"levels\": [{\"fieldInstances\": [{\"__type\": "
                       "\"FilePath\", \"__value\": \"next.json\"}], \"layerInstances\": [{"
                       "\"__identifier\": \"Walls\", \"__type\": \"Entities\", "
                       "\"entityInstances\": [{\"width\": 1, \"height\": 1}]}]}]}");
  expect_kept("sightline convert a.tmx -o next.json", "next.json", "another name");
  expect_kept("sightline convert a.ldtk -o next.json", "next.json", "another name");
}

TEST(safety, light_says_where_it_looks_from) {
  const char *cases[][2] = {{"'" MAPS "crypt.dd2vtt'", "own light is used"},
                            {"'" MAPS "caves.ldtk' --property water", "the marker \"Player\""},
                            {"room.wkt", "the open place"},
                            {"room.wkt --at 5,5", "5,5 is inside a solid (obstacle 1)"},
                            {"bare.txt", "Nothing is marked as solid"}};
  write_file("bare.txt", "....\n....\n");
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    outcome done =
        run("rm -f a.png; sightline light %s --size 40x30 -o a.png && test -s a.png", cases[i][0]);
    CHECK(done.code == 0 && strstr(done.err, cases[i][1]), "%s", done.err);
  }
  CHECK(!*run("sightline light room.wkt --at 4,5").err, "an eye on a wall is not inside it");
  CHECK(number_at(parse(run("sightline light room.wkt --json").out), "area") > 50);
}

TEST(safety, places_stay_in_degrees) {
  json_t *answer =
      ask("sightline cast '" MAPS "tiny.geojson' --from 10.0001,60.0004 --angle 90 --json");
  expect_point(answer, "hit.point", 10.0001, 60.0002);
  CHECK_NEAR(number_at(answer, "hit.distance"), 22.28, 0.01);
  expect_json(ask("sightline info '" MAPS "tiny.geojson' --json"), "bounds",
              "[10, 60, 10.0004, 60.0002]");
  answer = ask("sightline overlap 'POINT (10.0001 60.0004)' '" MAPS "tiny.geojson' --json");
  CHECK_NEAR(number_at(answer, "distance"), 22.28, 0.01);
  answer = ask("sightline overlap 'POINT (0 60)' '" MAPS "tiny.geojson' --json");
  expect_near(answer, "distance", 10);
}
