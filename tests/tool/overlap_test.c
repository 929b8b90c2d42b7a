#include "shell.h"

TOOL_SUITE(overlap);

#define SQUARE "'POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))'"

TEST(overlap, crossings_and_the_push_that_parts) {
  json_t *found = ask("sightline overlap " SQUARE " 'POLYGON ((3 1, 9 1, 9 3, 3 3))' --json");
  expect_json(found, "overlaps", "true");
  expect_json(found, "crossings", "[[4, 1], [4, 3]]");
  expect_json(found, "crossing_edges.1", "{\"a\": 0, \"edge_a\": 1, \"b\": 0, \"edge_b\": 2}");
  expect_json(found, "distance", "0");
  expect_json(found, "a_covers_b", "false");
  expect_point(found, "separation", -1, 0);
}

TEST(overlap, covering) {
  json_t *found = ask("sightline overlap " SQUARE " 'MULTIPOINT (1 1, 2 3)' --json");
  expect_json(found, "a_covers_b", "true");
  expect_json(found, "b_covers_a", "false");
  expect_json(found, "crossings", "[]");
  found = ask("sightline overlap " SQUARE " 'MULTIPOINT (1 1, 5 3)' --json");
  expect_json(found, "a_covers_b", "false");
  expect_output("sightline overlap 'POINT (1 1)' " SQUARE, "B covers A");
}

TEST(overlap, distance_and_sweep_take_the_nearest_of_many) {
  json_t *found =
      ask("sightline overlap 'MULTIPOINT (-9 1, -3 2, -5 3)' room.wkt --sweep 12,0 --json");
  expect_json(found, "overlaps", "false");
  expect_near(found, "distance", 3);
  expect_point(found, "nearest.0", -3, 2);
  expect_point(found, "nearest.1", 0, 2);
  expect_json(found, "separation", "null");
  expect_near(found, "sweep.fraction", 0.25);
  expect_point(found, "sweep.normal", -1, 0);
  expect_json(found, "sweep.a", "1");
  expect_json(ask("sightline overlap 'POINT (-3 2)' room.wkt --sweep -1,0 --json"), "sweep",
              "null");
}

TEST(overlap, a_point_that_several_shapes_share_is_listed_once) {
  json_t *found = ask("sightline overlap 'MULTILINESTRING ((0 0, 1 1), (0 1, 1 -1), (0 -1, 1 3))' "
                      "'LINESTRING (0 0.5, 1 0)' --json");
  expect_json(found, "pairs", "[[0, 0], [1, 0], [2, 0]]");
  CHECK(json_array_size(at(found, "crossings")) == 1);
  expect_point(found, "crossings.0", 1.0 / 3, 1.0 / 3);
  found =
      ask("sightline overlap 'MULTILINESTRING ((-5.7 -7.2, 17.1 21.6), (17.1 21.6, -5.7 -7.2))' "
          "'LINESTRING (-7.3 4.2, 21.9 -12.600000000000001)' --json");
  CHECK(json_array_size(at(found, "crossings")) == 1, "near 0,0");
  found = ask("sightline overlap 'MULTILINESTRING ((0 -1, 0 1), (1 -1, 1 1))' "
              "'LINESTRING (-1e15 0, 1e15 0)' --json");
  CHECK(json_array_size(at(found, "crossings")) == 2, "on a vast line");
}

TEST(overlap, seams_between_tiles_are_not_crossings) {
  write_file("grid.txt", ".....\n.###.\n.###.\n.....\n");
  expect_json(ask("sightline overlap 'LINESTRING (2.5 0, 2.5 4)' grid.txt --json"), "crossings",
              "[[2.5, 1], [2.5, 3]]");
}

