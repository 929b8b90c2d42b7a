// info, convert, and the options that choose what is solid.
#include "shell.h"

TOOL_SUITE(levels);

TEST(levels, info) {
  json_t *info = ask("sightline info room.wkt --json");
  expect_json(info, "obstacles", "2");
  expect_json(info, "edges", "8");
  expect_json(info, "bounds", "[0, 0, 10, 10]");
  expect_json(ask("sightline info 'POINT EMPTY' --json"), "bounds", "null");
  expect_output("sightline info", "start at");
  write_file("long.txt", "########################################\n"
                         "........................................\n");
  expect_json(ask("sightline info long.txt --json"), "edges", "4");
}

TEST(levels, info_lists_what_there_is_to_choose_from) {
  write_file(
      "plain.tmx",
      "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>"
      "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8' tilecount='2'><tile id='1'>"
      "<properties><property name='hot' type='bool' value='true'/></properties></tile>"
      "</tileset><layer name='Grass' width='2' height='1'><data encoding='csv'>1,2</data>"
      "</layer></map>");
  expect_refusal("sightline light plain.tmx --at 1,1", 1, "--layer");
  json_t *info = ask("sightline info plain.tmx --json");
  expect_json(info, "layers.0.name", "\"Grass\"");
  expect_json(info, "properties", "[\"hot\"]");
  expect_json(ask("sightline info plain.tmx --layer grass --json"), "layers.0.solid", "2");
  expect_point(ask("sightline cast plain.tmx --property hot --from -1,4 --dir 1,0 --json"),
               "hit.point", 8, 4);
}

TEST(levels, geojson_reads_back_to_the_same_answers) {
  expect_output("sightline convert -o demo.geojson", "demo.geojson");
  CHECK(json_equal(ask("sightline light --json"), ask("sightline light demo.geojson --json")));
}

TEST(levels, a_level_is_never_converted_over_itself) {
  const char *before = read_file("room.wkt");
  expect_refusal("sightline convert room.wkt --format geojson -o ./room.wkt", 2, "another name");
  CHECK_TEXT(read_file("room.wkt"), before);
}

TEST(levels, wkt_says_what_it_loses) {
  outcome done = run("sightline convert --format wkt");
  CHECK(done.code == 0 && strstr(done.out, "POLYGON") && strstr(done.err, "markers"));
  expect_refusal("sightline convert --format wkt --json", 2, "give -o");
  CHECK_TEXT(run("sightline convert room.wkt -o copy.WKT").err, "");
}

#define ODD_NAME "é<b>&\\\"\\u001b[2J\\u009b\\n"

TEST(levels, names_stay_text) {
  write_file("odd.json",
             "{\"type\":\"FeatureCollection\",\"features\":["
             "{\"type\":\"Feature\",\"properties\":{\"name\":\"" ODD_NAME "\",\"layer\":\"" ODD_NAME
             "\"},"
             "\"geometry\":{\"type\":\"LineString\",\"coordinates\":[[5,-5],[5,5]]}},"
             "{\"type\":\"Feature\",\"properties\":{\"name\":\"" ODD_NAME "\",\"marker\":true},"
             "\"geometry\":{\"type\":\"Point\",\"coordinates\":[0,0]}}]}");
  outcome done =
      run("sightline info odd.json; sightline cast odd.json --from 0,0 --dir 1,0; "
          "printf '%%s' '{\"from\":\"" ODD_NAME "x\"}' | sightline cast --stdin 2>&1 >log");
  CHECK(!strchr(done.out, '\033') && !strstr(done.out, "\xC2\x9B"));
  CHECK(strstr(done.out, "Markers     é<b>&\"\\u001b[2J\\u009b\\u000a at 0,0"), "%s", done.out);
  CHECK(strstr(done.out, "obstacle 0 \"é<b>") && strstr(done.out, "from 'é<b>"));
  expect_json(ask("sightline info odd.json --json -o odd.svg"), "markers.0.name",
              "\"" ODD_NAME "\"");
  CHECK(!strstr(read_file("odd.svg"), "<b>"));
}