TEST(overlap, a_room_is_solid_outside) {
  write_file("hall.geojson", "{\"type\":\"Feature\",\"properties\":{\"room\":true,\"radius\":5},"
                             "\"geometry\":{\"type\":\"Point\",\"coordinates\":[0,0]}}");
  expect_near(ask("sightline overlap 'POINT (1 0)' hall.geojson --json"), "distance", 4);
  expect_json(ask("sightline overlap 'POINT (7 0)' hall.geojson --json"), "b_covers_a", "true");
  expect_json(ask("sightline overlap hall.geojson 'POINT (7 0)' --json"), "a_covers_b", "true");
  json_t *found = ask("sightline overlap hall.geojson 'MULTIPOINT (0 0, 1 0)' --sweep -8,0 --json");
  expect_point(found, "nearest.0", 5, 0);
  expect_near(found, "sweep.fraction", 0.5);
  expect_point(found, "sweep.point", 1, 0);
  expect_point(found, "sweep.normal", 1, 0);
  expect_json(found, "sweep.b", "1");
  expect_json(ask("sightline overlap hall.geojson 'LINESTRING (0 0, 1 0, 9 0)' --json"),
              "crossing_edges.0.edge_b", "1");
}

static void expect_covered(const char *room, const char *shape, bool covered) {
  json_t *found = ask("sightline overlap '%s' %s --json", shape, room);
  CHECK(json_is_true(at(found, "overlaps")), "%s", shape);
  CHECK(json_is_true(at(found, "b_covers_a")) == covered, "%s", shape);
}

TEST(overlap, a_room_covers_what_touches_its_wall_from_outside) {
  write_file("hall.json", "{\"type\":\"Feature\",\"properties\":{\"room\":true},\"geometry\":"
                          "{\"type\":\"Polygon\",\"coordinates\":"
                          "[[[0,0],[9,0],[9,9],[0,9]],[[4,4],[6,4],[6,6],[4,6]]]}}");
  expect_covered("hall.json", "POLYGON ((9 1, 12 1, 12 3, 9 3)) POLYGON ((4 4, 6 4, 6 6))", true);
  expect_covered("hall.json", "LINESTRING (0 0, 9 0, 9 9) POINT (0 5)", true);
  expect_covered("hall.json", "LINESTRING (0 1, 9 1)", false);
  expect_covered("hall.json", "POLYGON ((0 0, 9 0, 9 9, 0 9))", false);
}

#define CIRCLE(properties, at)                                                                     \
  "{\"type\":\"Feature\",\"properties\":{" properties "},"                                         \
  "\"geometry\":{\"type\":\"Point\",\"coordinates\":[" at "]}}"

TEST(overlap, so_does_a_round_room) {
  write_file("hall.json", CIRCLE("\"room\":true,\"radius\":5", "0,0"));
  expect_covered("hall.json", "LINESTRING (5 -9, 5 9) POINT (3 4) POLYGON ((3 4, 9 4, 3 9))", true);
  expect_covered("hall.json", CIRCLE("\"radius\":5", "6,8"), true);
  expect_covered("hall.json", CIRCLE("\"radius\":5.000000000000001", "6,8"), false);
  expect_covered("hall.json", CIRCLE("\"radius\":1", "4,0"), false);
  expect_covered("hall.json", "LINESTRING (3 4, 4 3)", false);
  expect_covered("hall.json", "LINESTRING (3 3.9999999999999996, 9 9)", false);
  expect_covered("hall.json", "POLYGON ((-5 -5, 5 -5, 5 5, -5 5))", false);
}

TEST(overlap, pushes_are_for_the_first_pairs) {
  run("seq -f 'POINT (1 0.%%g)' 101 130 > many.wkt");
  json_t *found = ask("sightline overlap many.wkt " SQUARE " --json");
  CHECK(json_array_size(at(found, "pairs")) == 30);
  CHECK(json_array_size(at(found, "pushes")) == 20);
  expect_point(ask("sightline overlap many.wkt " SQUARE " --pushes 99 --json"), "pushes.29", 0,
               -0.13);
}

TEST(overlap, nothing_overlaps_an_empty_geometry) {
  json_t *found =
      ask("sightline overlap 'POLYGON EMPTY' " SQUARE " --json -o empty.png --size 9x9");
  expect_json(found, "overlaps", "false");
  expect_json(found, "distance", "null");
}

TEST(overlap, one_file_gives_its_pairs) {
  run("echo 'LINESTRING (5 5, 12 5) POINT (1 1) POINT (6 6)' >> room.wkt");
  expect_json(ask("sightline overlap room.wkt --json"), "pairs", "[[0, 2], [1, 2], [1, 4]]");
  expect_output("sightline overlap room.wkt", "obstacle 1 and obstacle 4");
}
